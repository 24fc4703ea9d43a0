"""All of a library's papers as arrays, a row each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from legenda.records import Vector

Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.int64]
Records: TypeAlias = NDArray[Any]

_UNPUBLISHED = -1


class Catalogue:
    """Unknown numbers are NaN and unknown licences empty, so that they pass no filter.

    Several sources may mention one paper. It has the latest year of any, and the other facts of
    its fullest mention, where that has them.
    """

    def __init__(self, papers: Records, further_mentions: Records, facts: Records) -> None:
        self.keys: Sequence[str] = papers["key"].tolist()
        self.fullest: Rows = papers["mention"].copy()
        """The id of each paper's fullest mention."""
        self._mentions: Rows = facts["id"].copy()
        self._revisions: Rows = facts["revision"].copy()
        own = np.searchsorted(self._mentions, self.fullest)
        further = np.searchsorted(self._mentions, further_mentions["mention"])
        further_rows = np.searchsorted(self.fullest, further_mentions["fullest"])
        self._mention_rows = np.full(len(facts), _UNPUBLISHED)
        self._mention_rows[own], self._mention_rows[further] = np.arange(len(own)), further_rows

        self.kinds = np.where(facts["is_model"][own], "model", "paper")
        self.years: NDArray[np.float64] = facts["year"][own]
        np.fmax.at(self.years, further_rows, facts["year"][further])
        self.parameters: NDArray[np.float64] = facts["parameters"][own]
        self.licences: list[str] = facts["licence"][own].tolist()
        for row, other in zip(further_rows, facts[further], strict=True):
            self.licences[row] = self.licences[row] or other["licence"]
            if np.isnan(self.parameters[row]):
                self.parameters[row] = other["parameters"]

    @cached_property
    def rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}

    def by_row(self, by_mention: Mapping[int, float]) -> Vector:
        """Each paper's best score."""
        rows = self.rows_of(np.fromiter(by_mention, np.int64))
        scores = np.fromiter(by_mention.values(), np.float32)
        spread = np.zeros(len(self.keys), np.float32)
        np.maximum.at(spread, rows[rows >= 0], scores[rows >= 0])
        return spread

    def mentioned_in(self, mentions: Sequence[int]) -> Mask:
        return self._mask(self.rows_of(np.array(mentions, np.int64)))

    def rows_of(self, mentions: Rows) -> Rows:
        """Negative for a mention that is not published, or is newer than this catalogue."""
        if not len(self._mentions):
            return np.full(len(mentions), _UNPUBLISHED)
        at = np.searchsorted(self._mentions, mentions).clip(max=len(self._mentions) - 1)
        return np.where(self._mentions[at] == mentions, self._mention_rows[at], _UNPUBLISHED)

    def read_from(self, revisions: Iterable[int]) -> Mask:
        return self._mask(self._mention_rows[np.isin(self._revisions, list(revisions))])

    def revisions_of(self, papers: Mask) -> set[int]:
        published = self._mention_rows >= 0
        return set(self._revisions[published][papers[self._mention_rows[published]]].tolist())

    @cached_property
    def row_by_revision(self) -> dict[int, int]:
        """For the sources that are one paper, such as its PDF. Their text is that paper's."""
        revisions, first, counts = np.unique(self._revisions, return_index=True, return_counts=True)
        rows = self._mention_rows[first]
        is_one = (counts == 1) & (rows >= 0)
        return dict(zip(revisions[is_one].tolist(), rows[is_one].tolist(), strict=True))

    @cached_property
    def distinct_licences(self) -> set[str]:
        return set(self.licences) - {""}

    def licensed(self, is_wanted: Callable[[str], bool]) -> Mask:
        wanted = set(filter(is_wanted, self.distinct_licences))
        return np.array([licence in wanted for licence in self.licences], np.bool_)

    def _mask(self, rows: Rows) -> Mask:
        mask = np.zeros(len(self.keys), np.bool_)
        mask[rows[rows >= 0]] = True
        return mask


class FieldMembers:
    """Which papers each field has, and how surely."""

    def __init__(
        self,
        catalogue: Catalogue,
        proposed: Iterable[tuple[str, Rows, Vector]],
        decided: Mapping[str, Mapping[str, bool]],
    ) -> None:
        """`proposed` gives each field's mentions; `decided`, by key, whether it was accepted."""
        self._catalogue = catalogue
        self._members: dict[str, tuple[Rows, Vector]] = {}
        for field, mentions, scores in proposed:
            is_shown = np.isin(mentions, catalogue.fullest)
            self._members[field] = catalogue.rows_of(mentions[is_shown]), scores[is_shown]
        for field, verdicts in decided.items():
            scores = self.affinity({field: 1.0})
            for key in verdicts.keys() & catalogue.rows.keys():
                scores[catalogue.rows[key]] = verdicts[key]
            self._members[field] = np.flatnonzero(scores), scores[scores > 0]

    @property
    def fields(self) -> list[str]:
        return [field for field, (rows, _) in self._members.items() if len(rows)]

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
