"""The manual says what the product does."""

import gzip
import io
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import legenda
from docs import command_reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
_, *GUIDES = (ROOT / "docs" / "guides.md").read_text(encoding="utf-8").split("\n## ")
THESAURUS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<tree> a skos:Concept ; skos:prefLabel "Tree" .
<balanced> a skos:Concept ; skos:prefLabel "Balanced tree" ; skos:broader <tree> .
<balancing> a skos:Concept ; skos:prefLabel "Balancing tree" ; skos:broader <tree> .
<avl> a skos:Concept ; skos:prefLabel "AVL tree" ; skos:broader <tree> .
"""
LABELLED = "title,fields\n" + "".join(
    f"{start} {subject},{field}\n"
    for start in ("On", "Faster", "Safer")
    for subject, field in (("reading receipts", "ocr"), ("visual odometry", "slam"))
)
WRITTEN = {
    "thesaurus.ttl": THESAURUS,
    "reading.csv": "Name,Notes\nFolding towels,A robot arm learns to fold towels.\n",
    "labelled.jsonl": '{"image": "new.png", "kind": "binary-tree", "concept": "Binary tree"}\n',
    "labelled.csv": LABELLED,
    "held-out.csv": LABELLED,
}
SAVED_AS = {"yaml": "topics.yaml", "csv": "syllabus.csv"}
ELSEWHERE = re.compile(r"serve$|hf:|zotero|--cluster|--detector")
"""These need a browser, a service or another program, and have tests of their own."""
SHOWN_WORD = re.compile(r"\b[^\W\d]{3,}\b")
"""Keys and scores are left out, since they change with the models."""


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def anchors(page):
    """Those that GitHub gives its headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def typed_lines(block):
    """The words after each `legenda` in a shell block, and what `echo` pipes into it."""
    for line in block.replace("\\\n", " ").splitlines():
        words = shlex.split(line, comments=True)
        if "legenda" in words:
            stdin = words[1] if words[0] == "echo" else ""
            words = words[words.index("legenda") + 1 :]
            ends = [n for n, word in enumerate(words) if word in ("|", ">", "<", "&&", "&")]
            yield words[: min(ends, default=None)], stdin


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_typed_command_and_option_exists(page):
    known = dict(command_reference.commands())
    for words, _ in typed_lines("".join(blocks(page.read_text(encoding="utf-8"), "sh"))):
        depth = max(n for n in range(3) if " ".join(["legenda", *words[:n]]) in known)
        command = known[" ".join(["legenda", *words[:depth]])]
        _, unread, _ = command.make_parser(command.context_class(command)).parse_args(words[depth:])
        assert unread == [], words


@pytest.fixture(scope="module")
def own_files(tmp_path_factory):
    """A folder with the files that the manual names, made of `examples/`, and their library."""
    folder = tmp_path_factory.mktemp("reader")
    examples = shutil.copytree(ROOT / "examples", folder / "examples")
    figures = examples / "lecture-notes" / "figures"
    for name, example in {
        "library.bib": examples / "reading-list.bib",
        "new.bib": examples / "references.bib",
        "lectures/1-processes.md": examples / "systems-course" / "1-processes.md",
        "my-kinds/tree/1.png": figures / "balanced.png",
        "my-kinds/list/1.png": figures / "list.png",
        **dict.fromkeys(("slide.png", "new.png", "sketch.png"), figures / "balanced.png"),
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(example, folder / name)
    shutil.copytree(examples / "models", folder / "papers")
    shutil.copytree(examples / "lecture-notes", folder / "lectures", dirs_exist_ok=True)
    for name, text in WRITTEN.items():
        (folder / name).write_text(text)
    (folder / "arxiv.jsonl.gz").write_bytes(
        gzip.compress((examples / "abstracts.jsonl").read_bytes())
    )
    with legenda.Library(folder / "filled.db") as library:
        library.add([folder / "library.bib", folder / "papers", folder / "lectures"])
        library.review.accept(next(library.figures()).key)
    return folder


@pytest.fixture
def follow(own_files, run, monkeypatch):
    """Run a text's commands in order. They must succeed, and print the words that it shows."""
    monkeypatch.chdir(own_files)
    kept = set(own_files.iterdir())

    def follow_text(text, *, must_find=False):
        listing, printed = [], ""
        for language, block in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
            if language in SAVED_AS:
                Path(SAVED_AS[language]).write_text(block)
            elif language == "text" and printed:
                assert [word for word in SHOWN_WORD.findall(block) if word not in printed] == []
            for words, stdin in typed_lines(block) if language == "sh" else ():
                if any(ELSEWHERE.match(word) for word in words):
                    continue
                if "KEY" in words:
                    words[words.index("KEY")] = run(*listing, "--json").lines[0]["key"]
                monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
                done = run(*words)
                assert done.status == 0, (words, done.stderr)
                printed += done.stdout + done.stderr
                if words[0] in ("list", "search", "recommend") or words[:2] == ["review", "--only"]:
                    listing = words
                    assert not must_find or run(*words, "--json").lines, words

    yield follow_text
    for made in set(own_files.iterdir()) - kept:
        (shutil.rmtree if made.is_dir() else Path.unlink)(made)


@pytest.mark.parametrize(
    "text", [PAGES[0].read_text(encoding="utf-8"), *GUIDES], ids=lambda text: text[:16]
)
def test_the_readme_and_each_guide_run_from_an_empty_library(text, follow):
    follow(text, must_find=True)


@pytest.mark.parametrize(
    "page", [p for p in PAGES[2:] if p.name != "guides.md"], ids=lambda p: p.name
)
def test_each_other_page_runs_on_a_filled_library(page, follow):
    shutil.copy("filled.db", "legenda.db")
    follow(page.read_text(encoding="utf-8"))


def test_the_command_reference_is_what_help_says():
    written = command_reference.PAGE.read_text(encoding="utf-8")
    assert written == command_reference.page(), "Run `python docs/command_reference.py`."


def test_every_public_name_is_in_the_reference():
    reference = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in legenda.__all__ if f"`{name}`" not in reference] == []


def test_the_example_in_the_reference_runs(examples, tmp_path, monkeypatch, capsys):
    reference = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", reference, re.DOTALL)[1]
    monkeypatch.chdir(tmp_path)
    exec(code.replace('"examples', f'"{examples.as_posix()}'), {})
    assert capsys.readouterr().out.startswith("human-pose")
    assert "Monocular Depth" in (tmp_path / "library.ttl").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
