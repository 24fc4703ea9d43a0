"""Recommending papers and models for a problem."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import TYPE_CHECKING

import numpy as np

from legenda.arguments import one_of
from legenda.errors import UsageError
from legenda.hub.tasks import main_task, tasks
from legenda.library.contents import Contents
from legenda.library.queries.paging import window
from legenda.library.queries.paper_index import PaperIndex, best_rows
from legenda.library.queries.scope import Scope
from legenda.library.queries.searching import meaning, query_vector, wordings_of
from legenda.recommend import ranking
from legenda.recommend.constraints import languages_asked, read_request
from legenda.recommend.fields import FieldFinder
from legenda.recommend.tasks import task_finder
from legenda.records import Hit, Recommendation, StoredPaper
from legenda.search.filters import PAPER_KINDS, Filters, short_count
from legenda.search.query import Query
from legenda.search.ranking import NAMED
from legenda.search.why import telling_sentence
from legenda.text import word_forms

if TYPE_CHECKING:
    from legenda.records import Vector

_SURE = 0.5
"""The chance from which a need is announced. A lesser one is only evidence."""
_PLAUSIBLE = 0.1
_LEAST_SCORE = 0.01


@dataclass(frozen=True)
class _Needs:
    """The chance of each field and of each of the hub's tasks, largest first."""

    fields: Mapping[str, float] = field(default_factory=dict)
    tasks: Mapping[str, float] = field(default_factory=dict)


def for_problem(
    contents: Contents, text: str, filters: Filters, page: int, size: int
) -> Recommendation:
    whole, index = Query.parse(text), PaperIndex.of(contents)
    request = read_request(whole.text, filters)
    query = Query.parse(request.problem) if word_forms(request.problem) else whole
    vector, named = query_vector(query), index.named(whole.text)
    if named.any():  # A title is no problem, and its words are no conditions.
        request, needs = replace(request, filters=filters, not_understood=()), _Needs()
    elif word_forms(request.problem):
        needs = _needs(index, query, vector)
    else:
        return _most_used(Scope(contents, request.filters), page, size)
    filters = request.filters
    if needs.tasks and not filters.languages:
        likeliest = tasks()[next(iter(needs.tasks))]
        filters = replace(filters, languages=languages_asked(query.text, likeliest))
    scope = Scope(contents, filters)
    worded = [each.weight * index.wording(each.query.words) for each in wordings_of(scope, query)]
    wording = reduce(np.maximum, worded)
    scores = _scores(scope, meaning(query, wording), wording, needs)
    if not filters.languages:
        scores[index.models.are_for_other_languages] *= ranking.OTHER_LANGUAGE
    scores = np.where(named, np.float32(NAMED), scores * index.models.the_right_way_round(text))
    found = _recommendation(scope, scores, query, needs, page, size)
    return replace(found, not_understood=request.not_understood)


def like(contents: Contents, key: str, filters: Filters, page: int, size: int) -> Recommendation:
    stored = contents.item(key)
    if not isinstance(stored, StoredPaper):
        raise UsageError(f"{key} is a figure. Find similar ones with `legenda search --like`.")
    index = PaperIndex.of(contents)
    row = index.catalogue.rows[stored.key]
    total = sum(tag.score for tag in stored.fields)
    fields = {tag.field: tag.score / total for tag in stored.fields}
    task = main_task(stored.paper.tasks)
    needs = _Needs(fields, {task: 1.0} if task else _tasks_of(contents, fields))
    no_words = np.zeros(len(index.catalogue.keys), np.float32)
    scope = Scope(contents, filters)
    scores = _scores(scope, index.read_vectors(np.array([row]))[0], no_words, needs)
    scores[row] = 0
    return _recommendation(scope, scores, None, needs, page, size)


def _most_used(scope: Scope, page: int, size: int) -> Recommendation:
    """Conditions with no problem, such as "ONNX, under 100M", ask for any model that meets them."""
    scores = scope.index.models.use.clip(_LEAST_SCORE) * (scope.index.catalogue.kinds == "model")
    found = _recommendation(scope, scores, None, _Needs(), page, size)
    hits = (replace(hit, reasons=("it passes the filters", *hit.reasons[1:])) for hit in found.hits)
    return replace(found, hits=tuple(hits))


def _needs(index: PaperIndex, query: Query, vector: Vector) -> _Needs:
    """A name, such as ByteTrack or an author's, needs nothing, however it sounds."""
    finder, by_task = _field_finder(index.contents), task_finder()
    is_worded = finder.knows_a_word_of(query.words) or by_task.knows_a_word_of(query.words)
    if not is_worded or index.having_all(query.text.split(), "authors").any():
        return _Needs()
    task_chances = by_task.chances(query.text, vector)
    return _Needs(finder.chances(vector, task_chances), task_chances)


def _tasks_of(contents: Contents, fields: Mapping[str, float]) -> dict[str, float]:
    return {
        task: fields[each.name]
        for each in contents.tagger().fields
        for task in (each.name, *each.tasks)
        if each.name in fields and task in tasks()
    }


def _scores(scope: Scope, vector: Vector, wording: Vector, needs: _Needs) -> Vector:
    index, models = scope.index, scope.index.models
    need = models.need(needs.tasks, index.members.affinity(needs.fields))
    head_start = ranking.head_start(wording, need, models.use)
    cosines = index.vectors.cosines(vector, scope.papers, head_start)
    return ranking.scores(cosines, wording, need, head_start)


def _recommendation(
    scope: Scope, scores: Vector, query: Query | None, needs: _Needs, page: int, size: int
) -> Recommendation:
    if scope.filters.kind:
        one_of("kind", scope.filters.kind, PAPER_KINDS)
    index = scope.index
    scores, copies = index.models.fold_copies(scores * scope.papers)
    rows = best_rows(scores, page * size)[window(page, size)]
    hits = index.hits(scores, rows, partial(telling_sentence, query=query, needs=needs.fields))
    copies_of = {index.catalogue.keys[row]: tuple(copies.get(row, ())) for row in rows}
    return Recommendation(
        fields=_sure(needs.fields),
        hits=tuple(
            replace(hit, reasons=tuple(_reasons(hit, needs)), copies=copies_of[hit.key])
            for hit in hits
        ),
        tasks=_sure(needs.tasks),
        filters=scope.in_words(),
        total=int(np.count_nonzero(scores > 0)),
    )


def _sure(chances: Mapping[str, float]) -> tuple[tuple[str, float], ...]:
    return tuple((name, chance) for name, chance in chances.items() if chance >= _SURE)


def _reasons(hit: Hit, needs: _Needs) -> Iterator[str]:
    task = main_task(hit.tasks) if hit.kind == "model" else None
    needed: Sequence[str] = [name for name in hit.fields if needs.fields.get(name, 0) >= _PLAUSIBLE]
    if task and needs.tasks:
        yield f"its task is {task}"
    elif needed:
        yield f"its field is {needed[0]}"
    else:
        yield "this is its name" if hit.score == NAMED else "its text is close in meaning"
    if hit.downloads:
        yield f"{short_count(hit.downloads)} downloads a month"


def _field_finder(contents: Contents) -> FieldFinder:
    settings = contents.settings()

    def build() -> FieldFinder:
        return FieldFinder(contents.tagger().fields, built_in=settings.field_model is None)

    return contents.cached("field finder", settings.field_model, build)
