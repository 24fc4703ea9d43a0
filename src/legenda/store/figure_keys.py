"""Giving published figures keys that outlast edits and moves."""

import os
from collections import defaultdict, deque
from itertools import count
from sqlite3 import Connection, Row

from legenda.identity import make_key

# What a figure must share with one that has left the library to take its key, surest first.
_LIKENESSES = (
    ("source", "image_hash", "caption"),
    ("source", "image_hash"),  # Its caption was edited.
    ("source", "name", "caption"),  # Its image was redrawn.
    ("image_hash", "caption"),  # Its document was moved.
)


def reassign(connection: Connection, source: str, old: int | None, new: int | None) -> None:
    """Free the keys of revision `old`, and give keys to the figures of revision `new`."""
    connection.execute("UPDATE figures SET key = NULL WHERE revision_id = ?", (old,))
    figures = connection.execute(
        """SELECT id, ? AS source, image_hash, name, caption
           FROM figures WHERE revision_id = ? ORDER BY position""",
        (source, new),
    ).fetchall()
    inherited = _match(figures, _free_keys(connection, source, new))
    for figure in figures:
        key = inherited.get(figure["id"]) or _coin(connection, figure)
        connection.execute("UPDATE figures SET key = ? WHERE id = ?", (key, figure["id"]))
        connection.execute(
            """INSERT INTO figure_keys VALUES (:key, :source, :image_hash, :name, :caption)
               ON CONFLICT (key) DO UPDATE
               SET source = :source, image_hash = :image_hash, name = :name, caption = :caption""",
            {"key": key, **figure},
        )


def _free_keys(connection: Connection, source: str, revision: int | None) -> list[Row]:
    return connection.execute(
        """SELECT * FROM figure_keys
           WHERE (source = ?
                  OR image_hash IN (SELECT image_hash FROM figures WHERE revision_id = ?))
             AND NOT EXISTS (SELECT 1 FROM figures WHERE figures.key = figure_keys.key)
           ORDER BY rowid""",
        (source, revision),
    ).fetchall()


def _match(figures: list[Row], free: list[Row]) -> dict[int, str]:
    inherited: dict[int, str] = {}
    for columns in _LIKENESSES:
        taken = set(inherited.values())
        waiting: defaultdict[tuple[str, ...], deque[str]] = defaultdict(deque)
        for row in free:
            # With neither image nor caption to go by, any two figures would be alike.
            if row["key"] not in taken and ("image_hash" in columns or row["caption"]):
                waiting[tuple(row[column] for column in columns)].append(row["key"])
        for figure in figures:
            keys = waiting[tuple(figure[column] for column in columns)]
            if keys and figure["id"] not in inherited:
                inherited[figure["id"]] = keys.popleft()
    return inherited


def _coin(connection: Connection, figure: Row) -> str:
    """A key never used before. It starts with the decisions on the figure's twin, if it has one.

    So a moved document keeps its review even while its old place is still in the library.
    """
    query = "SELECT count(*) FROM figure_keys WHERE image_hash = ?"
    (earlier,) = connection.execute(query, (figure["image_hash"],)).fetchone()
    keys = (make_key("f", figure["image_hash"], figure["caption"], n) for n in count(earlier))
    used = "SELECT 1 FROM figure_keys WHERE key = ?"
    key = next(key for key in keys if not connection.execute(used, (key,)).fetchone())
    connection.execute(
        """INSERT INTO decisions (step, made_at, made_on, item, aspect, value, status, concept)
           SELECT step, made_at, :key, :key, aspect, value, status, concept FROM decisions
           WHERE undone_at IS NULL AND item = :twin ORDER BY id""",
        {"key": key, "twin": _decided_twin(connection, figure)},
    )
    return key


def _decided_twin(connection: Connection, figure: Row) -> str | None:
    """The same image under the same caption, or as a loose image, or in a file that has gone."""
    others = connection.execute(
        """SELECT figure_keys.* FROM figure_keys JOIN decisions ON item = key
           WHERE image_hash = ? AND undone_at IS NULL ORDER BY id DESC""",
        (figure["image_hash"],),
    ).fetchall()
    for other in others:
        has_moved = other["name"] == figure["name"] and not os.path.lexists(other["source"])
        if other["caption"] in (figure["caption"], "") or has_moved:
            return str(other["key"])
    return None
