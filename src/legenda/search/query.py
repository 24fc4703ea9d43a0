"""A query's words."""

import re
from dataclasses import dataclass

from legenda.errors import UsageError
from legenda.fields.function_words import is_function_word
from legenda.readers.text import encodable

MAX_CHARACTERS = 10_000
_MOST_WORDS = 64
# A signed name takes the next word with it, since "B+ tree" is also written "B+tree".
_WORD = re.compile(r"(?P<signed>[^\W_]+[+#]+)(?:[\s-]*(?P<next>[^\W_]+))?|[^\W_]+")
_PLUS_FOR_AND = re.compile(r"(?<=\w{3})\+(?=\w)")
_LONE_LETTER = re.compile(r"(?<![\w.'’/-])[^\W\d_](?![\w/]|\.\w)")
"""The B of "B tree"; not a letter of "e.g.", "3-D", "I/O" or "don't"."""


@dataclass(frozen=True)
class Query:
    """Each word is a tuple of its spellings."""

    text: str
    words: tuple[tuple[str, ...], ...]
    required: tuple[tuple[str, ...], ...]
    """The words that vectors cannot tell apart, such as B and B+, so a result must have them."""

    @classmethod
    def parse(cls, text: str) -> "Query":
        """Quotes, hyphens and operators are plain text."""
        if len(text) > MAX_CHARACTERS:
            raise UsageError(f"The query is over the limit of {MAX_CHARACTERS:,} characters.")
        text = encodable(text)
        words: list[tuple[str, ...]] = []
        required = []
        plain = _PLUS_FOR_AND.sub(" ", text.lower())
        for match in _WORD.finditer(plain):
            signed, following = match["signed"], match["next"]
            word = (signed, signed + following) if following else (match[0],)
            words += [word, (following,)] if following else [word]
            if signed or (_LONE_LETTER.match(plain, match.start()) and _is_telling(word)):
                required.append(word)
        if not words:
            raise UsageError("The query has no word. Say what you are looking for.")
        telling = list(dict.fromkeys(filter(_is_telling, words))) or words
        return cls(text, tuple(telling[:_MOST_WORDS]), tuple(required[:_MOST_WORDS]))


def _is_telling(word: tuple[str, ...]) -> bool:
    return not is_function_word(word[0])
