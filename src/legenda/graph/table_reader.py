"""Reading a table of concepts, edges, links or attributes. Its header says which it is."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from legenda.errors import InputError
from legenda.graph.vocabulary import FileKind, GraphFile
from legenda.readers.limits import open_unpacked
from legenda.readers.tables import Table, fit_rows, parse_table
from legenda.readers.text import stream_encoding, stream_lines
from legenda.records import Problem

TABLE_SUFFIXES = (".csv", ".tsv")

_HEADERS = {
    "id": "id iri uri identifier conceptid",
    "label": "label preflabel preferredlabel name term concept",
    "aliases": "aliases alias altlabel altlabels synonyms",
    "definition": "definition description gloss",
    "head": "head subject source from",
    "relation": "relation predicate relationship rel type",
    "tail": "tail object target to",
    "child": "child narrower subclass",
    "parent": "parent broader superclass",
}
_REQUIRED: dict[FileKind, tuple[str, ...]] = {
    "edges": ("head", "relation", "tail"),
    "links": ("head", "tail"),
    "concepts": ("label",),
    "attributes": ("id",),
}
_HIERARCHY = ("child", "parent")
_CONCEPT_COLUMNS = ("id", "label", "aliases", "definition")


def read_graph_table(path: Path, report: Callable[[Problem], None]) -> GraphFile:
    with open_unpacked(path) as stream:
        table = parse_table(stream_lines(stream, stream_encoding(stream)), _is_known, fit=False)
        if _is_hierarchy(table.names):
            return _hierarchy(table, path, report)
        kind = _kind(table.names)
        columns = _columns(table.names, kind)
        rows = _rows(table, columns, kind, report)
    if kind in ("edges", "links") and (unused := list(columns)[len(_REQUIRED[kind]) :]):
        cause = f"a table of {kind} has no use for these columns: {', '.join(unused)}."
        report(Problem("", "header", cause, "warning"))
    return GraphFile(str(path.resolve()), kind, tuple(columns), rows)


def _is_hierarchy(headers: list[str]) -> bool:
    return len(headers) == 2 and None not in (_position(headers, end) for end in _HIERARCHY)


def _hierarchy(table: Table, path: Path, report: Callable[[Problem], None]) -> GraphFile:
    """A table of children and their parents is one of edges that need no relation."""
    child, parent = (_position(table.names, end) or 0 for end in _HIERARCHY)
    pairs = _rows(table, {"head": child, "tail": parent}, "links", report)
    rows: list[tuple[str, ...]] = [(head, "broader", tail) for head, tail in pairs]
    return GraphFile(str(path.resolve()), "edges", _REQUIRED["edges"], rows)


def _is_known(header: str) -> bool:
    return any(_position([header], column) is not None for column in _HEADERS)


def _position(headers: list[str], column: str) -> int | None:
    plain = [re.sub(r"^skos:|@en\b.*|[\W_]", "", header.lower()) for header in headers]
    return next((plain.index(name) for name in _HEADERS[column].split() if name in plain), None)


def _kind(headers: list[str]) -> FileKind:
    for kind, required in _REQUIRED.items():
        if all(_position(headers, column) is not None for column in required):
            return kind
    raise InputError(
        f"its header ({', '.join(headers)[:80]}) fits no graph table. Name the columns "
        "id,label,aliases,definition or head,relation,tail or child,parent or source,target."
    )


def _columns(headers: list[str], kind: FileKind) -> dict[str, int]:
    """Each column's position: first those that the kind knows, then the rest by their headers."""
    known = _CONCEPT_COLUMNS if kind in ("concepts", "attributes") else _REQUIRED[kind]
    columns = {name: at for name in known if (at := _position(headers, name)) is not None}
    if kind == "concepts" and "id" not in columns:
        columns = {"id": columns["label"], **columns}
    for at, header in enumerate(headers):
        if at not in columns.values():
            columns[header if header and header not in columns else f"column {at + 1}"] = at
    return columns


def _rows(
    table: Table, columns: dict[str, int], kind: FileKind, report: Callable[[Problem], None]
) -> list[tuple[str, ...]]:
    required = ("id", "label") if kind == "concepts" else _REQUIRED[kind]
    first_lines: dict[str, int] = {}
    rows = []
    # A link from `source` to `target` is data, not a repeat of the header.
    blank = replace(table.header, cells=[""] * len(table.names))
    for row in fit_rows(table.rows, blank if kind == "links" else table.header):
        if isinstance(row, Problem):
            report(row)
            continue
        cells = tuple(row.cells[at].strip() for at in columns.values())
        if not all(cells[: len(required)]):
            header = table.names[columns[required[cells.index("")]]]
            report(Problem("", f"line {row.line}", f"its {header} is empty. Fill it in."))
        elif kind == "concepts" and first_lines.setdefault(cells[0], row.line) != row.line:
            cause = f"line {first_lines[cells[0]]} has the id {cells[0]!r} too. Change one of them."
            report(Problem("", f"line {row.line}", cause))
        else:
            rows.append(cells)
    if not rows:
        raise InputError("the table has no usable row.")
    return rows
