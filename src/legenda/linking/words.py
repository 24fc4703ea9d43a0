"""Text freed of what is no part of any name."""

import re
from functools import cache, lru_cache

from legenda.text import FUNCTION_WORDS, stems, word_forms, word_key
from legenda.text.labels import without_number
from legenda.text.plain_words import FUNCTION_KEYS, PICTORIAL_WORDS

MAX_CHARACTERS = 1_500
"""Only this much of a caption, heading or paragraph is read."""

_DETERMINER = re.compile(r"^\s*(?:an?|the|this|these|each|every)\s+(?=\S)", re.IGNORECASE)
_MARKUP = re.compile(
    r"""
      :(?:num)?ref:`[^`]*` | :\w+:(?=`)                     # reStructuredText roles
    | \\(?:[Cc]?ref|cite|label|index)\{[^}]*\} | \\[a-zA-Z]+  # LaTeX commands
    | </?[a-z]+>
    | https?://\S+
    | (?<!\b[A-Z])\*+ | [`${}^\\]
    """,
    re.VERBOSE,
)
_FILE_NAME = re.compile(r"(?:\S*/)?([^/]+)\.(?:png|jpe?g|gif|svg|webp|tiff?|pdf|eps)", re.I)
_RUNNING_NUMBER = re.compile(r"^(?:\d+[-_.]){2,}|^\d{2,}[-_.]")
_INNER_BOUNDARY = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z\d])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")


def plain_text(text: str) -> str:
    """The start of the text, without the figure's number or leftover markup."""
    unmarked = _MARKUP.sub("", text[:MAX_CHARACTERS].replace("~", " "))
    lines = (" ".join(line.split()) for line in unmarked.splitlines())
    return without_number("\n".join(filter(None, lines)))


def spelt_out(text: str) -> str:
    """A file name as words: "Max Heap 2" for `img/MaxHeap2.png`. Other text stays as it is."""
    match = _FILE_NAME.fullmatch(text)
    if match or " " not in text:
        return _INNER_BOUNDARY.sub(" ", _RUNNING_NUMBER.sub("", match[1] if match else text))
    return text


@lru_cache(maxsize=1 << 14)
def topical_stems(text: str) -> frozenset[str]:
    return frozenset(stems(text)) - _function_stems()


@cache
def _function_stems() -> frozenset[str]:
    """Not a constant, since it loads the Chinese dictionary."""
    return frozenset(stems(" ".join(FUNCTION_WORDS)))


def is_topical(key: str) -> bool:
    """Whether a word may say what a figure is about."""
    is_symbol = key.isascii() and (len(key) < 2 or key[0].isdigit())
    return not is_symbol and key not in FUNCTION_KEYS and key not in PICTORIAL_WORDS


def says_something(text: str) -> bool:
    return any(is_topical(word_key(form)) for form in word_forms(text))


def without_determiner(phrase: str) -> str:
    return _DETERMINER.sub("", phrase)
