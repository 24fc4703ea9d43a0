"""Finding the concept of a figure, and of each of its regions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from legenda.linking.clues import Clues, with_caption
from legenda.linking.examples import ExampleIndex
from legenda.linking.features import Evidence, Features
from legenda.linking.panels import panel_captions
from legenda.linking.ranker import Weights, confidence, rank
from legenda.linking.reasons import reasons
from legenda.linking.words import word_keys

if TYPE_CHECKING:
    from legenda.linking.base import Example
    from legenda.linking.knowledge import Knowledge
    from legenda.records import Concept, Region

_RUNNERS_UP = 4
_HOPELESS = 0.05  # With a smaller share, the figure is of something that the vocabulary lacks.


@dataclass(frozen=True, slots=True)
class Finding:
    concept: Concept | None
    witness: str | None
    """The IRI whose evidence won: the concept's own, or that of its twin in the starter graph."""
    score: float
    reasons: tuple[str, ...]
    runners_up: tuple[tuple[Concept, float], ...]


class Finder:
    def __init__(self, known: Knowledge, examples: Sequence[Example], weights: Weights) -> None:
        self._known = known
        self._examples = ExampleIndex(examples, known.graph)
        self._weights = weights

    def find(self, clues: Clues) -> Finding:
        """The best supported concept, unless even that is hopeless."""
        evidence = Evidence(self._known, clues, self._examples.closest(clues.image))
        return self._decide(evidence.candidates(), evidence)

    def find_entity(self, entity: str, senses: Sequence[str], clues: Clues) -> Finding:
        """Of an entity's senses and the narrower concepts that the text names, the best supported.

        The user has vouched for the entity, so the score is only its share among those.
        """
        evidence = Evidence(self._known, clues, {})
        keys = word_keys(entity)
        short_for = self._known.names.mentions(entity)  # "Stack" may be short for a call stack.
        senses = [*senses, *(one.iri for one in short_for if one.text == entity)]
        narrower = [
            iri
            for part in ("caption", "title")
            for iri, mentions in evidence.mentions.get(part, {}).items()
            if any(not one.nested and not one.vague for one in mentions)
            and (
                any(self._known.is_within(iri, sense) for sense in senses)
                or word_keys(mentions[0].text)[-len(keys) :] == keys
            )
        ]
        above = frozenset().union(*map(self._known.ancestors, narrower))
        allowed = [iri for iri in (*narrower, *senses) if iri not in above] or senses
        candidates = {iri: evidence.features(iri) for iri in allowed}
        finding = self._decide(candidates, evidence, vouched=True)
        return replace(finding, reasons=(f"the entity was given as “{entity}”", *finding.reasons))

    def find_regions(
        self, regions: Sequence[Region], main: Concept | None, clues: Clues
    ) -> tuple[Concept | None, ...]:
        """The best concept that suits each region's kind, by its own part of the caption if any.

        Failing that, the regions of the main kind have the figure's concept.
        """
        captions = panel_captions(clues.texts.get("caption", ""), regions)
        concepts = []
        for index, region in enumerate(regions):
            if captions is None and region.kind == regions[0].kind:
                concepts.append(main)
                continue
            own = with_caption(clues, captions[index], self._known.vectors) if captions else clues
            evidence = Evidence(self._known, replace(own, kinds={region.kind: 1.0}), {})
            suited = {
                iri: features
                for iri, features in evidence.candidates().items()
                if evidence.suits(region.kind, iri)
                and (captions is not None or self._known.answer(iri) != main)
            }
            concepts.append(self._decide(suited, evidence).concept)
        return tuple(concepts)

    def _decide(
        self, candidates: dict[str, Features], evidence: Evidence, *, vouched: bool = False
    ) -> Finding:
        choices = rank(candidates, self._weights, self._known)[: 1 + _RUNNERS_UP]
        scored = [
            (one.concept, one.share if vouched else confidence(one, self._weights))
            for one in choices
        ]
        if not choices or (choices[0].share < _HOPELESS and not vouched):
            return Finding(None, None, 0.0, ("no concept of the graph fits",), tuple(scored))
        witness = choices[0].witness
        told = reasons(witness, choices[0].features, self._weights, evidence)
        return Finding(choices[0].concept, witness, scored[0][1], told, tuple(scored[1:]))
