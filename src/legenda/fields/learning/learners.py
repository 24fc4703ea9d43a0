"""Fitting one linear score for each column of a table of labels."""

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.sparse.linalg import LinearOperator, cg

from legenda.fields.features import KnownTerms, TermOccurrences
from legenda.fields.words import Flags, Matrix

_COST = 0.3
_RATIO_POWER = 0.7
_RIDGE = 1.0
_TOLERANCE = 0.05
_MOST_STEPS = 50
_STEP_SHARES = (1.5, 1, 0.5, 0.25, 0.06)


def sparse_matrix(vocabulary: KnownTerms, terms: TermOccurrences) -> csr_array:
    """The papers' features, as SciPy and scikit-learn take them."""
    rows = vocabulary.features(terms).matrix
    shape = len(terms.words.papers), len(vocabulary.keys)
    matrix = csr_array((rows.values, rows.columns, rows.starts), shape)
    matrix.sum_duplicates()
    return matrix


def fit_terms(features: csr_array, labels: Flags) -> tuple[Matrix, Matrix]:
    """Weights and biases from NB-SVM (Wang and Manning 2012), one column against the rest.

    Each term is first scaled by |log(p / q)|, where p and q are its smoothed rates in the column's
    papers and in the others. Softening that by a power is ours.
    """
    weights = np.zeros((features.shape[1] + 1, labels.shape[1]), np.float32)
    holds, squares = features.sign().T, features.power(2).mean(axis=0)
    with_bias = hstack([features, np.ones((len(labels), 1))], "csr", np.float32)
    for column, wanted in enumerate(labels.T):
        if wanted.all() or not wanted.any():
            continue
        inside, outside = holds @ wanted + 1, holds @ ~wanted + 1
        ratio = np.log(inside / inside.sum() / (outside / outside.sum()))
        scale = np.abs(ratio) ** _RATIO_POWER + 1e-3
        scale = np.append(scale / np.sqrt(squares @ scale**2), 1).astype(np.float32)
        scaled = with_bias.copy()
        scaled.data *= scale[scaled.indices]
        weights[:, column] = fit_svm(scaled, wanted, _COST) * scale
    return weights[:-1], weights[-1]


def fit_svm(features: csr_array, wanted: Flags, cost: float) -> Matrix:
    """Minimise |w|² / 2 + cost * Σ max(0, 1 - y w·x)² by Newton's method (Mangasarian 2002)."""
    signs, ridge = 2 * wanted.astype(np.float32) - 1, 1 / (2 * cost)
    weights, shortfall = np.zeros(features.shape[1], np.float32), np.ones_like(signs)

    def loss(weights: Matrix, shortfall: Matrix) -> float:
        return float(ridge * weights @ weights + np.square(shortfall.clip(0)).sum())

    for _ in range(_MOST_STEPS):
        near = features[shortfall > 0]
        descent = near.T @ (signs * shortfall)[shortfall > 0] - ridge * weights
        if np.linalg.norm(descent) <= _TOLERANCE * ridge * np.linalg.norm(weights):
            break
        step = _solve_ridge(near, ridge, descent)
        gain = signs * (features @ step)
        # A whole step can overshoot, and then go round in circles.
        moves = ((weights + share * step, shortfall - share * gain) for share in _STEP_SHARES)
        weights, shortfall = min(moves, key=lambda moved: loss(*moved))
    return weights


def _solve_ridge(rows: csr_array, ridge: float, target: Matrix) -> Matrix:
    """Roughly (XᵀX + λI)⁻¹ target, since the next step corrects it anyway."""
    columns, shape = rows.T, (len(target), len(target))
    hessian = LinearOperator(shape, lambda v: columns @ (rows @ v) + ridge * v, dtype=np.float32)
    return np.asarray(cg(hessian, target, rtol=0.2)[0])


def fit_vectors(vectors: Matrix, labels: Flags) -> Matrix:
    """Weights from ridge regression, (XᵀX + λI)⁻¹ Xᵀy, on labels of ±1 less their mean."""
    targets = 2 * (labels - labels.mean(axis=0))
    gram = vectors.T @ vectors + _RIDGE * np.eye(vectors.shape[1])
    return np.linalg.solve(gram, vectors.T @ targets).astype(np.float32)
