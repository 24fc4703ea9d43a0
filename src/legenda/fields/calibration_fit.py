"""Fitting a calibration to the scores that cross-validation gave."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from legenda.fields.calibration import Calibration, scope, signals
from legenda.fields.model import Matrix
from legenda.fields.words import Flags

MISSED_SHARE = 0.025
"""The share of papers inside the fields that may be left without one."""
_PRIOR = np.array([1.5, 3.0, 1.0, 0.0])
"""Where the coefficients stay when there are no examples to move them."""
_MIN_SIMILARITY = 0.2
_NO_LIMIT = -100.0


def fit_calibration(scores: Matrix, labels: Flags, similarity: Matrix | None) -> Calibration:
    """`similarity` is each paper's to its nearest field, if the model reads sentence vectors."""
    inside = labels[:, :-1].any(axis=1)
    min_scope = min_similarity = _NO_LIMIT
    # Without examples of what lies outside, similarity tells it better than a few words do.
    if inside.any() and (similarity is None or not inside.all()):
        min_scope = float(np.quantile(scope(scores[inside]), MISSED_SHARE, method="lower"))
    if similarity is not None:
        min_similarity = _MIN_SIMILARITY
    own, rival, outside, offset = _coefficients(scores, labels[:, :-1]).tolist()
    return Calibration(own, rival, outside, offset, min_scope, min_similarity)


def _coefficients(scores: Matrix, truth: Flags) -> NDArray[np.float64]:
    """Logistic regression with a Gaussian prior. The bounds keep the order of the scores."""
    inputs, wanted = signals(scores).reshape(-1, len(_PRIOR)).astype(np.float64), truth.ravel()

    def loss(coefficients: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits, drift = inputs @ coefficients, coefficients - _PRIOR
        value = np.sum(np.logaddexp(0, logits) - wanted * logits) + drift @ drift / 2
        return value, inputs.T @ (expit(logits) - wanted) + drift

    bounds = [(0.1, None), (0, None), (0, None), (None, None)]
    return np.asarray(minimize(loss, _PRIOR, jac=True, bounds=bounds).x)
