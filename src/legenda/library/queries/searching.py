"""One search over papers, passages, figures and concepts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from heapq import nlargest
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from legenda import images
from legenda.arguments import one_of
from legenda.errors import InputError, UsageError
from legenda.graph import ConceptGraph
from legenda.library.contents import Contents
from legenda.library.ingest.analysis import recogniser_for
from legenda.library.queries import figure_search
from legenda.library.queries.paging import window
from legenda.library.queries.paper_index import best_rows
from legenda.library.queries.passage_search import FoundPassage, find_passages, passage_hit
from legenda.library.queries.scope import Scope
from legenda.models.text_encoder import encode_texts, spells_out
from legenda.readers.limits import read_bytes
from legenda.records import NO_DIAGRAM, Figure, Hit, Hits, Problem, StoredFigure
from legenda.search import ranking
from legenda.search.catalogue import Mask, Rows
from legenda.search.citations import Citation
from legenda.search.concepts import NAMED, ConceptFinder, Match
from legenda.search.filters import Filters
from legenda.search.query import Query
from legenda.search.why import telling_sentence
from legenda.search.wordings import Wording, wordings
from legenda.store import word_index
from legenda.text import has_chinese

if TYPE_CHECKING:
    from legenda.records import Vector

SORTS = ("papers", "passages", "figures", "concepts")
_LOOSE_CONCEPTS = 2


@dataclass(frozen=True)
class _Ranked:
    """The best results of one sort. Hits are made only for the page that is shown."""

    best: list[tuple[float, Callable[[], Hit | None]]]
    total: int

    @classmethod
    def of(cls, hits: Iterable[Hit]) -> _Ranked:
        best: list[tuple[float, Callable[[], Hit | None]]] = [
            (hit.score, partial(replace, hit)) for hit in hits
        ]
        return cls(best, len(best))


def by_text(scope: Scope, text: str, only: str | None, page: int, size: int) -> Hits:
    """Among hits of all sorts, a document is there once: as its paper, or as its best passage."""
    search = _TextSearch(scope, Query.parse(text), is_mixed=only is None, most=page * size)
    finders = (search.papers, search.passages, search.figures, search.concepts)
    chosen = [one_of("sort", only, SORTS)] if only else SORTS
    return _paged([finders[SORTS.index(sort)]() for sort in chosen], page, size)


def by_image(scope: Scope, image: str | Path | bytes, page: int, size: int) -> Hits:
    name = "the image" if isinstance(image, bytes) else str(image)
    try:
        figure = Figure(image=image if isinstance(image, bytes) else read_bytes(Path(image)))
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    (seen,) = recogniser_for(scope.contents.settings()).recognise([figure], image_only=True)
    if isinstance(seen, Problem):
        raise InputError(f"{name}: {seen.cause}")
    if seen.kind == NO_DIAGRAM and images.is_blank(images.open_image(figure.image)):
        raise InputError(f"{name}: it is blank, so there is nothing to compare.")
    found = figure_search.lookalikes(scope.contents, seen)
    return _paged([_Ranked.of(figure_search.figure_hits(scope, found))], page, size)


def like(scope: Scope, key: str, page: int, size: int) -> Hits:
    stored = scope.contents.item(key)
    if not isinstance(stored, StoredFigure):
        raise UsageError(f"{key} is a paper. Find similar ones with `legenda recommend --like`.")
    found = figure_search.lookalikes(scope.contents, stored.recognition)
    found.pop(stored.key, None)
    return _paged([_Ranked.of(figure_search.figure_hits(scope, found))], page, size)


def concept_finder(contents: Contents, graph: ConceptGraph) -> ConceptFinder:
    return contents.cached("concept finder", graph, lambda: ConceptFinder(graph))


def wordings_of(scope: Scope, query: Query) -> list[Wording]:
    with scope.contents.database.read() as connection:
        return wordings(query, scope.glossary.graph, partial(word_index.other_forms, connection))


@lru_cache(maxsize=16)  # One search asks for it for each sort of hit.
def query_vector(query: Query) -> Vector:
    """The encoder knows English alone, and finds any two Chinese texts alike."""
    (vector,) = encode_texts([query.text.replace('"', "")])
    is_chinese = 2 * sum(map(has_chinese, query.words)) >= len(query.words)
    return np.zeros_like(vector) if is_chinese else np.asarray(vector)


def meaning(query: Query, worded: Vector) -> Vector:
    """Letters that no paper has as a word mean nothing, though they look like other letters."""
    is_nonsense = not worded.any() and all(map(spells_out, query.words))
    return query_vector(query) * (not is_nonsense)


def _paged(sorts: Sequence[_Ranked], page: int, size: int) -> Hits:
    ranked = sorted((each for sort in sorts for each in sort.best), key=lambda each: -each[0])
    hits = (make_hit() for _, make_hit in ranked[window(page, size)])
    return Hits(filter(None, hits), sum(sort.total for sort in sorts))


@dataclass(frozen=True)
class _TextSearch:
    scope: Scope
    query: Query
    is_mixed: bool
    most: int

    def papers(self) -> _Ranked:
        scores = self._paper_scores
        best = [(float(scores[row]), row) for row in best_rows(scores, self.most)]
        total = int(np.count_nonzero(scores > 0))
        return _Ranked([(score, partial(self._paper_hit, row)) for score, row in best], total)

    def passages(self) -> _Ranked:
        found = [] if self.scope.diagram_kind else self._passages
        if self.is_mixed:
            papers = self.scope.index.catalogue.row_by_revision
            firsts = {
                each.document: each for each in reversed(found) if each.revision not in papers
            }
            found = [each for each in found if firsts.get(each.document) is each]
        best = found[: self.most]
        return _Ranked([(p.score, partial(passage_hit, self.scope, p)) for p in best], len(found))

    def figures(self) -> _Ranked:
        if not figure_search.figure_places(self.scope.contents):
            return _Ranked([], 0)
        query = self.query.without_picture_words()
        asked = self._wordings if query == self.query else wordings_of(self.scope, query)
        found = figure_search.by_text(self.scope, asked, self._concepts_for(asked))
        hits = figure_search.figure_hits(self.scope, found)
        return _Ranked.of(self._after_their_papers(hits) if self.is_mixed and found else hits)

    def concepts(self) -> _Ranked:
        if self.scope.filters != Filters():  # A concept has no source, year or kind.
            return _Ranked([], 0)
        glossary = self.scope.glossary
        found, concepts = self._concepts_for(self._wordings), glossary.graph.concepts
        return _Ranked.of(
            Hit(
                kind="concept",
                key=iri,
                id=iri,
                title=concepts[iri].label,
                score=match.score,
                why=concepts[iri].definition or match.why,
                reasons=("proposed, and not yet reviewed",) if iri in glossary.proposed else (),
            )
            for iri, match in (_thinned(found) if self.is_mixed else found).items()
        )

    @cached_property
    def _wordings(self) -> list[Wording]:
        return wordings_of(self.scope, self.query)

    @cached_property
    def _passages(self) -> list[FoundPassage]:
        return find_passages(self.scope, self._wordings)

    @cached_property
    def _passage_by_paper(self) -> dict[int, FoundPassage]:
        rows = self.scope.index.catalogue.row_by_revision
        return {rows[p.revision]: p for p in reversed(self._passages) if p.revision in rows}

    @cached_property
    def _by_author(self) -> Vector:
        """All the words must be authors' names, as in "Kaiming He" or "He et al. 2016"."""
        index, (names, year) = self.scope.index, Citation.of(self.query.text)
        rows = np.flatnonzero(index.having_all(names, "authors") if names else [])
        in_year = (index.catalogue.years[rows] == year) if year else True
        scores = np.zeros(len(index.catalogue.keys), np.float32)
        scores[rows] = np.where(in_year, ranking.BY_AUTHOR, ranking.BY_AUTHOR_IN_ANOTHER_YEAR)
        return scores

    @cached_property
    def _paper_scores(self) -> Vector:
        index, scores = self.scope.index, self._by_author.copy()
        if self.scope.diagram_kind:
            return np.zeros_like(scores)
        scores[index.named(self.query.text)] = ranking.NAMED
        for wording in self._wordings:
            if (allowed := self.scope.papers & index.having_all(wording.query.required)).any():
                rows, found = self._matches(wording.query, allowed)
                scores[rows] = np.maximum(scores[rows], wording.weight * found)
        for row, passage in self._passage_by_paper.items():
            scores[row] = max(scores[row], passage.score)
        scores[~self.scope.papers] = 0
        return scores

    def _after_their_papers(self, figures: Iterable[Hit]) -> Iterator[Hit]:
        """Who asks for "Bigtable" wants the paper with that in its title before its figures."""
        index, places = self.scope.index, figure_search.figure_places(self.scope.contents)
        ceilings = self._paper_scores * index.having_all([self.query.text], "title")
        for hit in figures:
            row = index.catalogue.row_by_revision.get(places[hit.key]["revision_id"])
            is_titled = row is not None and ceilings[row] > 0
            yield replace(hit, score=hit.score * float(ceilings[row])) if is_titled else hit

    def _matches(self, query: Query, allowed: Mask) -> tuple[Rows, Vector]:
        index = self.scope.index
        with ThreadPoolExecutor() as beside:  # SQLite lets other threads run.
            phrase = beside.submit(index.having_all, [query.text])
            worded, has_phrase = index.wording(query.words), phrase.result()
        head_start = ranking.head_start(worded, has_phrase)
        cosines = index.vectors.cosines(meaning(query, worded), allowed, head_start)
        rows = np.flatnonzero(allowed & ((cosines > 0) | (head_start > 0)))
        return rows, ranking.paper_scores(query, cosines[rows], worded[rows], has_phrase[rows])

    def _paper_hit(self, row: int) -> Hit | None:
        why = partial(telling_sentence, query=self.query, needs={})
        hit = next(iter(self.scope.index.hits(self._paper_scores, [row], why)), None)
        if hit and self._by_author[row]:
            return replace(hit, reasons=("an author has this name",))
        found = self._passage_by_paper.get(row)
        is_by_passage = hit and found and np.float32(found.score) >= hit.score
        if hit and found and is_by_passage and (passage := passage_hit(self.scope, found)):
            where = {
                name: getattr(passage, name) for name in ("source", "place", "page", "headings")
            }
            return replace(hit, why=passage.why, **where)
        return hit

    def _concepts_for(self, asked: Sequence[Wording]) -> dict[str, Match]:
        """A rewording counts only where it names a concept, as an abbreviation's long form may."""
        graph, query = self.scope.glossary.graph, asked[0].query
        found = concept_finder(self.scope.contents, graph).find(query, query_vector(query))
        if not any(match.score == NAMED for match in found.values()):
            for concept in (c for wording in asked[1:] for c in graph.named(wording.query.text)):
                found[graph.preferred(concept.iri)] = Match(NAMED, "named in the query")
        return found


def _thinned(found: Mapping[str, Match]) -> dict[str, Match]:
    """Concepts that are only like the query must not crowd out papers and figures."""
    named = {iri: match for iri, match in found.items() if match.score == NAMED}
    others = sorted(iri for iri, match in found.items() if match.is_answer and iri not in named)
    loose = nlargest(_LOOSE_CONCEPTS, others, key=lambda iri: found[iri].score)
    return named | {iri: replace(found[iri], score=found[iri].score / 2) for iri in loose}
