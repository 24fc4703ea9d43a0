"""The default linker."""

from __future__ import annotations

from collections.abc import Sequence

from legenda.linking.base import RULE_1, Example, depiction, unlinked
from legenda.linking.clues import Clues, gather
from legenda.linking.examples import ExampleIndex
from legenda.linking.features import Evidence
from legenda.linking.knowledge import Knowledge
from legenda.linking.ranker import Weights, confidence, rank
from legenda.records import NO_DIAGRAM, Figure, Link, Recognition

METHOD = "default"


class DefaultLinker:
    def __init__(
        self, known: Knowledge, examples: Sequence[Example], base_iri: str, weights: Weights
    ) -> None:
        self._known = known
        self._examples = ExampleIndex(examples, known.graph)
        self._weights = weights

    def link(self, figures: Sequence[Figure], recognitions: Sequence[Recognition]) -> list[Link]:
        clues = gather(figures, recognitions)
        return [self._link(*one) for one in zip(figures, recognitions, clues, strict=True)]

    def _link(self, figure: Figure, seen: Recognition, clues: Clues) -> Link:
        if seen.kind == NO_DIAGRAM:
            return unlinked(METHOD, "the image is no diagram", seen)
        evidence = Evidence(self._known, clues, self._examples.closest(clues.image))
        choices = rank(evidence.candidates(), self._weights, self._known)
        if not choices:
            return unlinked(METHOD, "no concept of the graph fits", seen)
        best, score = choices[0].concept, confidence(choices[0], self._weights)
        return Link(
            concept=best,
            score=score,
            method=METHOD,
            rule=RULE_1,
            region_concepts=tuple(None if i else best for i in range(len(seen.regions))),
            runners_up=tuple((one.concept, confidence(one, self._weights)) for one in choices[1:5]),
            added=(depiction(best, figure, score),),
        )
