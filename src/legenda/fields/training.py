"""Learning a model from labelled papers, from definitions of the fields, or from both."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from scipy.sparse import csr_array

from legenda.errors import InputError
from legenda.fields.calibration_fit import fit_calibration, similarity_floor
from legenda.fields.definitions import OUTSIDE, Field
from legenda.fields.features import Terms, Vocabulary, find_terms
from legenda.fields.function_words import find_function_words
from legenda.fields.keywords import learn_keywords
from legenda.fields.learners import fit_terms, fit_vectors
from legenda.fields.model import FieldModel, Matrix, VectorWeights, Weights
from legenda.fields.vectors import paper_vectors, unit_rows
from legenda.fields.words import Flags, Indices, split_words
from legenda.records import Paper

FEW_EXAMPLES = 100
"""Where the median field has fewer, sentence vectors are worth their time."""
FOLDS = 5
_NEVER_HELD_OUT = -1
_DEFINITION_WEIGHT = 1.2


@dataclass(frozen=True)
class _Table:
    """The training rows: the examples, then the texts that define the fields."""

    vocabulary: Vocabulary
    features: csr_array
    vectors: Matrix | None
    labels: Flags
    examples: int


def train_model(
    examples: Sequence[Paper], fields: Sequence[Field], outside_texts: Sequence[Paper] = ()
) -> FieldModel:
    """Fit and calibrate a model by cross-validation.

    An example labelled `OUTSIDE` shows what to leave without a field. `outside_texts` do so too,
    but like definitions they are no sample of real papers, and are left out of calibration.
    """
    defining = [paper for field in fields for paper in _defining_papers(field)] + [*outside_texts]
    table = _table(examples, defining, fields)
    fold = np.concatenate([deal_folds(examples), np.full(len(defining), _NEVER_HELD_OUT)])
    weights, scores, similarity = _cross_fit(table, fold)
    labels = table.labels[: len(examples)]
    floor = similarity_floor(similarity[~labels[:, -1]]) if weights.vectors else None
    calibration = fit_calibration(scores, labels, floor)
    return FieldModel(tuple(fields), weights, calibration, learn_keywords(examples, fields))


def _cross_fit(table: _Table, fold: Indices) -> tuple[Weights, Matrix, Matrix]:
    """The mean of the folds' weights; and each example's held-out scores and similarity.

    A fit on everything would score on another scale than the one that the thresholds were set on.
    """
    scores = np.zeros((table.examples, table.labels.shape[1]), np.float32)
    similarity = np.ones(table.examples, np.float32)
    fits = []
    for number in range(min(FOLDS, table.examples) or 1):
        held = np.flatnonzero(fold == number)
        weights = _fit(table, np.flatnonzero(fold != number))
        scores[held] = table.features[held] @ weights.terms + weights.bias
        if weights.vectors and table.vectors is not None:
            scores[held] += table.vectors[held] @ weights.vectors.weights
            similarity[held] = weights.vectors.similarity(table.vectors[held])
        fits.append(weights)
    return _mean(fits), scores, similarity


def _mean(fits: Sequence[Weights]) -> Weights:
    def mean(matrices: Iterable[Matrix]) -> Matrix:
        return reduce(np.add, matrices) / np.float32(len(fits))

    vectors = None
    if parts := [fit.vectors for fit in fits if fit.vectors]:
        prototypes = unit_rows(mean(part.prototypes for part in parts))
        vectors = VectorWeights(mean(part.weights for part in parts), prototypes)
    terms, bias = mean(fit.terms for fit in fits), mean(fit.bias for fit in fits)
    return Weights(fits[0].vocabulary, terms, bias, vectors)


def _defining_papers(field: Field) -> list[Paper]:
    labels = (field.name,)
    parts = [Paper(abstract=text, labels=labels) for text in (*field.terms, *field.uses)]
    return [Paper(title=field.label, abstract=field.summary, labels=labels), *parts]


def _table(examples: Sequence[Paper], defining: Sequence[Paper], fields: Sequence[Field]) -> _Table:
    papers = [*examples, *defining]
    sizes = Counter(label for paper in examples for label in paper.labels)
    is_small = np.median([sizes[field.name] for field in fields]) < FEW_EXAMPLES
    terms = _terms(papers)
    vocabulary = Vocabulary.learn(terms, 2 if is_small else 3, keep=_terms(defining).key)
    if len(vocabulary.keys) == 0:
        raise InputError("Neither the examples nor the definitions hold English words to learn.")
    rows = vocabulary.features(terms).matrix
    shape = len(papers), len(vocabulary.keys)
    features = csr_array((rows.values, rows.columns, rows.starts), shape)
    features.sum_duplicates()
    names = [*(field.name for field in fields), OUTSIDE]
    labels = np.array([[name in paper.labels for name in names] for paper in papers])
    vectors = paper_vectors(papers) if is_small else None
    return _Table(vocabulary, features, vectors, labels, len(examples))


def _terms(papers: Sequence[Paper]) -> Terms:
    words = split_words(papers)
    return find_terms(words, find_function_words(words))


def deal_folds(examples: Sequence[Paper]) -> Indices:
    """Each field's examples, dealt round the folds in turn."""
    fold = np.empty(len(examples), np.intp)
    by_label = sorted(range(len(examples)), key=lambda row: examples[row].labels)
    fold[by_label] = np.arange(len(examples)) % FOLDS
    return fold


def _fit(table: _Table, rows: Indices) -> Weights:
    labels = table.labels[rows]
    terms, bias = fit_terms(table.features[rows], labels)
    if table.vectors is None:
        return Weights(table.vocabulary, terms, bias)
    vectors = table.vectors[rows]
    prototypes = unit_rows(labels[:, :-1].T @ vectors)
    weights = fit_vectors(vectors, labels)
    # A definition says more of its field than one example does, so it gets a say of its own.
    is_definition = rows >= table.examples
    meanings = unit_rows(labels[is_definition, :-1].T @ vectors[is_definition])
    weights[:, :-1] += _DEFINITION_WEIGHT * (meanings - meanings.mean(axis=0)).T
    return Weights(table.vocabulary, terms, bias, VectorWeights(weights, prototypes))
