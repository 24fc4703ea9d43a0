"""The training table: each paper in several forms, as term vectors with labels."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from legenda.fields.features import KnownTerms, TermOccurrences, find_terms
from legenda.fields.learning.learners import sparse_matrix
from legenda.fields.network import TITLE_WEIGHT
from legenda.fields.vectors import paper_vectors
from legenda.fields.words import Flags, Indices, Matrix, split_words
from legenda.records import Paper
from training.fields import labels, variants
from training.fields.corpus import FOLDS, Corpus, fold_of
from training.fields.linear_layer import fit_linear

ALWAYS_SEEN = -1
WHOLE, DEFINITION, MADE_UP = "whole", "definition", "made up"
_TERMS, _SINGLE_WORD_FAVOUR = 110_000, 3
_TOPICS, _TOPIC_PAPERS, _WORD_DIMENSIONS = 300, 30_000, 200
_VARIANT_SHARES = {
    variants.title_alone: 1.0,
    variants.excerpt: 0.3,
    variants.with_boilerplate: 0.15,
    variants.applied: 0.1,
    variants.with_genre: 0.1,
}
_VARIANT_WEIGHT = 0.35
_TITLES_FROM_ELSEWHERE = 9000
_PHRASE_TIMES, _NAME_TIMES = 2, 20  # A field's first term is its usual name.
_NEAR_AREAS = ("cs.CV", "cs.CL", "cs.RO", "cs.SE")
_CHUNK = 2000


@dataclass(frozen=True)
class Lessons:
    vocabulary: KnownTerms
    term_meanings: Matrix
    """Terms by dimensions, in which related terms lie close."""
    area_rates: Matrix
    features: csr_array
    labels: Matrix
    fold: Indices
    """Equal for the forms of one paper; `ALWAYS_SEEN` for a definition."""
    form: NDArray[np.str_]
    """`WHOLE`, `DEFINITION`, `MADE_UP`, or the name of the `variants` function that made it."""

    @property
    def is_original(self) -> Flags:
        """Whether each row is a paper or a definition as it was written."""
        return np.isin(self.form, [WHOLE, DEFINITION])

    @property
    def row_weights(self) -> Matrix:
        return np.where(self.is_original, 1, _VARIANT_WEIGHT).astype(np.float32)

    def rows_of(self, form: str) -> Indices:
        """One row for each paper, in their order, if every paper has this form."""
        return np.flatnonzero(self.form == form)[: np.count_nonzero(self.form == WHOLE)]


def prepare_lessons(corpus: Corpus) -> Lessons:
    chance = random.Random(0)
    defining, of_defining = labels.definitions()
    papers = corpus.papers + defining
    terms = find_terms(split_words(papers))
    vocabulary = _vocabulary(terms, keep=find_terms(split_words(defining)))
    whole = sparse_matrix(vocabulary, terms)
    known = np.vstack([*_labels(corpus, whole), of_defining])
    area_rates = labels.area_rates(known)
    labels.guess_areas(known, area_rates)
    fold = np.array([*map(fold_of, corpus.papers), *[ALWAYS_SEEN] * len(defining)])

    drawn = [
        (row, vary)
        for vary, share in _VARIANT_SHARES.items()
        for row in range(len(papers))
        if chance.random() < share
    ]
    drawn += [(row, variants.with_stray_word) for row in _stray_hosts(known, len(corpus.papers))]
    drawn += [(row, variants.applied) for row in _phrase_rows(papers)]
    rows = [*range(len(papers)), *(row for row, _ in drawn)]
    made_up, of_made_up = _counterexamples(corpus, chance)
    added = [vary(papers[row], chance) for row, vary in drawn] + made_up
    forms = [WHOLE] * len(corpus.papers) + [DEFINITION] * len(defining)
    return Lessons(
        vocabulary,
        np.hstack([_topics(whole), _word_vectors(vocabulary, terms, whole)]),
        area_rates,
        vstack([whole, _features_of(vocabulary, added)], "csr"),
        np.vstack([known[rows], of_made_up]),
        np.append(fold[rows], np.arange(len(made_up)) % FOLDS),
        np.array(forms + [vary.__name__ for _, vary in drawn] + [MADE_UP] * len(made_up)),
    )


def _counterexamples(corpus: Corpus, chance: random.Random) -> tuple[list[Paper], Matrix]:
    """Texts that are to get no tag: those that say nothing, and titles from other disciplines."""
    empty = variants.emptied(corpus.with_fields, chance)
    papers = empty + [variants.from_elsewhere(chance) for _ in range(_TITLES_FROM_ELSEWHERE)]
    known = np.full((len(papers), len(labels.FIELD_NAMES + labels.AREA_NAMES)), -1, np.float32)
    known[:, [labels.NO_FIELD, labels.NO_AREA]] = 1
    known[: len(empty), labels.NO_AREA] = 0
    return papers, known


def _phrase_rows(papers: Sequence[Paper]) -> list[int]:
    """The fields' terms of several words, which unlike one word keep their sense in any company."""
    times = {term: _PHRASE_TIMES for field in labels.FIELDS for term in field.terms if " " in term}
    times |= {field.terms[0]: _NAME_TIMES for field in labels.FIELDS if " " in field.terms[0]}
    return [row for row, paper in enumerate(papers) for _ in range(times.get(paper.abstract, 0))]


