"""Which of the concepts that are near a term in meaning may be its parent."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse, product
from pathlib import PurePath

from legenda import iris
from legenda.graph import ConceptGraph
from legenda.records import Concept
from legenda.terms.occurrences import Occurrence
from legenda.terms.signs import names_several
from legenda.text import bare_name, name_words

# All are on the scale of cosines.
_POSSIBLE, _SURE = 0.5, 0.6
_BONUS = 0.08
_LEAD = 0.12


class Nearby:
    """Meaning alone confuses subjects, so a concept gains if the document has it too."""

    def __init__(self, graph: ConceptGraph, concept: Concept, uses: Sequence[Occurrence]) -> None:
        self._graph = graph
        self._words = tuple(name_words(concept.label))
        self._scores: dict[str, float] = {}
        self._named, self._backed = set[str](), set[str]()
        for term, lesson, senses in [use for use in uses if use.term.near][:1]:
            path = PurePath(lesson.source)
            headings = filterfalse(names_several, (lesson.title, *lesson.headings))
            texts = (concept.label, f"{path.parent.name} {path.stem}", *headings)
            around = [set(name_words(text)) for text in texts]
            for stored, cosine in term.near:
                if (iri := graph.preferred(stored)) in graph.concepts:
                    pairs = product(self._names(iri), around) if cosine + _BONUS >= _SURE else ()
                    if any(text.issuperset(name) for name, text in pairs):
                        self._named.add(iri)
                    if iri in self._named or senses.covers(iri):
                        self._backed.add(iri)
                    self._scores[iri] = cosine + _BONUS * (iri in self._backed)

    def endings(self) -> Iterator[str]:
        """What the name ends in. Nearness settles the sense, as of "kernel" in "Linux kernel"."""
        for iri in self._from(_SURE + _BONUS):
            if any(self._words[1:][-len(name) :] == name for name in self._names(iri)):
                yield iri

    def topics(self) -> Iterator[str]:
        """Best first. A concept with little under it is as a rule a sibling, unless it is named."""
        found = self._from(_POSSIBLE)
        return (iri for iri in found if iri in self._named or len(self._graph.children(iri)) > 1)

    def is_sure(self, topic: str) -> bool:
        return self._scores[topic] >= _SURE or topic in self._backed

    def beats(self, topic: str, other: str) -> bool:
        """Whether it is far nearer than another starter concept, such as that of a heading."""
        to_beat = self._scores.get(other, min(self._scores.values())) + _LEAD
        return other.startswith(iris.CONCEPT) and self._scores[topic] >= max(to_beat, _SURE)

    def _from(self, least: float) -> list[str]:
        found = (iri for iri, score in self._scores.items() if score >= least)
        return sorted(found, key=lambda iri: -self._scores[iri])

    def _names(self, iri: str) -> Iterator[tuple[str, ...]]:
        concept = self._graph.concepts[iri]
        names = (bare_name(concept.label), *concept.aliases)
        return filter(None, (tuple(name_words(name)) for name in names))
