"""Chinese: one script, and words. The dictionaries load when Chinese is first met."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opencc import OpenCC

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
"""The Chinese characters, as ranges for a regular expression's class."""

_RUN = re.compile(f"[{HAN}]+")


def has_chinese(text: str) -> bool:
    return not text.isascii() and _RUN.search(text) is not None


def simplified(text: str) -> str:
    """Traditional characters as Simplified ones. Offsets in the text stay valid."""
    return text if text.isascii() else _RUN.sub(lambda run: _simplified_run(run[0]), text)


def traditional_characters() -> dict[str, str]:
    """Each common Traditional character, with the Simplified one."""
    pairs = ((each, simplified(each)) for each in map(chr, range(0x4E00, 0xA000)))
    return {each: simple for each, simple in pairs if each != simple}


def segment(run: str) -> list[str]:
    """The words of a run of Simplified characters.

    Words outside the dictionary come as single characters. Guessing them would cut one term
    differently from one sentence to the next.
    """
    import rjieba

    return list(rjieba.cut(run, False))


def dictionary_entry(word: str) -> tuple[str, int]:
    """A Simplified word's part of speech in jieba's tags, such as `n` or `v`, and its frequency."""
    import rjieba

    return rjieba.tag(word, False)[-1][1], rjieba.suggest_freq(word)


@lru_cache(maxsize=1 << 13)
def _simplified_run(run: str) -> str:
    converted: str = _converter().convert(run)
    return converted if len(converted) == len(run) else run


@cache
def _converter() -> OpenCC:
    from opencc import OpenCC

    return OpenCC("t2s")
