import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from legenda.diagrams.yolo import DatasetWriter, is_dataset, read_dataset
from legenda.errors import InputError
from legenda.records import Problem, Region

BLANK = Image.new("RGB", (200, 100), "white")
ROW = "1 0.5 0.5 0.5 0.2\n"
QUEUE = Region("queue", 1.0, (50, 40, 150, 60))


def lay_out(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if text is None:
            BLANK.save(folder / name)
        else:
            (folder / name).write_text(text)
    return folder


@given(st.integers(0, 198), st.integers(0, 98), st.integers(1, 200), st.integers(1, 100))
def test_what_is_written_is_read_back(tmp_path_factory, x, y, width, height):
    regions = (Region("no", 1.0, (x, y, min(200, x + width), min(100, y + height))),)
    writer = DatasetWriter(tmp_path_factory.mktemp("set"), ["stack", "no"])
    writer.add("a", "train", BLANK, regions)
    (figure,) = read_dataset(writer.finish())
    assert figure.labels.regions == regions


@pytest.mark.parametrize(
    "files",
    [
        {
            "data.yaml": "path: /moved\ntrain: images/t\nnames: {0: stack, 1: Queue}",
            "images/t/a.jpg": None,
            "labels/t/a.txt": ROW,
        },
        {
            "data.yaml": "val: ../valid/images\ntest: ../test/images\nnames: [stack, queue]",
            "valid/images/a.png": None,
            "valid/labels/a.txt": ROW,
        },
        {
            "own.yml": "train: [all.txt]\nnames: [stack, queue]",
            "all.txt": "./images/a.png\n",
            "images/a.png": None,
            "labels/a.txt": ROW,
        },
        {"classes.txt": "stack\nqueue\n", "a.png": None, "a.txt": ROW},
        {"classes.txt": "stack\nqueue\n", "a.png": None, "a.txt": "1 .25 .4 .75 .4 .5 .6"},
    ],
    ids=["moved", "roboflow", "list", "labelimg", "polygon"],
)
def test_layouts(tmp_path, files):
    assert is_dataset(lay_out(tmp_path, files))
    (figure,) = read_dataset(tmp_path)
    assert (figure.labels.kind, figure.labels.regions) == ("queue", (QUEUE,))


def test_splits_and_backgrounds(tmp_path):
    writer = DatasetWriter(tmp_path, ["stack", "queue"])
    writer.add("a", "train", BLANK, [Region("stack", 1.0, (0, 0, 9, 9)), QUEUE])
    writer.add("b", "val", BLANK, [])
    writer.finish()
    assert [figure.labels.kind for figure in read_dataset(tmp_path)] == ["queue", "none"]
    assert [figure.id for figure in read_dataset(tmp_path, ("val",))] == ["images/val/b.png"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("7 .5 .5 .2 .2", "class 7 has no name"),
        ("0 100 50 20 20", "outside 0 to 1"),
        ("0 nan .5 .2 .2", "outside 0 to 1"),
        ("0 .5 .5 .2", "has 3 numbers"),
        ("stack .5 .5 .2 .2", "not a row of numbers"),
        ("0 .5 .5 0 .2", "empty"),
    ],
)
def test_a_bad_row_is_named_and_the_other_images_are_read(tmp_path, row, cause):
    files = {
        "classes.txt": "stack\nqueue",
        "a.png": None,
        "a.txt": ROW + row,
        "b.png": None,
        "b.txt": ROW,
    }
    problem, figure = read_dataset(lay_out(tmp_path, files))
    assert (problem.source, problem.place) == (str(tmp_path / "a.txt"), "line 2")
    assert cause in problem.cause
    assert figure.name == "b.png"


def test_a_missing_label_file_is_a_warning_and_a_bad_image_an_error(tmp_path):
    items = read_dataset(lay_out(tmp_path, {"classes.txt": "stack", "a.png": None, "b.png": "x"}))
    assert [item.severity for item in items if isinstance(item, Problem)] == ["warning", "error"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("names: [a", "not valid YAML"),
        ("- a", "names no classes"),
        ("names: [a]\ntrain: gone", "does not exist"),
        ("names: [a]", "no images"),
    ],
)
def test_a_bad_description(tmp_path, text, cause):
    with pytest.raises(InputError, match=rf"data\.yaml: .*{cause}"):
        list(read_dataset(lay_out(tmp_path, {"data.yaml": text})))
