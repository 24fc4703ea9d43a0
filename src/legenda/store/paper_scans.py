"""Reading all papers at once as arrays, since a Python object for each would fill the memory."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from sqlite3 import Connection, Row
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from legenda.store.encoding import read_vector

if TYPE_CHECKING:
    from legenda.records import Vector

_VECTORS_AT_ONCE = 256


def papers(connection: Connection) -> NDArray[Any]:
    """Each paper's `key` and its fullest `mention`, in the order of mentions."""
    found = _array(connection, "SELECT key, mention_id FROM papers", key=object, mention=np.int64)
    return found[np.argsort(found["mention"])]  # ORDER BY takes four times as long.


def further_mentions(connection: Connection) -> NDArray[Any]:
    """Each `mention` of a paper other than its `fullest`."""
    query = """SELECT other.mention_id, papers.mention_id
               FROM paper_mentions AS other JOIN papers USING (key)
               WHERE other.mention_id NOT IN (SELECT mention_id FROM papers)"""
    return _array(connection, query, mention=np.int64, fullest=np.int64)


def mention_facts(connection: Connection) -> NDArray[Any]:
    """The facts of every mention in order, published or not. Unknown numbers are NaN."""
    query = """SELECT id, revision_id, kind = 'model', year, parameters, coalesce(licence, '')
               FROM mentions ORDER BY id"""
    numbers = {"year": np.float64, "parameters": np.float64}
    return _array(
        connection, query, id=np.int64, revision=np.int64, is_model=bool, **numbers, licence=object
    )


def vectors(connection: Connection, mentions: Sequence[int], model: str, width: int) -> Vector:
    """A row for each mention; zeros where it is gone, or another model made the vector."""
    query = """SELECT group_concat(hex(coalesce(vector, zeroblob(?))), '') FROM json_each(?)
               LEFT JOIN mention_vectors ON mention_id = value AND model = ?"""
    found = np.empty((len(mentions), width), np.float32)
    for start in range(0, len(mentions), _VECTORS_AT_ONCE):
        some = slice(start, start + _VECTORS_AT_ONCE)
        (digits,) = connection.execute(
            query, (4 * width, json.dumps(mentions[some]), model)
        ).fetchone()
        found[some] = read_vector(bytes.fromhex(digits)).reshape(-1, width)
    return found


def signs(connection: Connection, mentions: NDArray[np.int64], width: int) -> NDArray[np.uint8]:
    """The packed signs of each mention's vector, or zeros. The mentions must be in order."""
    query = "SELECT json_group_array(mention_id), group_concat(hex(signs), '') FROM mention_signs"
    listed, digits = connection.execute(query).fetchone()
    stored, row = _from_json(listed, np.int64), f"V{width // 8}"
    packed, is_wanted = np.zeros(len(mentions), row), np.isin(stored, mentions)
    found = np.frombuffer(bytes.fromhex(digits or ""), row)[is_wanted]
    packed[np.searchsorted(mentions, stored[is_wanted])] = found
    return packed.view(np.uint8).reshape(-1, width // 8)


def tags(connection: Connection) -> Iterator[tuple[str, NDArray[np.int64], Vector]]:
    """Each field that is proposed, with its mentions and their scores."""
    query = """SELECT field, json_group_array(mention_id), json_group_array(score)
               FROM tags GROUP BY field"""
    for field, mentions, scores in connection.execute(query):
        yield field, _from_json(mentions, np.int64), _from_json(scores, np.float32)


def model_facts(connection: Connection, mentions: Sequence[int]) -> list[Row]:
    """Id, own id and details of these mentions."""
    query = """SELECT mentions.id, own_id, details
               FROM json_each(?) CROSS JOIN mentions ON mentions.id = value"""
    return connection.execute(query, (json.dumps(mentions),)).fetchall()


def _array(connection: Connection, query: str, **columns: Any) -> NDArray[Any]:
    """Each column comes as one text, which is several times faster than row by row."""
    gathered = ", ".join(f"json_group_array({name})" for name in columns)
    whole = f"WITH found ({', '.join(columns)}) AS ({query}) SELECT {gathered} FROM found"
    arrays = list(map(_from_json, connection.execute(whole).fetchone(), columns.values()))
    records = np.zeros(len(arrays[0]), list(columns.items()))
    for name, array in zip(columns, arrays, strict=True):
        records[name] = array
    return records


def _from_json(text: str, dtype: Any) -> NDArray[Any]:
    return np.array(msgspec.json.decode(text), dtype)
