"""Splitting a batch of papers into words, in a few array operations and no loop over words.

The batch becomes one byte string with a byte for each character, so an offset in it is an offset
in the paper. A word's first eight bytes, read as an integer, stand for the word.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from legenda.records import Paper

Keys: TypeAlias = NDArray[np.uint64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

TITLE, ABSTRACT, TASKS = range(3)
PARTS = 3
MAX_CHARACTERS = 20_000
"""Only this much of a title or an abstract is read."""

_SPACE, _HYPHEN, _PAUSE, _STOP = range(4)
_SEPARATORS = {"-": _HYPHEN} | dict.fromkeys(",()", _PAUSE) | dict.fromkeys(".;:!\0", _STOP)
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl"}
_KEY_BYTES = 8
_MASKS = np.array([256**length - 1 for length in range(_KEY_BYTES + 1)], np.uint64)


def _fold(character: str) -> int:
    """A letter or digit in lower case and without its accent, or the kind of separator."""
    plain = unicodedata.normalize("NFD", character.lower())[0].replace("ß", "s")
    if plain.isascii() and plain.isalnum():
        return ord(plain)
    return _SEPARATORS.get(character, _SPACE)


_FOLDED = bytes(_fold(chr(code)) for code in range(256))


@dataclass(frozen=True)
class Words:
    """The words of a batch of papers, in order: one entry a word in each array."""

    papers: Sequence[Paper]
    part: Indices
    """Counts on through the batch: `PARTS * paper + TITLE`, `ABSTRACT` or `TASKS`."""
    start: Indices
    end: Indices
    key: Keys
    """The first eight letters, without a plural s."""
    opens_sentence: Flags
    opens_clause: Flags
    """Whether punctuation or the start of a part comes just before the word."""
    after_hyphen: Flags

    @cached_property
    def paper(self) -> Indices:
        return self.part // PARTS

    @cached_property
    def position(self) -> Indices:
        """How many words of its part come before the word."""
        sizes = np.bincount(self.part)
        return np.arange(len(self.part)) - np.repeat(np.cumsum(sizes) - sizes, sizes)

    def text(self, at: int) -> str:
        """One word as it was written."""
        paper, part = divmod(int(self.part[at]), PARTS)
        return texts_of(self.papers[paper])[part][self.start[at] : self.end[at]]


def split_words(papers: Sequence[Paper], *, compounds: bool = False) -> Words:
    """With `compounds`, a hyphen joins: "super-resolution" is one word, and not "resolution"."""
    parts = [text[:MAX_CHARACTERS] for paper in papers for text in texts_of(paper)]
    joined = "\0".join(["", *parts, " " * _KEY_BYTES])
    text, added = _to_bytes(joined)
    codes = np.frombuffer(text, np.uint8)
    in_word = codes > _STOP
    if compounds:
        in_word[1:-1] |= (codes[1:-1] == _HYPHEN) & in_word[:-2] & in_word[2:]
    edges = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1
    start, end = edges[0::2], edges[1::2]
    offsets = edges - np.searchsorted(added, edges) if added else edges
    part_start = np.cumsum([1, *(len(part) + 1 for part in parts)])
    part = np.repeat(np.arange(len(parts)), np.diff(np.searchsorted(offsets[0::2], part_start)))
    opens_sentence = _words_after(codes == _STOP, start)
    length = end - start
    length -= (length > 3) & (codes[end - 1] == ord("s")) & (codes[end - 2] != ord("s"))
    eight_bytes_at = np.ndarray((len(text) - _KEY_BYTES + 1,), "<u8", text, strides=(1,))
    return Words(
        papers=papers,
        part=part,
        start=offsets[0::2] - part_start[part],
        end=offsets[1::2] - part_start[part],
        key=eight_bytes_at[start] & _MASKS[np.minimum(length, _KEY_BYTES)],
        opens_sentence=opens_sentence,
        opens_clause=opens_sentence | _words_after(codes == _PAUSE, start),
        after_hyphen=(codes[start - 1] == _HYPHEN) & in_word[start - 2],
    )


def texts_of(paper: Paper) -> tuple[str, str, str]:
    """What is read of a paper, in the order `TITLE`, `ABSTRACT`, `TASKS`."""
    return paper.title, paper.abstract, ", ".join(paper.tasks)


def keys_of(words: Iterable[str], *, compounds: bool = False) -> Keys:
    """The keys of these words, in order; each half of a hyphenated one has its own by default."""
    return split_words([Paper(title=word) for word in words], compounds=compounds).key


def _to_bytes(text: str) -> tuple[bytes, list[int]]:
    """The folded text, and where it gained a byte because a ligature such as "ﬁ" was spelt out."""
    added = []
    if any(ligature in text for ligature in _LIGATURES):
        found = re.finditer("|".join(_LIGATURES), text)
        added = [match.end() + earlier for earlier, match in enumerate(found)]
        for ligature, letters in _LIGATURES.items():
            text = text.replace(ligature, letters)
    return text.encode("latin-1", "replace").translate(_FOLDED), added


def _words_after(marks: Flags, start: Indices) -> Flags:
    follows = np.zeros(len(start) + 1, bool)
    follows[np.searchsorted(start, np.flatnonzero(marks))] = True
    return follows[:-1]
