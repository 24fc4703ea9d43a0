"""A course on the page and as a site: what is shown or published, and how it is searched."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser
from web_samples import texts

from legenda import export_site
from legenda.library.queries.library_queries import LibraryQueries

STATES = 'stateDiagram-v2\n    Ready --> Running: "<b>dispatch"\n    Running --> Ready'
NOTES = {
    "os/processes.md": f"""# Process management

A **wobble lock** is a lock that changes hands at each tick. It is rare.

The exam's answer is SECRETPROSE.

## The states of a process

Each process is in one state at a time.

```mermaid
{STATES}
```

## Linked list

The run queue is a linked list of vertex records.

```mermaid
flowchart LR
    head --> first --> second
```

## AVL tree

An AVL tree is rotated to stay balanced.

```dot
digraph {{ 5 -> 3; 5 -> 8; 3 -> 1 }}
```
""",
    "os/死锁.md": """# 死锁

## 死锁的检测

两个线程互相等待对方的资源，就形成了死锁。

```dot
digraph { a -> b -> a }
```
""",
    "private/refs.bib": "@article{a, title={SECRETPAPER}, year=2020}",
    "private/draft.md": """# Draft on SECRETTITLE

A **frobnic lock** is a lock that SECRETDEFINITION guards.

## AVL tree

An AVL tree is a tree that SECRETDEFINITION describes.

