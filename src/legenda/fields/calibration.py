"""From a paper's scores to probabilities, and to whether any field fits."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_RUNNER_UP_SHARE = 0.4  # A paper between two fields is still inside them.
_OUTSIDE_SHARE = 1.3
_JUST_UNDER = 0.99


class Logistic(NamedTuple):
    """sigmoid(own * score - rival * best other score - outside * the score of none + offset)."""

    own: float
    rival: float
    outside: float
    offset: float


@dataclass(frozen=True)
class Calibration:
    """Platt scaling (Platt 1999). Weighing rivals, and the best field apart, is ours."""

    best: Logistic
    further: Logistic
    min_scope: float
    """No field fits a paper whose `scope` is below this."""
    min_first: float = 0.3
    min_further: float = 0.25
    """The probabilities that a paper's first field, and any further one, need."""
    min_short: float = 0.0
    """What the first needs in a short text. There a doubtful field is often far off, and in an
    abstract mostly a neighbour of the right one."""

    def in_scope(self, scores: NDArray[np.float32]) -> NDArray[np.bool_]:
        return scope(scores) >= self.min_scope

    def probabilities(self, scores: NDArray[np.float32]) -> NDArray[np.float64]:
        """Papers by fields, in the order of the scores, which are papers by columns."""
        inputs = signals(scores)
        first = np.arange(len(scores)), scores[:, :-1].argmax(axis=1)
        best = sigmoid(inputs[first] @ np.array(self.best))
        further = sigmoid(inputs @ np.array(self.further))
        runner_up = np.sort(further, axis=1)[:, -2]
        further *= np.minimum(1, _JUST_UNDER * best / runner_up)[:, None]
        further[first] = best
        return further


def signals(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    """Papers by fields by the four numbers that a `Logistic` weighs."""
    own, outside = scores[:, :-1], scores[:, -1:]
    second, best = _best_two(own)
    rival = np.where(own == best, second, best)
    return np.stack(np.broadcast_arrays(own, -rival, -outside, np.float32(1)), axis=-1)


def scope(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    """How far each paper is inside the fields taken together."""
    second, best = _best_two(scores[:, :-1])
    inside = best + _RUNNER_UP_SHARE * second - _OUTSIDE_SHARE * scores[:, -1:]
    return np.asarray(inside[:, 0], np.float32)


def _best_two(own: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    ranked = np.sort(own, axis=1)
    return ranked[:, -2:-1], ranked[:, -1:]


def sigmoid(logits: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-50, 50))))
