"""Export the graph of SigLIP's image tower, without weights, as data/models/siglip_graph.onnx.

    python -m training.image_encoder_graph

The graph is written node by node, because a traced export holds neither merged tokens nor int8
products scaled token by token. Each weight is named after a tensor of the checkpoint, and
`legenda.models.image_encoder` supplies it on loading.
"""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from legenda.models.image_encoder import DIMENSIONS, GRAPH, GRID, INT8, SCALE, SIDE

LAYERS = 12
MIDDLE_LAYER = 8
HEADS = 12
WIDTH = DIMENSIONS // HEADS
HIDDEN = 4 * DIMENSIONS
PATCH = SIDE // GRID
CONTRIB = "com.microsoft"
LOWEST_GELU = -0.17
GELU_ZERO = 24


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

    def int8_weight(self, name: str, into: int, out: int) -> tuple[str, str]:
        """A layer's weight in whole steps, and the step of each output."""
        steps = self.weight(f"{name}.weight{INT8}", into, out, element_type=TensorProto.INT8)
        return steps, self.weight(f"{name}.weight{SCALE}", out)

    def int8_layer(self, tokens: str, name: str, out: int = DIMENSIONS) -> str:
        weight, bias = self.int8_weight(name, DIMENSIONS, out), self.weight(f"{name}.bias", out)
        return self.op("DynamicQuantizeMatMul", tokens, *weight, "", bias, domain=CONTRIB)

    def int8_layer_after_gelu(self, tokens: str, name: str) -> str:
        """Each token is quantised with a step of its own.

        Here a few tokens are hundreds of times larger than the rest, which one shared step would
        round to nothing. GELU is never far below 0, so most of a byte's values lie above.
        """
        highest = self.op("ReduceMax", tokens, axes=[-1])
        steps = self.op("Div", highest, self.number(255 - GELU_ZERO))
        steps = self.op("Max", steps, self.number(-LOWEST_GELU / GELU_ZERO))
        row, zero = self.shaped(steps, -1), self.constant(GELU_ZERO, np.uint8)
        zeros = self.op("Expand", zero, self.op("Shape", row))
        quantised = self.op("QuantizeLinear", tokens, row, zeros, axis=0)
        weight, scale = self.int8_weight(name, HIDDEN, DIMENSIONS)
        product = self.op(
            "MatMulIntegerToFloat", quantised, weight, self.number(1), scale, zero, domain=CONTRIB
        )
        bias = self.weight(f"{name}.bias", DIMENSIONS)
        return self.op("Add", self.op("Mul", product, steps), bias)


def embeddings(graph: Graph) -> str:
    """A row of `shares` says how much of each patch a token is made of."""
    kernel = graph.weight("embeddings.patch_embedding.weight", DIMENSIONS, 3, PATCH, PATCH)
    bias = graph.weight("embeddings.patch_embedding.bias", DIMENSIONS)
    patches = graph.op("Conv", "pixels", kernel, bias, strides=[PATCH] * 2)
    patches = graph.op("Transpose", graph.shaped(patches, DIMENSIONS, GRID * GRID))
    positions = graph.weight("embeddings.position_embedding.weight", GRID * GRID, DIMENSIONS)
    return graph.op("MatMul", "shares", graph.op("Add", patches, positions))


def attention(graph: Graph, tokens: str, name: str) -> str:
    """With `log_sizes` added to the logits, a token counts as often as it has patches."""
    heads = (
        graph.shaped(graph.int8_layer(tokens, f"{name}.{part}_proj"), -1, HEADS, WIDTH)
        for part in "qkv"
    )
    queries, keys, values = (graph.op("Transpose", each, perm=[1, 0, 2]) for each in heads)
    logits = graph.op("FusedMatMul", queries, keys, transB=1, alpha=WIDTH**-0.5, domain=CONTRIB)
    mixed = graph.op("MatMul", graph.op("Softmax", graph.op("Add", logits, "log_sizes")), values)
    joined = graph.shaped(graph.op("Transpose", mixed, perm=[1, 0, 2]), -1, DIMENSIONS)
    return graph.int8_layer(joined, f"{name}.out_proj")


def encoder_layer(graph: Graph, tokens: str, name: str) -> str:
    normed = graph.norm(tokens, f"{name}.layer_norm1")
    tokens = graph.op("Add", tokens, attention(graph, normed, f"{name}.self_attn"))
    hidden = graph.int8_layer(graph.norm(tokens, f"{name}.layer_norm2"), f"{name}.mlp.fc1", HIDDEN)
    hidden = graph.op("FastGelu", hidden, domain=CONTRIB)
    return graph.op("Add", tokens, graph.int8_layer_after_gelu(hidden, f"{name}.mlp.fc2"))


def pooling_head(graph: Graph, tokens: str) -> None:
    """One learnt query attends to the tokens, in float32.

    The query is constant, so it goes through the keys' projection once, on loading. The values'
    projection comes after the mixing. So no token is projected.
    """
    weight = graph.weight("head.attention.in_proj_weight", 3 * DIMENSIONS, DIMENSIONS)
    bias = graph.weight("head.attention.in_proj_bias", 3 * DIMENSIONS)
    weights, biases = (
        [
            graph.op("Gather", graph.shaped(each, 3, HEADS, WIDTH, -1), graph.constant(part))
            for part in range(3)
        ]
        for each in (weight, bias)
    )
    probe = graph.shaped(graph.weight("head.probe", 1, 1, DIMENSIONS), DIMENSIONS, 1)
    query = graph.op("Add", graph.op("MatMul", weights[0], probe), biases[0])
    query = graph.op("Mul", graph.shaped(query, HEADS, 1, WIDTH), graph.number(WIDTH**-0.5))
    sought = graph.shaped(graph.op("MatMul", query, weights[1]), HEADS, DIMENSIONS)
    logits = graph.op("Gemm", sought, tokens, "log_sizes", transB=1)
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
    for index in range(LAYERS):
        tokens = encoder_layer(graph, tokens, f"encoder.layers.{index}")
        if index + 1 == MIDDLE_LAYER:
            graph.op("Identity", tokens, output="middle_tokens")
    pooling_head(graph, graph.norm(tokens, "post_layernorm"))

    declare = helper.make_tensor_value_info
    shapes = {
        "pixels": [1, 3, SIDE, SIDE],
        "shares": ["tokens", GRID * GRID],
        "log_sizes": ["tokens"],
    }
    inputs = [declare(name, TensorProto.FLOAT, shape) for name, shape in shapes.items()]
    shapes = {"pooled": [1, DIMENSIONS], "middle_tokens": ["tokens", DIMENSIONS]}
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
