"""What a figure states without a sentence, as "Array representation of a heap" does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from legenda import iris
from legenda.linking.relations import HAS_PART, IMPLEMENTS, NEGATION, OPERATES_ON
from legenda.linking.subjects import ALGORITHM, COMPONENT, DATA_STRUCTURE, OPERATION
from legenda.records import Edge, Triple

if TYPE_CHECKING:
    from legenda.linking.clues import Clues
    from legenda.linking.knowledge import Knowledge
    from legenda.linking.terms import Terms
    from legenda.records import Vector

_Found: TypeAlias = Iterator[tuple[Edge, Triple]]

_CONFIDENCE = 0.7  # A fixed figure, since a pattern has no score of its own.
_SURE_KIND = 0.7
_ARTICLE = r"(?:(?:an?|the) )?"
_MEANS_FIRST = re.compile(rf"(?:-? ?based )?(?:representation|implementation) of {_ARTICLE}")
_END_FIRST = re.compile(
    r"(?:[\w,]+ ){0,6}?,? ?(?:implemented|represented|stored|implementation|representation) "
    rf"(?:with|as|by|using|in|based on) {_ARTICLE}"
)
_PARTS = frozenset(
    iris.CONCEPT + name for name in ("node", "subtree", "head-pointer", "tail-pointer")
)
_ON_ANY_STRUCTURE = frozenset({iris.CONCEPT + "insertion", iris.CONCEPT + "deletion"})
# A tree drawn for an algorithm is more often its recursion than its input.
_INPUT_KINDS = ("array-list", "linked-list", "directed-graph", "undirected-graph")


class _Named(NamedTuple):
    iri: str
    text: str
    start: int = 0


class Fragments:
    """Pairs the concepts that a caption names, going by their types in the starter graph."""

    def __init__(self, known: Knowledge, terms: Terms) -> None:
        self._known = known
        self._terms = terms

    def statements(self, clues: Clues, subject: str | None) -> _Found:
        """`subject` is the figure's concept, if that is sure enough to build on."""
        for part in ("caption", "paragraph"):
            yield from self._implementations(clues.texts.get(part, ""), clues.topic)
        shown = _Named(subject, self._known.graph.concepts[subject].label) if subject else None
        yield from self._operations_and_parts(shown, clues)

    def _operations_and_parts(self, shown: _Named | None, clues: Clues) -> _Found:
        named = self._names(clues.texts.get("caption", ""), clues.topic)
        structure = self._structure(shown, named, clues)
        if structure is None:
            return
        for one in (*named, shown) if shown else named:
            if not self._fits(one.iri, structure.iri):
                continue
            if self._is(one.iri, ALGORITHM) and ALGORITHM not in self._known.graph.parents(one.iri):
                yield _stated(one, OPERATES_ON, structure, "is shown on")
            elif any(self._known.is_within(one.iri, part) for part in _PARTS):
                yield _stated(structure, HAS_PART, one, "is shown with")

    def _implementations(self, text: str, topic: Vector) -> _Found:
        structures = [one for one in self._names(text, topic) if self._is(one.iri, DATA_STRUCTURE)]
        for first, second in pairwise(structures):
            between = text[first.start + len(first.text) : second.start].lstrip().lower()
            wording = Triple(first.text, between.strip(" ,-"), second.text, _CONFIDENCE)
            if _MEANS_FIRST.fullmatch(between):
                yield Edge(first.iri, IMPLEMENTS, second.iri), wording
            elif _END_FIRST.fullmatch(between) and not NEGATION.search(between):
                yield Edge(second.iri, IMPLEMENTS, first.iri), wording

    def _structure(self, shown: _Named | None, named: list[_Named], clues: Clues) -> _Named | None:
        """The data structure in the picture: its concept, the only one named, or its kind."""
        if shown and self._is(shown.iri, DATA_STRUCTURE):
            return shown
        titles = self._names(clues.texts.get("title", ""), clues.topic)
        for names in (named, titles):
            structures = {one.iri: one for one in names if self._is(one.iri, DATA_STRUCTURE)}
            if len(structures) == 1:
                return structures.popitem()[1]
        for kind in _INPUT_KINDS:
            if clues.kinds.get(kind, 0.0) >= _SURE_KIND:
                return next((_Named(iri, kind) for iri in self._known.kind_concepts(kind)), None)
        return None

    def _fits(self, iri: str, structure: str) -> bool:
        """Whether they are drawn alike or cross-referenced, so that "push" on a tree is refused."""
        known = self._known
        family = (structure, *known.graph.ancestors(structure))
        return (
            bool(known.drawn_as(iri) & known.drawn_as(structure))
            or not set(known.graph.neighbours(iri)).isdisjoint(family)
            or iri in _ON_ANY_STRUCTURE
        )

    def _names(self, text: str, topic: Vector) -> list[_Named]:
        """The names of structures, their parts and algorithms, each in its likeliest sense."""
        senses: dict[tuple[int, str], list[str]] = {}
        for one in self._known.names.mentions(text):
            typed = any(
                self._is(one.iri, group) for group in (DATA_STRUCTURE, ALGORITHM, COMPONENT)
            )
            # An operation is named by its verb too, and by an everyday word such as "insertion".
            clear = self._is(one.iri, OPERATION) or not (one.cue or one.vague)
            if typed and clear and not one.nested:
                senses.setdefault((one.start, one.text), []).append(one.iri)
        return [
            _Named(iri, written, start)
            for (start, written), candidates in senses.items()
            if (iri := self._terms.closest(candidates, topic))
        ]

    def _is(self, iri: str, category: str) -> bool:
        return category in self._known.ancestors(iri)


def _stated(head: _Named, relation: str, tail: _Named, how: str) -> tuple[Edge, Triple]:
    return Edge(head.iri, relation, tail.iri), Triple(head.text, how, tail.text, _CONFIDENCE)
