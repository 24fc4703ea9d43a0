"""Wu and Palmer's (1994) similarity, as SemEval-2016 Task 14 computes it."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from legenda.graph import ConceptGraph

_ROOT = ""  # Stands above every top concept, and sorts before every IRI.


class WuPalmer:
    """2D / (2D + dist(a, l) + dist(b, l) + k), l being the lowest common ancestor.

    l is chosen by its shortest distance to the top, and D is one more than its longest.
    k is 1 when the two sides' operations differ. Concepts with no common ancestor meet at a
    virtual root. For verbs the task's scorer also takes that root in place of a top concept,
    which `prefer_root` reproduces. A cycle in the hierarchy is cut where it is met.
    """

    def __init__(self, graph: ConceptGraph, prefer_root: bool = False) -> None:
        self._graph = graph
        self._always_common = {_ROOT} if prefer_root else set()
        self.steps_up = cache(self._steps_up)
        self._depths = cache(self._shortest_and_longest_depth)

    def __call__(self, one: str, other: str, same_operation: bool = True) -> float:
        common = self.steps_up(one).keys() & self.steps_up(other).keys()
        common |= self._always_common
        lowest = min(common, key=lambda iri: (-self._depths(iri)[0], iri), default=_ROOT)
        depth = self._depths(lowest)[1] + 1
        apart = self._distance(one, lowest) + self._distance(other, lowest)
        return 2 * depth / (2 * depth + apart + (not same_operation))

    def _distance(self, iri: str, ancestor: str) -> int:
        below = self.steps_up(iri)
        if ancestor == _ROOT:
            return max(below.values()) + 1
        return min(below[above] + steps for above, steps in self.steps_up(ancestor).items())

    def _steps_up(self, iri: str) -> dict[str, int]:
        """The concept and its ancestors, each with its shortest distance."""
        steps, queue = {iri: 0}, [iri]
        for lower in queue:
            for parent in self._graph.parents(lower):
                if parent not in steps:
                    steps[parent] = steps[lower] + 1
                    queue.append(parent)
        return steps

    def _shortest_and_longest_depth(self, iri: str) -> tuple[int, int]:
        steps = self.steps_up(iri)
        tops = [distance for above, distance in steps.items() if not self._graph.parents(above)]
        longest, level = -1, {iri}
        while level and longest < len(steps) - 1:  # Only a cycle gives a longer path.
            longest += 1
            level = {parent for lower in level for parent in self._graph.parents(lower)}
        return min(tops, default=0), longest
