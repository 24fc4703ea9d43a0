import os
import re
import sys
from contextlib import ExitStack, suppress
from importlib.metadata import version

import pytest
import typer
from library_samples import DEPTH, POSE

from legenda import Library, ModelError, Problem, UsageError
from legenda.cli.output import reporting
from legenda.library.creation import open_or_create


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
    for name in ("song.mp3", "_includes/figure.html", "css/fonts/serif.svg"):
        (tmp_path / "tree" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "tree" / name).write_text('<img src="{{ include.src }}">')
    outcome = run("add", "tree", "--json")
    assert (outcome.status, len(outcome.lines)) == (0, 1)
    assert "skipped 5 hidden or unsupported files" in outcome.stderr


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


@pytest.mark.parametrize(
    "command",
    [
        ["add"],
        ["list", "cats"],
        ["add", "x", "--column", "title"],
        ["list", "figures", "--field", "ocr"],
        ["search", "--like", "x", "--only", "papers"],
    ],
)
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
        with suppress(UsageError), open_or_create(path) as first:
            second = others.enter_context(Library(path))
            first.relink(method="bogus")
        second.graph.configure(starter=False)
    with Library(path, create=False) as reopened:
        assert not reopened.graph.has_starter


def test_a_listing_narrows_to_a_field_a_concept_or_a_folder(run, write_papers, notes):
    run("add", write_papers("shelf/a.jsonl", POSE), write_papers("b.jsonl", DEPTH), notes)

    def listed(key, *arguments):
        return [line[key] for line in run("list", *arguments, "--json").lines]

    assert listed("id", "papers", "--field", "depth-estimation") == [DEPTH["id"]]
    assert listed("id", "papers", "--source", "shelf") == [POSE["id"]]
    assert listed("papers", "sources", "--source", "shelf") == [1]
    assert listed("caption", "figures", "--concept", "binary trees") == ["An AVL tree"]
    nothing = run("list", "papers", "--field", "ocr")
    assert (nothing.status, nothing.stdout, "has no papers" in nothing.stderr) == (0, "", True)
    assert "Did you mean 'human-pose'" in run("list", "papers", "--field", "human-poses").stderr
    assert "not in the library" in run("list", "figures", "--source", "elsewhere").stderr
    assert "list figures --concept 'AVL tree'" in run("show", "AVL tree").stderr
    for command in (["list", "figures"], ["search", "AVL tree"]):
        assert "notes.md, line 3" in run(*command).stdout


def test_a_large_add_prints_a_taste_the_failures_and_the_totals(run, write_papers, tmp_path):
    for number in range(30):
        write_papers(f"many/{number}.jsonl", POSE | {"title": f"Pose number {number}"})
    (tmp_path / "many" / "zero.bib").write_bytes(b"")
    printed = run("add", "many").stdout
    assert printed.count("Pose number") == 20
    assert "`legenda list papers` has the rest" in printed
    assert re.search(r"zero.bib .*failed", printed)
    assert "Added: 30 sources, with 30 papers and 0 figures." in printed


@pytest.mark.parametrize(("is_terminal", "warnings"), [(True, 3), (False, 6)])
def test_like_warnings_are_cut_short_on_a_terminal_alone(
    capsys, monkeypatch, is_terminal, warnings
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    causes = ["1 figure was not read: remote.", "2 figures were not read (also line 9): remote."]
    with pytest.raises(typer.Exit), reporting() as report:
        for cause in causes * 3:
            report(Problem("a.md", "line 1", cause, "warning"))
            report(Problem("a.md", "line 2", "broken."))
        report(Problem("b.md", "", "of another sort.", "warning"))
    printed = capsys.readouterr().err
    assert (printed.count("remote"), printed.count("broken")) == (warnings, 6)
    assert "another sort" in printed
    assert ("3 more like those" in printed) == is_terminal


def test_keys_stay_whole_on_a_narrow_terminal(run, write_papers, monkeypatch):
    run("add", write_papers("a.jsonl", DEPTH | {"title": "Monocular Depth Estimation " * 5}))
    proposal = run("review", "--json").lines[0]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "60")
    assert proposal["key"] in run("review").stdout


@pytest.mark.parametrize("group", [[], ["graph"], ["review"], ["export"], ["train"], ["fields"]])
def test_help_cuts_no_summary_short(run, monkeypatch, group):
    monkeypatch.setenv("COLUMNS", "60")
    assert "...\n" not in run(*group, "--help").stdout.partition("Commands:")[2]


def test_the_version_is_the_installed_one(run):
    assert run("--version").stdout == f"legenda {version('legenda')}\n"


def test_fields_lists_those_that_the_library_tags_with(run, tmp_path):
    (tmp_path / "mine.yaml").write_text("astronomy: Stars and planets.\nlaw: Courts and trials.\n")
    run("train", "fields", "mine.yaml", "-o", "mine.fields")
    assert len(run("fields", "--json").lines) == 112
    run("retag", "--model", "mine.fields")
    assert [line["field"] for line in run("fields", "--json").lines] == ["astronomy", "law"]
    assert "Your fields" in run("fields", "map").stdout
    assert "Computing" in run("fields", "--library", "other.db", "map").stdout


@pytest.mark.parametrize(
    "command",
    [
        ["train", "fields", "fields.yaml"],
        ["train", "diagrams", "kinds"],
        ["graph", "export"],
        ["export", "papers", "--format", "csv"],
    ],
    ids=lambda command: " ".join(command[:2]),
)
def test_no_output_takes_the_place_of_a_library(run, tmp_path, command):
    (tmp_path / "fields.yaml").write_text("astronomy: Stars.\nlaw: Courts.\n")
    Library("other.db").close()
    with Library("legenda.db") as in_use:
        for name in ("legenda.db", "other.db"):
            refused = run(*command, "-o", name)
            assert (refused.status, "is a library" in refused.stderr) == (2, True)
        assert in_use.check() == []
    assert run("check", "--library", "other.db").status == 0


def test_a_paper_is_shown_without_the_parser(run, write_papers, monkeypatch):
    def lack():
        raise ModelError("The parser is missing.")

    run("add", write_papers("a.jsonl", POSE))
    monkeypatch.setattr("legenda.models.parser._load", lack)
    shown = run("show", "pose", "--json")
    assert (shown.status, shown.lines[0]["fields"][0]["field"]) == (0, "human-pose")
    assert "the phrases are left out. The parser is missing." in shown.stderr
