"""From a paper's linear scores to probabilities, and to whether any field fits."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_RUNNER_UP_SHARE = 0.4
"""A paper between two fields is still inside them, so the second score counts for scope."""


@dataclass(frozen=True)
class Calibration:
    """Platt scaling (Platt 1999), extended by us to a field's rival and to scope:

    P(field) = sigmoid(own * score - rival * best other score - outside * none's score + offset)
    """

    own: float
    rival: float
    outside: float
    offset: float
    min_scope: float
    """No field fits a paper whose `scope` is below this..."""
    min_similarity: float
    """...or whose sentence vector is less like every field than this."""

    def probabilities(self, scores: NDArray[np.float32]) -> NDArray[np.float64]:
        """Papers by fields, from papers by columns."""
        logits = signals(scores) @ [self.own, self.rival, self.outside, self.offset]
        probabilities: NDArray[np.float64] = np.exp(-np.logaddexp(0, -logits))
        return probabilities


def signals(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    """Papers by fields by the four numbers that a `Calibration` weighs."""
    own, outside = scores[:, :-1], scores[:, -1:]
    second, best = _best_two(own)
    rival = np.where(own == best, second, best)
    return np.stack(np.broadcast_arrays(own, -rival, -outside, np.float32(1)), axis=-1)


def scope(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    """How far each paper is inside the fields taken together."""
    second, best = _best_two(scores[:, :-1])
    inside: NDArray[np.float32] = (best + _RUNNER_UP_SHARE * second)[:, 0] - scores[:, -1]
    return inside


def _best_two(own: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    ranked = np.sort(own, axis=1)
    return ranked[:, -2:-1], ranked[:, -1:]
