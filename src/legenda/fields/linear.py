"""The scorer that users train: linear in words, word pairs and, at times, sentence vectors."""

from dataclasses import dataclass

import numpy as np

from legenda.fields.batch import Batch
from legenda.fields.familiarity import Familiarity
from legenda.fields.features import KnownTerms
from legenda.fields.vectors import best_sentence
from legenda.fields.words import Flags, Indices, Matrix
from legenda.records import Evidence, Paper

_TASK_BONUS = 1.0
"""What a model card's own task tag adds to its field's score: one margin of the SVM."""


@dataclass(frozen=True)
class LinearScorer:
    vocabulary: KnownTerms
    terms: Matrix
    """Terms by columns."""
    bias: Matrix
    vectors: Matrix | None = None
    """Dimensions by columns. Only a model with few examples has this, and `familiarity`."""
    familiarity: Familiarity | None = None

    def score(self, batch: Batch, named: Flags) -> Matrix:
        scores: Matrix = batch.features(self.vocabulary).matrix @ self.terms + self.bias
        scores[named] += _TASK_BONUS
        return scores if self.vectors is None else scores + batch.vectors @ self.vectors

    def chances_inside(self, batch: Batch) -> Matrix:
        features = batch.features(self.vocabulary).matrix
        if self.familiarity is None:
            return np.asarray(features.sizes > 0, np.float32)
        return self.familiarity.chances(batch.vectors, features, batch.is_short)

    def slopes(self, batch: Batch, columns: Indices) -> Matrix:
        matrix = batch.features(self.vocabulary).matrix
        column = np.repeat(columns, matrix.sizes)
        return self.terms[matrix.columns, column] * (column >= 0)

    def telling_sentence(self, paper: Paper, column: int) -> tuple[Evidence, ...]:
        return best_sentence(paper, None if self.vectors is None else self.vectors[:, column])
