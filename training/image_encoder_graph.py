"""Export the graph of SigLIP's image tower, without weights, as data/models/siglip_graph.onnx.

    python -m training.image_encoder_graph

The graph is written node by node, because a traced export holds neither onnxruntime's fused
attention nor int8 products scaled token by token. Each weight is named after a tensor of the
checkpoint, and `legenda.models.image_encoder` supplies it on loading.
"""

from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from legenda.models.image_encoder import DIMENSIONS, GRAPH, GRID, INT8, SCALE, SIDE

LAYERS = 12
MIDDLE_LAYER = 8
HEADS = 12
HIDDEN = 4 * DIMENSIONS
PATCH = SIDE // GRID
CONTRIB = "com.microsoft"
LOWEST_GELU = -0.17
GELU_ZERO = 24


class Quantised(NamedTuple):
    """Tokens as bytes: each stands for its token's step times its distance from `zero`."""

    values: str
    steps: str
    zero: str


class Graph:
    """Collects nodes, the checkpoint's tensors that they need, and small constants."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: dict[str, TensorProto] = {}
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def weight(self, name: str, *shape: int, element_type: int = TensorProto.FLOAT) -> str:
        tensor = TensorProto(name=f"vision_model.{name}", dims=shape, data_type=element_type)
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value="supplied")
        self.weights[name] = tensor
        return tensor.name

    def constant(self, value: Any, dtype: type = np.int64) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.array(value, dtype), name))
        return name

    def number(self, value: float) -> str:
        return self.constant(value, np.float32)

    def shaped(self, tensor: str, *shape: int) -> str:
        return self.op("Reshape", tensor, self.constant(shape))

    def norm(self, tokens: str, name: str) -> str:
        affine = [self.weight(f"{name}.{part}", DIMENSIONS) for part in ("weight", "bias")]
        return self.op("LayerNormalization", tokens, *affine, epsilon=1e-6)

    def float_layer(
        self, tokens: str, name: str, into: int = DIMENSIONS, out: int = DIMENSIONS
    ) -> str:
        weight, bias = self.weight(f"{name}.weight", out, into), self.weight(f"{name}.bias", out)
        return self.op("Gemm", tokens, weight, bias, transB=1)

    def quantised(self, tokens: str) -> Quantised:
        """Each token gets a step of its own.

        A few tokens are hundreds of times larger than the rest, which one shared step would
        round to nothing.
        """
        highest, lowest = (self.op(kind, tokens, axes=[-1]) for kind in ("ReduceMax", "ReduceMin"))
        peaks = self.op("Max", highest, self.op("Neg", lowest), self.number(1e-6))
        return self._in_steps(tokens, self.op("Div", peaks, self.number(127)), zero=128)

    def quantised_gelu(self, tokens: str) -> Quantised:
        """GELU is hardly ever negative, so most of a byte's values go to the positive side."""
        highest = self.op("ReduceMax", tokens, axes=[-1])
        steps = self.op("Div", highest, self.number(255 - GELU_ZERO))
        steps = self.op("Max", steps, self.number(-LOWEST_GELU / GELU_ZERO))
        return self._in_steps(tokens, steps, GELU_ZERO)

    def _in_steps(self, tokens: str, steps: str, zero: int) -> Quantised:
        row, byte = self.shaped(steps, -1), self.constant(zero, np.uint8)
        zeros = self.op("Expand", byte, self.op("Shape", row))
        return Quantised(self.op("QuantizeLinear", tokens, row, zeros, axis=1), steps, byte)

    def int8_layer(
        self, tokens: Quantised, name: str, into: int = DIMENSIONS, out: int = DIMENSIONS
    ) -> str:
        weight = self.weight(f"{name}.weight{INT8}", into, out, element_type=TensorProto.INT8)
        scales = self.number(1), self.weight(f"{name}.weight{SCALE}", out)
        product = self.op(
            "MatMulIntegerToFloat", tokens.values, weight, *scales, tokens.zero, domain=CONTRIB
        )
        product = self.op("Mul", product, tokens.steps)
        return self.op("Add", product, self.weight(f"{name}.bias", out))


def embeddings(graph: Graph) -> str:
    """A row of `shares` says how much of each patch a token is made of."""
    kernel = graph.weight("embeddings.patch_embedding.weight", DIMENSIONS, 3, PATCH, PATCH)
    bias = graph.weight("embeddings.patch_embedding.bias", DIMENSIONS)
    patches = graph.op("Conv", "pixels", kernel, bias, strides=[PATCH] * 2)
    patches = graph.shaped(patches, 1, DIMENSIONS, GRID * GRID)
    patches = graph.op("Transpose", patches, perm=[0, 2, 1])
    positions = graph.weight("embeddings.position_embedding.weight", GRID * GRID, DIMENSIONS)
    return graph.op("MatMul", "shares", graph.op("Add", patches, positions))


