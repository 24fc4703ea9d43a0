"""The full-text indexes. A user's words are never query syntax."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from msgspec.json import decode

from legenda.store.encoding import packed_signs
from legenda.text import abbreviations, index_terms, name_key, word_forms

# Scoring takes about a microsecond for each occurrence, so only the rarest words are scored.
# The common ones say little, and the vectors see them anyway.
_MOST_OCCURRENCES = 12_000
FULL_MATCH = 1.6
"""BM25 gives a word from 1 to 2.2 times its IDF as it recurs; this much counts as a full match."""
_MOST_SENSES = 2
_PROBED, _MOST_READ = 4, 500


@dataclass(frozen=True)
class WordIndex:
    """Its methods take phrases: texts of one word or more, which must occur whole and in order."""

    table: str
    column_weights: str

    def scores(self, connection: Connection, phrases: Sequence[str]) -> dict[int, float]:
        """For each row with any of the phrases, its BM25 as a share of a full match's."""
        size = self._size(connection)
        counts = sorted((self._count(connection, each), each) for each in map(_quoted, phrases))
        chosen, occurrences = [], 0
        for count, phrase in counts:
            occurrences += count
            if count and occurrences < _MOST_OCCURRENCES:
                chosen.append((count, phrase))
        if not chosen:
            common = [phrase for count, phrase in counts if count]
            share = len(common) / max(1, len(counts))
            return dict.fromkeys(self._rows(connection, " AND ".join(common)), share)
        # A word that the library lacks weighs as much as its rarest one present.
        absent = sum(not count for count, _ in counts) * _idf(chosen[0][0], size)
        full = FULL_MATCH * (absent + sum(_idf(count, size) for count, _ in chosen))
        # One row of whole numbers is the quickest way out. The LIMIT keeps the subquery apart.
        rows, millionths = connection.execute(
            f"""SELECT json_group_array(rowid), json_group_array(CAST(1e6 * share AS INTEGER))
                FROM (SELECT rowid, -bm25({self.table}, {self.column_weights}) / ? AS share
                      FROM {self.table} WHERE {self.table} MATCH ? LIMIT -1)""",
            (full, " OR ".join(phrase for _, phrase in chosen)),
        ).fetchone()
        return {row: n / 1e6 for row, n in zip(decode(rows), decode(millionths), strict=True)}

    def having_all(
        self, connection: Connection, phrases: Sequence[str], column: str | None = None
    ) -> list[int]:
        """The rows that have every phrase, in this column if one is named."""
        wanted = list(filter(None, map(_index_terms, phrases)))
        terms = sorted(" ".join(wanted).split(), key=len, reverse=True)
        # FTS5 reads most occurrences of each term, even of "the". The longest terms are seldom
        # together, and then it is quicker to read the few texts that have them.
        if len(terms) > _PROBED:
            longest = list(map(_in_quotes, terms[:_PROBED]))
            probe = f"{column}: {longest[0]}" if column else " AND ".join(longest)
            if len(rows := self._rows(connection, probe, _MOST_READ)) < _MOST_READ:
                return [row for row in rows if self._has_all(connection, row, wanted, column)]
        match = " AND ".join(map(_in_quotes, wanted))
        return self._rows(connection, f"{column}: ({match})" if column and match else match, -1)

    def _has_all(
        self, connection: Connection, row: int, wanted: Sequence[str], column: str | None
    ) -> bool:
        query = f"SELECT {column or '*'} FROM {self.table} WHERE rowid = ?"
        text = "|".join(f" {part} " for part in connection.execute(query, (row,)).fetchone())
        return all(f" {terms} " in text for terms in wanted)

    def _size(self, connection: Connection) -> int:
        """The number of rows, which FTS5 keeps as the first varint of its "averages record"."""
        (record,) = connection.execute(
            f"SELECT block FROM {self.table}_data WHERE id = 1"
        ).fetchone()
        size = 0
        for byte in record:
            size = size << 7 | byte & 0x7F
            if byte < 0x80:
                break
        return size

    def _rows(
        self, connection: Connection, match: str, limit: int = _MOST_OCCURRENCES
    ) -> list[int]:
        if not match:
            return []
        query = f"""SELECT json_group_array(rowid)
                    FROM (SELECT rowid FROM {self.table} WHERE {self.table} MATCH ? LIMIT ?)"""
        return list(decode(connection.execute(query, (match, limit)).fetchone()[0]))

    def _count(self, connection: Connection, match: str) -> int:
        (count,) = connection.execute(
            f"""SELECT count(*)
                FROM (SELECT 1 FROM {self.table} WHERE {self.table} MATCH ? LIMIT ?)""",
            (match, _MOST_OCCURRENCES),
        ).fetchone()
        return int(count)


PAPER_WORDS = WordIndex("mention_words", "2, 1, 2, 0")
PASSAGE_WORDS = WordIndex("passage_words", "1")
FIGURE_WORDS = WordIndex("figure_words", "3, 3, 2, 1, 1")


def mentions_named(connection: Connection, name: str) -> list[int]:
    """The mentions whose whole title, id, DOI or arXiv id this is."""
    query = "SELECT rowid FROM mention_words WHERE names MATCH ?"
    return [row for (row,) in connection.execute(query, (f'"{_one_token(name)}"',))]


def other_forms(connection: Connection, key: str) -> list[str]:
    """The commonest long forms of an abbreviation, or short forms of a name, by its `name_key`."""
    rows = connection.execute(
        """SELECT other_form FROM abbreviations WHERE name_key = ?
           GROUP BY lower(replace(other_form, '-', ' ')) ORDER BY count(*) DESC LIMIT ?""",
        (key, _MOST_SENSES),
    )
    return [form for (form,) in rows]


def add_functions(connection: Connection) -> None:
    """The functions that the indexes' triggers call. Every connection that writes needs them."""
    connection.create_function("index_terms", -1, _index_terms, deterministic=True)
    connection.create_function("whole_names", -1, _whole_names, deterministic=True)
    connection.create_function("abbreviations", -1, _abbreviations, deterministic=True)
    connection.create_function("signs", 1, packed_signs, deterministic=True)


def _index_terms(*texts: str | None) -> str:
    return " ".join(term for text in texts if text for term in index_terms(text))


def _whole_names(title: str, own_id: str, *identifiers: str | None) -> str:
    without_owner = own_id.rpartition("/")[2]
    return " ".join(map(_one_token, filter(None, (title, own_id, without_owner, *identifiers))))


def _abbreviations(*texts: str) -> str:
    defined = [found for text in texts for found in abbreviations(text)]
    pairs = [pair for each in defined for pair in (each[:2], each[1::-1])]
    return json.dumps({name_key(form): other for form, other in pairs})


def _one_token(name: str) -> str:
    """The prefix keeps a name from matching as a word."""
    return "#" + "".join(word_forms(name, list))


def _quoted(phrase: str) -> str:
    return _in_quotes(_index_terms(phrase))


def _in_quotes(terms: str) -> str:
    return '"' + terms.replace('"', '""') + '"'


def _idf(count: int, size: int) -> float:
    """BM25's, as FTS5 computes it, floor included."""
    return max(1e-6, math.log((size - count + 0.5) / (count + 0.5)))
