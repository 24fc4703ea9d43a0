"""Browsing papers: by field and by year."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from legenda.arguments import one_of
from legenda.errors import ModelError, UsageError
from legenda.fields import find_phrases
from legenda.fields.concepts import built_in_iri
from legenda.fields.definitions import OUTSIDE
from legenda.fields.field_map import draw_field_map
from legenda.fields.model import FieldModel
from legenda.fields.names import TagNames
from legenda.fields.summaries import FieldSummary, root_name, summaries
from legenda.library.contents import Contents
from legenda.library.queries.paging import Page, page_of, window
from legenda.library.queries.paper_index import PaperIndex
from legenda.records import Concept, Paper, StoredPaper, TaggedPaper
from legenda.records.papers import FIELDS, tag_name
from legenda.store import papers
from legenda.text import bare_name

Tagged = TypeVar("Tagged", bound=TaggedPaper)

_SHORTEST_ALIAS = 5  # Shorter ones, such as CAN, are also everyday words.


@dataclass(frozen=True)
class FieldUse:
    """A field, and how many of the library's papers have it."""

    field: FieldSummary
    papers: int
    by_year: Mapping[int, int]


def by_group(uses: Iterable[FieldUse]) -> dict[str, list[FieldUse]]:
    """In their order, which for the groups is that of each one's first field."""
    groups: dict[str, list[FieldUse]] = {}
    for use in uses:
        groups.setdefault(use.field.group, []).append(use)
    return groups


class PaperQueries:
    """The papers and models of a library."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents

    def count(self, kind: str) -> int:
        return int((PaperIndex.of(self._contents).catalogue.kinds == kind).sum())

    def page(
        self,
        number: int,
        size: int,
        *,
        field: str | None = None,
        year: int | None = None,
        kind: str | None = None,
    ) -> Page[StoredPaper]:
        """The newest first; within a field, the surest first."""
        index = PaperIndex.of(self._contents)
        scores = np.ones(len(index.catalogue.keys), np.float32)
        if field:
            scores = index.selected(field)
        if year is not None:
            scores *= index.catalogue.years == year
        if kind is not None:
            scores *= index.catalogue.kinds == kind
        return self._best(index, scores, number, size)

    def of_source(self, source: str, number: int, size: int) -> Page[StoredPaper]:
        """In the source's own order."""
        with self._contents.database.read() as connection:
            keys = page_of(papers.keys(connection, source), number, size)
        return Page(list(self._contents.papers(keys=keys.items)), keys.total, number, size)

    def naming(self, concept: Concept, size: int) -> Page[StoredPaper]:
        """The papers whose title or abstract has one of the concept's names."""
        aliases = (alias for alias in concept.aliases if len(alias) >= _SHORTEST_ALIAS)
        names = (bare_name(concept.label), *aliases)
        index = PaperIndex.of(self._contents)
        return self._best(index, index.wording(names), 1, size)

    def taxonomies(self) -> list[str]:
        return list(self._contents.tagger().models)

    def tag_names(self) -> TagNames:
        return self._contents.tag_names()

    def tags_in_use(self) -> set[str]:
        return set(PaperIndex.of(self._contents).members.fields)

    def fields(self, taxonomy: str = FIELDS) -> list[FieldSummary]:
        return summaries(self._model(taxonomy), taxonomy)

    def field_at(self, iri: str) -> str | None:
        """The full name of the field or area that this concept is, if it is one."""
        names = self.tag_names()
        return next((tag for tag in names.fields() if built_in_iri(*names.split(tag)) == iri), None)

    def untagged(self, taxonomy: str = FIELDS) -> int:
        """How many papers and models have no tag in a taxonomy."""
        return int(PaperIndex.of(self._contents).selected(tag_name(taxonomy, OUTSIDE)).sum())

    def field_use(self, taxonomy: str = FIELDS) -> list[FieldUse]:
        """Every field, the fullest first."""
        members = PaperIndex.of(self._contents).members
        uses = []
        for field in self.fields(taxonomy):
            years = members.years(field.name) if field.name in members.fields else np.empty(0)
            dated = Counter(years[~np.isnan(years)].astype(int).tolist())
            uses.append(FieldUse(field, len(years), dated))
        return sorted(uses, key=lambda use: -use.papers)

    def example_problems(self) -> list[str]:
        """The shortest problem that each field with papers solves, the fullest field first."""
        model = self._model(FIELDS)
        problems = {field.name: field.uses or (field.label,) for field in model.fields}
        return [min(problems[use.field.name], key=len) for use in self.field_use() if use.papers]

    def field_root(self, taxonomy: str = FIELDS) -> str:
        return root_name(self._model(taxonomy), taxonomy)

    def field_map(self, taxonomy: str = FIELDS) -> str:
        """As SVG."""
        return draw_field_map(self.field_root(taxonomy), self.fields(taxonomy))

    def licences(self) -> list[str]:
        return sorted(PaperIndex.of(self._contents).catalogue.distinct_licences)

    def tag(self, title: str, abstract: str) -> TaggedPaper:
        """Tag a text as `add` would, and store nothing."""
        paper = Paper(title=" ".join(title.split()), abstract=" ".join(abstract.split()))
        if not (paper.title or paper.abstract):
            raise UsageError("There is no text. Paste an abstract.")
        return self._contents.tagger().tag([paper])[0]

    def with_phrases(self, tagged: Tagged) -> Tagged:
        """Add the paper's phrases, unless the parser cannot be had on this machine."""
        try:
            return replace(tagged, phrases=find_phrases([tagged.paper])[0])
        except ModelError:
            return tagged

    def _model(self, taxonomy: str) -> FieldModel:
        models = self._contents.tagger().models
        return models[one_of("taxonomy", taxonomy, list(models))]

    def _best(
        self, index: PaperIndex, scores: NDArray[np.float32], number: int, size: int
    ) -> Page[StoredPaper]:
        rows = np.flatnonzero(scores > 0)[::-1]
        rows = rows[np.argsort(-scores[rows], kind="stable")]
        keys = [index.catalogue.keys[row] for row in rows[window(number, size)]]
        return Page(list(self._contents.papers(keys=keys)), len(rows), number, size)
