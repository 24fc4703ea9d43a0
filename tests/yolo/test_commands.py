import json

import pytest
from PIL import Image

import legenda
from legenda.diagrams.yolo import DatasetWriter, read_dataset
from legenda.records import Region
from training.synthetic.figures import draw_figure

BLANK = Image.new("RGB", (640, 640), "white")
BOX = (100, 100, 300, 300)


@pytest.fixture
def sees_a_stack(export):
    """A detector that finds one stack, at `BOX`, in any image."""
    return export([[200, 200, 200, 200, 0.9, 1, 0]])


def test_a_list_is_scored_by_kind_and_by_box(run, tmp_path, sees_a_stack):
    BLANK.save(tmp_path / "a.png")
    rows = [
        {"kind": "stack", "box": BOX},
        {"kind": "Stack"},
        {"regions": [{"kind": "queue", "box": BOX}]},
        {},
    ]
    lines = (json.dumps({"image": "a.png", **row}) for row in rows)
    (tmp_path / "list.jsonl").write_text("\n".join(lines))
    outcome = run("evaluate", "diagrams", "list.jsonl", "--detector", sees_a_stack, "--json")
    (scores,) = outcome.lines
    assert outcome.status == 0
    assert "without a kind are left out: 1" in outcome.stderr
    assert scores["confusion"] == {"queue": {"stack": 1}, "stack": {"stack": 2}}
    assert scores["kinds"]["stack"] == {"figures": 2, "precision": 2 / 3, "recall": 1, "f1": 0.8}
    assert scores["boxes"]["kinds"] == {"queue": [0, 0], "stack": [1, 1]}
    assert scores["boxes_of_any_kind"]["at_50_95"] == 1


def test_a_data_set_is_scored_on_its_val_split(run, tmp_path, sees_a_stack):
    writer = DatasetWriter(tmp_path / "set", ["stack", "queue"])
    writer.add("a", "train", BLANK, [Region("queue", 1, BOX)])
    writer.add("b", "val", BLANK, [Region("stack", 1, BOX)])
    outcome = run(
        "evaluate", "diagrams", writer.finish(), "--detector", sees_a_stack, "-o", "c.svg"
    )
    assert "Accuracy: 1.000" in outcome.stdout
    assert "mAP@0.5:.95" in outcome.stdout
    assert "stack taken for stack: 1" in (tmp_path / "c.svg").read_text()


@pytest.mark.usefixtures("generator_fonts")
def test_folders_name_the_kinds_and_a_bad_image_does_not_stop_the_rest(run, tmp_path):
    for folder, kind in (("Sequence_diagram", "sequence-diagram"), ("uml-class", "uml-class")):
        (tmp_path / "figures" / folder).mkdir(parents=True)
        draw_figure(kind, "test", plain=True).picture.save(tmp_path / "figures" / folder / "1.png")
    (tmp_path / "figures" / "uml-class" / "2.png").write_text("no image")
    outcome = run("evaluate", "diagrams", "figures", "--json")
    (scores,) = outcome.lines
    assert outcome.status == 1
    assert "2.png" in outcome.stderr
    assert list(scores["kinds"]) == ["sequence-diagram", "uml-class"]
    assert (scores["accuracy"], scores["boxes"]) == (1, None)


def test_figures_without_labels_are_an_error(run, tmp_path):
    BLANK.save(tmp_path / "a.png")
    outcome = run("evaluate", "diagrams", "a.png")
    assert outcome.status == 1
    assert "No figure could be scored" in outcome.stderr


@pytest.mark.usefixtures("generator_fonts")
def test_only_reviewed_figures_are_exported(run, tmp_path):
    for name in "abc":
        draw_figure("flow-chart", name, plain=True).picture.save(tmp_path / f"{name}.png")
    with legenda.Library() as library:
        library.add(["a.png", "b.png", "c.png"])
        assert "no reviewed figure" in run("export", "yolo", "set").stderr
        first, second, _ = library.figures()
        library.review.correct(first.key, kind="deadlock")
        library.review.correct(second.key, kind="none")
        regions = library.get(first.key).recognition.regions

    assert run("export", "yolo", "set").status == 0
    labels = {figure.labels.kind: figure.labels for figure in read_dataset(tmp_path / "set")}
    assert labels.keys() == {"deadlock", "none"}
    assert [one.box for one in labels["deadlock"].regions] == [one.box for one in regions]
    assert str(tmp_path) not in (tmp_path / "set" / "data.yaml").read_text()
    assert run("export", "yolo", "set").status == 2
