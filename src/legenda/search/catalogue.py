"""All of a library's papers as arrays, a row each."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from legenda.fields.definitions import name_key

if TYPE_CHECKING:
    from legenda.records import Vector

Mask: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Unknown numbers are NaN and unknown licences empty, so that they pass no filter."""

    keys: Sequence[str]
    mentions: NDArray[np.int64]
    """Each paper's row in the word index, ascending."""
    vectors: Vector
    kinds: NDArray[np.str_]
    years: NDArray[np.float64]
    licences: Sequence[str]
    parameters: NDArray[np.float64]

    @cached_property
    def rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}

    def by_row(self, by_mention: Mapping[int, float]) -> Vector:
        """Scores from the word index, which also holds mentions that stand for no paper."""
        mentions = np.fromiter(by_mention, np.int64, len(by_mention))
        scores = np.fromiter(by_mention.values(), np.float32, len(by_mention))
        found = np.isin(mentions, self.mentions)
        spread = np.zeros(len(self.keys), np.float32)
        spread[np.searchsorted(self.mentions, mentions[found])] = scores[found]
        return spread

    def licensed_as(self, licences: Iterable[str]) -> Mask:
        wanted = {name_key(licence) for licence in licences} - {""}
        spellings = {licence for licence in set(self.licences) if name_key(licence) in wanted}
        return np.array([licence in spellings for licence in self.licences], np.bool_)


class FieldMembers:
    """Which papers each field has, and how surely."""

    def __init__(self, catalogue: Catalogue, tags: Iterable[tuple[str, str, float]]) -> None:
        self._catalogue = catalogue
        members: dict[str, dict[int, float]] = {}
        for key, field, score in tags:
            members.setdefault(field, {})[catalogue.rows[key]] = score
        self._members = {
            field: (np.fromiter(scores, np.int64), np.fromiter(scores.values(), np.float32))
            for field, scores in members.items()
        }

    @property
    def fields(self) -> list[str]:
        return list(self._members)

    def affinity(self, needs: Mapping[str, float]) -> Vector:
        """For each paper, the sum over fields of the need for it times the paper's score in it."""
        total = np.zeros(len(self._catalogue.keys), np.float32)
        for field in needs.keys() & self._members.keys():
            rows, scores = self._members[field]
            total[rows] += needs[field] * scores
        return total

    def years(self, field: str) -> NDArray[np.float64]:
        years: NDArray[np.float64] = self._catalogue.years[self._members[field][0]]
        return years
