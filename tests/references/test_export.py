import csv
import io
import json

import pytest
from PIL import Image
from pyarrow import parquet

from legenda.library.library import Library

TITLE = '=HYPERLINK("x") Détection d\'objets'
ABSTRACT = "We present a one-stage object detector that predicts bounding boxes on COCO."


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    home, elsewhere = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("elsewhere")
    (home / "reading").mkdir()
    paper = {"id": "-1", "title": TITLE, "abstract": ABSTRACT, "authors": ["@me"], "year": 2020}
    (home / "reading" / "papers.jsonl").write_text(json.dumps(paper))
    Image.new("RGB", (64, 64), "white").save(elsewhere / "a.png")
    (elsewhere / "figures.csv").write_text("image,caption\na.png,+A binary search tree\n")
    with Library(home / "legenda.db") as opened:
        reports = opened.add([home / "reading", elsewhere / "figures.csv"])
    assert not any(report.errors for report in reports)
    return home / "legenda.db"


def test_no_csv_cell_is_a_formula(run, library, tmp_path):
    assert run("export", "papers", "-o", "out.csv", "--library", library).status == 0
    (row,) = csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig")))
    assert (row["id"], row["title"], row["authors"]) == ("'-1", f"'{TITLE}", "'@me")
    assert (row["fields"].split("; ")[0], row["year"]) == ("object-detection", "2020")
    (row,) = csv.DictReader(io.StringIO(run("export", "figures", "--library", library).stdout))
    assert row["caption"] == "'+A binary search tree"


@pytest.mark.parametrize(
    ("items", "column", "text", "source"),
    [
        ("papers", "title", TITLE, "reading/papers.jsonl"),
        ("figures", "caption", "+A binary search tree", "figures.csv"),
    ],
)
def test_json_and_parquet_keep_the_text_and_hide_folders(
    run, library, tmp_path, items, column, text, source
):
    printed = run("export", items, "--format", "jsonl", "--library", library)
    run("export", items, "-o", "out.parquet", "--library", library)
    for (row,) in (printed.lines, parquet.read_table(tmp_path / "out.parquet").to_pylist()):
        assert (row[column], row["sources"]) == (text, [source])
        assert library.parent.parent.name not in str(row)


@pytest.mark.parametrize(
    "name", ["out.csv", "out.jsonl", "out.parquet", "out.csv.gz", "O.JSONL.GZ"]
)
def test_an_export_can_be_read_again(run, read_source, library, tmp_path, name):
    run("export", "papers", "-o", name, "--library", library)
    paper = read_source(tmp_path / name).paper
    assert (paper.abstract, paper.labels[0]) == (ABSTRACT, "object-detection")


def test_wrong_targets_are_refused(run, library):
    assert run("export", "papers", "-o", "out.doc", "--library", library).status == 2
    assert (
        run("export", "papers", "-o", library, "--format", "csv", "--library", library).status == 2
    )
    failed = run("export", "papers", "-o", "no/out.csv", "--library", library)
    assert failed.status == 2
    assert "no/out.csv cannot be written" in failed.stderr
