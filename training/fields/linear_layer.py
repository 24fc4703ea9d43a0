"""The network's first layer: a linear SVM for each column, all fitted at once by SGD."""

import numpy as np
from scipy.sparse import csr_array

from legenda.fields.words import Matrix

_EPOCHS, _BATCH = 4, 512
_RATE, _MEANING_RATE, _BIAS_RATE = 0.08, 0.03, 3.0
_TERM_DROPOUT = 0.4
_RATIO_POWER = 1.3
_MAX_GRADIENT = 1.5


def fit_linear(
    features: csr_array, labels: Matrix, term_meanings: Matrix | None = None, seed: int = 0
) -> tuple[Matrix, Matrix]:
    """Weights of terms by columns, and biases, under the squared hinge loss.

    A label's size is its weight, so 0 teaches nothing. With `term_meanings`, a weight on each
    dimension of meaning is learnt too and then folded into the terms' own, so that what is learnt
    of one term carries over to its relatives.
    """
    chance = np.random.default_rng(seed)
    if term_meanings is None:
        term_meanings = np.zeros((features.shape[1], 0), np.float32)
    meanings = features @ term_meanings
    centre = meanings.mean(axis=0)
    meanings -= centre
    rates = _RATE * _log_ratios(features, labels)
    weights = np.zeros_like(rates)
    by_meaning = np.zeros((meanings.shape[1], labels.shape[1]), np.float32)
    bias = np.full(labels.shape[1], -1, np.float32)

    order = np.array_split(chance.permutation(len(labels)), len(labels) // _BATCH + 1)
    batches = [(rows, *_narrowed(features[rows])) for rows in order]
    steps = np.concatenate([chance.permutation(len(batches)) for _ in range(_EPOCHS)])
    for done, number in enumerate(steps):
        rows, terms, batch = batches[number]
        kept = (chance.random(batch.nnz, np.float32) > _TERM_DROPOUT) / np.float32(
            1 - _TERM_DROPOUT
        )
        batch = csr_array((batch.data * kept, batch.indices, batch.indptr), batch.shape)
        own, wanted = weights[terms], labels[rows]
        margins = batch @ own + meanings[rows] @ by_meaning + bias
        push = (1 - np.sign(wanted) * margins).clip(0, _MAX_GRADIENT) * wanted
        push *= 1 - done / len(steps)
        weights[terms] = own + (batch.T @ push) * rates[terms]
        by_meaning += _MEANING_RATE * meanings[rows].T @ push
        bias += _BIAS_RATE * push.mean(axis=0)
    return weights + term_meanings @ by_meaning, bias - centre @ by_meaning


def _log_ratios(features: csr_array, labels: Matrix) -> Matrix:
    """How much each term tells of each column, as in NB-SVM (Wang and Manning 2012)."""
    holds = features.sign().T.tocsr()
    inside = (holds @ csr_array((labels > 0).astype(np.float32))).toarray()
    outside = holds.sum(axis=1)[:, None] - inside + 1
    inside += 1
    ratios = np.abs(np.log(inside / inside.sum(0) / (outside / outside.sum(0)))) ** _RATIO_POWER
    return ratios / (features.power(2).mean(axis=0) @ ratios).astype(np.float32)


def _narrowed(batch: csr_array) -> tuple[np.ndarray, csr_array]:
    """The terms that occur in a batch, and the batch with only their columns."""
    terms, columns = np.unique(batch.indices, return_inverse=True)
    return terms, csr_array((batch.data, columns, batch.indptr), (batch.shape[0], len(terms)))
