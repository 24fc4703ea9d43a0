"""Records as the JSON and the bytes that columns hold. A change here needs a migration."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from legenda.records import Addition, Concept, Edge, Link, Recognition, Region, Triple

if TYPE_CHECKING:
    from legenda.records import Vector

# Listed here, so that a new attribute of a record does not change the format unnoticed.
_STORED: dict[type, str] = {
    Addition: "edge score wording",
    Concept: "iri label aliases definition",
    Edge: "head relation tail",
    Link: "concept score method rule reasons region_concepts triples runners_up added new_concepts",
    Recognition: "kind score regions size method kind_scores words",
    Region: "kind score box",
    Triple: "head relation tail confidence",
}


def vector_bytes(vector: Vector) -> bytes:
    return vector.astype("<f4").tobytes()


def read_vector(data: bytes | bytearray) -> Vector:
    import numpy as np

    return np.frombuffer(data, "<f4")


def record_json(record: Concept | Edge | Link | Recognition) -> str:
    return json.dumps(record, default=_stored_fields, ensure_ascii=False, separators=(",", ":"))


def _stored_fields(record: object) -> dict[str, object]:
    return {name: getattr(record, name) for name in _STORED[type(record)].split()}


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
