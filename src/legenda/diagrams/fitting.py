"""Fitting a probe to labelled pictures, starting from what is already known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from safetensors import numpy as tensor_file
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_softmax

from legenda.diagrams import SHIPPED_ANCHORS, SHIPPED_KINDS
from legenda.diagrams.features import FEATURES
from legenda.diagrams.probe import Probe, read_probe

if TYPE_CHECKING:
    from legenda.records import Vector

FOLDS = 5
_PENALTY = 0.02
_RIDGE_PENALTY = 0.1
_RIDGE_WEIGHT = 7
_BIAS_FEATURE = 0.3
_MAX_ITERATIONS = 200


@dataclass(frozen=True)
class Examples:
    """Described pictures, with the number of each one's kind and its weight."""

    features: Vector
    labels: NDArray[np.intp]
    weights: Vector

    @classmethod
    def balanced(cls, features: Vector, labels: NDArray[np.intp]) -> Examples:
        """Weights of mean 1 that go half way, on a log scale, to making all kinds count alike."""
        weights = np.bincount(labels)[labels] ** -0.5
        return cls(features, labels, (weights / weights.mean()).astype(np.float32))

    def __getitem__(self, rows: NDArray[np.bool_]) -> Examples:
        return Examples(self.features[rows], self.labels[rows], self.weights[rows])

    def __add__(self, other: Examples) -> Examples:
        return Examples(
            np.concatenate([self.features, other.features]),
            np.concatenate([self.labels, other.labels]),
            np.concatenate([self.weights, other.weights]),
        )


@dataclass(frozen=True)
class Anchors:
    """What is kept of the shipped training set, so that later training can build on it."""

    centre: Vector
    spread: Vector
    """Dividing centred features by it gives vectors of about unit length."""
    typical: Vector
    """For each shipped kind, the centres of a few clusters of its standardised features."""

    def to_bytes(self) -> bytes:
        typical = self.typical.astype(np.float16)
        return tensor_file.save({"centre": self.centre, "spread": self.spread, "typical": typical})

    @classmethod
    def shipped(cls) -> Anchors:
        return cls(**tensor_file.load_file(SHIPPED_ANCHORS))


@dataclass(frozen=True)
class Fitted:
    probe: Probe
    held_out_accuracy: float | None
    """Under cross-validation; None if no kind has two examples."""


