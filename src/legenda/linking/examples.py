"""Accepted figures, searched by how they look."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from legenda.graph.concept_vectors import top_rows

if TYPE_CHECKING:
    from legenda.graph import ConceptGraph
    from legenda.linking.base import Example
    from legenda.records import Vector

_NEIGHBOURS = 20


class ExampleIndex:
    """The examples whose concept the graph still has."""

    def __init__(self, examples: Sequence[Example], graph: ConceptGraph) -> None:
        usable = [example for example in examples if example.concept_iri in graph.concepts]
        self._iris = [example.concept_iri for example in usable]
        self._matrix = np.array([example.vector for example in usable], np.float32)

    def closest(self, image: Vector | None) -> dict[str, float]:
        """The concepts of the most similar examples, each with its best cosine, best first."""
        if image is None or not self._iris:
            return {}
        cosines = self._matrix @ image
        closest: dict[str, float] = {}
        for row in top_rows(cosines, _NEIGHBOURS):
            closest.setdefault(self._iris[row], float(cosines[row]))
        return closest
