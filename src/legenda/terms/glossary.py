"""The terms of many documents as concepts: one for each meaning, in its place in the graph."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Generic, Protocol, TypeVar

from legenda import iris
from legenda.graph import ConceptGraph
from legenda.graph.naming import new_concept
from legenda.records import Concept, Edge, GlossaryEntry, Lesson, Link, Syllabus
from legenda.terms.definitions import defines
from legenda.terms.finder import CERTAIN
from legenda.terms.lessons import lessons_by_concept
from legenda.terms.occurrences import LIKELY, DocumentTerms, Occurrence, Setting, names_in
from legenda.terms.parents import Parents
from legenda.terms.senses import Senses
from legenda.terms.shape import capitalised, is_everyday, without_classifier
from legenda.terms.synonyms import Synonyms
from legenda.text import name_key


class LinkedOutline(Protocol):
    """As much of a stored figure as the glossary reads."""

    @property
    def key(self) -> str: ...
    @property
    def caption(self) -> str: ...
    @property
    def link(self) -> Link: ...


AnyOutline = TypeVar("AnyOutline", bound=LinkedOutline)


@dataclass
class _Group:
    """The occurrences of one term, and the concept that figures propose under its name."""

    name: str
    occurrences: list[Occurrence] = field(default_factory=list)
    from_figure: Concept | None = None


class Glossary(Generic[AnyOutline]):
    """A graph with the concepts that documents and figures propose, and where each is taught."""

    def __init__(
        self,
        graph: ConceptGraph,
        syllabuses: Sequence[Syllabus],
        figures: Sequence[AnyOutline],
        *,
        base_iri: str = iris.NEW_CONCEPT,
        reviewed: Callable[[Concept], Concept | None] = lambda concept: concept,
        is_rejected: Callable[[Edge], bool] = lambda _: False,
    ) -> None:
        """`reviewed` gives a new concept under its present name, or None once it is decided."""
        self._stated = graph
        self.figures = {figure.key: figure for figure in figures}
        self._built_from = figures
        self._base = base_iri
        self._reviewed, self._is_rejected = reviewed, is_rejected
        self._by_name: dict[str, Concept] = {}
        self._documents = [
            DocumentTerms(each, Senses(graph, names_in(each), self._by_name)) for each in syllabuses
        ]
        self._nowhere = Setting(Senses(graph, (), self._by_name))
        self.proposed: dict[str, Concept] = {}
        """The concepts that await review, by IRI."""
        self.scores: dict[str, float] = {}
        """How surely each that comes from a document's terms is a term."""
        self._occurrences: defaultdict[str, list[Occurrence]] = defaultdict(list)
        for group in self._groups():
            self._propose(group)

    def with_figures(self, figures: Sequence[AnyOutline]) -> Glossary[AnyOutline]:
        """The same concepts and parents, for figures whose `contributions` are the same."""
        if figures is self._built_from:
            return self
        other = copy(self)
        other.figures = {figure.key: figure for figure in figures}
        vars(other).pop("_lessons", None)
        return other

    @cached_property
    def graph(self) -> ConceptGraph:
        """The library's graph with the proposed concepts and parents."""
        if not self.proposed and not self.edges:
            return self._stated
        return self._stated.extended(self.proposed.values(), self.edges)

    @cached_property
    def edges(self) -> list[Edge]:
        """A proposed parent for each learned concept that has none yet."""
        shown_in, stated = defaultdict(list), defaultdict(list)
        for key, figure in self.figures.items():
            for iri in self.shown(key):
                shown_in[iri].append(self._setting(key))
            for edge in (addition.edge for addition in figure.link.added):
                if edge.relation == iris.BROADER and self._concept(edge.tail):
                    stated[edge.head].append(edge.tail)
        parents = Parents(self._stated, self._documents, self.scores, self._is_rejected)
        for iri, occurrences in self._occurrences.items():
            concept = self._concept(iri)
            if concept and iri.startswith(self._base) and not self._stated.parents(iri):
                clearest = sorted(occurrences, key=Occurrence.clarity, reverse=True)
                taught_in = (
                    Setting(e.senses, (e.lesson.title, *e.lesson.headings)) for e in clearest
                )
                setting = next(chain(taught_in, shown_in[iri]), self._nowhere)
                parents.place(concept, setting, clearest, stated[iri])
        return list(parents.edges.values())

    def lessons(self, iri: str) -> list[Lesson]:
        """Where a concept is defined or has a section, in reading order."""
        return self._lessons.get(iri, [])

    def entry(self, iri: str, sources: Container[str] | None = None) -> GlossaryEntry:
        """What the documents, or those of some sources, say of a concept."""
        graph = self.graph
        lessons = [each for each in self.lessons(iri) if sources is None or each.source in sources]
        concept, own = graph.concepts[iri], [each.definition for each in lessons if each.definition]
        best = chain(filter(defines, own), [concept.definition], own)
        return GlossaryEntry(
            concept=concept,
            is_proposed=iri in self.proposed,
            parents=tuple(graph.concepts[i] for i in graph.parents(iri) if i in graph.concepts),
            definition=concept.definition
            if concept.definition in own
            else next(filter(None, best), ""),
            lessons=tuple(lessons),
        )

    def entries(self, sources: Container[str] | None = None) -> list[GlossaryEntry]:
        """Those of all taught concepts, by label."""
        found = (self.entry(iri, sources) for iri in self.taught)
        return sorted((e for e in found if e.lessons), key=lambda e: e.concept.label.casefold())

    @property
    def taught(self) -> Iterable[str]:
        """The concepts that have a lesson."""
        return self._lessons.keys()

    def shown(self, key: str) -> list[str]:
        """The concepts that a figure and its regions depict."""
        link = self.figures[key].link
        concepts = filter(None, (link.concept, *link.region_concepts))
        return list(dict.fromkeys(map(self._iri_of, concepts)))

    def topics(self, key: str) -> list[str]:
        """What else a figure is about: the concepts of its caption, its section and its chapter."""
        senses, headings = self._setting(key)
        texts = (self.figures[key].caption, *reversed(headings))
        named = (concept.iri for text in texts for concept in senses.mentions(text))
        shown = self.shown(key)
        return [iri for iri in dict.fromkeys(named) if iri not in shown]

    def headings(self, key: str) -> Sequence[str]:
        """The title of a figure's document, and the headings above the figure."""
        _, headings = self._setting(key)
        return headings

    def _groups(self) -> Iterable[_Group]:
        """What the graph lacks, by name. Terms that it has are noted as that concept's."""
        found = [
            Occurrence(*pair, senses) for each, senses in self._documents for pair in each.terms
        ]
        synonyms = Synonyms(self._stated, [each.term for each in found])
        groups: dict[str, _Group] = {}
        for occurrence in found:
            term = occurrence.term
            name = synonyms.main_name(term.name)
            names = filter(self._stated.named, synonyms.in_graph(term))
            if known := next(filter(None, map(occurrence.senses.concept, names)), None):
                self._occurrences[known.iri].append(occurrence)
            elif not self._stated.named(name):  # A homonym would pass for the graph's concept.
                groups.setdefault(name_key(name), _Group(name)).occurrences.append(occurrence)
        for figure in self.figures.values():
            for concept in figure.link.new_concepts:
                if concept.iri not in self._stated.concepts:
                    name = synonyms.main_name(concept.label)
                    group = groups.setdefault(name_key(name), _Group(name))
                    group.from_figure = group.from_figure or concept
        return groups.values()

    def _propose(self, group: _Group) -> None:
        terms = [each.term for each in group.occurrences]
        score = _combined([term.score for term in terms])
        if score < CERTAIN and not group.from_figure and not self._narrows_a_concept(group):
            return
        concept = group.from_figure or new_concept(capitalised(group.name), self._base)
        names = {name_key(each): each for term in terms for each in (term.name, *term.aliases)}
        names |= {name_key(each): each for each in concept.aliases}
        names.pop(name_key(concept.label), None)
        aliases = (each for each in names.values() if without_classifier(each) == each)
        stated_first = sorted(
            terms, key=lambda term: (not term.genus, not defines(term.definition))
        )
        definition = next((term.definition for term in stated_first if term.definition), "")
        waiting = self._reviewed(replace(concept, aliases=tuple(aliases), definition=definition))
        if waiting is None or waiting.iri in self._stated.concepts:
            return
        concept = waiting
        self.proposed[concept.iri] = concept
        self._occurrences[concept.iri] += group.occurrences
        if terms:
            self.scores[concept.iri] = score
        self._by_name[name_key(concept.label)] = concept
        for key in (name_key(group.name), *names):
            self._by_name.setdefault(key, concept)

    def _narrows_a_concept(self, group: _Group) -> bool:
        """A weaker sign will do for a kind of what the graph knows, such as "inverted dropout"."""
        term, _, senses = max(group.occurrences, key=lambda each: each.term.score)
        kinds = (kind for kind in senses.endings(group.name) if kind.iri in self._stated.concepts)
        return term.score > LIKELY and any(not is_everyday(kind.label) for kind in kinds)

    def _iri_of(self, concept: Concept) -> str:
        """A figure may have proposed its concept under another spelling."""
        if self._concept(concept.iri):
            return concept.iri
        return self._by_name.get(name_key(concept.label), concept).iri

    def _concept(self, iri: str) -> Concept | None:
        return self._stated.concepts.get(iri) or self.proposed.get(iri)

    def _setting(self, key: str) -> Setting:
        return self._figure_settings.get(key, self._nowhere)

    @cached_property
    def _figure_settings(self) -> dict[str, Setting]:
        return {
            key: Setting(senses, (syllabus.title, *headings))
            for syllabus, senses in self._documents
            for key, headings in syllabus.figures.items()
        }

    @cached_property
    def _lessons(self) -> dict[str, list[Lesson]]:
        shown = (iri for key in self.figures for iri in self.shown(key))
        return lessons_by_concept(self._documents, self._occurrences, {*self.proposed, *shown})


def contributions(figures: Iterable[LinkedOutline], graph: ConceptGraph) -> list[object]:
    """All that a glossary's concepts and parents take from figures. Most links change none."""
    found: list[object] = []
    for figure in figures:
        link = figure.link
        shown = filter(None, (link.concept, *link.region_concepts))
        unplaced = [concept for concept in shown if not graph.parents(concept.iri)]
        parents = [each.edge for each in link.added if each.edge.relation == iris.BROADER]
        if link.new_concepts or unplaced or parents:
            found.append((figure.key, link.new_concepts, unplaced, parents))
    return found


def _combined(scores: Sequence[float]) -> float:
    """The best document's score, raised a little by each other document."""
    return round(min(0.99, max(scores) + 0.05 * (len(scores) - 1)), 2) if scores else 0.0
