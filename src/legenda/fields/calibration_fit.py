"""Fitting a calibration to the scores that cross-validation gave."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from legenda.fields.calibration import Calibration, Logistic, scope, signals
from legenda.fields.model import Matrix
from legenda.fields.words import Flags

MISSED_SHARE = 0.025
"""The share of papers inside the fields that may be left without one."""
_PRIOR = np.array([1.5, 3.0, 1.0, 0.0])
"""Where the coefficients stay when there are no examples to move them."""
_LOWEST_SIMILARITY = 0.08
_NO_LIMIT = -100.0


def fit_calibration(scores: Matrix, labels: Flags, min_similarity: float | None) -> Calibration:
    """`min_similarity` is for a model that reads sentence vectors."""
    inside = labels[:, :-1].any(axis=1)
    min_scope = _NO_LIMIT
    # Without examples of what lies outside, similarity tells it better than a few words do.
    if inside.any() and (min_similarity is None or not inside.all()):
        min_scope = float(np.quantile(scope(scores[inside]), MISSED_SHARE, method="lower"))
    inputs, truth = signals(scores), labels[:, :-1]
    is_best = np.arange(truth.shape[1]) == scores[:, :-1].argmax(axis=1)[:, None]
    best, further = (_logistic(inputs[cells], truth[cells]) for cells in (is_best, ~is_best))
    floor = _NO_LIMIT if min_similarity is None else min_similarity
    return Calibration(best, further, min_scope, floor)


def similarity_floor(held_out: Matrix) -> float:
    """How like its nearest field a paper must be, given how like theirs the examples were.

    The fewer the examples, the less their low end is trusted. With none the floor must be very
    low, since a paper is hardly like the one-line description of a broad field.
    """
    if len(held_out) == 0:
        return _LOWEST_SIMILARITY
    trust = 0.9 * len(held_out) / (len(held_out) + 10)
    return max(_LOWEST_SIMILARITY, trust * float(np.quantile(held_out, MISSED_SHARE)))


def _logistic(inputs: Matrix, wanted: Flags) -> Logistic:
    """Logistic regression with a Gaussian prior. The bounds keep the order of the scores."""

    def loss(coefficients: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits, drift = inputs @ coefficients, coefficients - _PRIOR
        value = np.sum(np.logaddexp(0, logits) - wanted * logits) + drift @ drift / 2
        return value, inputs.T @ (expit(logits) - wanted) + drift

    bounds = [(0.1, None), (0, None), (0, None), (None, None)]
    return Logistic(*minimize(loss, _PRIOR, jac=True, bounds=bounds).x.tolist())
