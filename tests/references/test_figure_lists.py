import json

import pytest
from PIL import Image

from legenda.records import FigureLabels, Region


@pytest.fixture(autouse=True)
def picture(folder):
    Image.new("RGB", (40, 30), "white").save(folder / "tree.png")


def test_json_lines(read, folder):
    record = {"id": "f", "image": "tree.png", "caption": "A tree.", "context": "Trees branch."}
    record |= {"kind": "tree", "concept": "Tree", "also_ok": ["Graph"], "page": 3}
    record["regions"] = [[0, 0, 20, 30], {"kind": "array", "box": [20, 0, 39.6, 30]}]
    (figure,) = read("a.jsonl", json.dumps(record)).figures
    assert (figure.id, figure.caption, figure.context) == ("f", "A tree.", "Trees branch.")
    assert (figure.image, figure.name) == ((folder / "tree.png").read_bytes(), "tree.png")
    regions = (Region("tree", 1, (0, 0, 20, 30)), Region("array", 1, (20, 0, 40, 30)))
    assert (figure.page, figure.labels) == (3, FigureLabels("tree", "Tree", ("Graph",), regions))


def test_csv(read):
    text = 'Image;Kind;also_ok;box\ntree.png;tree;a|b;"[1, 2, 3, 4]"\n'
    (figure,) = read("a.csv", text).figures
    assert figure.id == "a.csv:2"
    assert figure.labels == FigureLabels(
        "tree", None, ("a", "b"), (Region("tree", 1, (1, 2, 3, 4)),)
    )


@pytest.mark.parametrize("image", ["gone.png", "", "a.csv"])
def test_a_row_without_a_usable_image_costs_no_other(read, image):
    reading = read("a.csv", f"image,caption\n{image},A\ntree.png,B\n")
    assert [figure.caption for figure in reading.figures] == ["B"]
    assert [error.split(":")[0] for error in reading.errors] == ["line 2"]


@pytest.mark.parametrize("box", [[5, 5, 1, 1], [0.1, 0.1, 0.9, 0.9], [1, 2], "wide"])
def test_a_wrong_box_is_reported_and_the_figure_is_kept(read, box):
    reading = read("a.jsonl", json.dumps({"image": "tree.png", "kind": "tree", "box": box}))
    assert reading.figures[0].labels == FigureLabels()
    assert reading.warnings[0].startswith("line 1: its labels are not read")


def test_an_image_outside_the_added_folder_is_not_followed(read_source, folder, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"image": str(folder / "tree.png")}))
    reading = read_source(tmp_path)
    assert (len(reading.figures), len(reading.errors)) == (0, 1)


@pytest.mark.parametrize("more", [{"image": "cover.png", "abstract": "a"}, {"caption": "c"}])
def test_a_paper_with_a_picture_is_a_paper(read, more):
    assert read("a.jsonl", json.dumps({"title": "A"} | more)).titles == ["A"]


def test_a_page_as_a_data_frame_with_gaps_writes_it(read):
    figures = read("a.csv", "image,page\ntree.png,3.0\ntree.png,\ntree.png,3.5\n").figures
    assert [figure.page for figure in figures] == [3, None, None]
