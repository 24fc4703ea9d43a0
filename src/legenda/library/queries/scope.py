"""The part of a library that passes a search's filters."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from legenda.arguments import one_of
from legenda.hub.licences import allows_commercial_use, is_licence
from legenda.library.contents import Contents
from legenda.library.ingest.analysis import recogniser_for
from legenda.library.queries import selection
from legenda.library.queries.paper_index import PaperIndex
from legenda.library.queries.sources import SourceQueries
from legenda.search.catalogue import Mask
from legenda.search.filters import PAPER_KINDS, Filters
from legenda.store import scans
from legenda.store.figures import Outline
from legenda.terms.glossary import Glossary


@dataclass(frozen=True)
class Scope:
    contents: Contents
    filters: Filters

    def __post_init__(self) -> None:
        if self.diagram_kind:
            diagrams = recogniser_for(self.contents.settings()).kinds
            one_of("kind", self.diagram_kind, (*PAPER_KINDS, *diagrams))

    @property
    def diagram_kind(self) -> str | None:
        return None if self.filters.kind in PAPER_KINDS else self.filters.kind

    @cached_property
    def glossary(self) -> Glossary[Outline]:
        return self.contents.glossary()

    @cached_property
    def index(self) -> PaperIndex:
        return PaperIndex.of(self.contents)

    @cached_property
    def papers(self) -> Mask:
        """Whether each paper of the index passes."""
        filters, catalogue = self.filters, self.index.catalogue
        passing = np.ones(len(catalogue.keys), np.bool_)
        if self._sources is not None:
            passing &= catalogue.read_from(self._sources)
        if filters.fields:
            passing &= np.any([self.index.selected(field) for field in filters.fields], axis=0)
        if filters.since is not None:
            passing &= catalogue.years >= filters.since
        if filters.until is not None:
            passing &= catalogue.years <= filters.until
        if filters.kind in PAPER_KINDS:
            passing &= catalogue.kinds == filters.kind
        if filters.licences:
            passing &= catalogue.licensed(self._is_wanted_licence)
        if filters.commercial:
            passing &= catalogue.licensed(allows_commercial_use)
        if filters.max_parameters is not None:
            passing &= catalogue.parameters <= filters.max_parameters
        if filters.languages or filters.runtimes:
            passing &= self.index.models.passing(filters)
        return passing

    def in_words(self) -> tuple[str, ...]:
        """The filters. A licence that nothing has is pointed out, since it may be misspelt."""
        held = self.index.catalogue.distinct_licences
        remarks = (
            f"nothing here has the licence {wanted!r}"
            for wanted in self.filters.licences
            if not any(is_licence(licence, wanted) for licence in held)
        )
        return (*self.filters.in_words(), *remarks)

    def admits(self, revision: int) -> bool:
        """Whether a source's figures and passages pass. They have their paper's year and fields."""
        return self._revisions is None or revision in self._revisions

    @cached_property
    def _revisions(self) -> set[int] | None:
        if not self.filters.needs_a_paper:
            return self._sources
        of_papers = self.index.catalogue.revisions_of(self.papers)
        return of_papers if self._sources is None else of_papers & self._sources

    @cached_property
    def _sources(self) -> set[int] | None:
        if (source := self.filters.source) is None:
            return None
        keyed = SourceQueries.of(self.contents)
        names = (
            keyed.sources(source) if keyed.has(source) else selection.sources(self.contents, source)
        )
        with self.contents.database.read() as connection:
            revisions = scans.published_revisions(connection)
        return {revisions[name] for name in names if name in revisions}

    def _is_wanted_licence(self, licence: str) -> bool:
        return any(is_licence(licence, wanted) for wanted in self.filters.licences)
