"""Finding the function words of a batch, by the classes in `function_words.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from legenda.fields.key_index import KeyIndex
from legenda.fields.words import Flags, Words, keys_of


@dataclass(frozen=True)
class FunctionWords:
    """The classes that each word of a batch belongs to."""

    _bits: NDArray[np.uint16]

    def among(self, *classes: str) -> Flags:
        wanted = sum(1 << list(_classes()).index(name) for name in classes)
        flags: Flags = (self._bits & wanted) != 0
        return flags


def find_function_words(words: Words) -> FunctionWords:
    index, bits = _table()
    return FunctionWords(bits[index.find(words.key)])


@cache
def _classes() -> dict[str, str]:
    return tomllib.loads(files("legenda").joinpath("data/fields/function_words.toml").read_text())


@cache
def _table() -> tuple[KeyIndex, NDArray[np.uint16]]:
    members = [keys_of([listed]) for listed in _classes().values()]
    keys = np.unique(np.concatenate(members))
    bits = np.zeros(len(keys) + 1, np.uint16)  # The last entry is for every other word.
    for place, member in enumerate(members):
        bits[np.searchsorted(keys, member)] |= 1 << place
    return KeyIndex(keys), bits


def is_function_word(word: str) -> bool:
    """Whether a lower-case English word says nothing of a subject."""
    return any(word in _classes()[name].split() for name in ("english", "shared"))
