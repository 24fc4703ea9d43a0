"""Mean average precision of boxes, as COCO defines it (Lin et al. 2014)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from legenda.records import Region

Pages = Sequence[Sequence[Region]]
"""The regions of each image."""

_OVERLAPS = np.linspace(0.5, 0.95, 10)
_RECALLS = np.linspace(0, 1, 101)
_MOST_PER_IMAGE = 100
_ANY_KIND = "any"


@dataclass(frozen=True)
class BoxScores:
    """How well boxes were found."""

    at_50: float
    """mAP@0.5."""
    at_50_95: float
    """mAP@0.5:.95, the mean over ten thresholds of overlap."""
    kinds: Mapping[str, tuple[float, float]]
    """Each kind that truly occurs, with its own two figures."""


def mean_average_precision(found: Pages, truth: Pages, *, by_kind: bool = True) -> BoxScores:
    """Score the regions found in each image against its true ones.

    In order of score, each region takes the free true box of its kind that it overlaps most, if
    their intersection over union reaches the threshold. A kind's AP is the mean, over the recalls
    r = 0, 0.01, ..., 1, of the best precision at any recall of r or more. Without `by_kind`, all
    regions count as one kind. Without any true box, the scores are 0.
    """

    def of_kind(pages: Pages, kind: str) -> Pages:
        return [[one for one in page if not by_kind or one.kind == kind] for page in pages]

    kinds = sorted({region.kind if by_kind else _ANY_KIND for page in truth for region in page})
    if not kinds:
        return BoxScores(0.0, 0.0, {})
    table = np.array([_average_precisions(of_kind(found, k), of_kind(truth, k)) for k in kinds])
    rows = {k: (float(row[0]), float(row.mean())) for k, row in zip(kinds, table, strict=True)}
    return BoxScores(float(table[:, 0].mean()), float(table.mean()), rows)


def overlaps(first: ArrayLike, second: ArrayLike) -> NDArray[np.float64]:
    """The intersection over union of each of the first boxes with each of the second."""
    rows = np.asarray(first, np.float64).reshape(-1, 1, 4)
    columns = np.asarray(second, np.float64).reshape(1, -1, 4)
    sides = np.minimum(rows[..., 2:], columns[..., 2:]) - np.maximum(
        rows[..., :2], columns[..., :2]
    )
    shared = sides.clip(min=0).prod(axis=2)
    areas = sum((boxes[..., 2:] - boxes[..., :2]).prod(axis=2) for boxes in (rows, columns))
    return np.asarray(shared / np.maximum(areas - shared, 1e-9))


def _average_precisions(found: Pages, truth: Pages) -> list[float]:
    """One kind's AP at each threshold."""
    ranked = [sorted(page, key=lambda region: -region.score)[:_MOST_PER_IMAGE] for page in found]
    hits = np.concatenate([_hits(*page) for page in zip(ranked, truth, strict=True)])
    order = np.argsort([-region.score for page in ranked for region in page], kind="stable")
    wanted, averages = sum(map(len, truth)), []
    for right in hits[order].cumsum(axis=0).T:
        precision = np.append(right / np.arange(1, len(right) + 1), 0)
        best_onwards = np.maximum.accumulate(precision[::-1])[::-1]
        averages.append(float(best_onwards[np.searchsorted(right / wanted, _RECALLS)].mean()))
    return averages


def _hits(ranked: Sequence[Region], truth: Sequence[Region]) -> NDArray[np.bool_]:
    """Whether each region (rows) takes a true box at each threshold (columns)."""
    hits = np.zeros((len(ranked), len(_OVERLAPS)), bool)
    if not truth:
        return hits
    # Reversed, because COCO gives a tie to the last true box.
    table = overlaps([one.box for one in ranked], [one.box for one in reversed(truth)])
    free, thresholds = np.ones((len(_OVERLAPS), len(truth))), np.arange(len(_OVERLAPS))
    for row, shares in enumerate(table):
        best = (free * shares).argmax(axis=1)
        hits[row] = (free * shares).max(axis=1) >= _OVERLAPS
        free[thresholds[hits[row]], best[hits[row]]] = 0
    return hits
