"""What a library holds, with review applied. Every part of the API reads through this."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar, cast

from legenda.errors import NotFoundError
from legenda.fields.names import TagNames
from legenda.graph import ConceptGraph
from legenda.library.graph.twins import joined_concepts
from legenda.library.graph.vocabulary_graph import graph_version, vocabulary_graph
from legenda.library.review.overlay import (
    reviewed_figure,
    reviewed_link,
    reviewed_paper,
    reviewed_recognition,
)
from legenda.library.review.verdicts import Verdicts
from legenda.linking import Example
from legenda.records import Concept, Edge, StoredFigure, StoredPaper, Syllabus
from legenda.records.papers import split_tag_name
from legenda.records.pins import unpinned
from legenda.store import (
    decisions,
    edition,
    figures,
    papers,
    settings,
    taxonomies,
    terms,
    vocabularies,
)
from legenda.store.database import Database
from legenda.store.figures import Outline
from legenda.store.word_index import mentions_named
from legenda.terms.glossary import Glossary, contributions

if TYPE_CHECKING:
    from legenda.fields import Tagger

Value = TypeVar("Value")


class Contents:
    """Reads a library, and keeps what is costly to derive until the file changes."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._cache: dict[str, tuple[object, Any]] = {}
        self._building: dict[str, RLock] = {}

    def cached(self, name: str, version: object, build: Callable[[], Value]) -> Value:
        """The value last built under this name, unless that was for another version.

        A thread that wants what another is building waits for it.
        """
        with self._building.setdefault(name, RLock()):
            entry = self._cache.get(name)
            if entry is None or entry[0] != version:
                entry = self._cache[name] = (version, build())
        return cast(Value, entry[1])

    def settings(self) -> settings.Settings:
        with self.database.read() as connection:
            return settings.load(connection)

    def change_settings(self, **changes: Any) -> None:
        with self.database.write() as connection:
            settings.save(connection, replace(settings.load(connection), **changes))

    def own_models(self) -> dict[str, bytes]:
        """The models of the user's own taxonomies, by name."""
        with self.database.read() as connection:
            version = taxonomies.version(connection)
            return self.cached("taxonomies", version, lambda: taxonomies.models(connection))

    def tagger(self) -> Tagger:
        """Tags as `add` does, in every taxonomy."""
        from legenda.fields import load_tagger  # It loads NumPy.

        chosen = self.settings()
        return load_tagger(chosen.field_model, chosen.field_method, taxonomies=self.own_models())

    def tag_names(self) -> TagNames:
        """The tags that the models give, and any others that papers still have."""
        with self.database.read() as connection:
            verdicts, own = self.verdicts(connection), taxonomies.names(connection)
            version = edition.current(connection)
            stored = self.cached("stored tags", version, lambda: papers.tag_names(connection))
        decided = (each.value for key in verdicts.items("tag") for each in verdicts.on("tag", key))
        kept = (name for name in (*stored, *decided) if own.get(split_tag_name(name, own)[0], True))
        return TagNames({name: model.fields for name, model in self.tagger().models.items()}, kept)

    def verdicts(self, connection: Connection | None = None) -> Verdicts:
        """As of the connection's transaction, if one is given."""
        if connection is None:
            with self.database.read() as connection:
                return self.verdicts(connection)
        stated = graph_version(connection)

        def build() -> Verdicts:
            log = decisions.log(connection)
            verdicts = Verdicts(log)
            if not settings.load(connection).starter_graph:
                return verdicts
            imported = self.cached("twins", stated, lambda: [*vocabularies.twins(connection)])
            twins = joined_concepts(imported, verdicts)
            return Verdicts(log, twins) if twins else verdicts

        # Publishing counts too, because decisions follow papers that merge or part.
        version = decisions.version(connection), edition.current(connection), stated
        return self.cached("verdicts", version, build)

    def stated_graph(self) -> ConceptGraph:
        """The starter graph and the imported vocabularies, before review."""
        with self.database.read() as connection:
            version = graph_version(connection)
            return self.cached("stated graph", version, lambda: vocabulary_graph(connection))

    def concept_graph(self) -> ConceptGraph:
        """The stated graph as review has left it."""
        stated, verdicts = self.stated_graph(), self.verdicts()
        return self.cached("graph", (stated, verdicts.on_graph), lambda: verdicts.curate(stated))

    def glossary(self) -> Glossary[Outline]:
        """The concept graph with what documents and figures propose, and where each is taught."""
        graph, figures, verdicts = self.concept_graph(), self.outlines(), self.verdicts()
        base_iri = self.settings().base_iri

        def reviewed(concept: Concept) -> Concept | None:
            is_waiting = verdicts.concept_status(concept) == "proposed"
            return verdicts.resolve_concept(concept) if is_waiting else None

        def is_rejected(edge: Edge) -> bool:
            return verdicts.rejects(edge) or verdicts.rejects_under_any_base(edge)

        with self.database.read() as connection:
            version = edition.current(connection)
            taught = self.cached("syllabuses", version, lambda: self._syllabuses(connection))

        def learn() -> Glossary[Outline]:
            return Glossary(
                graph,
                taught,
                figures,
                base_iri=base_iri,
                reviewed=reviewed,
                is_rejected=is_rejected,
            )

        def update() -> Glossary[Outline]:
            inputs = version, graph, verdicts.on_graph, base_iri, contributions(figures, graph)
            return self.cached("terms", inputs, learn).with_figures(figures)

        return self.cached("glossary", (version, graph, verdicts, base_iri), update)

    def _syllabuses(self, connection: Connection) -> list[Syllabus]:
        return terms.syllabuses(connection)

    def papers(
        self, source: str | None = None, *, keys: Iterable[str] | None = None
    ) -> Iterator[StoredPaper]:
        """All papers, or one source's, or those with these keys, from one snapshot."""
        with self.database.read() as connection:
            verdicts, own = self.verdicts(connection), taxonomies.names(connection)
            for key in papers.keys(connection, source) if keys is None else keys:
                if paper := papers.get(connection, key):
                    yield reviewed_paper(paper, verdicts, own)

    def figures(
        self, source: str | None = None, *, keys: Iterable[str] | None = None, hidden: bool = False
    ) -> Iterator[StoredFigure]:
        """All figures, or one source's, or those with these keys, from one snapshot.

        Hidden figures are left out unless `hidden` is set, here and in `outlines`. So whatever
        reads figures through these two shows none of them.
        """
        from legenda.models.image_encoder import MODEL

        with self.database.read() as connection:
            verdicts = self.verdicts(connection)
            for key in figures.keys(connection, source) if keys is None else keys:
                is_shown = hidden or key not in verdicts.hidden
                if is_shown and (figure := figures.get(connection, key, MODEL.name)):
                    yield reviewed_figure(figure, verdicts)

    def outlines(self, *, hidden: bool = False) -> list[Outline]:
        """All figures, without their images."""
        with self.database.read() as connection:
            verdicts = self.verdicts(connection)
            version = edition.current(connection)
            proposed = self.cached("outlines", version, lambda: figures.outlines(connection))

        def review(each: Outline) -> Outline:
            return replace(
                each,
                recognition=reviewed_recognition(each.recognition, each.key, verdicts),
                link=reviewed_link(each.link, each.key, each.image_hash, verdicts),
            )

        if hidden:
            return list(map(review, proposed))
        shown = (each for each in proposed if each.key not in verdicts.hidden)
        return self.cached("reviewed", (version, verdicts), lambda: list(map(review, shown)))

    def item(self, name: str) -> StoredPaper | StoredFigure:
        """The paper or figure with this key, or the only one so named. It may be hidden."""
        name = unpinned(name)
        with self.database.read() as connection:
            keys = [name, *papers.keys_with_id(connection, name)]
            keys += figures.keys_with_id(connection, name)
            titled = papers.keys_of_mentions(connection, mentions_named(connection, name))
        found: list[StoredPaper | StoredFigure] = [*self.papers(keys=keys)]
        if not found or found[0].key != name:
            found += self.figures(keys=keys, hidden=True)
        found = [item for item in found if item.key == name] or found or [*self.papers(keys=titled)]
        if not found:
            raise NotFoundError(
                f"{self.database.path}: no paper or figure has the key or id {name!r}. "
                "`legenda list` shows them."
            )
        if len(found) > 1:
            listed = ", ".join(item.key for item in found)
            raise NotFoundError(f"Several items have the name {name!r}. Give a key: {listed}.")
        return found[0]

    def examples(self) -> list[Example]:
        """The figures whose link was accepted, which inform the linking of similar ones."""
        verdicts = self.verdicts()
        return [
            Example(
                stored.recognition.vector,
                stored.link.concept.iri,
                stored.figure.source,
                stored.figure.heading,
                verdicts.rejected_links(stored.key),
            )
            for stored in self.figures(keys=verdicts.items("link"))
            if stored.link.status == "accepted"
            and stored.link.concept
            and stored.recognition.vector is not None
        ]


@contextmanager
def opened(path: str | Path) -> Iterator[Contents]:
    """The contents of an existing library, for a function that only reads it."""
    database = Database(Path(path), create=False)
    try:
        yield Contents(database)
    finally:
        database.close()
