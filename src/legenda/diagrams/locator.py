"""Finding the pictures on a page, whatever they show.

A small network of our own judges which blocks of ink are parts of pictures, and which pairs are
parts of the same one. Average-linkage clustering turns those judgements into boxes.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy.special import expit

from legenda.diagrams import SHIPPED_LOCATOR
from legenda.diagrams.blocks import Array, areas, find_blocks
from legenda.models.runtime import open_session
from legenda.records import Box

MOST_PICTURES = 12
_MIN_INSIDE = 0.5
_MIN_TOGETHER = 0.5
_CLOSE = 12
_CLOSE_BONUS = 0.46
"""Boxes that all but touch stay apart only if the network is sure of it."""
_MIN_SCORE = 0.5
_SURELY_OUTSIDE = 0.1
_SURELY_TOGETHER = 0.95
_SMALLEST_SHARE = 0.003
"""Of the page's area. Anything smaller is a bullet or an icon."""


@dataclass(frozen=True, slots=True)
class Located:
    """The box of a picture, and how sure it is that the box holds one whole picture."""

    box: Box
    score: float


class Locator:
    """Threads may share one."""

    def __init__(self) -> None:
        self._session = open_session(SHIPPED_LOCATOR)

    def locate(self, page: Image.Image) -> list[Located]:
        """The pictures of a dark-on-light page, largest first."""
        blocks = find_blocks(page)
        if blocks is None:
            return []
        feed = {name: getattr(blocks, name)[None] for name in ("boxes", "looks", "moats")}
        inside, together = (expit(output[0]) for output in self._session.run(None, feed))
        np.fill_diagonal(together, 1)
        members = _clusters(blocks.boxes, inside, together)
        if not len(members):
            return []
        scores = members @ inside * _cohesion(members @ together @ members.T)
        corner = np.array(blocks.size * 2, np.float32)
        shares = np.stack([_bounds(blocks.boxes[row > 0]) for row in members]) / corner
        boxes, sizes = np.rint(shares * (page.size * 2)).astype(int), areas(shares)
        kept = (sizes >= _SMALLEST_SHARE) & (areas(boxes) > 0)
        kept &= (scores >= _MIN_SCORE) | (sizes >= sizes.max() / 2)
        return [
            Located(tuple(boxes[index].tolist()), min(float(scores[index]), 1))
            for index in np.argsort(-sizes)
            if kept[index]
        ][:MOST_PICTURES]


def _clusters(boxes: Array, inside: Array, together: Array) -> Array:
    """A row for each picture, with each block's share of its size.

    The two clusters whose blocks most likely belong together, on average, merge while that is
    likely. Where the page's own text runs between them, their entries in `together` are lowered.
    """
    weights = np.diag(np.sqrt(areas(boxes)))[inside >= _MIN_INSIDE]
    prose = boxes[inside < _SURELY_OUTSIDE]
    while len(weights) > 1:
        members = weights / weights.sum(axis=1, keepdims=True)
        bounds = np.stack([_bounds(boxes[row > 0]) for row in weights])
        bonds = np.triu(members @ together @ members.T + _CLOSE_BONUS * _are_close(bounds), 1)
        if bonds.max() < _MIN_TOGETHER:
            break
        first, second = np.unravel_index(bonds.argmax(), bonds.shape)
        if bonds.max() < _SURELY_TOGETHER and _parted(bounds[first], bounds[second], prose):
            one, other = weights[first] > 0, weights[second] > 0
            together[np.outer(one, other) | np.outer(other, one)] *= 0.25
        else:
            weights[first] += weights[second]
            weights = np.delete(weights, second, axis=0)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _are_close(bounds: Array) -> Array:
    gaps = (bounds[:, None, :2] - bounds[None, :, 2:]).max(axis=2)
    return np.asarray(np.maximum(gaps, gaps.T) < _CLOSE, np.float32)


def _parted(one: Array, other: Array, prose: Array) -> bool:
    """Whether a line of text lies under one box and over the other, and spans much of them."""
    top, bottom = min(one[3], other[3]), max(one[1], other[1])
    left, right = min(one[0], other[0]), max(one[2], other[2])
    between = prose[(prose[:, 1] >= top) & (prose[:, 3] <= bottom)]
    spans = np.minimum(between[:, 2], right) - np.maximum(between[:, 0], left)
    return bool((spans > 0.4 * (right - left)).any())


def _cohesion(bonds: Array) -> Array:
    """How surely each cluster's blocks belong together, and not with the nearest other cluster."""
    within = bonds.diagonal()
    return np.asarray(within * (1 - (bonds - np.diag(within)).max(axis=1)))


def _bounds(boxes: Array) -> Array:
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])
