"""A library with the queries that pages, sites and assistants need. This is not public API."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nlargest
from itertools import zip_longest

from legenda.arguments import Sources, listed
from legenda.errors import NotFoundError
from legenda.library.ingest.removal import stored_names
from legenda.library.ingest.uploads import Uploaded, UploadFolder, add_upload
from legenda.library.library import Library
from legenda.library.queries import paths, selection
from legenda.library.queries.concept_names import find_concept
from legenda.library.queries.concepts import ConceptQueries
from legenda.library.queries.excerpt import Excerpt
from legenda.library.queries.figures import FigureQueries
from legenda.library.queries.paper_index import PaperIndex
from legenda.library.queries.papers import PaperQueries
from legenda.library.queries.passages import PassageQueries
from legenda.library.queries.searching import concept_finder
from legenda.library.queries.sources import SourceQueries
from legenda.library.review.queue import ReviewQueue
from legenda.problems import OnProblem, folded
from legenda.records import Concept, StoredFigure, StoredPaper


@dataclass(frozen=True)
class Counts:
    """What a library holds."""

    papers: int
    models: int
    figures: int
    concepts: int
    concepts_with_figures: int
    awaiting_review: int


class LibraryQueries(Library):
    """A `Library` that can also be paged through, counted, and shown without its paths."""

    @cached_property
    def paper_queries(self) -> PaperQueries:
        return PaperQueries(self._contents)

    @cached_property
    def figure_queries(self) -> FigureQueries:
        return FigureQueries(self._contents)

    @cached_property
    def passage_queries(self) -> PassageQueries:
        return PassageQueries(self._contents)

    @cached_property
    def review_queue(self) -> ReviewQueue:
        return ReviewQueue(self._contents)

    @property
    def concept_queries(self) -> ConceptQueries:
        return ConceptQueries.of(self._contents)

    @property
    def source_queries(self) -> SourceQueries:
        return SourceQueries.of(self._contents)

    def counts(self) -> Counts:
        concepts = self.concept_queries
        return Counts(
            papers=self.paper_queries.count("paper"),
            models=self.paper_queries.count("model"),
            figures=len(self._contents.outlines()),
            concepts=len(concepts.graph.concepts),
            concepts_with_figures=len(concepts.illustrated),
            awaiting_review=sum(self.review_queue.waiting().values()),
        )

    def paper(self, key: str) -> StoredPaper:
        """By key, or by an id that only it has."""
        item = self.get(key)
        if not isinstance(item, StoredPaper):
            raise NotFoundError(f"{key} is a figure, not a paper.")
        return item

    def figure(self, key: str, *, hidden: bool = False) -> StoredFigure:
        """By key, or by an id that only it has. A hidden one is found only if `hidden` is set."""
        item = self.get(key)
        if not isinstance(item, StoredFigure):
            raise NotFoundError(f"{key} is a paper, not a figure.")
        if item.hidden and not hidden:
            raise NotFoundError("This figure is hidden.")
        return item

    def concept(self, name: str) -> Concept:
        """By IRI, key, label or alias."""
        return find_concept(self._contents, name)

    def example_queries(self) -> list[str]:
        """Up to three that this library has answers to: problems in its fields, and concepts."""
        concepts = self.concept_queries
        fullest = nlargest(3, concepts.illustrated, key=lambda iri: len(concepts.illustrated[iri]))
        labels = (concepts.concept(iri).label for iri in fullest)
        pairs = zip_longest(self.paper_queries.example_problems(), labels)
        return [query for pair in pairs for query in pair if query][:3]

    def complete(self, typed: str, limit: int) -> list[Concept]:
        """The concepts whose names begin like this."""
        graph = self._contents.glossary().graph
        iris, concepts = (
            concept_finder(self._contents, graph).complete(typed, limit),
            graph.concepts,
        )
        return [concepts[iri] for iri in iris if iri in concepts]

    def narrow(self, sources: Sources | None, *, accepted: bool) -> None:
        """Show only what some sources gave, or only what was accepted. Call this first."""
        if sources is None:
            names = stored_names(self._database)
        else:
            names = [s for name in listed(sources) for s in selection.sources(self._contents, name)]
        self._contents = Excerpt(self._database, names, accepted)

    def add_upload(
        self,
        folder: UploadFolder,
        on_problem: OnProblem,
        on_progress: Callable[[int], None],
        on_file: Callable[[str, int, int], None],
    ) -> Uploaded:
        return add_upload(self._contents, folder, on_problem, on_progress, on_file)

    def problems(self, source: str) -> list[str]:
        """A source's problems, errors first and repeated ones folded, without paths."""
        (report,) = self.sources(source)
        problems = sorted(report.problems, key=lambda problem: problem.severity)
        return [*map(self.without_paths, folded(replace(each, source="") for each in problems))]

    def without_paths(self, message: str) -> str:
        """A message in which each absolute path is cut down to its file's name."""
        return paths.without_paths(message, self.path.parent)

    def warm_up(self) -> None:
        """Load the indexes and models, so that the first search need not wait for them."""
        index = PaperIndex.of(self._contents)
        if index.catalogue.keys or self._contents.outlines():
            with ThreadPoolExecutor() as beside:  # Python is free while SQLite reads the vectors.
                beside.submit(lambda: index.vectors)
                self.search("tree", only="concepts")
            self.search("tree")
            self.recommend("tree")
        self.counts()
        for stored in self.paper_queries.page(1, 1).items:
            self.paper_queries.with_phrases(stored)