def _stray_hosts(known: Matrix, papers: int) -> list[int]:
    """The papers in which a field's word cannot mean that field; those outside computing, twice."""
    areas = known[:papers, labels.OF_AREAS]
    is_near = areas[:, [labels.AREA_NAMES.index(name) for name in _NEAR_AREAS]].max(axis=1) > 0
    hosts = np.flatnonzero((known[:papers, labels.NO_FIELD] > 0) & ~is_near)
    return [*hosts, *np.flatnonzero(areas[:, labels.NO_AREA] > 0)]


def _features_of(vocabulary: KnownTerms, papers: Sequence[Paper]) -> csr_array:
    chunks = (papers[start : start + _CHUNK] for start in range(0, len(papers), _CHUNK))
    return vstack([sparse_matrix(vocabulary, find_terms(split_words(c))) for c in chunks], "csr")


def _labels(corpus: Corpus, features: csr_array) -> list[Matrix]:
    of_fields = labels.from_fields(corpus.with_fields)
    examples, end = len(of_fields), len(of_fields) + len(corpus.with_areas)
    fields = of_fields[:, : labels.NO_FIELD]
    weights, bias = fit_linear(features[:examples], fields)
    margins = features[examples:end] @ weights + bias
    margins[:, (fields < 0).all(axis=0)] = np.nan
    of_areas = labels.from_areas(corpus.with_areas, margins)
    return [of_fields, of_areas, labels.from_neighbours(corpus.not_vision)]


def _vocabulary(terms: TermOccurrences, keep: TermOccurrences) -> KnownTerms:
    """The commonest terms, with single words favoured, and all those to `keep`."""
    keys, holders = terms.holders()
    is_word = np.isin(keys, np.unique(terms.key[terms.first == terms.last]))
    merit = holders * np.where(is_word, _SINGLE_WORD_FAVOUR, 1) * (holders > 1)
    merit[np.isin(keys, keep.key)] = merit.max()
    chosen = np.sort(np.argsort(-merit, kind="stable")[:_TERMS])
    known = KnownTerms.weighted(keys[chosen], holders[chosen] / len(terms.words.papers))
    return replace(known, title_weight=TITLE_WEIGHT)


def _topics(features: csr_array) -> Matrix:
    """Latent semantic analysis, with the strong components damped."""
    rows = np.random.default_rng(0).permutation(features.shape[0])[:_TOPIC_PAPERS]
    _, strengths, topics = randomized_svd(
        normalize(features[rows]), _TOPICS, n_iter=1, n_oversamples=20, random_state=0
    )
    return _unit_spread(topics.T / np.sqrt(strengths), features[rows])


def _word_vectors(vocabulary: KnownTerms, terms: TermOccurrences, features: csr_array) -> Matrix:
    """What the text encoder makes of each single word: knowledge from beyond the corpus."""
    singles = np.flatnonzero(terms.first == terms.last)
    _, columns, at = np.intersect1d(vocabulary.keys, terms.key[singles], return_indices=True)
    words = [Paper(title=terms.words.text(each).lower()) for each in terms.first[singles[at]]]
    vectors = paper_vectors(words)
    vectors -= vectors.mean(axis=0)
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    meanings = np.zeros((len(vocabulary.keys), _WORD_DIMENSIONS), np.float32)
    meanings[columns] = vectors @ axes[:, -_WORD_DIMENSIONS:]
    return _unit_spread(meanings, features[::10])


def _unit_spread(meanings: Matrix, features: csr_array) -> Matrix:
    return (meanings / np.sqrt((features @ meanings).var(axis=0).sum())).astype(np.float32)
