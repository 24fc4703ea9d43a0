"""A library's papers, held in memory for ranking until the library changes."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from sqlite3 import Connection
from typing import TYPE_CHECKING

import numpy as np

from legenda.library.contents import Contents
from legenda.models import text_encoder
from legenda.readers.references.identifiers import find_arxiv_id, find_doi
from legenda.recommend.models import Models
from legenda.records import Hit, Paper, StoredPaper
from legenda.search.catalogue import Catalogue, FieldMembers, Mask, Rows
from legenda.search.closeness import MOST_HELD, SignsOfVectors, WholeVectors, highest
from legenda.store import edition, paper_scans
from legenda.store.encoding import read_record
from legenda.store.word_index import PAPER_WORDS, mentions_named

if TYPE_CHECKING:
    from legenda.records import Vector

_HUB_ADDRESS = re.compile(r"^(?:hf:|https?://huggingface\.co/)")
_FACTS_OF_A_HIT = (
    *("year", "url", "tasks", "licence", "parameters"),
    *("languages", "runtimes", "downloads"),
)


@dataclass(frozen=True)
class PaperIndex:
    contents: Contents
    catalogue: Catalogue

    @classmethod
    def of(cls, contents: Contents) -> PaperIndex:
        with contents.database.read() as connection:
            version = edition.current(connection)
            return cls(contents, contents.cached("catalogue", version, lambda: _load(connection)))

    @cached_property
    def members(self) -> FieldMembers:
        verdicts = self.contents.verdicts()
        decided: defaultdict[str, dict[str, bool]] = defaultdict(dict)
        for key in verdicts.items("tag"):
            for decision in verdicts.on("tag", key):
                decided[decision.value][key] = decision.status == "accepted"

        def load() -> FieldMembers:
            with self.contents.database.read() as connection:
                return FieldMembers(self.catalogue, paper_scans.tags(connection), decided)

        return self.contents.cached("field members", (self.catalogue, decided), load)

    @property
    def vectors(self) -> WholeVectors | SignsOfVectors:
        return self.contents.cached("paper vectors", self.catalogue, self._load_vectors)

    def read_vectors(self, rows: Rows) -> Vector:
        mentions, model = self.catalogue.fullest[rows].tolist(), text_encoder.MODEL.name
        with self.contents.database.read() as connection:
            return paper_scans.vectors(connection, mentions, model, text_encoder.DIMENSIONS)

    def selected(self, field: str) -> Vector:
        """How surely each paper is in a field or a group; for `none`, 1 where it is in no field."""
        selection = self.contents.tag_names().select(field)
        scores = self.members.affinity(dict.fromkeys(selection.tags, 1.0))
        return np.asarray(scores == 0, np.float32) if selection.is_negated else scores

    def wording(self, phrases: Sequence[str]) -> Vector:
        """Each paper's BM25 for these words or phrases, as a share of a full match."""
        with self.contents.database.read() as connection:
            return self.catalogue.by_row(PAPER_WORDS.scores(connection, phrases))

    @property
    def models(self) -> Models:
        return self.contents.cached("models", self.catalogue, self._load_models)

    def having_all(self, phrases: Sequence[str], column: str | None = None) -> Mask:
        if not phrases:
            return np.ones(len(self.catalogue.keys), np.bool_)
        with self.contents.database.read() as connection:
            return self.catalogue.mentioned_in(PAPER_WORDS.having_all(connection, phrases, column))

    def named(self, name: str) -> Mask:
        """The papers whose whole title, id, DOI or arXiv id this is, also as a link."""
        names = {name, _HUB_ADDRESS.sub("", name), find_doi(name, name), find_arxiv_id(name, name)}
        with self.contents.database.read() as connection:
            found = [row for each in names if each for row in mentions_named(connection, each)]
        return self.catalogue.mentioned_in(found)

    def hits(
        self, scores: Vector, rows: Iterable[int], why: Callable[[StoredPaper], str]
    ) -> list[Hit]:
        chosen = {self.catalogue.keys[row]: float(scores[row]) for row in rows}
        return [
            Hit(
                kind=stored.paper.kind,
                key=stored.key,
                id=stored.paper.id,
                title=stored.paper.title,
                score=chosen[stored.key],
                why=why(stored),
                fields=tuple(tag.field for tag in stored.fields),
                paper=self._paper_of(stored),
                **{name: getattr(stored.paper, name) for name in _FACTS_OF_A_HIT},
            )
            for stored in self.contents.papers(keys=chosen)
        ]

    def _paper_of(self, model: StoredPaper) -> str | None:
        cited = model.paper.arxiv_id or model.paper.doi
        if model.paper.kind != "model" or not cited:
            return None
        keys, kinds = self.catalogue.keys, self.catalogue.kinds
        rows = np.flatnonzero(self.named(cited)).tolist()
        return next((keys[row] for row in rows if kinds[row] == "paper"), None)

    def _load_vectors(self) -> WholeVectors | SignsOfVectors:
        if len(self.catalogue.keys) <= MOST_HELD:
            return WholeVectors(self.read_vectors(np.arange(len(self.catalogue.keys))))
        with self.contents.database.read() as connection:
            signs = paper_scans.signs(connection, self.catalogue.fullest, text_encoder.DIMENSIONS)
        return SignsOfVectors.of(signs, self.read_vectors)

    def _load_models(self) -> Models:
        rows = np.flatnonzero(self.catalogue.kinds == "model")
        row_of = dict(zip(self.catalogue.fullest[rows].tolist(), rows.tolist(), strict=True))
        with self.contents.database.read() as connection:
            facts = paper_scans.model_facts(connection, list(row_of))
        by_row = {
            row_of[mention]: replace(read_record(details, Paper), id=own_id)
            for mention, own_id, details in facts
        }
        return Models(by_row, len(self.catalogue.keys))


def best_rows(scores: Vector, count: int) -> list[int]:
    """The best rows that score above 0. Ties keep their order, so that pages agree."""
    rows = np.flatnonzero(scores > 0)
    return list(map(int, rows[highest(scores[rows], count)]))


def _load(connection: Connection) -> Catalogue:
    reads = paper_scans.papers, paper_scans.further_mentions, paper_scans.mention_facts
    return Catalogue(*(read(connection) for read in reads))
