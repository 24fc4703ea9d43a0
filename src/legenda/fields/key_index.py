"""Looking up many 64-bit keys at once."""

import numpy as np

from legenda.fields.words import Indices, Keys

_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_SLOTS_PER_KEY_LOG2 = 3
_SHARED = -1


class KeyIndex:
    """The position of each key in a sorted array.

    A table addressed by Fibonacci hashing answers in one step. Binary search, which is ten times
    slower, is left for the few slots that several keys share.
    """

    def __init__(self, keys: Keys) -> None:
        self._keys = np.append(keys, np.uint64(0))  # No word has the key 0.
        bits = len(keys).bit_length() + _SLOTS_PER_KEY_LOG2
        self._shift = np.uint64(64 - bits)
        slots = self._slots(keys)
        self._table = np.full(1 << bits, len(keys), np.int32)
        self._table[slots] = np.arange(len(keys))
        self._table[slots[self._table[slots] != np.arange(len(keys))]] = _SHARED

    def find(self, keys: Keys) -> Indices:
        """Each key's position, or -1 where it is absent."""
        positions = self._table[self._slots(keys)].astype(np.intp)
        shared = np.flatnonzero(positions == _SHARED)
        positions[shared] = np.searchsorted(self._keys[:-1], keys[shared])
        return np.where(self._keys[positions] == keys, positions, -1)

    def _slots(self, keys: Keys) -> Indices:
        return ((keys * _GOLDEN_RATIO) >> self._shift).view(np.intp)
