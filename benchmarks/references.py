"""Whether every file of exports/ reads with the right count, titles and abstracts.

The exports come with no answer key. So each is also read here in the plainest way that its own
layout allows, with no code of Legenda's, and the two readings must agree in every letter and digit.
"""

import csv
import html
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from benchmarks import report
from legenda.readers.options import ReadOptions
from legenda.readers.sources import read_all
from legenda.records import Paper, Problem

Texts = list[tuple[str, str]]
"""The title and the abstract of each record."""


def plain_bibtex(text: str) -> Texts:
    def value(name: str, entry: str) -> str:
        found = re.search(
            rf"^\s*{name}\s*=\s*\{{(.*?)\}},?\s*(?:^\s*\w+\s*=|\}}\s*\Z)", entry, flags
        )
        return found[1] if found else ""

    flags = re.MULTILINE | re.DOTALL
    entries = re.split(r"^@\w+\{", text, flags=flags)[1:]
    return [(value("title", entry), value("abstract", entry)) for entry in entries]


def plain_ris(text: str) -> Texts:
    def value(tags: str, record: str) -> str:
        return " ".join(re.findall(rf"^(?:{tags})  - (.*?)(?=^\w\w  -)", record, flags))

    flags = re.MULTILINE | re.DOTALL
    records = re.split(r"^TY  - ", text, flags=flags)[1:]
    return [(value("TI|T1", record), value("AB", record)) for record in records]


def plain_csv(text: str) -> Texts:
    return [
        (
            row.get("Title") or row["Document Title"],
            row.get("Abstract") or row.get("Abstract Note", ""),
        )
        for row in csv.DictReader(text.splitlines(keepends=True))
    ]


def plain_json(text: str) -> Texts:
    records = json.loads(text) if text.startswith("[") else map(json.loads, text.splitlines())
    return [(record["title"], record.get("abstract", "")) for record in records]


def plain_atom(text: str) -> Texts:
    entries = ElementTree.fromstring(text).iterfind("{*}entry")
    return [(entry.findtext("{*}title", ""), entry.findtext("{*}summary", "")) for entry in entries]


PLAIN_READERS: dict[str, Callable[[str], Texts]] = {
    ".bib": plain_bibtex,
    ".ris": plain_ris,
    ".csv": plain_csv,
    ".json": plain_json,
    ".jsonl": plain_json,
    ".xml": plain_atom,
}


def letters(text: str) -> str:
    """The ASCII letters and digits outside tags, entities and macro names; `\\Q` counts as Q."""
    text = re.sub(r"\\[a-zA-Z]{2,}|</?[a-z][^<>]*>", "", html.unescape(text))
    return re.sub(r"[^a-zA-Z0-9]", "", unicodedata.normalize("NFD", text))


def check(path: Path) -> Counter[str]:
    expected = PLAIN_READERS[path.suffix](path.read_text(encoding="utf-8-sig"))
    items = list(read_all([path], ReadOptions()))
    papers = [item for item in items if isinstance(item, Paper)]
    agreeing = sum(
        letters(paper.title) == letters(title) and letters(paper.abstract) == letters(abstract)
        for paper, (title, abstract) in zip(papers, expected, strict=False)
    )
    errors = sum(isinstance(item, Problem) and item.severity == "error" for item in items)
    counts = Counter(expected=len(expected), read=len(papers), agreeing=agreeing, errors=errors)
    print(path.name, dict(counts))
    return counts


def main() -> None:
    data = report.arguments(__doc__).parse_args().data
    files = sorted(path for path in (data / "exports").iterdir() if path.name != "manifest.json")
    total = sum(map(check, files), Counter[str]())
    report.publish(
        "references",
        "Reference exports",
        f"{len(files)} exports of Zotero, Scopus and other tools hold {total['expected']} "
        f"records. Legenda reads {total['read']}, with {total['errors']} errors. For "
        f"{total['agreeing']}, a separate, minimal parser finds the same title and abstract. Not "
        "held out.",
    )


if __name__ == "__main__":
    main()
