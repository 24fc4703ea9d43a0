"""Export the graph of SigLIP's image tower, without weights, as data/models/siglip_graph.onnx.

    python -m training.image_encoder_graph

The graph is written node by node, because a traced export holds neither onnxruntime's fused
attention nor int8 products scaled token by token. Every input but `pixels` is named after a tensor
of the checkpoint, and `legenda.models.image_encoder` binds it on first use.
"""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from legenda.models.image_encoder import DIMENSIONS, GRAPH, GRID, INT8, SCALE, SIDE

LAYERS = 12
MIDDLE_LAYER = 8
HEADS = 12
CONTRIB = "com.microsoft"


class Graph:
    """Collects nodes, the checkpoint's tensors that they need, and small constants."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: dict[str, int] = {}
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def weight(self, name: str, element_type: int = TensorProto.FLOAT) -> str:
        self.weights[f"vision_model.{name}"] = element_type
        return f"vision_model.{name}"

    def constant(self, value: Any, dtype: type = np.int64) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.array(value, dtype), name))
        return name

    def norm(self, tokens: str, name: str) -> str:
        affine = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", tokens, *affine, epsilon=1e-6)

    def linear(self, tokens: str, weight: str, bias: str) -> str:
        return self.op("Add", self.op("MatMul", tokens, self.op("Transpose", weight)), bias)

    def float_layer(self, tokens: str, name: str) -> str:
        return self.linear(tokens, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"))

    def int8_layers(self, tokens: str, *names: str) -> list[str]:
        """Linear layers over the same tokens, each token quantised on a scale of its own.

        A few tokens are hundreds of times larger than the rest, which one shared scale would
        round to nothing.
        """
        peaks = self.op("ReduceMax", self.op("Abs", tokens), axes=[-1])
        peaks = self.op("Add", peaks, self.constant(1e-6, np.float32))
        scaled = self.op("Div", tokens, peaks)
        outputs = []
        for name in names:
            steps = self.weight(f"{name}.weight{INT8}", TensorProto.INT8)
            scale = self.weight(f"{name}.weight{SCALE}")
            product = self.op("DynamicQuantizeMatMul", scaled, steps, scale, domain=CONTRIB)
            product = self.op("Mul", product, peaks)
            outputs.append(self.op("Add", product, self.weight(f"{name}.bias")))
        return outputs


def embeddings(graph: Graph) -> str:
    kernel = [graph.weight(f"embeddings.patch_embedding.{part}") for part in ("weight", "bias")]
    patches = graph.op("Conv", "pixels", *kernel, strides=[SIDE // GRID] * 2)
    patches = graph.op("Reshape", patches, graph.constant([1, DIMENSIONS, GRID * GRID]))
    patches = graph.op("Transpose", patches, perm=[0, 2, 1])
    return graph.op("Add", patches, graph.weight("embeddings.position_embedding.weight"))


def encoder_layer(graph: Graph, tokens: str, name: str) -> str:
    projections = [f"{name}.self_attn.{part}_proj" for part in "qkv"]
    projected = graph.int8_layers(graph.norm(tokens, f"{name}.layer_norm1"), *projections)
    attended = graph.op("MultiHeadAttention", *projected, num_heads=HEADS, domain=CONTRIB)
    tokens = graph.op("Add", tokens, *graph.int8_layers(attended, f"{name}.self_attn.out_proj"))
    (hidden,) = graph.int8_layers(graph.norm(tokens, f"{name}.layer_norm2"), f"{name}.mlp.fc1")
    hidden = graph.op("FastGelu", hidden, domain=CONTRIB)
    return graph.op("Add", tokens, *graph.int8_layers(hidden, f"{name}.mlp.fc2"))


def pooling_head(graph: Graph, patches: str) -> None:
    """One learnt query attends to the patches. It is cheap, so it stays in float32."""
    stacked = [graph.weight(f"head.attention.in_proj_{part}") for part in ("weight", "bias")]
    projected = []
    for index, tokens in enumerate([graph.weight("head.probe"), patches, patches]):
        bounds = [graph.constant([edge * DIMENSIONS]) for edge in (index, index + 1)]
        weight, bias = (graph.op("Slice", tensor, *bounds) for tensor in stacked)
        projected.append(graph.linear(tokens, weight, bias))
    attended = graph.op("MultiHeadAttention", *projected, num_heads=HEADS, domain=CONTRIB)
    pooled = graph.float_layer(attended, "head.attention.out_proj")
    hidden = graph.float_layer(graph.norm(pooled, "head.layernorm"), "head.mlp.fc1")
    hidden = graph.op("FastGelu", hidden, domain=CONTRIB)
    graph.op("Add", pooled, graph.float_layer(hidden, "head.mlp.fc2"), output="pooled")


def main() -> None:
    graph = Graph()
    tokens = embeddings(graph)
    for index in range(LAYERS):
        tokens = encoder_layer(graph, tokens, f"encoder.layers.{index}")
        if index + 1 == MIDDLE_LAYER:
            graph.op("Identity", tokens, output="middle_patches")
    pooling_head(graph, graph.norm(tokens, "post_layernorm"))

    declare = helper.make_tensor_value_info
    inputs = [declare("pixels", TensorProto.FLOAT, [1, 3, SIDE, SIDE])]
    inputs += [declare(name, element_type, None) for name, element_type in graph.weights.items()]
    counts = {"pooled": 1, "middle_patches": GRID * GRID}
    outputs = [declare(name, TensorProto.FLOAT, [1, n, DIMENSIONS]) for name, n in counts.items()]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "siglip", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)],
        ir_version=9,
    )
    onnx.save(model, GRAPH)


if __name__ == "__main__":
    main()
