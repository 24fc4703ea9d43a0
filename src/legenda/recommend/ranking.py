"""How well each paper and model answers a problem, from 0 to 1. The method is ours.

The weights were chosen on the development requests, and on `benchmarks/recommend_dev.csv`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from legenda.search.ranking import squeezed

if TYPE_CHECKING:
    from legenda.records import Vector

_CLOSENESS, _WORDING, _NEED, _USE = 0.28, 0.15, 0.41, 0.16

# An item fits if it is close to the problem, or is needed or has its words and is not far from it.
_CLOSE, _RELATED = 0.4, 0.3
_NEEDED = 0.15
_FULLY_WORDED = 0.6  # A problem shares one rare word with many an unrelated paper.

OTHER_LANGUAGE = 0.85
"""What is left of a model's score if it lacks English, and no language was asked for."""

_MOST_DOWNLOADS = 10**8
UNKNOWN_USE = 0.3
"""Stands for the use of a paper, or of a model whose downloads are not known."""


def use(downloads: int | None) -> float:
    """From 0 to 1, by orders of magnitude."""
    if downloads is None:
        return UNKNOWN_USE
    return min(1.0, float(np.log1p(downloads) / np.log(_MOST_DOWNLOADS)))


def scores(closeness: Vector, wording: Vector, need: Vector, head_start: Vector) -> Vector:
    """`need` is the chance that the problem needs the item's task, or one of its fields."""
    blend = _CLOSENESS * (closeness.clip(0) + head_start)
    is_needed = (need >= _NEEDED) & (need + closeness >= _CLOSE)
    is_worded = (wording >= _FULLY_WORDED) & ((closeness >= _RELATED) | ~closeness.any())
    fits = (closeness >= _CLOSE) | is_needed | is_worded
    return np.where(fits, blend.clip(max=0.99), np.float32(0))


def head_start(wording: Vector, need: Vector, used: Vector) -> Vector:
    """What all but the cosine is worth, in units of cosine."""
    worth = _WORDING * squeezed(wording).clip(max=1) + _NEED * need.clip(max=1) + _USE * used
    return np.asarray(worth / _CLOSENESS, np.float32)
