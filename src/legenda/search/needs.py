"""Which fields a problem calls for, when it is put in a few everyday words."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from typing import TYPE_CHECKING

import numpy as np

from legenda.fields.definitions import OUTSIDE, Field
from legenda.graph.vector_cache import encode_cached

if TYPE_CHECKING:
    from legenda.records import Vector

_TEMPERATURE = 0.05
_UNRELATED = 0.55
"""The fit of a field that has nothing to do with the problem; "no field" always has this much."""


class NeedFinder:
    """Compares a problem with each field's description, terms and uses. The method is ours.

    A field's fit is the problem's cosine to the nearest of those texts, plus that to their mean.
    The tagger cannot do this: it knows the words of abstracts, and people use others.
    """

    def __init__(self, fields: Sequence[Field], *, built_in: bool) -> None:
        texts = {field.name: [field.summary, *field.terms, *field.uses] for field in fields}
        if built_in:
            listed = files("legenda").joinpath("data/search/problems.toml").read_text("utf-8")
            for name, problems in tomllib.loads(listed).items():
                texts.setdefault(name, []).extend(problems.splitlines())
        self._names = list(texts)
        self._vectors = encode_cached([text for own in texts.values() for text in own])
        self._starts = np.cumsum([0, *map(len, texts.values())])[:-1]
        sums = np.add.reduceat(self._vectors, self._starts)
        self._means = sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def needs(self, problem: Vector) -> dict[str, float]:
        """Each field's share, largest first. What they leave of 1 is the share of no field."""
        fits = np.maximum.reduceat(self._vectors @ problem, self._starts) + self._means @ problem
        odds = np.exp((fits - _UNRELATED) / _TEMPERATURE)
        shares = zip(self._names, (odds / (1 + odds.sum())).tolist(), strict=True)
        return {
            name: share for name, share in sorted(shares, key=lambda s: -s[1]) if name != OUTSIDE
        }
