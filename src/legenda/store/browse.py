"""The queries that only the web page needs."""

from sqlite3 import Connection


def image(connection: Connection, image_hash: str) -> bytes | None:
    """The image with this hash, if a published figure shows it."""
    row = connection.execute(
        """SELECT content FROM images
           WHERE hash = :hash
           AND EXISTS (SELECT 1 FROM figures WHERE image_hash = :hash AND key NOT NULL)""",
        {"hash": image_hash},
    ).fetchone()
    return bytes(row["content"]) if row else None


def tag_count(connection: Connection) -> int:
    """How many tags were proposed, decided or not."""
    query = "SELECT count(*) FROM papers JOIN tags USING (mention_id)"
    return int(connection.execute(query).fetchone()[0])


def decided_tag_count(connection: Connection) -> int:
    """How many of the proposed tags have a standing decision."""
    (count,) = connection.execute(
        """SELECT count(*)
           FROM (SELECT DISTINCT item, value FROM decisions
                 WHERE aspect = 'tag' AND undone_at IS NULL)
           CROSS JOIN papers ON key = item
           CROSS JOIN tags ON tags.mention_id = papers.mention_id AND field = value"""
    ).fetchone()
    return int(count)
