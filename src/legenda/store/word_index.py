"""Looking words up in the full-text indexes. A user's words are never query syntax."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection

# Scoring takes about a microsecond for each occurrence, so only the rarest words are scored.
# The common ones say little, and the vectors see them anyway.
_MOST_OCCURRENCES = 12_000
_FULL_MATCH = 1.6
"""BM25 gives a word from 1 to 2.2 times its IDF as it recurs; this much counts as a full match."""

Spellings = Sequence[str]
"""The ways to write one word of a query, each a word or a phrase."""


@dataclass(frozen=True)
class WordIndex:
    table: str
    column_weights: str

    def scores(self, connection: Connection, words: Sequence[Spellings]) -> dict[int, float]:
        """For each row with any of the words, its BM25 as a share of a full match's."""
        (size,) = connection.execute(f"SELECT count(*) FROM {self.table}_docsize").fetchone()
        counts = sorted((self._count(connection, word), word) for word in map(_any_of, words))
        chosen, occurrences = [], 0
        for count, word in counts:
            occurrences += count
            if count and occurrences < _MOST_OCCURRENCES:
                chosen.append((count, word))
        if not chosen:
            common = [word for count, word in counts if count]
            share = len(common) / max(1, len(counts))
            return dict.fromkeys(self._rows(connection, " AND ".join(common)), share)
        # A word that the library lacks weighs as much as its rarest one present.
        absent = sum(not count for count, _ in counts) * _idf(chosen[0][0], size)
        full = _FULL_MATCH * (absent + sum(_idf(count, size) for count, _ in chosen))
        rows = connection.execute(
            f"""SELECT rowid, -bm25({self.table}, {self.column_weights}) / ?
                FROM {self.table} WHERE {self.table} MATCH ?""",
            (full, " OR ".join(word for _, word in chosen)),
        )
        return dict(rows)

    def having_all(self, connection: Connection, words: Sequence[Spellings]) -> list[int]:
        return self._rows(connection, " AND ".join(map(_any_of, words)), limit=-1)

    def _rows(
        self, connection: Connection, match: str, limit: int = _MOST_OCCURRENCES
    ) -> list[int]:
        query = f"SELECT rowid FROM {self.table} WHERE {self.table} MATCH ? LIMIT ?"
        return [row for (row,) in connection.execute(query, (match, limit))] if match else []

    def _count(self, connection: Connection, match: str) -> int:
        (count,) = connection.execute(
            f"""SELECT count(*)
                FROM (SELECT 1 FROM {self.table} WHERE {self.table} MATCH ? LIMIT ?)""",
            (match, _MOST_OCCURRENCES),
        ).fetchone()
        return int(count)


PAPER_WORDS = WordIndex("mention_words", "2, 1")
FIGURE_WORDS = WordIndex("figure_words", "3, 1")


def _any_of(spellings: Spellings) -> str:
    quoted = ('"' + spelling.replace('"', '""') + '"' for spelling in spellings)
    return f"({' OR '.join(quoted)})"


def _idf(count: int, size: int) -> float:
    """As FTS5 computes it, floor included."""
    return max(1e-6, math.log((size - count + 0.5) / (count + 0.5)))