def fit_probe(examples: Examples, prior: Probe, anchors: Anchors, penalty: float) -> Probe:
    """Minimise the weighted cross-entropy plus penalty / 2 * |W - W_prior|^2, by L-BFGS.

    The distance is measured on standardised features. With few examples the probe thus stays near
    its prior, where plain logistic regression would stay near zero. A ridge regression is added to
    it, which also learns from the examples that are already right.
    """
    standard = (examples.features - anchors.centre) / anchors.spread
    design = np.pad(standard, ((0, 0), (0, 1)), constant_values=_BIAS_FEATURE)
    known, weights = prior.logits(examples.features), examples.weights[:, None]
    truth = np.eye(len(prior.kinds), dtype=np.float32)[examples.labels]

    def cost(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        change = flat.reshape(FEATURES + 1, -1).astype(np.float32)
        logs = log_softmax(known + design @ change, axis=1)
        gradient = design.T @ (weights * (np.exp(logs) - truth))
        misfit = -float((weights * truth * logs).sum(dtype=np.float64))
        return misfit + penalty / 2 * float(flat @ flat), gradient.ravel() + penalty * flat

    start = np.zeros((FEATURES + 1) * len(prior.kinds))
    options = {"maxiter": _MAX_ITERATIONS, "ftol": 1e-5}
    best = minimize(cost, start, jac=True, method="L-BFGS-B", options=options).x
    change = best.reshape(FEATURES + 1, -1).astype(np.float32)
    change += _RIDGE_WEIGHT * _ridge(design * np.sqrt(weights), truth * np.sqrt(weights))
    slopes = change[:-1] / anchors.spread[:, None]
    bias = prior.bias + _BIAS_FEATURE * change[-1] - anchors.centre @ slopes
    return Probe(prior.kinds, prior.weights + slopes, bias)


def _ridge(design: Vector, targets: Vector) -> Vector:
    """(XᵀX + λI)⁻¹ XᵀY, which equals Xᵀ (XXᵀ + λI)⁻¹ Y. The smaller system is solved."""
    penalty = _RIDGE_PENALTY * np.eye(min(design.shape))
    if len(design) < design.shape[1]:
        return np.asarray(design.T @ np.linalg.solve(design @ design.T + penalty, targets), "f4")
    return np.asarray(np.linalg.solve(design.T @ design + penalty, design.T @ targets), "f4")


def sharpness(logits: Vector, labels: NDArray[np.intp]) -> float:
    """The factor on held-out logits that calibrates them: temperature scaling (Guo et al., 2017).

    As in Platt scaling, the targets stop short of 1, or a few right answers would mean certainty.
    """
    doubt = 1 / (len(labels) + 2)

    def cost(factor: float) -> float:
        logs = log_softmax(factor * logits, axis=1)
        right = logs[np.arange(len(labels)), labels].mean()
        return -float((1 - doubt) * right + doubt * logs.mean())

    return float(minimize_scalar(cost, bounds=(0.1, 3)).x)


def fit_kinds(features: Vector, kinds_shown: Sequence[str], *, extend: bool = False) -> Fitted:
    """A calibrated probe for the kinds of these pictures and, to `extend` them, the shipped ones.

    A kind with a shipped name starts from the shipped weights.
    """
    shipped, anchors = read_probe(SHIPPED_KINDS), Anchors.shipped()
    kinds = tuple(dict.fromkeys([*(shipped.kinds if extend else ()), *sorted(set(kinds_shown))]))
    numbers = {kind: number for number, kind in enumerate(kinds)}
    examples = Examples.balanced(features, np.array([numbers[kind] for kind in kinds_shown]))
    prior = _prior(shipped, kinds)

    def fit(some: Examples) -> Probe:
        return fit_probe(some + _reminders(anchors) if extend else some, prior, anchors, _PENALTY)

    folds = _folds(examples.labels)
    held_out = np.zeros((len(features), len(kinds)), np.float32)
    for fold in set(folds.tolist()) - {-1}:
        held_out[folds == fold] = fit(examples[folds != fold]).logits(features[folds == fold])
    logits, labels = held_out[folds >= 0], examples.labels[folds >= 0]
    if not len(labels):
        return Fitted(fit(examples), None)
    # A few examples of a few kinds cannot calibrate all the shipped ones anew.
    factor = 1 if extend else sharpness(logits, labels)
    return Fitted(fit(examples).scaled(factor), float((logits.argmax(axis=1) == labels).mean()))


def _prior(shipped: Probe, kinds: tuple[str, ...]) -> Probe:
    """The shipped weights of the kinds that have some, and the mean of all for the others."""
    rows = np.vstack([shipped.weights, shipped.bias])
    columns = dict(zip(shipped.kinds, rows.T, strict=True))
    chosen = np.stack([columns.get(kind, rows.mean(axis=1)) for kind in kinds], axis=1)
    return Probe(kinds, chosen[:-1], chosen[-1])


def _reminders(anchors: Anchors) -> Examples:
    """Stand-ins for the shipped kinds' pictures, which keep a new kind from swallowing them."""
    kinds, each, _ = anchors.typical.shape
    features = anchors.typical.reshape(-1, FEATURES) * anchors.spread + anchors.centre
    return Examples.balanced(features, np.repeat(np.arange(kinds), each))


def _folds(labels: NDArray[np.intp]) -> NDArray[np.intp]:
    """Deal each kind's examples over the folds. A kind's only example is never held out: -1."""
    folds = np.empty_like(labels)
    folds[np.argsort(labels, kind="stable")] = np.arange(len(labels)) % FOLDS
    return np.where(np.bincount(labels)[labels] > 1, folds, -1)
