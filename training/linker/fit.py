"""Fitting the ranker's weights, and the calibration of its scores."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from legenda.linking.knowledge import Knowledge
from legenda.linking.ranker import Choice, confidence_inputs
from legenda.linking.scoring import is_right
from legenda.records import FigureLabels
from training.linker.cases import Case

_Floats = NDArray[np.float64]

_PULL = 5.0  # Towards the prior: a few hundred figures cannot fix so many weights alone.
_BEST_LABEL = 0.3  # The share of the loss that only `concept` satisfies; it favours specific links.

_TRUST = {"caption": 1.0, "title": 0.85, "paragraph": 0.45, "words": 0.45}
_IN_TEXT = {
    "named": 2.5,
    "cued": 2.0,
    "named vaguely": 0.3,
    "named within": 0.5,
    "named and drawn": 1.5,
    "repeated": 0.7,
    "named early": 0.7,
    "named broadly": -0.4,
    "named long": 0.7,
    "named in part": 2.0,
    "closest meaning": 0.7,
}
PRIOR = {
    f"{part}:{name}": trust * weight
    for part, trust in _TRUST.items()
    for name, weight in _IN_TEXT.items()
} | {
    "caption:meaning": 3.5,
    "title:meaning": 2.5,
    "paragraph:meaning": 4.0,
    "paragraph:named alone": 1.2,
    "words:meaning": 1.5,
    "kind:same": 2.5,
    "kind:usual": 1.5,
    "kind:narrower": 0.3,
    "kind:meaning": 0.5,
    "kind:loosely named": 1.2,
    "notation:same": 1.8,
    "example:alike": 2.0,
    "example:most alike": 2.0,
    "example:very alike": 7.0,
    "graph:named below a named one": 0.5,
    "graph:named neighbours": 0.4,
    "graph:detail": -4.5,
    "graph:short form": -1.0,
    "graph:often drawn": 0.5,
    "graph:unlikely sense": -8.0,
}
"""Set by judgement. Any other feature starts at 0."""


def fit_weights(cases: Sequence[Case], known: Knowledge) -> dict[str, float]:
    """Maximise the share of the right concepts, with a Gaussian prior on the weights."""
    rows = [(case, iri, found) for case in cases for iri, found in case.candidates.items()]
    names = sorted({name for _, _, found in rows for name in found} | PRIOR.keys())
    matrix = np.array([[found.get(name, 0.0) for name in names] for _, _, found in rows])
    case_of = np.repeat(np.arange(len(cases)), [len(case.candidates) for case in cases])
    pairs = [(known.graph.concepts[iri], case.sample.figure.labels) for case, iri, _ in rows]
    right = np.array([is_right(concept, labels) for concept, labels in pairs])
    best = np.array([is_right(one, FigureLabels(concept=labels.concept)) for one, labels in pairs])
    prior = np.array([PRIOR.get(name, 0.0) for name in names])

    def loss(weights: _Floats) -> tuple[float, _Floats]:
        odds = np.exp(matrix @ weights)
        value, slope = _PULL * np.sum((weights - prior) ** 2) / 2, _PULL * (weights - prior)
        for wanted, importance in ((right, 1 - _BEST_LABEL), (best, _BEST_LABEL)):
            part, by_row = _log_loss(odds, wanted, case_of)
            value, slope = value + importance * part, slope + importance * matrix.T @ by_row
        return value, slope

    # Evidence for a concept may count for nothing, but never against it.
    bounds = [(None if _may_count_against(name) else 0, None) for name in names]
    fitted = minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-7).x
    return {name: round(float(weight), 2) for name, weight in zip(names, fitted, strict=True)}


def fit_calibration(outcomes: Sequence[tuple[Choice, bool]]) -> tuple[float, ...]:
    inputs = [confidence_inputs(choice) for choice, _ in outcomes]
    model = LogisticRegression().fit(inputs, [right for _, right in outcomes])
    return tuple(round(float(value), 3) for value in (*model.intercept_, *model.coef_[0]))


def _log_loss(
    odds: _Floats, wanted: NDArray[np.bool_], case_of: NDArray[np.int64]
) -> tuple[float, _Floats]:
    """With its slope by each row's support. A case without a wanted candidate teaches nothing."""
    total, found = np.bincount(case_of, odds), np.bincount(case_of, odds * wanted)
    usable = found > 0
    found[~usable] = total[~usable]
    slope = usable[case_of] * odds * (1 / total[case_of] - wanted / found[case_of])
    return float(np.log(total / found).sum()), slope


def _may_count_against(name: str) -> bool:
    return name.startswith("graph:") or name.endswith(("vaguely", "broadly", "broader"))
