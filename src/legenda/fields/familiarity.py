"""Whether a paper belongs to a small taxonomy at all, before asking which field it is in.

A few descriptions or examples show what is inside a taxonomy, but not what is outside. The rest
of computing stands in for that: a paper must be nearer to one of the fields than its likeness to
the subjects of the background explains. The method is ours.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from legenda.fields.calibration import sigmoid
from legenda.fields.features import SparseRows
from legenda.fields.words import Flags, Matrix

_WORDS_WEIGHT, _RIVAL_WEIGHT = 1.5, 0.6
_LEAST_RIVAL, _OWN_RIVAL_SHARE = 0.2, 0.75
_STEEPNESS = 15.0
_FORMAT_1_SHORT_LENIENCE = 0.7


@dataclass(frozen=True)
class Familiarity:
    prototypes: Matrix
    """A sentence vector for each field, then for examples and subjects that the fields cover."""
    term_prototypes: Matrix
    """Terms by fields: a unit vector for each."""
    rivals: Matrix
    """A unit sentence vector for each subject outside the taxonomy."""
    floor: float
    """The `closeness` at which a paper is as likely inside as outside."""

    def closeness(self, vectors: Matrix, features: SparseRows) -> Matrix:
        """Likeness to the nearest field in meaning and words, less a share of that to a rival."""
        likeness = vectors @ self.prototypes.T
        likeness[:, : self.term_prototypes.shape[1]] += _WORDS_WEIGHT * (
            features @ self.term_prototypes
        )
        rival = (vectors @ self.rivals.T).max(axis=1, initial=self._least_rival)
        return np.asarray(likeness.max(axis=1) - _RIVAL_WEIGHT * rival, np.float32)

    def chances(self, vectors: Matrix, features: SparseRows, is_short: Flags) -> Matrix:
        if len(self.rivals) == 0:  # A model of format 1 has only a threshold on the cosine.
            floor = self.floor * np.where(is_short, _FORMAT_1_SHORT_LENIENCE, 1)
            return np.asarray((vectors @ self.prototypes.T).max(axis=1) >= floor, np.float32)
        margin = self.closeness(vectors, features) - self.floor
        return np.asarray(sigmoid(_STEEPNESS * margin), np.float32)

    @cached_property
    def _least_rival(self) -> float:
        """A bare name must not pass merely because it resembles nothing at all.

        So each text is taken to have a rival almost as near as the fields' own are.
        """
        fields = self.prototypes[: self.term_prototypes.shape[1]]
        nearest = (fields @ self.rivals.T).max(axis=1, initial=0)
        return max(_LEAST_RIVAL, _OWN_RIVAL_SHARE * float(nearest.mean()))
