import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from legenda.diagrams.yolo import YoloDetector
from legenda.diagrams.yolo.boxes import Letterbox
from legenda.errors import ModelError

# In a frame of 640, this picture is halved and has 160 rows of grey above it.
WIDE = Image.new("RGB", (1280, 640), "white")
CLASSIC = [
    [100, 260, 100, 100, 0.9, 1.0, 0.0],
    [104, 262, 100, 100, 0.8, 1.0, 0.0],  # The same stack again.
    [100, 260, 100, 100, 0.5, 0.0, 0.8],  # Another class in the same place.
    [500, 300, 100, 100, 0.2, 1.0, 0.0],  # Too unlikely.
    [620, 460, 100, 100, 0.3, 0.0, 1.0],  # Over the edge.
    [300, 50, 60, 60, 0.9, 1.0, 0.0],  # Wholly in the grey.
]
CURRENT = np.array([[*row[:4], row[4] * row[5], row[4] * row[6]] for row in CLASSIC]).T
EXPECTED = [
    ("stack", 0.9, (100, 100, 300, 300)),
    ("queue", 0.4, (100, 100, 300, 300)),
    ("queue", 0.3, (1140, 500, 1280, 640)),
]


def found(path):
    (regions,) = YoloDetector(path).detect([WIDE])
    return [(region.kind, round(region.score, 2), region.box) for region in regions]


@pytest.mark.parametrize("table", [CLASSIC, CURRENT], ids=["classic", "current"])
@pytest.mark.parametrize(
    "options", [{}, {"half": True}, {"shape": ("n", 3, "h", "w")}, {"shape": (2, 3, 640, 640)}]
)
def test_both_layouts_give_the_same_regions(export, table, options):
    assert found(export(table, **options)) == EXPECTED


def test_an_export_with_its_own_suppression(export):
    table = [[50, 210, 150, 310, 0.9, 0], [0, 0, 0, 0, 0, 0]]
    assert found(export(table, names=["stack"], args="{'nms': True}")) == EXPECTED[:1]


def test_an_open_size_is_taken_from_the_metadata(export):
    path = export([[80, 40, 80, 40, 1, 1, 0]], shape=(1, 3, "h", "w"), imgsz="[160, 320]")
    assert found(path) == [("stack", 1.0, (160, 80, 480, 240))]


def test_names_come_from_the_file(export):
    assert YoloDetector(export(CLASSIC, ["Binary_tree", "Venn"])).kinds == ("binary-tree", "Venn")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"names": ()}, "no `names`"),
        ({"names": "abcde"}, "fits no layout"),
        ({"task": "segment"}, "not `detect`"),
        ({"shape": (1, 640, 640, 3)}, "channels first"),
        ({"shape": (1, 10)}, "batch of images"),
    ],
)
def test_an_unusable_export_is_named_with_the_cause(export, options, cause):
    with pytest.raises(ModelError, match=rf"detector\.onnx: .*{cause}"):
        found(export(CLASSIC, **options))


def test_a_file_that_is_no_model(tmp_path):
    with pytest.raises(ModelError, match="no such file"):
        YoloDetector(tmp_path / "best.pt")
    (tmp_path / "best.pt").write_bytes(b"PK weights")
    with pytest.raises(ModelError, match="not an ONNX model"):
        YoloDetector(tmp_path / "best.pt")


@given(st.integers(1, 400), st.integers(1, 400))
def test_the_letterbox_restores_the_place_where_it_put_the_picture(width, height):
    letterbox = Letterbox.fitting((width, height), (96, 64))
    pixels = letterbox.pixels(Image.new("RGB", (width, height), "red"))
    rows, columns = np.nonzero((pixels[0] == 1) & (pixels[2] == 0))
    box = np.array([[columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]])
    assert pixels.shape == (3, 64, 96)
    assert letterbox.restore(box).tolist() == [[0, 0, width, height]]
