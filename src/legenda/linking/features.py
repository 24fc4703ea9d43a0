"""The candidates for a figure, and the evidence for each as named numbers. All of it is ours."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from legenda import iris
from legenda.graph.concept_vectors import top_rows
from legenda.linking.words import stems

if TYPE_CHECKING:
    from legenda.linking.clues import Clues, Part
    from legenda.linking.knowledge import Knowledge
    from legenda.linking.name_index import Mention

Features: TypeAlias = dict[str, float]
_Feature: TypeAlias = tuple[str, float]

_NEAREST = 6
_SUGGESTED = 4
# These kinds are ways of drawing any subject, whereas a drawing of a queue is about queues.
_NOTATIONS = frozenset(
    {"block-diagram", "flow-chart", "matrix", "sequence-diagram", "state-machine", "uml-class"}
)
# What lies under these is seen in most figures of a structure, and is the subject of few.
_DETAILS = frozenset(
    iris.CONCEPT + name for name in ("data-structure-component", "data-structure-operation")
)
_LOOK_ALIKE = 0.75  # Unrelated diagrams' images have about this cosine.


class Evidence:
    """Weighs nothing: it only says what speaks for each concept in one figure."""

    def __init__(self, knowledge: Knowledge, clues: Clues, similar: Mapping[str, float]) -> None:
        self._knowledge = knowledge
        self._clues = clues
        self._similar = similar
        self._stems = {part: stems(text) for part, text in clues.texts.items()}
        self.mentions = {
            part: _by_concept(knowledge.names.mentions(text)) for part, text in clues.texts.items()
        }
        self._named = {
            iri
            for mentions in self.mentions.values()
            for iri, found in mentions.items()
            if any(not one.nested and not one.vague for one in found)
        }
        self._above_named = frozenset().union(*map(knowledge.ancestors, self._named))
        self._kinds = [
            (kind, iri, chance)
            for kind, chance in clues.kinds.items()
            for iri in knowledge.kind_concepts(kind)
        ]
        queries = np.array(list(clues.vectors.values()), np.float32)
        matrix = knowledge.vectors.matrix
        cosines = queries.reshape(-1, matrix.shape[1]) @ matrix.T
        self._cosines = dict(zip(clues.vectors, cosines, strict=True))
        self._best_cosines = {part: float(row.max()) for part, row in self._cosines.items()}

    def candidates(self) -> dict[str, Features]:
        """Each concept that something suggests, with the features that are not zero."""
        return {
            iri: {name: value for name, value in self._features(iri) if value}
            for iri in dict.fromkeys(self._suggested())
        }

    def _suggested(self) -> Iterator[str]:
        knowledge = self._knowledge
        yield from (iri for _, iri, _ in self._kinds)
        yield from self._similar
        for part, mentions in self.mentions.items():
            yield from mentions
            yield from knowledge.names.suggestions(self._stems[part], _SUGGESTED)
            yield from (knowledge.vectors.iris[i] for i in top_rows(self._cosines[part], _NEAREST))

    def _features(self, iri: str) -> Iterator[_Feature]:
        for part in self._clues.texts:
            yield from ((f"{part}:{name}", value) for name, value in self._in_text(iri, part))
        yield from self._in_picture(iri)
        yield from self._in_graph(iri)

    def _in_text(self, iri: str, part: Part) -> Iterator[_Feature]:
        knowledge = self._knowledge
        mentions = self.mentions[part].get(iri, ())
        whole = [one for one in mentions if not one.nested]
        clear = [one for one in whole if not one.vague]
        yield "named", bool(clear)
        yield "named vaguely", bool(whole) and not clear
        yield "repeated", math.log(len(clear)) if clear else 0.0
        yield "named early", math.exp(-clear[0].start / 80) if clear else 0.0
        if not mentions:
            yield "named in part", knowledge.names.coverage(iri, self._stems[part]) ** 2
        cosine = float(self._cosines[part][knowledge.vectors.rows[iri]])
        yield "meaning", cosine
        yield "closest meaning", cosine * math.exp(10 * (cosine - self._best_cosines[part]))

    def _in_picture(self, iri: str) -> Iterator[_Feature]:
        knowledge = self._knowledge
        features: Features = defaultdict(float)
        for kind, shown, chance in self._kinds:
            group = "notation" if kind in _NOTATIONS else "kind"
            if iri == shown:
                features[f"{group}:same"] += chance
            elif shown in knowledge.ancestors(iri):
                features[f"{group}:narrower"] += chance
            elif shown in knowledge.graph.neighbours(iri):
                features[f"{group}:related"] += chance
            if iri != shown:
                cosine = float(knowledge.vector(iri) @ knowledge.vector(shown))
                features[f"{group}:meaning"] += chance * cosine
        yield from features.items()
        if iri in self._similar:
            likeness = max(0.0, (self._similar[iri] - _LOOK_ALIKE) / (1 - _LOOK_ALIKE))
            yield "example:alike", likeness
            yield "example:very alike", likeness**4

    def _in_graph(self, iri: str) -> Iterator[_Feature]:
        knowledge = self._knowledge
        ancestors = knowledge.ancestors(iri)
        named = iri in self._named
        yield "graph:named below a named one", named and not ancestors.isdisjoint(self._named)
        yield "graph:above a named one", iri in self._above_named
        neighbours = self._named.intersection(knowledge.graph.neighbours(iri))
        yield "graph:named neighbours", math.log1p(len(neighbours))
        yield "graph:detail", not ancestors.isdisjoint(_DETAILS)


def _by_concept(mentions: Iterable[Mention]) -> Mapping[str, Sequence[Mention]]:
    grouped = defaultdict(list)
    for mention in mentions:
        grouped[mention.iri].append(mention)
    return dict(grouped)
