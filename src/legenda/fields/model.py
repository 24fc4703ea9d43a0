"""Everything that is learnt about a set of fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from legenda.fields.calibration import Calibration
from legenda.fields.definitions import Field
from legenda.fields.features import Vocabulary

Matrix: TypeAlias = NDArray[np.float32]
Keywords: TypeAlias = Mapping[str, Mapping[str, float]]
"""For each field's name, the weight of each keyword, heaviest first."""


@dataclass(frozen=True)
class VectorWeights:
    """The part of a model that reads sentence vectors, which only small models have."""

    weights: Matrix
    """Dimensions by columns."""
    prototypes: Matrix
    """A unit vector for each field, by dimensions."""

    def similarity(self, vectors: Matrix) -> Matrix:
        """Each vector's cosine to its nearest field."""
        nearest: Matrix = (vectors @ self.prototypes.T).max(axis=1)
        return nearest


@dataclass(frozen=True)
class Weights:
    """A linear score in each column: one for each field, and a last one for "none of them"."""

    vocabulary: Vocabulary
    terms: Matrix
    """Terms by columns."""
    bias: Matrix
    vectors: VectorWeights | None = None


@dataclass(frozen=True, eq=False)
class FieldModel:
    """The fields, and what both tagging methods know of them."""

    fields: tuple[Field, ...]
    weights: Weights
    calibration: Calibration
    keywords: Keywords
