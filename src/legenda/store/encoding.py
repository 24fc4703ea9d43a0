"""Records as the JSON and the bytes that columns hold. A change here needs a migration."""

from __future__ import annotations

import json
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from legenda.records import Addition, Concept, Edge, Link, Recognition, Region, Triple

if TYPE_CHECKING:
    from legenda.records import Vector


def vector_bytes(vector: Vector) -> bytes:
    return vector.astype("<f4").tobytes()


def read_vector(data: bytes | bytearray) -> Vector:
    import numpy as np

    return np.frombuffer(data, "<f4")


def record_json(record: Concept | Edge | Link | Recognition) -> str:
    if isinstance(record, Recognition):
        record = replace(record, vector=None)  # It has a column of its own.
    return json.dumps(asdict(record), ensure_ascii=False, separators=(",", ":"))


def read_concept(stored: dict[str, Any]) -> Concept:
    return Concept(stored["iri"], stored["label"], tuple(stored["aliases"]), stored["definition"])


def read_recognition(text: str, vector: bytes | None) -> Recognition:
    stored = json.loads(text)
    stored |= {
        "regions": tuple(Region(**r | {"box": tuple(r["box"])}) for r in stored["regions"]),
        "size": tuple(stored["size"]),
        "kind_scores": tuple(map(tuple, stored["kind_scores"])),
        "vector": read_vector(vector) if vector else None,
    }
    return Recognition(**stored)


def read_link(text: str) -> Link:
    stored = json.loads(text)
    stored |= {
        "concept": stored["concept"] and read_concept(stored["concept"]),
        "reasons": tuple(stored["reasons"]),
        "region_concepts": tuple(c and read_concept(c) for c in stored["region_concepts"]),
        "triples": tuple((Triple(**triple), score) for triple, score in stored["triples"]),
        "runners_up": tuple((read_concept(c), score) for c, score in stored["runners_up"]),
        "added": tuple(map(_read_addition, stored["added"])),
        "new_concepts": tuple(map(read_concept, stored["new_concepts"])),
    }
    return Link(**stored)


def _read_addition(stored: dict[str, Any]) -> Addition:
    wording = stored["wording"] and Triple(**stored["wording"])
    return Addition(Edge(**stored["edge"]), stored["score"], wording)
