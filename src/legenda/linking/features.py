"""The candidates for a figure, and the evidence for each as named numbers. All of it is ours."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

from legenda.linking.words import stems

if TYPE_CHECKING:
    from legenda.linking.clues import Clues, Part
    from legenda.linking.knowledge import Knowledge
    from legenda.linking.name_index import Mention

Features: TypeAlias = dict[str, float]
_Feature: TypeAlias = tuple[str, float]

_SUGGESTED = 4
# These kinds are ways of drawing any subject, whereas a drawing of a queue is about queues.
_NOTATIONS = frozenset(
    {"block-diagram", "flow-chart", "matrix", "sequence-diagram", "state-machine", "uml-class"}
)
_LOOK_ALIKE = 0.8  # Up to this cosine, two diagrams share little but their style.


class Evidence:
    """Weighs nothing: it only says what speaks for each concept in one figure."""

    def __init__(self, knowledge: Knowledge, clues: Clues, similar: Mapping[str, float]) -> None:
        self._knowledge = knowledge
        self.clues = clues
        self.similar = similar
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
        self._in_caption = self._named.intersection(self.mentions.get("caption", ()))
        self._above_named = frozenset().union(*map(knowledge.ancestors, self._named))
        homonyms = self._homonyms()
        self._sense_gaps = self._gaps_between(homonyms)
        self._short_forms = _only_short_for(homonyms)
        self._kinds = [
            (kind, iri, chance)
            for kind, chance in clues.kinds.items()
            for iri in knowledge.kind_concepts(kind)
        ]
        self._best_cosines = {
            part: self._cosine(clues.nearest[part][0], part) for part in clues.texts
        }

    def candidates(self) -> dict[str, Features]:
        """Each concept that something suggests, with its features."""
        return {iri: self.features(iri) for iri in dict.fromkeys(self._suggested())}

    def features(self, iri: str) -> Features:
        """Those that are not zero. A name is its source, a colon and what it measures."""
        return {name: float(value) for name, value in self._features(iri) if value}

    def suits(self, kind: str, iri: str) -> bool:
        """Whether a diagram of this kind may well show the concept."""
        known = self._knowledge
        within = (known.is_within(iri, shown) for shown in known.kind_concepts(kind))
        return kind in known.drawn_as(iri) or any(within)

    def _suggested(self) -> Iterator[str]:
        knowledge = self._knowledge
        yield from (iri for _, iri, _ in self._kinds)
        yield from self.similar
        for part, mentions in self.mentions.items():
            yield from mentions
            yield from knowledge.names.suggestions(self._stems[part], _SUGGESTED)
            yield from self.clues.nearest[part]

    def _features(self, iri: str) -> Iterator[_Feature]:
        drawn_as = self._knowledge.drawn_as(iri)
        fit = sum(chance for kind, chance in self.clues.kinds.items() if kind in drawn_as)
        yield "kind:usual", fit
        yield "graph:often drawn", bool(drawn_as)
        for part in self.clues.texts:
            yield from ((f"{part}:{name}", value) for name, value in self._in_text(iri, part, fit))
        yield from self._in_picture(iri)
        yield from self._in_graph(iri)

    def _in_text(self, iri: str, part: Part, fit: float) -> Iterator[_Feature]:
        knowledge = self._knowledge
        mentions = self.mentions[part].get(iri, ())
        whole = [one for one in mentions if not one.nested]
        clear = [one for one in whole if not one.vague]
        named = any(not one.cue for one in clear)
        yield "named", named
        yield "cued", bool(clear) and not named
        yield "named vaguely", bool(whole) and not clear
        yield "named within", bool(mentions) and not whole
        if clear:
            yield "named and drawn", fit
            yield "named alone", fit * (part != "caption" and not self._in_caption)
            yield "repeated", math.log(len(clear))
            yield "named early", math.exp(-clear[0].start / 80)
            yield "named broadly", named * math.log1p(len(knowledge.graph.children(iri)))
            yield "named long", any(" " in one.text or one.text.isupper() for one in clear)
        if not mentions:
            yield "named in part", knowledge.names.coverage(iri, self._stems[part]) ** 2
        cosine = self._cosine(iri, part)
        yield "meaning", cosine
        yield "closest meaning", cosine * math.exp(10 * (cosine - self._best_cosines[part]))

    def _in_picture(self, iri: str) -> Iterator[_Feature]:
        knowledge = self._knowledge
        features: Features = defaultdict(float)
        for kind, shown, chance in self._kinds:
            group = "notation" if kind in _NOTATIONS else "kind"
            if iri == shown:
                features[f"{group}:same"] += chance
                # A caption's "tree" means the binary tree that the picture shows.
                if not knowledge.ancestors(iri).isdisjoint(self._in_caption):
                    features["kind:loosely named"] += chance
            elif shown in knowledge.ancestors(iri):
                features[f"{group}:narrower"] += chance
            elif iri in knowledge.graph.parents(shown):
                features[f"{group}:broader"] += chance
            if iri != shown:
                cosine = float(knowledge.vector(iri) @ knowledge.vector(shown))
                features[f"{group}:meaning"] += chance * cosine
        yield from features.items()
        if iri in self.similar:
            likeness = max(0.0, (self.similar[iri] - _LOOK_ALIKE) / (1 - _LOOK_ALIKE))
            yield "example:alike", likeness
            yield "example:very alike", likeness**3
            behind = max(self.similar.values()) - self.similar[iri]
            yield "example:most alike", likeness * math.exp(-50 * behind)

    def _in_graph(self, iri: str) -> Iterator[_Feature]:
        knowledge = self._knowledge
        ancestors = knowledge.ancestors(iri)
        named = iri in self._named
        yield "graph:named below a named one", named and not ancestors.isdisjoint(self._named)
        yield "graph:above a named one", iri in self._above_named
        yield "graph:breadth", math.log1p(len(knowledge.graph.children(iri)))
        neighbours = self._named.intersection(knowledge.graph.neighbours(iri))
        neighbours -= {*knowledge.graph.children(iri), *knowledge.graph.parents(iri)}
        yield "graph:named neighbours", math.log1p(len(neighbours))
        yield "graph:detail", knowledge.is_detail(iri)
        yield "graph:short form", iri in self._short_forms
        yield "graph:unlikely sense", self._sense_gaps.get(iri, 0.0)

    def _cosine(self, iri: str, part: Part) -> float:
        return float(self._knowledge.vector(iri) @ self.clues.vectors[part])

    def _homonyms(self) -> list[list[Mention]]:
        """For each name in the texts, its possible senses."""
        senses = defaultdict(list)
        for part, by_concept in self.mentions.items():
            for one in chain.from_iterable(by_concept.values()):
                if not one.nested and not self._knowledge.is_detail(one.iri):
                    senses[part, one.start].append(one)
        return list(senses.values())

    def _gaps_between(self, homonyms: Iterable[Sequence[Mention]]) -> dict[str, float]:
        """For each sense, how much better the best sense of its name suits all the texts."""
        topic = self.clues.topic
        gaps: dict[str, float] = {}
        for senses in homonyms:
            cosines = {one.iri: float(self._knowledge.vector(one.iri) @ topic) for one in senses}
            for iri, cosine in cosines.items():
                gaps[iri] = min(gaps.get(iri, 1.0), max(cosines.values()) - cosine)
        return gaps


def _only_short_for(homonyms: Iterable[Sequence[Mention]]) -> set[str]:
    """The concepts mentioned by nothing but another's name, as a call stack is by "stack"."""
    borrowed, own = set(), set()
    for senses in homonyms:
        is_a_name = any(not one.cue for one in senses)
        borrowed |= {one.iri for one in senses if one.cue and is_a_name}
        own |= {one.iri for one in senses if not (one.cue and is_a_name)}
    return borrowed - own


def _by_concept(mentions: Iterable[Mention]) -> Mapping[str, Sequence[Mention]]:
    grouped = defaultdict(list)
    for mention in mentions:
        grouped[mention.iri].append(mention)
    return dict(grouped)
