"""PTransE: TransE that also learns from, and scores by, the paths between a triple's ends."""

from __future__ import annotations

import numpy as np

from legenda.audit.facts import Facts, Floats, Ints
from legenda.audit.paths import NO_STEP, PathFinder, Paths
from legenda.audit.transe import Training, TransE, norms

_MARGIN = 2.0
_FLOOR = 0.01
_REACH = 10.0
_PATH_BATCH = 4096


class PTransE(TransE):
    """A path p is the sum of its relations, and should lie near r (Lin et al. 2015).

    The loss is TransE's plus Σ_p R(p|h,t)·(0.99·P(r|p) + 0.01)·max(0, 2 + ‖p − r‖ − ‖p − r′‖),
    r′ being a wrong relation. The score is TransE's plus Σ_p R(p|h,t)·P(r|p)·(10 − ‖p − r‖),
    as in the authors' code.
    """

    def __init__(self, facts: Facts, training: Training) -> None:
        super().__init__(facts, training)
        self._finder = PathFinder(facts)
        paths = self._finder.stated_paths
        # The loss depends on no entity, so all triples with one relation and path are one term.
        terms = np.column_stack([facts.triples[paths.owner, 1], paths.first, paths.second])
        self._terms, group = np.unique(terms, axis=0, return_inverse=True)
        self._weights = np.bincount(group, paths.reliability * smoothed(paths.confidence))

    def score(self, triples: Ints) -> Floats:
        paths = self._finder.paths(triples)
        closeness = np.maximum(_REACH - path_gaps(self, triples, paths), 0)
        support = paths.total(paths.confidence * closeness, len(triples))
        return super().score(triples) + support

    def epoch(self, weights: Floats | None = None) -> None:
        super().epoch(weights)
        order = self._random.permutation(len(self._terms))
        for start in range(0, len(order), _PATH_BATCH):
            self._path_step(order[start : start + _PATH_BATCH])

    def _path_step(self, rows: Ints) -> None:
        right, first, second = self._terms[rows].T
        vectors = self.relations.vectors
        wrong = (right + self._random.integers(1, len(vectors), len(rows))) % len(vectors)
        path = _path_vectors(vectors, first, second)
        to_right, to_wrong = path - vectors[right], path - vectors[wrong]
        near, far = norms(to_right), norms(to_wrong)
        scales = (self._weights[rows] * (_MARGIN + near > far)).astype(np.float32)
        pull, push = to_right * (scales / near)[:, None], to_wrong * (scales / far)[:, None]
        long = second != NO_STEP
        self.relations.descend(
            np.concatenate([right, wrong, first, second[long]]),
            np.concatenate([-pull, push, pull - push, (pull - push)[long]]),
        )


def smoothed(confidence: Floats) -> Floats:
    """ε + (1 − ε)·P(r|p), so that every path counts a little."""
    return _FLOOR + (1 - _FLOOR) * confidence


def path_gaps(model: TransE, triples: Ints, paths: Paths) -> Floats:
    """‖p − r‖ for each path."""
    vectors = model.relations.vectors
    return norms(
        _path_vectors(vectors, paths.first, paths.second) - vectors[triples[paths.owner, 1]]
    )


def _path_vectors(relations: Floats, first: Ints, second: Ints) -> Floats:
    return np.asarray(relations[first] + relations[second] * (second != NO_STEP)[:, None])
