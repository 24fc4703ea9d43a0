"""Records with named parts, from JSON, tables or Parquet, as papers and figures."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, NamedTuple

from legenda.errors import InputError
from legenda.readers.options import Item
from legenda.readers.references.columns import find_columns, header_key
from legenda.readers.references.markup import from_arxiv, from_html, squeeze
from legenda.readers.references.papers import make_paper
from legenda.readers.references.source import ForeignFileError, Source
from legenda.readers.references.values import (
    MalformedRecordError,
    as_abstract,
    as_authors,
    as_date,
    as_labels,
    as_text,
)
from legenda.records import Paper, Problem

_RECORDS_TO_JUDGE_BY = 100
_ARXIV_DUMP_KEYS = frozenset({"submitter", "authorsparsed", "journalref", "reportno"})
# Keys that only CSL-JSON, Crossref, Zotero, IEEE Xplore, Scopus and Web of Science write.
_KEYS_OF_HTML_EXPORTS = frozenset(
    {"issued", "containertitle", "abstractnote", "documenttitle", "sourcetitle", "articletitle"}
)
_FILE_NAME = re.compile(r"\.[a-zA-Z]{3,4}\s*$")


class Record(NamedTuple):
    """Values by key, and where they stand: `unit` is `line`, `row` or `record`."""

    values: Mapping[str, Any]
    unit: str
    number: int

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"


@dataclass(frozen=True, slots=True)
class _Layout:
    """How to read the records that have one set of keys."""

    columns: dict[str, str]
    clean: Callable[[str], str]
    lists_figures: bool

    def parts(self, record: Record) -> dict[str, Any]:
        values = record.values
        return {part: values[key] for part, key in self.columns.items()}


def read_records(records: Iterable[Record | Problem], source: Source) -> Iterator[Item]:
    """A paper, a figure or a problem for each record."""
    layout_of = lru_cache(maxsize=256)(partial(_layout, source=source))
    rest = iter(records)
    first = list(islice(rest, _RECORDS_TO_JUDGE_BY))
    sound = [record for record in first if isinstance(record, Record)]
    if sound:
        _refuse_foreign([(record, layout_of(tuple(record.values))) for record in sound], source)
        yield from _check_chosen_columns(sound, source)
    elif not first:
        yield Problem("", "", "it lists no papers and no figures.", "warning")
    for record in chain(first, rest):
        if isinstance(record, Problem):
            yield record
            continue
        layout = layout_of(tuple(record.values))
        try:
            if layout.lists_figures:
                yield from _figure(record, layout, source)
            elif source.options.papers:
                yield _paper(record, layout, source)
        except MalformedRecordError as error:
            yield Problem("", record.place, str(error))


def _layout(keys: tuple[str, ...], source: Source) -> _Layout:
    columns = find_columns(keys, source.options.columns)
    plain_keys = set(map(header_key, keys))
    clean: Callable[[str], str] = str
    if plain_keys & _ARXIV_DUMP_KEYS:
        clean = from_arxiv
    elif plain_keys & _KEYS_OF_HTML_EXPORTS or {"type", "author"} <= set(keys):
        clean = from_html
    elif source.suffix in (".csv", ".tsv", ".xlsx"):
        clean = squeeze
    has_abstract = "abstract" in columns and "caption" not in columns
    is_figure = not has_abstract if "image" in columns else columns.keys() & {"caption"}
    return _Layout(columns, clean, bool(is_figure))


def _paper(record: Record, layout: _Layout, source: Source) -> Paper | Problem:
    part = layout.parts(record).get
    own_id = as_text(part("id"), "id").strip()
    return make_paper(
        id=own_id or source.id_at(record.number),
        place=record.place,
        title=layout.clean(as_text(part("title"), "title")),
        abstract=layout.clean(as_abstract(part("abstract"))),
        authors=as_authors(part("authors")),
        date=as_date(part("year")),
        doi=_side_text(part("doi")),
        url=_side_text(part("url")),
        eprint=_side_text(part("arxiv_id")) or own_id,
        notes=_side_text(part("notes")),
        labels=as_labels(part("fields")),
    )


def _side_text(value: object) -> str:
    """An odd link or note is no reason to refuse a paper."""
    return as_text(value, "").strip() if isinstance(value, str) else ""


def _figure(record: Record, layout: _Layout, source: Source) -> Iterator[Item]:
    if source.options.figures:
        from legenda.readers.references.figure_lists import listed_figure

        yield from listed_figure(layout.parts(record), record.place, record.number, source)


def _refuse_foreign(sample: list[tuple[Record, _Layout]], source: Source) -> None:
    """A file that the user named is given the benefit of the doubt; one that was found is not."""
    for record, layout in sample:
        parts = layout.columns.keys()
        if source.options.root is None and parts & {"title", "abstract", "image"}:
            return
        if "abstract" in parts and ("title" in parts or "text" not in record.values):
            return
        if "title" in parts and parts & {"authors", "doi", "arxiv_id", "fields"}:
            return
        if _FILE_NAME.search(_side_text(layout.parts(record).get("image"))):
            return
    raise ForeignFileError(
        f"it lists no papers and no figures: its columns are {_some_keys(sample[0][0])}. "
        "If it should, name them with --column title=HEADER --column abstract=HEADER."
    )


def _check_chosen_columns(sample: list[Record], source: Source) -> Iterator[Problem]:
    """A header that the user chose may be meant for another file, if this one has a known one."""
    keys = {key for record in sample for key in record.values}
    for part, header in source.options.columns.items():
        if header_key(header) in map(header_key, keys):
            continue
        cause = f"it has no column {header!r} for --column {part}"
        if part not in (known := find_columns(keys, {})):
            raise InputError(f"{cause}. Its columns are {_some_keys(sample[0])}.")
        yield Problem("", "", f"{cause}, so {known[part]!r} is read.", "warning")


def _some_keys(record: Record, most: int = 12) -> str:
    keys = [repr(key[:40]) for key in islice(record.values, most)]
    return ", ".join(keys) + (", ..." if len(record.values) > most else "") or "none"
