import numpy as np
import onnx
from diagram_drawings import canvas, plot, tree
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from legenda.models.image_encoder import GRID, encode, quantise, tokens_of_patches
from legenda.models.onnx_file import weights_in
from legenda.models.runtime import run_each

# The first 40 numbers of the unit vector that transformers' float32 model gives for `flag()`.
REFERENCE = """
0.0085 0.0269 0.0092 0.0193 0.0306 0.0113 -0.0094 -0.0110 -0.0268 -0.0165 0.0120 -0.0010 0.0007
-0.0059 -0.0032 0.0058 0.0087 0.0099 0.0321 0.0016 -0.0113 -0.0152 -0.0066 -0.0162 -0.0016
-0.0242 0.0019 0.0116 0.0137 -0.0242 0.0123 0.0048 0.0076 -0.0183 0.0019 0.0018 -0.0225 -0.0302
-0.0137 0.0029
"""


def flag():
    picture, pen = canvas(224, 224)
    pen.rectangle((30, 20, 36, 210), "black")
    pen.rectangle((37, 20, 200, 70), "red")
    pen.rectangle((37, 71, 200, 120), "blue")
    return picture


def test_the_int8_graph_agrees_with_the_checkpoint():
    found = [encode(picture).vector[:40] for picture in (flag(), tree())]
    reference = np.array(REFERENCE.split(), float)
    same, unrelated = np.corrcoef(reference, found)[0, 1:]
    assert same > 0.85 and unrelated < 0.65


def test_a_vector_does_not_depend_on_its_batch():
    assert np.array_equal(run_each(encode, [plot(), tree()])[1].vector, encode(tree()).vector)


@given(arrays(np.float32, (3, 8), elements=st.floats(-50, 50, width=32)))
def test_quantised_weights_are_close_and_cannot_saturate_without_vnni(weight):
    steps, scale = quantise(weight)
    assert 2 * 255 * np.abs(steps.astype(int)).max() <= np.iinfo(np.int16).max
    assert (np.abs(steps * scale - weight.T) <= 0.501 * scale).all()


@given(st.lists(st.tuples(st.integers(1, 223), st.integers(1, 223)), max_size=30))
def test_a_patch_with_any_ink_keeps_a_token_of_its_own(dots):
    square = np.full((224, 224, 3), 250, np.uint8)
    for row, column in dots:
        square[row, column, 2] = 230
    tokens = tokens_of_patches(square)
    sizes = np.bincount(tokens)
    assert all(sizes[tokens[row // 16 * GRID + column // 16]] == 1 for row, column in dots)
    assert sizes.max() == 2 and len(sizes) < GRID * GRID * 3 / 4


def test_the_weights_that_the_last_release_installed_are_read(tmp_path):
    weights = {
        "a.weight:int8": np.arange(-150, 150).reshape(2, 150).astype(np.int8),
        "a.bias": np.linspace(-1, 1, 200, dtype=np.float32),
        "constant": np.array(7),
    }
    tensors = [onnx.numpy_helper.from_array(each, name) for name, each in weights.items()]
    nodes = [onnx.helper.make_node("Identity", ["a.bias"], ["out"])]
    graph = onnx.helper.make_graph(nodes, "old", [], [], tensors)
    onnx.save(onnx.helper.make_model(graph), tmp_path / "model.onnx")
    np.testing.assert_equal(weights_in(tmp_path / "model.onnx"), weights)
