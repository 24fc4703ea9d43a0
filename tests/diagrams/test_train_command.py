import json
from dataclasses import replace

import numpy as np
import pytest
from diagram_drawings import array, page, pie, tree, venn

from legenda.diagrams import SHIPPED_KINDS, SHIPPED_WORDING, features
from legenda.diagrams.fitting import sharpness
from legenda.diagrams.probe import read_probe
from legenda.errors import ModelError

DRAW = {"pie": pie, "venn": venn}


def file_by_kind(folder, count, kinds=DRAW):
    for kind in kinds:
        (folder / kind).mkdir(parents=True)
        for seed in range(count):
            DRAW[kind](seed).save(folder / kind / f"{seed}.png")


def kinds_seen(run, folder, *pictures):
    names = [f"new-{index}.png" for index in range(len(pictures))]
    for name, picture in zip(names, pictures, strict=True):
        picture.save(folder / name)
    linked = run("link", *names, "--model", "diagrams.safetensors", "--json")
    return [line["kind"] for line in linked.lines]


def test_a_folder_per_kind_teaches_new_kinds(run, tmp_path):
    file_by_kind(tmp_path / "mine", 5)
    (tmp_path / "mine" / "pie" / "cut.png").write_bytes(b"\x89PNG")
    done = run("train", "diagrams", "mine", "--json")
    assert done.status == 1 and "cut.png" in done.stderr
    assert done.lines == [
        {"path": "diagrams.safetensors", "examples": {"pie": 5, "venn": 5}, "held_out_accuracy": 1}
    ]
    assert kinds_seen(run, tmp_path, venn(50), pie(51)) == ["venn", "pie"]


def test_extending_keeps_the_shipped_kinds(run, tmp_path):
    file_by_kind(tmp_path / "mine", 3, ["venn"])
    refused = run("train", "diagrams", "mine")
    assert refused.status == 1 and "one kind" in refused.stderr
    done = run("train", "diagrams", "mine", "--extend")
    assert done.status == 0 and "few: venn" in done.stderr
    found = kinds_seen(run, tmp_path, venn(50), tree(), array())
    assert found == ["venn", "binary-tree", "array-list"]


def test_a_yolo_set_teaches_by_its_boxes(run, tmp_path):
    for part in ("images", "labels"):
        (tmp_path / "set" / part).mkdir(parents=True)
    (tmp_path / "set" / "classes.txt").write_text("pie\nvenn\n")
    for seed in range(2):
        sheet, _ = page((800, 400), {(80, 80): pie(seed), (430, 60): venn(seed)})
        sheet.save(tmp_path / "set" / "images" / f"{seed}.png")
        rows = "0 0.25 0.5 0.3 0.6\n1 0.75 0.5 0.425 0.7\n"
        (tmp_path / "set" / "labels" / f"{seed}.txt").write_text(rows)
    assert run("train", "diagrams", "set", "--json").lines[0]["examples"] == {"pie": 2, "venn": 2}
    assert kinds_seen(run, tmp_path, venn(50), pie(51)) == ["venn", "pie"]


def test_a_list_with_one_example_a_kind_claims_no_accuracy(run, tmp_path):
    file_by_kind(tmp_path, 1)
    rows = [json.dumps({"image": f"{kind}/0.png", "kind": kind}) for kind in DRAW]
    (tmp_path / "list.jsonl").write_text("\n".join(rows))
    assert run("train", "diagrams", "list.jsonl", "--json").lines[0]["held_out_accuracy"] is None
    assert kinds_seen(run, tmp_path, venn(50), pie(51)) == ["venn", "pie"]


def test_a_library_teaches_only_what_was_reviewed(run, tmp_path):
    file_by_kind(tmp_path / "mine", 3, ["venn"])
    run("add", "mine")
    refused = run("train", "diagrams")
    assert refused.status == 1 and "no labelled figure" in refused.stderr
    for line in run("list", "figures", "--json").lines[:2]:
        assert run("review", "correct", line["key"], "--kind", "block-diagram").status == 0
    examples = run("train", "diagrams", "--json").lines[0]["examples"]
    assert (examples["block-diagram"], sum(examples.values()), len(examples)) == (2, 2, 21)
    assert kinds_seen(run, tmp_path, venn(50), tree()) == ["block-diagram", "binary-tree"]


@pytest.mark.parametrize("output", ["list.jsonl", ".", "nowhere/model.safetensors"])
def test_a_bad_output_is_refused_before_any_work(run, tmp_path, output):
    (tmp_path / "list.jsonl").write_text("kept")
    assert run("train", "diagrams", "list.jsonl", "-o", output).status == 2
    assert (tmp_path / "list.jsonl").read_text() == "kept"


def test_unusable_model_files_are_named_with_the_cause(tmp_path, monkeypatch):
    shipped = read_probe(SHIPPED_KINDS)
    contents = {
        "empty": b"",
        "no model of diagram kinds": SHIPPED_WORDING.read_bytes(),
        "Make one": shipped.to_bytes()[:5000],
        "damaged": replace(shipped, kinds=shipped.kinds[1:]).to_bytes(),
    }
    with monkeypatch.context() as patch:
        patch.setattr(features, "VERSION", "older")
        contents["another version"] = shipped.to_bytes()
    for cause, content in contents.items():
        (tmp_path / "mine").write_bytes(content)
        with pytest.raises(ModelError, match=f"mine: .*{cause}"):
            read_probe(tmp_path / "mine")


def test_calibration_undoes_overconfidence():
    rng = np.random.default_rng(0)
    logits = 2 * rng.normal(size=(4000, 5))
    labels = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    assert sharpness(2.5 * logits, labels) == pytest.approx(0.4, abs=0.03)
