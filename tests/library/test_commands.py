import os
import re
from contextlib import ExitStack, suppress

import pytest
from library_samples import POSE

from legenda import Library, UsageError
from legenda.library.tentative import tentatively


def test_the_examples_get_their_fields_and_concepts(run, examples):
    added = run("add", examples)
    assert (added.status, added.stderr) == (0, "")
    assert "human-pose" in added.stdout
    assert "AVL tree" in added.stdout
    papers = run("list", "papers", "--json").lines
    assert [[tag["field"] for tag in paper["fields"]][:1] for paper in papers] == [
        ["object-detection"],
        ["human-pose"],
        ["super-resolution"],
        [],
        ["segmentation"],
        ["depth-estimation"],
        ["ocr"],
    ]
    figures = run("list", "figures", "--json").lines
    kinds = [figure["kind"] for figure in figures]
    assert kinds == ["linked-list", "binary-tree", "flow-chart", "state-machine"]
    assert figures[1]["concept"]["label"] == "AVL tree"
    assert run("show", figures[1]["key"], "--json").lines == [figures[1]]
    explained = run("show", figures[1]["key"]).stdout
    assert all(part in explained for part in ("Region", "Candidate triple", "Rule", "Added"))
    assert re.search(r'human-pose.*"[^"]+" \(\w+ \d+-\d+\)', run("show", "climbing-joints").stdout)


def test_bad_files_are_named_and_the_rest_is_added(run, write_papers, tmp_path):
    bad = {
        "empty.bib": b"",
        "binary.md": bytes(range(256)),
        "broken.png": b"\x89PNG\r\n",
        "a.xyz": b"x",
    }
    for name, content in bad.items():
        (tmp_path / name).write_bytes(content)
    write_papers("good.jsonl", POSE)
    outcome = run("add", "missing.jsonl", *bad, "good.jsonl", "--json")
    assert outcome.status == 1
    assert all(f"error: {name}" in outcome.stderr for name in ["missing.jsonl", *bad])
    counts = [(line["papers"], len(line["errors"])) for line in outcome.lines]
    assert counts == [(0, 1)] * 5 + [(1, 0)]
    assert len(run("list", "sources", "--json").lines) == 1


def test_walking_skips_hidden_and_unsupported_files_with_a_count(run, write_papers, tmp_path):
    write_papers("tree/deep/a.jsonl", POSE)
    write_papers("tree/.hidden.jsonl", POSE)
    write_papers("tree/.git/b.jsonl", POSE)
    (tmp_path / "tree" / "song.mp3").write_bytes(b"x")
    outcome = run("add", "tree", "--json")
    assert (outcome.status, len(outcome.lines)) == (0, 1)
    assert "skipped 3 hidden or unsupported files" in outcome.stderr


def test_links_that_loop_or_leave_the_folder_are_reported(run, write_papers, tmp_path):
    write_papers("tree/a.jsonl", POSE)
    tree = tmp_path / "tree"
    (tree / "up").symlink_to(tree)
    (tree / "self.bib").symlink_to(tree / "self.bib")
    (tree / "out.jsonl").symlink_to(write_papers("private.jsonl", POSE))
    outcome = run("add", "tree", "--json")
    assert (len(outcome.lines), outcome.stderr.count("not followed")) == (1, 3)


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes")
def test_a_named_pipe_does_not_hang_the_walk(run, tmp_path):
    (tmp_path / "tree").mkdir()
    os.mkfifo(tmp_path / "tree" / "pipe.jsonl")
    assert "not a regular file" in run("add", "tree").stderr


def test_each_pipe_is_a_source_of_its_own(run_process):
    for title in ("First", "Second"):
        assert run_process("add", "-", stdin=f'{{"title": "{title}"}}\n').status == 0
    assert len(run_process("list", "papers", "--json").lines) == 2


def test_markup_and_escape_codes_in_a_title_stay_text(run, write_papers):
    run("add", write_papers("a.jsonl", POSE | {"title": "[bold]Pose[/red] \x1b[2J"}))
    for printed in (run("list", "papers").stdout, run("show", "pose").stdout):
        assert "[bold]Pose[/red]" in printed
        assert "\x1b" not in printed


@pytest.mark.parametrize(
    "command", [["list", "papers"], ["show", "x"], ["remove", "x"], ["relink"]]
)
def test_reading_makes_no_library(run, tmp_path, command):
    outcome = run(*command)
    assert (outcome.status, list(tmp_path.iterdir())) == (1, [])
    assert "there is no library here" in outcome.stderr


def test_the_flag_comes_before_the_variable(run, write_papers, tmp_path, monkeypatch):
    path = write_papers("a.jsonl", POSE)
    monkeypatch.setenv("LEGENDA_LIBRARY", "variable.db")
    run("add", path, "--library", "flag.db")
    assert [each.name for each in tmp_path.glob("*.db")] == ["flag.db"]
    run("add", path)
    assert (tmp_path / "variable.db").exists()


@pytest.mark.parametrize("command", [["add"], ["list", "cats"], ["add", "x", "--column", "title"]])
def test_wrong_usage_exits_with_2(run, command):
    assert run(*command).status == 2


@pytest.mark.parametrize(
    "command",
    [
        ["graph", "import", "missing.ttl"],
        ["graph", "configure", "--base", "no iri"],
        ["relink", "--method", "bogus"],
        ["retag", "--model", "missing.fields"],
    ],
)
def test_a_failed_first_change_leaves_no_library_and_spares_an_old_one(run, tmp_path, command):
    assert run(*command).status != 0
    assert list(tmp_path.iterdir()) == []
    Library("legenda.db").close()
    assert run(*command).status != 0
    assert [path.name for path in tmp_path.iterdir()] == ["legenda.db"]


def test_a_new_library_stays_if_part_of_the_change_was_made(run, tmp_path):
    (tmp_path / "concepts.csv").write_text("label\nRope\n")
    assert run("graph", "import", "concepts.csv", "missing.ttl").status == 1
    assert len(run("graph", "list", "--json").lines) == 1


def test_a_new_library_stays_if_another_has_it_open(tmp_path):
    path = tmp_path / "legenda.db"
    with ExitStack() as others:
        with suppress(UsageError), tentatively(path) as first:
            second = others.enter_context(Library(path))
            first.relink(method="bogus")
        second.graph.configure(starter=False)
    with Library(path, create=False) as reopened:
        assert not reopened.graph.has_starter
