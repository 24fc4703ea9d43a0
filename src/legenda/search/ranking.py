"""Scores from 0 to 1 for every paper. The methods are ours; a score of 0 means "does not fit".

The weights were chosen on the training papers: for recommending, with the queries of
`benchmarks/recommend_dev.csv`; for searching, by finding abstracts from their titles.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from legenda.records import Vector

_SEARCH_WORD_SHARE = 0.5
_FIELD_SHARE = 0.35
_WORD_SHARE = 0.1

# A paper fits if any one of its three measures reaches its floor.
_CLOSE = 0.36
_NEEDED = 0.25
_WORDED = 0.4
_FULLY_WORDED = 0.6  # A problem shares one rare word with many an unrelated paper.


def search_scores(closeness: Vector, wording: Vector) -> Vector:
    """Blend each paper's cosine to the query with its BM25, as a share of a full match."""
    blend = (1 - _SEARCH_WORD_SHARE) * closeness.clip(0) + _SEARCH_WORD_SHARE * _capped(wording)
    return np.where((closeness >= _CLOSE) | (wording >= _WORDED), blend, np.float32(0))


def recommendation_scores(closeness: Vector, wording: Vector, affinity: Vector) -> Vector:
    """As for search, plus the chance that the paper is in a field that the problem needs."""
    blend = (
        (1 - _FIELD_SHARE - _WORD_SHARE) * closeness.clip(0)
        + _WORD_SHARE * _capped(wording)
        + _FIELD_SHARE * affinity.clip(max=1)
    )
    fits = (closeness >= _CLOSE) | (affinity >= _NEEDED) | (wording >= _FULLY_WORDED)
    return np.where(fits, blend, np.float32(0))


def _capped(wording: Vector) -> Vector:
    """BM25 can pass a full match by 40%; squeezing rather than cutting keeps its order."""
    return wording / np.float32(1.4)