```dot
digraph { SECRETLABEL -> b }
```
""",
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teaching")
    for name, text in NOTES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    with LibraryQueries(folder / "legenda.db") as library:
        library.add([folder / "os", folder / "private"])
    export_site(folder / "legenda.db", folder / "site", source=folder / "os")
    return folder


@pytest.fixture
def courses(stored, tmp_path):
    with LibraryQueries(shutil.copy(stored / "legenda.db", tmp_path)) as library:
        yield library


def published(site):
    files = (*site.rglob("*.html"), site / "static" / "index.js")
    return " ".join(file.read_text(encoding="utf-8") for file in files).lower()


def test_only_the_course_and_only_its_definitions_and_paragraphs_are_published(stored):
    glossary = (stored / "site" / "concepts" / "glossary-1.html").read_text(encoding="utf-8")
    assert "changes hands at each tick" in glossary and "Proposed" in glossary
    text = published(stored / "site")
    assert "each process is in one state" in text and "papers/page" not in text
    assert not any(word in text for word in ("secret", "frobnic", "it is rare", "statediagram"))


def test_a_gallery_opens_with_linked_figures(courses, connect):
    def captions():
        return texts(connect(courses).get("/figures"), ".caption")

    first, *others = captions()
    courses.review.correct(courses.figure_queries.page(1, 1).items[0].key, concept="none")
    assert captions()[0] == others[0] and captions()[-1] == first


def test_no_page_shows_raw_tex(empty, connect, tmp_path):
    tex = r"\emph{fast} $\alpha_1$"
    paper = {"id": "p", "title": f"A {tex} detector", "abstract": f"We do {tex} object detection."}
    (tmp_path / "p.jsonl").write_text(json.dumps(paper))
    note = f"# Locks, {tex}\n\n## Wobble lock, {tex}\n\nA **wobble lock** is a lock, rarely {tex}."
    (tmp_path / "n.md").write_text(f"{note}\n\n```dot\ndigraph {{ a -> b }}\n```\n")
    empty.add([tmp_path / "p.jsonl", tmp_path / "n.md"])
    client = connect(empty)
    lists = [
        "/search?q=fast",
        "/search?q=rarely&only=passages",
        "/figures",
        "/sources",
        "/glossary",
    ]
    listed = (LexborHTMLParser(client.get(each).text).css("main li a") for each in lists)
    items = {link.attrs["href"] for links in listed for link in links}
    assert {"papers", "passages", "figures"} <= {address.split("/")[1] for address in items}
    queues = (f"/review?only={sort}" for sort in ("link", "tag", "concept"))
    for address in ("/", "/papers", "/review/concepts", *queues, *lists, *items):
        assert not re.search(r"\\emph|\\alpha", client.get(address).text), address
    assert texts(client.get("/papers/p"), "h1") == ["A fast α₁ detector"]
    assert "object detection" in texts(client.get("/papers/p"), ".abstract mark")
    export_site(empty.path, tmp_path / "site")
    assert "fast α₁" in published(tmp_path / "site") and "\\emph" not in published(
        tmp_path / "site"
    )


def test_after_each_decision_the_glossary_is_that_of_a_library_opened_anew(courses):
    def seen(library):
        concepts = library.concept_queries
        figures = {iri: list(shown) for iri, shown in concepts.illustrated.items()}
        return library.glossary(), concepts.glossary.edges, figures

    first, second, *_ = (figure.key for figure in courses.figures())
    for decide in (
        lambda: courses.review.correct(first, concept="Merkle tree"),
        lambda: courses.review.correct(second, concept="Wobble lock"),
        lambda: courses.review.correct(first, concept="Jolt queue", new=True),
        lambda: courses.review.hide(first),
        courses.review.undo,
    ):
        seen(courses)
        decide()
        with LibraryQueries(courses.path) as anew:
            assert seen(courses) == seen(anew)


def test_accepted_leaves_out_what_nobody_reviewed(courses, tmp_path):
    (tree,) = (f for f in courses.figures() if "rotated" in f.figure.context)
    courses.review.correct(tree.key, concept="AVL tree")
    export_site(courses.path, tmp_path / "site", accepted=True)
    text = published(tmp_path / "site")
    assert "rotated to stay balanced" in text
    assert "wobble lock" not in text and "not reviewed" not in text
    assert [page.stem for page in (tmp_path / "site" / "figures").glob("f*")] == [tree.key]


def test_the_site_finds_first_what_the_library_finds_first(page, stored, courses):
    page.goto((stored / "site" / "index.html").as_uri())
    first = page.locator("#figures a").first
    for typed, meant in {
        "processes": "process",
        "linked list diagram": "linked list",
        "AVL tr": "AVL tree",
        "rotation": "rotation",
        "vertices": "vertex",
        "死锁": "死锁",
        "死鎖的檢測": "死锁的检测",
        "deadlocks": "deadlock",
    }.items():
        page.get_by_role("searchbox").fill(typed)
        (hit,) = courses.search(meant, only="figures", source=stored / "os", top=1)
        expect(first, typed).to_have_attribute("href", f"figures/{hit.key}.html")
    for typed in ("red-black tree", "B+ tree", '"list linked"', "?!"):
        page.get_by_role("searchbox").fill(typed)
        expect(page.get_by_role("status"), typed).to_contain_text("Nothing fits")


def test_back_keeps_the_search(page, stored):
    page.goto((stored / "site" / "index.html").as_uri())
    page.get_by_role("searchbox").fill("how does a wobble lock work")
    page.get_by_role("link", name="Wobble lock").click()
    expect(page.locator(".definition")).to_contain_text("changes hands")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("how does a wobble lock work")
    expect(page.locator("#concepts")).to_contain_text("Proposed")
    expect(page.locator("#browse")).to_be_hidden()


def test_a_diagrams_source_is_copied_from_its_page(page, listen, courses):
    (states,) = (f for f in courses.figures() if "one state" in f.figure.context)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{listen(courses)}/figures/{states.key}")
    page.get_by_role("button", name="Copy").press("Enter")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").strip() == STATES


def test_a_courses_glossary_is_listed_and_accepted_through_both_apis(connect, courses, stored):
    client = connect(courses)
    (course,) = (each["key"] for each in client.get("/api/sources").json() if each["name"] == "os")
    glossary = client.get("/api/glossary", params={"source": course})
    assert str(stored) not in glossary.text and "Frobnic" not in glossary.text
    (entry,) = (e for e in glossary.json()["items"] if e["concept"]["label"] == "Wobble lock")
    assert "Deadlock (死锁)" in texts(client.get("/glossary"), ".entries h2")

    shown = client.get("/api/concept", params={"iri": entry["concept"]["iri"]}).json()
    assert shown["is_proposed"] and shown["lessons"][0]["source"] == "processes.md"
    courses.review.accept(*(p.pinned_key for p in courses.review.proposed_concepts(stored / "os")))
    assert [each.claim for each in courses.review.proposed_concepts()] == ["Frobnic lock"]
    stale = client.post("/api/review/remove", json={"concept": shown["pinned_key"]})
    assert stale.status_code == 409 and "now accepted" in stale.json()["detail"]


def test_a_found_passage_opens_in_its_document_with_the_words_marked(connect, courses):
    client = connect(courses)
    found = client.get("/search", params={"q": "exams answer", "only": "passages"})
    assert texts(found, ".why mark") == ["exam", "answer"]
    address = LexborHTMLParser(found.text).css_first(".entries h3 a").attrs["href"]
    page = client.get(address)
    assert texts(page, ".found") == ["The exam's answer is SECRETPROSE."]
    assert texts(page, ".reading h2")[:2] == ["Process management", "The states of a process"]
    assert client.get(f"/api{address}").json()["source"] == "processes.md"
    assert client.get("/passages/passage-999").status_code == 404
