import numpy as np
from diagram_drawings import canvas
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from legenda.diagrams.blocks import MOST_BLOCKS, find_blocks
from legenda.diagrams.locator import MOST_PICTURES, Locator

LOCATOR = Locator()
SIDES = st.integers(1, 700)


@settings(max_examples=30)
@given(SIDES, SIDES, st.lists(st.tuples(SIDES, SIDES, SIDES, SIDES), max_size=8))
def test_boxes_lie_on_the_page_and_scores_are_probabilities(width, height, strokes):
    picture, pen = canvas(width, height)
    for x0, y0, x1, y1 in strokes:
        pen.line((x0 % width, y0 % height, x1 % width, y1 % height), "black", 1 + x0 % 5)
    if layout := LOCATOR.locate(picture):
        for (x0, y0, x1, y1), score in zip(layout.boxes, layout.scores, strict=True):
            assert 0 <= x0 < x1 <= width and 0 <= y0 < y1 <= height
            assert 0 <= score <= 1


def test_a_frame_takes_in_its_label_and_the_moat_is_the_gap():
    picture, pen = canvas(640, 640)
    pen.rectangle((20, 20, 219, 219), outline="black")
    pen.text((100, 100), "label", "black")
    pen.rectangle((301, 20, 399, 119), outline="black")
    blocks = find_blocks(picture)
    assert blocks.boxes.tolist() == [[19, 19, 220, 220], [300, 19, 400, 120]]
    assert blocks.moats.tolist() == [[0, 80], [80, 0]]


def test_speckle_stays_within_the_limits():
    speckle = np.random.default_rng(0).random((640, 640)) > 0.02
    picture = Image.fromarray(speckle).convert("RGB")
    assert len(find_blocks(picture).boxes) == MOST_BLOCKS
    layout = LOCATOR.locate(picture)
    assert layout is None or len(layout.boxes) <= MOST_PICTURES
