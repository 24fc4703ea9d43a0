import numpy as np
from diagram_drawings import canvas, plot, tree
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from legenda.models.image_encoder import encode_images, quantise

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
    found, reference = encode_images([flag(), tree()])[:, :40], np.array(REFERENCE.split(), float)
    same, unrelated = np.corrcoef(reference, found)[0, 1:]
    assert same > 0.85 and unrelated < 0.65


def test_a_vector_does_not_depend_on_its_batch():
    assert np.array_equal(encode_images([plot(), tree()])[1], encode_images([tree()])[0])
    assert encode_images([]).shape == (0, 768)


@given(arrays(np.float32, (3, 8), elements=st.floats(-50, 50, width=32)))
def test_quantised_weights_are_close_and_cannot_saturate_without_vnni(weight):
    steps, scale = quantise(weight)
    assert 2 * 255 * np.abs(steps.astype(int)).max() <= np.iinfo(np.int16).max
    assert (np.abs(steps * scale - weight.T) <= 0.501 * scale).all()
