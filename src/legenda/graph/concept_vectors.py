"""Text vectors of a graph's concepts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from legenda.graph.vector_cache import encode_cached

if TYPE_CHECKING:
    from legenda.graph import ConceptGraph
    from legenda.records import Concept, Vector

_QUERIES_AT_ONCE = 64  # Bounds the memory that their cosines take.


class ConceptVectors:
    """One unit vector for each concept, made from its label and definition.

    Row `i` of `matrix` belongs to `iris[i]`, and `rows` maps the other way.
    """

    def __init__(self, graph: ConceptGraph) -> None:
        self.iris = tuple(graph.concepts)
        self.rows = {iri: row for row, iri in enumerate(self.iris)}
        self.matrix = encode_cached([concept_text(concept) for concept in graph.concepts.values()])

    def nearest(self, vectors: Vector, k: int) -> list[list[tuple[str, float]]]:
        """For each row of `vectors`, the IRIs of the `k` closest concepts with their cosines."""
        queries = np.atleast_2d(vectors)
        return [
            [(self.iris[row], float(cosines[row])) for row in top_rows(cosines, k)]
            for start in range(0, len(queries), _QUERIES_AT_ONCE)
            for cosines in queries[start : start + _QUERIES_AT_ONCE] @ self.matrix.T
        ]


def concept_text(concept: Concept) -> str:
    return f"{concept.label}: {concept.definition}" if concept.definition else concept.label


def top_rows(scores: Vector, k: int) -> list[int]:
    """The positions of the `k` highest scores, best first."""
    best = np.argpartition(-scores, k)[:k] if k < len(scores) else np.arange(len(scores))
    return sorted(map(int, best), key=lambda row: (-scores[row], row))
