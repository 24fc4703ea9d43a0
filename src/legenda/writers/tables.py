"""Rows as CSV, JSON Lines or Parquet."""

import codecs
import csv
import json
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import IO, TypeAlias

from legenda.errors import LegendaError
from legenda.writers.cells import defused
from legenda.writers.rows import ColumnType, Row

Columns: TypeAlias = Mapping[str, ColumnType]

_ROWS_PER_GROUP = 10_000


def write_csv(rows: Iterable[Row], columns: Columns, file: IO[bytes]) -> None:
    """Every cell is quoted, so that a spreadsheet that splits at `;` finds no formula either."""
    writer = csv.writer(codecs.getwriter("utf-8")(file), quoting=csv.QUOTE_ALL)
    writer.writerow(columns)
    writer.writerows([_cell(row[name]) for name in columns] for row in rows)


def write_json_lines(rows: Iterable[Row], _columns: Columns, file: IO[bytes]) -> None:
    file.writelines(json.dumps(row).encode() + b"\n" for row in rows)


def write_parquet(rows: Iterable[Row], columns: Columns, file: IO[bytes]) -> None:
    try:
        import pyarrow as arrow
        from pyarrow.parquet import ParquetWriter
    except ImportError as error:
        raise LegendaError("Parquet needs another package: pip install pyarrow") from error
    types = {"text": arrow.string(), "integer": arrow.int64(), "number": arrow.float64()}
    types |= {"texts": arrow.list_(arrow.string()), "numbers": arrow.list_(arrow.float64())}
    schema = arrow.schema([(name, types[kind]) for name, kind in columns.items()])
    rest = iter(rows)
    with ParquetWriter(file, schema) as writer:
        while group := list(islice(rest, _ROWS_PER_GROUP)):
            writer.write_table(arrow.Table.from_pylist(group, schema))


WRITERS: dict[str, Callable[[Iterable[Row], Columns, IO[bytes]], None]] = {
    "csv": write_csv,
    "jsonl": write_json_lines,
    "parquet": write_parquet,
}


def _cell(value: object) -> object:
    if isinstance(value, list | tuple):
        value = "; ".join(map(str, value))
    return defused(value) if isinstance(value, str) else value
