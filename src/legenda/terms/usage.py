"""How a document's running text uses a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from legenda.records import Document
from legenda.terms.shape import is_noun, is_verb
from legenda.text import FUNCTION_WORDS, word_forms, word_key, words
from legenda.text.plain_words import DESCRIBING_WORDS

_PAUSE = re.compile(r"[^\w\s'’/–-]|_|\s-\s")
_AFTER_LABEL = re.compile(r"\s*(?:[:：→]|[-–—]\s|$)")
_ARTICLES = frozenset({"a", "an", "the", "each", "every", "一个", "每个", "一种", "的"})
_LONGEST_REPEATED = 3


class _Token(NamedTuple):
    key: str
    passage: int
    start: int
    end: int
    after_pause: bool
    is_glue: bool
    """Whether a name stops short of it, as at "the", "new" or "creates"."""


@dataclass(frozen=True, slots=True)
class Use:
    count: int
    free: int
    """How often it is a whole phrase, and no part of a longer one."""
    after_article: int
    spelling: str
    """As it is most often written within a sentence, in the singular if it ever is."""
    first_passage: int


class Usage:
    """An index of the words of a document's prose."""

    def __init__(self, document: Document) -> None:
        self._passages = document.passages
        self._tokens: list[_Token] = []
        self._positions: defaultdict[str, list[int]] = defaultdict(list)
        for index, passage in enumerate(document.passages):
            if passage.role in ("prose", "figure"):
                self._index(index, passage.text)

    def of(self, name: str) -> Use:
        keys = [word_key(form) for form in word_forms(name)]
        starts = [at for at in self._starts(keys) if not self._is_label(at, len(keys))]
        spellings = Counter(self._written(at, len(keys)) for at in starts if not self._opens(at))
        singulars = [each for each, _ in spellings.most_common() if word_forms(each) == keys]
        return Use(
            count=len(starts),
            free=sum(
                self._parts(at, at - 1) and self._parts(at + len(keys), at + len(keys))
                for at in starts
            ),
            after_article=sum(at > 0 and self._tokens[at - 1].key in _ARTICLES for at in starts),
            spelling=next(iter([*singulars, *dict(spellings.most_common())]), name),
            first_passage=self._tokens[starts[0]].passage if starts else 0,
        )

    def repeated(self, least: int) -> list[str]:
        """The phrases of two or three words that stand whole at least so often."""
        found: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        start = 0
        for at in range(1, len(self._tokens) + 1):
            if self._parts(at, at) or self._tokens[at - 1].is_glue:
                run = self._tokens[start:at]
                if 2 <= len(run) <= _LONGEST_REPEATED and is_noun(run[-1].key):
                    found[tuple(token.key for token in run)].append(start)
                start = at
        return [self._written(at[0], len(keys)) for keys, at in found.items() if len(at) >= least]

    def _index(self, passage: int, text: str) -> None:
        previous = None
        for form, start, end in words(text):
            gap = text[previous:start] if previous else "."
            is_joined = "-" in (gap, text[end : end + 1])
            after_pause = gap != " " and _PAUSE.search(gap) is not None
            key, is_glue = _classified(form)
            self._positions[key].append(len(self._tokens))
            self._tokens.append(
                _Token(key, passage, start, end, after_pause, is_glue and not is_joined)
            )
            previous = end

    def _starts(self, keys: list[str]) -> Iterator[int]:
        if not keys:
            return
        rarest = min(range(len(keys)), key=lambda at: len(self._positions.get(keys[at], ())))
        for position in self._positions.get(keys[rarest], ()):
            start = position - rarest
            run = self._tokens[start : start + len(keys)] if start >= 0 else []
            if [token.key for token in run] == keys and not any(t.after_pause for t in run[1:]):
                yield start

    def _parts(self, at: int, outside: int) -> bool:
        """Whether a name would end just before this token, given the token outside the name."""
        if not 0 < at < len(self._tokens):
            return True
        return self._tokens[at].after_pause or self._tokens[outside].is_glue

    def _is_label(self, at: int, length: int) -> bool:
        """Whether it only heads an item of a list, as in "Speed: ...", and so is not in use."""
        first, last = self._tokens[at], self._tokens[at + length - 1]
        text = self._passages[first.passage].text
        is_first = at == 0 or self._tokens[at - 1].passage != first.passage
        return is_first and _AFTER_LABEL.match(text, last.end) is not None

    def _opens(self, at: int) -> bool:
        """Whether its capital may only mark the start of a sentence."""
        token = self._tokens[at]
        return token.start == 0 or (token.after_pause and token.key.isascii())

    def _written(self, at: int, length: int) -> str:
        first, last = self._tokens[at], self._tokens[at + length - 1]
        return " ".join(self._passages[first.passage].text[first.start : last.end].split())


@lru_cache(maxsize=1 << 16)
def _classified(form: str) -> tuple[str, bool]:
    key = word_key(form)
    is_glue = form in FUNCTION_WORDS or key in DESCRIBING_WORDS or key.isdigit()
    return key, is_glue or (key.isascii() and (is_verb(key) or key.endswith("ly")))
