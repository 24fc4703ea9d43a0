"""The network's second layer, which corrects each score in the light of all the others."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, softmax

from legenda.fields.words import Flags, Matrix

_UNITS, _EPOCHS, _BATCH = 256, 3, 256
_RATE, _DECAY, _DROPOUT = 0.004, 2.0, 0.2
_FIRST_GAIN, _RANKING_WEIGHT = 4.0, 1.5


def fit_hidden(
    raw: Matrix, labels: Matrix, weights: Matrix, taxonomies: Sequence[slice]
) -> dict[str, Matrix]:
    """The arrays of logits = gain * m + relu(raw @ inward + thresholds) @ outward + offsets.

    The first columns of `raw` are the margins m, which must be of papers that the first layer has
    not seen (stacking, Wolpert 1992). A row's loss is logistic, weighted by each label's size,
    plus one on the ranking within each of the `taxonomies`. The optimiser is AdamW.
    """
    chance, columns = np.random.default_rng(0), labels.shape[1]
    centre, spread = raw.mean(axis=0), raw.std(axis=0)
    margins, inputs = raw[:, :columns], (raw - centre) / spread
    start = [
        chance.normal(0, 0.5 / np.sqrt(columns), (raw.shape[1], _UNITS)),
        np.zeros(_UNITS),
        np.zeros((_UNITS, columns)),
        np.zeros(columns),
        np.full(1, _FIRST_GAIN),
    ]
    arrays = inward, thresholds, outward, offsets, gain = [a.astype(np.float32) for a in start]
    means, squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))
    order = np.concatenate([chance.permutation(len(labels)) for _ in range(_EPOCHS)])
    batches = np.array_split(order, len(order) // _BATCH + 1)
    for done, rows in enumerate(batches):
        before = inputs[rows] @ inward + thresholds
        is_kept = chance.random(before.shape, np.float32) > _DROPOUT
        gate = (is_kept & (before > 0)) / np.float32(1 - _DROPOUT)
        hidden, wanted = before * gate, labels[rows]
        logits = gain * margins[rows] + hidden @ outward + offsets
        error = (expit(logits) - (wanted > 0)) * np.abs(wanted)
        for own in taxonomies:
            error[:, own] += _RANKING_WEIGHT * _ranking_error(logits[:, own], wanted[:, own] == 1)
        error *= weights[rows, None]
        back = error @ outward.T * gate
        gradients = [
            *(inputs[rows].T @ back, back.sum(axis=0)),
            *(hidden.T @ error, error.sum(axis=0), np.vdot(error, margins[rows])),
        ]
        rate = _RATE * min(done / 200, 1 - done / len(batches))
        for array, gradient, mean, square in zip(arrays, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            array -= rate * (mean / (np.sqrt(square) + 1e-3) + _DECAY * (array.ndim - 1) * array)
    return {
        "inward": inward / spread[:, None],
        "thresholds": thresholds - centre / spread @ inward,
        "outward": outward,
        "offsets": offsets,
        "gain": gain,
    }


def _ranking_error(logits: Matrix, is_right: Flags) -> Matrix:
    """The gradient of -log(the softmax's share for the right columns), where any is right."""
    shares = softmax(logits, axis=1)
    right = (shares + 1e-9) * is_right
    total = right.sum(axis=1, keepdims=True)
    return np.where(total > 0, shares - right / total.clip(min=1e-12), 0)
