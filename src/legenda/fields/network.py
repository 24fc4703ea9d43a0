"""The scorer of the built-in taxonomies: a linear score for each column, and a hidden layer.

The hidden layer corrects each score in the light of all the others, of both taxonomies. So
"segmentation" counts for little in a text whose other words place it outside computing.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from legenda.fields.batch import Batch
from legenda.fields.calibration import sigmoid
from legenda.fields.features import KnownTerms
from legenda.fields.vectors import best_sentence
from legenda.fields.words import Flags, Indices, Matrix
from legenda.records import Evidence, Paper

TITLE_WEIGHT = 0.7
"""Lower than in a user's model: with so many examples, an abstract tells more."""
_TASK_BONUS = 6.0
"""In log-odds: a card's own task tag outweighs all but a clear text."""
_TITLE_HANDICAP = 1.5
_TINY = 1e-6
_SURE_FIELD_WEIGHT, _SURE_AREA_WEIGHT = 2.0, 0.5
_SHORT_LENIENCE, _ENOUGH_TERMS = 2.5, 50
"""A title has too few words to show, as an abstract must, that it is about computing."""


@dataclass(frozen=True, eq=False)
class Network:
    """logits = s + relu([s, length] @ inward + thresholds) @ outward + offsets; s is linear."""

    vocabulary: KnownTerms
    terms: NDArray[np.int8]
    """Terms by columns."""
    scales: Matrix
    """What each term's integers are to be multiplied by."""
    inward: Matrix
    thresholds: Matrix
    outward: Matrix
    offsets: Matrix
    area_rates: Matrix
    """Fields by areas: the share of a field's papers that are in each area."""

    def logits(self, batch: Batch) -> Matrix:
        def run() -> Matrix:
            features = batch.features(self.vocabulary).matrix
            sums = features.scaled(self.scales) @ self.terms
            # In single precision, BLAS would let the batch's size show in the last digit.
            inputs = with_length(sums, features.sizes).astype(np.float64)
            hidden = np.maximum(inputs @ self.inward + self.thresholds, 0)
            logits = sums + hidden @ self.outward + self.offsets
            return with_implied_areas(logits.astype(np.float32), self.area_rates)

        return batch.once(self, run)


@dataclass(frozen=True)
class NetworkScorer:
    """One taxonomy's columns of the network. Its scores are log-odds."""

    network: Network
    first_column: int
    columns: int

    @property
    def vocabulary(self) -> KnownTerms:
        return self.network.vocabulary

    def score(self, batch: Batch, named: Flags) -> Matrix:
        scores = upheld_by_title(self._own(batch), self._own(batch.titles))
        return np.asarray(scores + _TASK_BONUS * named, np.float32)

    def chances_inside(self, batch: Batch) -> Matrix:
        terms = batch.features(self.vocabulary).matrix.sizes
        remoteness = outside_computing(self.network.logits(batch), len(self.network.area_rates))
        lenience = _SHORT_LENIENCE * (1 - terms / _ENOUGH_TERMS).clip(min=0)
        return np.asarray((terms > 0) & (remoteness < lenience), np.float32)

    def slopes(self, batch: Batch, columns: Indices) -> Matrix:
        """Those of the linear layer: the words that speak for this very field."""
        matrix = batch.features(self.vocabulary).matrix
        column = np.repeat(columns, matrix.sizes)
        weights = self.network.terms[matrix.columns, self.first_column + column] * (column >= 0)
        return np.asarray(weights * self.network.scales[matrix.columns], np.float32)

    def telling_sentence(self, paper: Paper, column: int) -> tuple[Evidence, ...]:
        return best_sentence(paper, None)

    def _own(self, batch: Batch) -> Matrix:
        return self.network.logits(batch)[:, self.first_column :][:, : self.columns]


def with_length(sums: Matrix, terms: Indices) -> Matrix:
    """The hidden layer's input. The same sums mean less from a few terms than from many."""
    return np.column_stack([sums, np.log1p(terms, dtype=np.float32)])


def with_implied_areas(logits: Matrix, area_rates: Matrix) -> Matrix:
    """An area is at least as likely as the paper's best field and that area are together."""
    fields = len(area_rates)
    best = logits[:, :fields].argmax(axis=1)
    chance = sigmoid(logits[:, :fields].max(axis=1, keepdims=True))
    joint = (chance * area_rates[best]).clip(_TINY, 1 - _TINY)
    raised = logits.copy()
    raised[:, fields + 1 : -1] = np.maximum(logits[:, fields + 1 : -1], np.log(joint / (1 - joint)))
    return raised


def upheld_by_title(scores: Matrix, of_titles: Matrix) -> Matrix:
    """A clear title holds its own, so that boilerplate cannot cancel it."""
    upheld = np.maximum(scores, of_titles - _TITLE_HANDICAP)
    upheld[:, -1] = scores[:, -1]
    return np.asarray(upheld, np.float32)


def outside_computing(logits: Matrix, fields: int) -> Matrix:
    """Above 0 for a paper from elsewhere. The last column says so, unless a tag is sure."""
    field = _SURE_FIELD_WEIGHT * logits[:, :fields].max(axis=1, initial=0)
    area = _SURE_AREA_WEIGHT * logits[:, fields + 1 : -1].max(axis=1, initial=0)
    return np.asarray(logits[:, -1] - field - area, np.float32)
