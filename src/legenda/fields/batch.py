"""A batch of papers, read once however many taxonomies then tag it."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from legenda.fields.features import Features, KnownTerms, find_terms
from legenda.fields.language import not_english
from legenda.fields.vectors import paper_vectors
from legenda.fields.words import Flags, Matrix, WordKey, Words, split_words, stem_key
from legenda.records import Paper

Result = TypeVar("Result")
_SHORT_CHARACTERS = 300


class Batch:
    def __init__(self, papers: Sequence[Paper]) -> None:
        self.papers = papers
        self._results: dict[Hashable, Any] = {}

    def once(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """The result of some work on this batch, which is done only for the first who asks."""
        if key not in self._results:
            self._results[key] = work()
        result: Result = self._results[key]
        return result

    def words(self, word_key: WordKey = stem_key) -> Words:
        return self.once(word_key, lambda: split_words(self.papers, word_key))

    def features(self, vocabulary: KnownTerms) -> Features:
        words = self.words(vocabulary.word_key)
        terms = self.once((find_terms, vocabulary.word_key), lambda: find_terms(words))
        return self.once(vocabulary, lambda: vocabulary.features(terms))

    @cached_property
    def titles(self) -> "Batch":
        return Batch([Paper(title=paper.title) for paper in self.papers])

    @cached_property
    def is_short(self) -> Flags:
        return np.array([len(paper.abstract) < _SHORT_CHARACTERS for paper in self.papers], bool)

    @cached_property
    def vectors(self) -> Matrix:
        return paper_vectors(self.papers)

    @cached_property
    def foreign(self) -> Flags:
        return not_english(self.words())
