"""Papers as TF-IDF vectors of words and word pairs."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from legenda.fields.contrast import contrasted, disclaimed
from legenda.fields.key_index import KeyIndex
from legenda.fields.word_roles import WordRole
from legenda.fields.words import ABSTRACT, KEY_MIXER, PARTS, Indices, Keys, WordKey, Words, stem_key

MAX_TERMS = 100_000
"""Of a large corpus, only the commonest terms are kept."""

_TASKS_WEIGHT = 0.6
_CONTRASTED_WEIGHT = 0.15
_OPENING_BOOST = 1.5
_OPENING_WORDS = 30
_IDF_POWER = 0.7
_PIVOT = 10.0


@dataclass(frozen=True)
class TermOccurrences:
    """Each occurrence of a content word, then of a pair of neighbouring ones."""

    words: Words
    key: Keys
    first: Indices
    last: Indices
    """With `first`, the words that the term spans."""
    weight: NDArray[np.float32]
    """What the occurrence counts for: more early in an abstract, little in a contrast."""

    def holders(self) -> tuple[Keys, Indices]:
        """The distinct terms in order, and how many papers hold each."""
        papers = len(self.words.papers)
        keys, column = np.unique(self.key, return_inverse=True)
        cells = np.unique(column * papers + self.words.paper[self.first])
        return keys, np.bincount(cells // papers, minlength=len(keys))


def find_terms(words: Words) -> TermOccurrences:
    opens_compound = np.roll(words.after_hyphen, -1) & ~words.after_hyphen  # As in "few-shot".
    is_filler = words.having(WordRole.FUNCTION) & ~opens_compound
    singles = np.flatnonzero(~(is_filler | words.having(WordRole.CHINESE) | disclaimed(words)))
    # A pair may span one function word, which tells "speech to text" from "text to speech".
    clause = np.cumsum(words.opens_clause)[singles]
    paired = np.flatnonzero((np.diff(singles) <= 2) & (np.diff(clause) == 0))
    left, right = singles[paired], singles[paired + 1]
    opening = np.exp(words.position.astype(np.float32) / -_OPENING_WORDS)
    weight = 1 + _OPENING_BOOST * opening * (words.part % PARTS == ABSTRACT)
    weight[contrasted(words)] = _CONTRASTED_WEIGHT
    first = np.concatenate([singles, left])
    pair_keys = words.key[left] * KEY_MIXER + words.key[right]
    return TermOccurrences(
        words=words,
        key=np.concatenate([words.key[singles], pair_keys]),
        first=first,
        last=np.concatenate([singles, right]),
        weight=weight[first],
    )


@dataclass(frozen=True)
class SparseRows:
    """A matrix in compressed-row form. Importing SciPy's would double the time to tag one text."""

    values: NDArray[np.float32]
    columns: Indices
    starts: Indices

    @property
    def sizes(self) -> Indices:
        """How many entries each row has."""
        return np.diff(self.starts)

    def scaled(self, by_column: NDArray[np.float32]) -> SparseRows:
        return SparseRows(self.values * by_column[self.columns], self.columns, self.starts)

    def __matmul__(self, dense: NDArray[np.float32] | NDArray[np.int8]) -> NDArray[np.float32]:
        product = np.empty((len(self.starts) - 1, dense.shape[1]), np.float32)
        for row, (start, end) in enumerate(pairwise(self.starts.tolist())):
            product[row] = self.values[start:end].dot(dense.take(self.columns[start:end], axis=0))
        return product


@dataclass(frozen=True)
class Features:
    """A row for each paper, and the share of it that each occurrence of a known term gave."""

    matrix: SparseRows
    first: Indices
    last: Indices
    entry: Indices
    """Where in the matrix's values the occurrence is counted."""
    share: NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class KnownTerms:
    """The terms that a model knows, sorted by key."""

    keys: Keys
    idf: NDArray[np.float32]
    word_key: WordKey = stem_key
    title_weight: float = 0.9
    """What the title weighs where the abstract weighs 1."""

    @classmethod
    def learn(cls, terms: TermOccurrences, min_papers: int, keep: Keys) -> KnownTerms:
        """The terms that enough papers hold, and those to `keep` however rare."""
        keys, holders = terms.holders()
        if len(keys) > MAX_TERMS:
            min_papers = max(min_papers, np.sort(holders)[-MAX_TERMS] + 1)
        common = (holders >= min_papers) | np.isin(keys, keep)
        return cls.weighted(keys[common], holders[common] / len(terms.words.papers))

    @classmethod
    def weighted(cls, keys: Keys, shares: NDArray[np.float64]) -> KnownTerms:
        """From the share of the papers that hold each term."""
        return cls(keys, ((1 - np.log(shares)) ** _IDF_POWER).astype(np.float32))

    def weighted_as(self, other: KnownTerms) -> KnownTerms:
        """The same terms with the other's weights; what it lacks is as rare as its rarest."""
        column = other._index.find(self.keys)
        return KnownTerms(self.keys, np.where(column >= 0, other.idf[column], other.idf.max()))

    def features(self, terms: TermOccurrences) -> Features:
        """Each part becomes `log(1 + count) * idf` over its length; a paper is their weighted mean.

        The length takes in the unknown words and a constant, so that one familiar word in a
        strange or a very short text cannot make a whole vector.
        """
        words = terms.words
        parts = PARTS * len(words.papers)
        column = self._index.find(terms.key)
        unknown = terms.first[(column < 0) & (terms.first == terms.last)]
        strangeness = np.bincount(words.part[unknown], minlength=parts) * self._unknown_value**2

        known = np.flatnonzero(column >= 0)
        cell = words.part[terms.first[known]] * len(self.keys) + column[known]
        # One sort of integers, with each term's index in the low bits, is faster than argsort.
        bits = len(known).bit_length()
        packed = np.sort(cell << bits | np.arange(len(known)))
        known, cell = known[packed & (1 << bits) - 1], packed >> bits
        is_new = np.diff(cell, prepend=-1) != 0
        entry = np.cumsum(is_new) - 1
        first, column, weight = terms.first[known], column[known], terms.weight[known]
        part, entry_column = words.part[first[is_new]], column[is_new]

        count = np.bincount(entry, weight).astype(np.float32)
        value = np.log1p(count) * self.idf[entry_column]
        length = np.sqrt(np.bincount(part, value**2, parts) + strangeness + _PIVOT)
        value *= (_part_shares(words, self.title_weight) / length).astype(np.float32)[part]
        row_starts = np.searchsorted(part, np.arange(0, parts + 1, PARTS))
        matrix = SparseRows(value, entry_column, row_starts)
        return Features(matrix, first, terms.last[known], entry, (value / count)[entry] * weight)

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    @cached_property
    def _unknown_value(self) -> float:
        return float(np.log(2) * self.idf.max(initial=1))


def _part_shares(words: Words, title_weight: float) -> NDArray[np.float32]:
    """Each part's weight among the parts that its paper has."""
    sizes = np.bincount(words.part, minlength=PARTS * len(words.papers)).reshape(-1, PARTS)
    weights = np.array([title_weight, 1, _TASKS_WEIGHT], np.float32) * (sizes > 0)
    total = weights.sum(axis=1, keepdims=True).clip(min=1e-9)
    shares: NDArray[np.float32] = (weights / total).ravel()
    return shares
