"""Words in a text that speak for a kind of diagram."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from legenda.records import Vector

_WORD = re.compile(r"[^\W_]+")
_PLURAL = re.compile(r"(?<=ss|ch|sh)es$|(?<=\w[^siu])s$")
_MAX_CHARACTERS = 4000


class Cues:
    """Finds each kind's cue phrases, blind to case, punctuation and plurals."""

    def __init__(self, phrases_by_kind: Sequence[Sequence[str]]) -> None:
        self._kind_count = len(phrases_by_kind)
        self._kinds: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for kind, phrases in enumerate(phrases_by_kind):
            for phrase in phrases:
                self._kinds[_words(phrase)].add(kind)
        self._longest = max(map(len, self._kinds), default=0)

    def strengths(self, text: str) -> Vector:
        """For each kind, log2(1 + the words of its cues in the text). The longest phrase wins."""
        counts = np.zeros(self._kind_count, np.float32)
        words, start = _words(text[:_MAX_CHARACTERS]), 0
        while start < len(words):
            phrases = (words[start : start + length] for length in range(self._longest, 0, -1))
            phrase = next((phrase for phrase in phrases if phrase in self._kinds), ())
            if phrase:
                counts[list(self._kinds[phrase])] += len(phrase)
            start += len(phrase) or 1
        return np.log2(1 + counts)


def _words(text: str) -> tuple[str, ...]:
    return tuple(_PLURAL.sub("", word) for word in _WORD.findall(text.casefold()))
