"""BibTeX and BibLaTeX."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from legenda.errors import InputError
from legenda.readers.options import Item
from legenda.readers.references.bibtex_syntax import Entry, expand, scan_entries
from legenda.readers.references.markup import from_html, from_latex
from legenda.readers.references.papers import make_paper
from legenda.readers.references.source import Source
from legenda.readers.references.values import MalformedRecordError, as_labels
from legenda.records import Paper, Problem

_NOTE_FIELDS = ("journal", "volume", "note", "howpublished", "number")
_AND_OR_BRACE = re.compile(r"(?<=\s)and(?=\s)|[{}]", re.IGNORECASE)


def read(source: Source) -> Iterator[Item]:
    strings: dict[str, str] = {}
    first_lines: dict[str, int] = {}
    repeats: dict[str, list[int]] = {}
    entry = None
    for entry in scan_entries(source.text(), strings):
        if isinstance(entry, Problem):
            yield entry
            continue
        if entry.key and entry.key in first_lines:
            cause = f"the key {entry.key} is repeated from line {first_lines[entry.key]}"
            yield Problem("", f"line {entry.line}", f"{cause}; both entries are read.", "warning")
        first_lines.setdefault(entry.key, entry.line)
        for name, count in Counter(field.name for field in entry.fields).items():
            if count > 1:
                repeats.setdefault(name, []).append(entry.line)
        yield _paper(entry, strings, source)
    if entry is None:
        raise InputError("it has no BibTeX entry, such as @article{key, title = {...}}.")
    # Some tools repeat a field in every entry, which calls for one warning and not thousands.
    for name, lines in repeats.items():
        where = "this entry" + (f" and {len(lines) - 1} more" if len(lines) > 1 else "")
        outcome = "its values are joined" if name == "abstract" else "its first usable value counts"
        cause = f"the field {name} is repeated in {where}; {outcome}."
        yield Problem("", f"line {lines[0]}", cause, "warning")


def _paper(entry: Entry, strings: Mapping[str, str], source: Source) -> Paper | Problem:
    place = f"line {entry.line}"
    values: dict[str, list[str]] = {}
    for field in entry.fields:
        try:
            if value := expand(field.value, strings).strip():
                values.setdefault(field.name, []).append(value)
        except MalformedRecordError as error:
            return Problem(
                "", place, f"the field {field.name} of {entry.key} is malformed: {error}"
            )

    def first(*names: str) -> str:
        return next((values[name][0] for name in names if name in values), "")

    abstracts = values.get("abstract") or values.get("abstractnote", [])  # As OJS journals name it.
    return make_paper(
        id=entry.key or source.id_at(entry.line),
        place=place,
        title=": ".join(filter(None, (_plain(first("title")), _plain(first("subtitle"))))),
        abstract=_plain(" ".join(dict.fromkeys(abstracts))),
        authors=tuple(name for name in map(_plain, _names(first("author"))) if name),
        date=first("year", "date"),
        doi=_verbatim(" ".join(values.get("doi", ()))),
        url=_verbatim(first("url")),
        eprint=_verbatim(first("eprint", "arxivid")),
        notes=_verbatim(" ".join(map(first, _NOTE_FIELDS))),
        labels=as_labels(first("fields", "field")),
    )


def _verbatim(latex: str) -> str:
    return re.sub(r"\\url|[\\{}]", "", latex)


def _plain(latex: str) -> str:
    """Publishers' HTML survives in exports, inside the LaTeX."""
    return from_html(from_latex(latex))


def _names(authors: str) -> Iterator[str]:
    """Split at each `and` outside braces, so that {Barnes and Noble} stays one name."""
    depth = start = 0
    for mark in _AND_OR_BRACE.finditer(authors):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth == 0 and mark[0] != "}":
            yield authors[start : mark.start()]
            start = mark.end()
    if authors[start:].strip() != "others":
        yield authors[start:]