def encoder_layer(graph: Graph, tokens: str, name: str, bias: str) -> str:
    """`bias` is added to the attention's logits, so a token counts as often as it has patches."""
    normed = graph.quantised(graph.norm(tokens, f"{name}.layer_norm1"))
    projected = [graph.int8_layer(normed, f"{name}.self_attn.{part}_proj") for part in "qkv"]
    mixed = graph.op(
        "MultiHeadAttention", *projected, "", "", bias, num_heads=HEADS, domain=CONTRIB
    )
    attended = graph.int8_layer(graph.quantised(mixed), f"{name}.self_attn.out_proj")
    tokens = graph.op("Add", tokens, attended)
    normed = graph.quantised(graph.norm(tokens, f"{name}.layer_norm2"))
    hidden = graph.int8_layer(normed, f"{name}.mlp.fc1", out=HIDDEN)
    active = graph.quantised_gelu(graph.op("FastGelu", hidden, domain=CONTRIB))
    return graph.op("Add", tokens, graph.int8_layer(active, f"{name}.mlp.fc2", into=HIDDEN))


def pooling_head(graph: Graph, tokens: str) -> None:
    """One learnt query attends to the tokens, in float32.

    The query is constant, so it goes through the keys' projection once, on loading. The values'
    projection comes after the mixing. So no token is projected.
    """
    width = DIMENSIONS // HEADS
    weight = graph.weight("head.attention.in_proj_weight", 3 * DIMENSIONS, DIMENSIONS)
    bias = graph.weight("head.attention.in_proj_bias", 3 * DIMENSIONS)
    weights, biases = (
        [
            graph.op("Gather", graph.shaped(each, 3, HEADS, width, -1), graph.constant(part))
            for part in range(3)
        ]
        for each in (weight, bias)
    )
    probe = graph.shaped(graph.weight("head.probe", 1, 1, DIMENSIONS), DIMENSIONS, 1)
    query = graph.op("Add", graph.op("MatMul", weights[0], probe), biases[0])
    query = graph.op("Mul", graph.shaped(query, HEADS, 1, width), graph.number(width**-0.5))
    sought = graph.shaped(graph.op("MatMul", query, weights[1]), HEADS, DIMENSIONS)
    tokens = graph.shaped(tokens, -1, DIMENSIONS)
    logits = graph.op("Gemm", sought, tokens, graph.shaped("log_sizes", -1), transB=1)
    mixed = graph.shaped(graph.op("MatMul", graph.op("Softmax", logits), tokens), HEADS, -1, 1)
    values = graph.op("Add", graph.op("MatMul", weights[2], mixed), biases[2])
    attended = graph.shaped(values, 1, DIMENSIONS)
    pooled = graph.float_layer(attended, "head.attention.out_proj")
    hidden = graph.float_layer(graph.norm(pooled, "head.layernorm"), "head.mlp.fc1", out=HIDDEN)
    hidden = graph.op("FastGelu", hidden, domain=CONTRIB)
    graph.op("Add", pooled, graph.float_layer(hidden, "head.mlp.fc2", into=HIDDEN), output="pooled")


def main() -> None:
    graph = Graph()
    tokens = embeddings(graph)
    column = graph.op("Transpose", "log_sizes", perm=[0, 1, 3, 2])
    bias = graph.op("Expand", "log_sizes", graph.op("Shape", column))
    for index in range(LAYERS):
        tokens = encoder_layer(graph, tokens, f"encoder.layers.{index}", bias)
        if index + 1 == MIDDLE_LAYER:
            graph.op("Identity", tokens, output="middle_tokens")
    pooling_head(graph, graph.norm(tokens, "post_layernorm"))

    declare = helper.make_tensor_value_info
    shapes = {
        "pixels": [1, 3, SIDE, SIDE],
        "shares": ["tokens", GRID * GRID],
        "log_sizes": [1, 1, 1, "tokens"],
    }
    inputs = [declare(name, TensorProto.FLOAT, shape) for name, shape in shapes.items()]
    shapes = {"pooled": [1, DIMENSIONS], "middle_tokens": [1, "tokens", DIMENSIONS]}
    outputs = [declare(name, TensorProto.FLOAT, shape) for name, shape in shapes.items()]
    model = helper.make_model(
        helper.make_graph(
            graph.nodes, "siglip", inputs, outputs, [*graph.constants, *graph.weights.values()]
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)],
        ir_version=9,
    )
    GRAPH.write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main()
