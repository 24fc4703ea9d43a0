"""Tables as people save them: any delimiter, a title above the header, empty rows."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, TypeAlias

from legenda.errors import InputError
from legenda.readers.limits import MAX_LINE_LENGTH, MAX_RESTARTS
from legenda.readers.text import TOO_LONG, is_too_long, stream_encoding, stream_lines
from legenda.records import Problem

IsKnown: TypeAlias = Callable[[str], bool]
"""Says whether a cell names a column that the caller reads."""

HEADER_WITHIN = 50
"""Lines from the top."""
_DELIMITERS = ",;\t|"
_CHEAP_TO_REREAD = 1000
"""Lines. Rereading more than this counts as a restart, which keeps the time linear."""

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH + 1))


@dataclass(frozen=True, slots=True)
class Row:
    """The cells of a row as written, and the lines that it spans, from 1."""

    cells: list[str]
    line: int
    last_line: int


@dataclass(frozen=True, slots=True)
class Table:
    """A header, and rows of its width. A `Problem` stands for each malformed row."""

    header: Row
    rows: Iterator[Row | Problem]
    delimiter: str

    @property
    def names(self) -> list[str]:
        return [cell.strip() for cell in self.header.cells]


def read_table(stream: IO[bytes], is_known: IsKnown) -> Table:
    """Stream delimited text, as `limits.open_unpacked` opens it."""
    return parse_table(stream_lines(stream, stream_encoding(stream)), is_known)


def parse_table(lines: Iterable[str], is_known: IsKnown, *, fit: bool = True) -> Table:
    """The header and the delimiter are those that give the most known columns.

    Without `fit`, the rows do not go through `fit_rows`.
    """
    rest = iter(lines)
    top = list(islice(rest, HEADER_WITHIN))
    candidates = [
        (Row(_split_line(line, delimiter), number, number), delimiter)
        for number, line in enumerate(top, 1)
        for delimiter in _DELIMITERS
        if line.strip(_DELIMITERS + '" \r\n')
    ]
    if not candidates:
        raise InputError("the table is empty.")
    guess, delimiter = max(candidates, key=lambda pair: header_merit(pair[0], is_known))
    rows = _rows(chain(top[guess.line - 1 :], rest), delimiter, guess.line)
    header = next(rows)
    if isinstance(header, Problem):
        raise InputError(f"{header.place}: {header.cause}")
    return Table(header, fit_rows(rows, header) if fit else rows, delimiter)


def header_merit(row: Row, is_known: IsKnown) -> tuple[int, int, int]:
    """Ranks rows as headers: by known columns, then by being first, then by width."""
    return sum(is_known(cell.strip()) for cell in row.cells), -row.line, len(row.cells)


def fit_rows(rows: Iterable[Row | Problem], header: Row) -> Iterator[Row | Problem]:
    """Drop empty rows and repeats of the header, pad short rows and refuse long ones."""
    width = len(header.cells)
    for row in rows:
        if isinstance(row, Problem):
            yield row
        elif _filled(row.cells[width:]):
            cause = f"the row has {len(row.cells)} cells but the header has {width}."
            yield Problem("", f"line {row.line}", f"{cause} Quote cells that hold the delimiter.")
        elif _filled(row.cells) and row.cells != header.cells:
            yield Row((row.cells + [""] * width)[:width], row.line, row.last_line)


def _filled(cells: Sequence[str]) -> bool:
    return any(cell.strip() for cell in cells)


def _split_line(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


class _Lines:
    """Lines that remember those of the current row, so that all but the first can be reread."""

    def __init__(self, lines: Iterator[str]) -> None:
        self.taken: list[str] = []
        self._returned: deque[str] = deque()
        self._lines = lines
        self._length = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._returned.popleft() if self._returned else next(self._lines)
        self._length = len(line) + (self._length if self.taken else 0)
        self.taken.append(line)
        if self._length > MAX_LINE_LENGTH:
            raise csv.Error("row too long")
        return line

    def keep_only_first(self) -> None:
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]


def _rows(lines: Iterator[str], delimiter: str, number: int) -> Iterator[Row | Problem]:
    """Parse strictly, because a lenient parser lets one open quote swallow the rows below."""
    source = _Lines(lines)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    restarts = 0
    while restarts <= MAX_RESTARTS:
        try:
            yield Row(next(reader), number, number + len(source.taken) - 1)
        except StopIteration:
            return
        except csv.Error:
            restarts += len(source.taken) > _CHEAP_TO_REREAD
            source.keep_only_first()
            yield _misquoted_row(source.taken[0], delimiter, number)
        number += len(source.taken)
        source.taken.clear()
    raise InputError(f"over {MAX_RESTARTS} rows have an open quote; stopped at line {number}.")


def _misquoted_row(line: str, delimiter: str, number: int) -> Row | Problem:
    if is_too_long(line):
        return Problem("", f"line {number}", TOO_LONG)
    if delimiter == "\t":  # Many tools write tab-separated text with no quoting at all.
        return Row(line.rstrip("\r\n").split("\t"), number, number)
    if line.count('"') % 2 == 0:  # Quotes inside a cell that were not doubled.
        return Row(_split_line(line, delimiter), number, number)
    return Problem("", f"line {number}", 'a quote (") is not closed. Close it, or double it.')
