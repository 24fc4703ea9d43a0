"""Whether a course's proposed concepts are terms, and their parents right.

The verdicts stand in terms.csv. Sampled names that lack one are printed, to be judged, and nothing
is published.

The held-out books are folders in `DATA/books`, from these GitHub repositories and commits:

    SystemsApproach/security 604c6a0         *.rst
    munificent/craftinginterpreters 4a840f70 book/*.md
    d2l-ai/d2l-en 23d7a5ae                   chapter_{optim,recurrent,attention,convolutional}*/*.md
    CyC2018/CS-Notes b70121d3                notes/{计算机,数据库}*.md
    cp-algorithms/cp-algorithms 861a9956     src/{data_structures,string,geometry}/*.md
    0xAX/linux-insides 74ea07a               {Interrupts,SyncPrim,MM}/*.md
"""

import csv
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path

from benchmarks.report import arguments, publish, table
from legenda.graph import starter_graph
from legenda.readers.options import ReadOptions
from legenda.readers.sources import read_all
from legenda.records import Document, Lesson, Syllabus
from legenda.terms import find_terms
from legenda.terms.glossary import Glossary
from legenda.terms.meaning import with_meanings
from legenda.text import name_key

VERDICTS = Path(__file__).with_suffix(".csv")
_SAMPLE, _BASELINE_SAMPLE = 200, 50


def documents_of(course: Path) -> list[Document]:
    records = read_all([course], ReadOptions(papers=False))
    return [record for record in records if isinstance(record, Document) and record.passages]


def syllabus(document: Document) -> Syllabus:
    """As a library would give it, without the cost of encoding the figures."""

    def lesson(index: int, definition: str = "") -> Lesson:
        passage = document.passages[index]
        own = [passage.text] if passage.role == "heading" else []
        return Lesson(
            source=document.source,
            title=document.title,
            headings=(*passage.headings, *own),
            page=passage.page,
            place=passage.place,
            passage=index,
            definition=definition,
        )

    terms = with_meanings(find_terms(document), document)
    return Syllabus(
        source=document.source,
        title=document.title,
        sections=[lesson(i) for i, each in enumerate(document.passages) if each.role == "heading"],
        terms=[(term, lesson(term.passage, term.definition)) for term in terms],
        figures={},
    )


def names(courses: Sequence[Path]) -> tuple[list[tuple[str, str]], int, list[tuple[str, str]]]:
    """Proposals with their parents, the count of known concepts taught, and the baseline's."""
    proposed, known, marked = [], 0, {}
    graph = starter_graph()
    for course in courses:
        documents = documents_of(course)
        for entry in Glossary(graph, list(map(syllabus, documents)), []).entries():
            if entry.is_proposed:
                proposed.append((entry.concept.label, "".join(p.label for p in entry.parents)))
            known += not entry.is_proposed
        for passage in (passage for document in documents for passage in document.passages):
            for name in [passage.text] if passage.role == "heading" else passage.emphasised:
                if not graph.named(name):
                    marked.setdefault(name_key(name), (" ".join(name.split())[:60], ""))
    return proposed, known, list(marked.values())


def judged(found: list[tuple[str, str]], size: int, by_hash: bool = False) -> list[dict[str, str]]:
    """The sample goes by a hash of the name, so most verdicts outlast a change to the method."""
    with VERDICTS.open(encoding="utf-8", newline="") as file:
        verdicts = {(row["name"], row["parent"]): row for row in csv.DictReader(file)}
    sample = sorted(set(found), key=lambda pair: (_hash(pair[0]), pair))[:size]
    keys = {(_hash(name) if by_hash else name, parent): name for name, parent in sample}
    if unjudged := [f"{key}: {name}" for key, name in keys.items() if key not in verdicts]:
        sys.exit("\n".join([f"These have no verdict in {VERDICTS.name}:", *unjudged]))
    return [verdicts[key] for key in keys]


def _hash(name: str) -> str:
    return f"#{zlib.crc32(name.encode()):08x}"


def rows(material: str, courses: Sequence[Path]) -> list[list[object]]:
    proposed, known, marked = names(courses)
    parents = [row["parent_is"] for row in judged(proposed, _SAMPLE) if row["is_term"] == "y"]
    shares = [parents.count(each) / len(parents) for each in ("close", "wide", "wrong", "missing")]
    # These may be an author's sentences, so their verdicts are filed under their hashes.
    baseline = sum(row["is_term"] == "y" for row in judged(marked, _BASELINE_SAMPLE, by_hash=True))
    return [
        [material, "Legenda", known, len(proposed), len(parents) / _SAMPLE, *shares],
        ["", "every heading and emphasis", "", len(marked), baseline / _BASELINE_SAMPLE, *[""] * 4],
    ]


def main() -> None:
    data = arguments(__doc__).parse_args().data
    courses = [each for each in sorted(data.glob("courses/*/*/")) if each.name != "licences"]
    books = sorted((data / "books").iterdir())
    headers = ["Material", "Method", "Known concepts", "Proposed", "Are terms"]
    publish(
        "terms",
        "A course's terms",
        table(
            [*headers, "Parent: close", "wide", "wrong", "missing"],
            [*rows("26 courses (not held out)", courses), *rows("6 books (held out)", books)],
        ),
        f"The shares come from random samples of {_SAMPLE} proposed concepts, and "
        f"{_BASELINE_SAMPLE} for the peer, [model-labelled](../benchmarks/terms.csv). A term is "
        "what a textbook would index. A *close* parent is what the term is a kind or a part of, "
        "or its topic. A *wide* one is a whole subject, such as machine learning. Missed terms, "
        "and concepts that only figures propose, are not measured. The script names the books.",
    )


if __name__ == "__main__":
    main()
