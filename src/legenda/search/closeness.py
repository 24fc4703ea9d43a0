"""The cosines of papers to a query, without holding a large library's vectors in memory."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from legenda.search.catalogue import Mask, Rows

if TYPE_CHECKING:
    from legenda.records import Vector

MOST_HELD = 20_000
"""The most papers whose vectors are held whole, at 1.5 kB each."""
_ESTIMATED, _READ = 3_000, 600
"""Few vectors are read, since each may cost a visit to the disk."""
_COMPARED = 0.55
"""The share of a query's dimensions that count: the largest, since the others' signs are noise."""
_SAMPLED = 61
_BLOCK = 16_384  # So many papers' signs fit in the processor's cache.


@dataclass(frozen=True, eq=False)
class WholeVectors:
    matrix: Vector

    def cosines(self, query: Vector, among: Mask, head_start: Vector) -> Vector:
        return self.matrix @ query


@dataclass(frozen=True, eq=False)
class SignsOfVectors:
    """One bit for each dimension. The more signs two vectors share, the smaller their angle."""

    signs: NDArray[np.uint64]
    """A column for each paper, so that each pass over them reads memory in order."""
    read_rows: Callable[[Rows], Vector]

    @classmethod
    def of(cls, signs: NDArray[np.uint8], read_rows: Callable[[Rows], Vector]) -> SignsOfVectors:
        return cls(np.ascontiguousarray(signs.view(np.uint64).T), read_rows)

    def cosines(self, query: Vector, among: Mask, head_start: Vector) -> Vector:
        """True for the most promising papers, estimated for the next, and 0 for the others.

        `head_start` is what each paper's other merits are worth, in units of cosine.
        """
        cosines = np.zeros(len(among), np.float32)
        if not (query.any() and among.any()):
            return cosines
        # A cosine is about the query times the signs, over a constant (Gao and Long 2024).
        weights = query / np.float32(np.sqrt(2 * len(query) / np.pi))
        rough = self._rough_cosines(weights)
        rough[~among] = -np.inf
        rows = _promising(rough, head_start, _ESTIMATED)
        rows = rows[among[rows]]
        bits = np.unpackbits(self.signs[:, rows].T.copy().view(np.uint8), axis=1)
        cosines[rows] = np.einsum("ij,j->i", bits, 2 * weights) - weights.sum()
        best = rows[_promising(cosines[rows], head_start[rows], _READ)]
        true = self.read_rows(best) @ query
        cosines[rows] -= np.mean(cosines[best] - true)  # The highest estimates tend to be too high.
        cosines[best] = true
        return cosines

    def _rough_cosines(self, weights: Vector) -> Vector:
        """Less a constant. The query too is cut down to its signs, so that bits can be counted."""
        sizes = np.abs(weights)
        is_large = sizes >= np.quantile(sizes, 1 - _COMPARED)
        asked, compared = (np.packbits(b).view(np.uint64)[:, None] for b in (weights > 0, is_large))
        differing = np.empty(self.signs.shape[1], np.uint16)
        for start in range(0, len(differing), _BLOCK):
            block = slice(start, start + _BLOCK)
            bits = self.signs[:, block] ^ asked
            bits &= compared
            np.bitwise_count(bits).sum(axis=0, out=differing[block], dtype=np.uint16)
        return differing * np.float32(-2 * (sizes @ sizes) / sizes[is_large].sum())


def _promising(cosines: Vector, head_start: Vector, count: int) -> Rows:
    """A head start may not be enough to match by, so the nearest papers are taken as well."""
    return np.union1d(highest(cosines, count), highest(cosines + head_start, count))


def highest(scores: Vector, count: int) -> Rows:
    """The rows of so many highest scores, best first. Ties keep their order, so pages agree."""
    # A sample gives a floor that about enough rows reach, which spares sorting the others.
    sample = np.sort(scores[::_SAMPLED])[-2 * count // _SAMPLED - 10 :]
    rows = np.flatnonzero(scores >= sample.min(initial=np.inf))
    if len(rows) < count:
        rows = np.arange(len(scores))
    if len(rows) > count:
        rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]
