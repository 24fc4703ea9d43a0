"""Grouping published mentions into papers, each under a key that outlasts edits and moves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from sqlite3 import Connection, Row

from legenda.identity import make_key, normalised_title

_SAME_TITLE_RATIO = 85  # Out of 100: a mended typo, not another paper under a reused id.


@dataclass
class _Group:
    """The mentions that identities tie together, directly or through other mentions."""

    identities: list[str] = field(default_factory=list)
    fullness: dict[int, int] = field(default_factory=dict)
    """The length of each mention's abstract."""


def reassign(connection: Connection, old: int | None, new: int | None) -> None:
    """Regroup every paper that the two revisions touch, once `new` is published for `old`."""
    _carry_over_edits(connection, old, new)
    touched = connection.execute(
        """SELECT identity FROM mentions JOIN identities ON mention_id = id
           WHERE revision_id IN (?, ?) ORDER BY id, rank""",
        (old, new),
    )
    groups = list(_groups(connection, [identity for (identity,) in touched]))
    gone = connection.execute("SELECT id FROM mentions WHERE revision_id = ?", (old,)).fetchall()
    connection.executemany(
        "DELETE FROM papers WHERE key = (SELECT key FROM paper_mentions WHERE mention_id = ?)",
        [*gone, *((mention,) for group in groups for mention in group.fullness)],
    )
    remembered = [(group, _remembered_keys(connection, group)) for group in groups]
    # When a paper splits, the part that its key was made from chooses first.
    remembered.sort(key=lambda pair: (not _coined(*pair), not pair[1]))
    keys = [_enter(connection, group, former) for group, former in remembered]
    for key, (_, former) in zip(keys, remembered, strict=True):
        _gather_decisions(connection, key, former)


def _groups(connection: Connection, seeds: Iterable[str]) -> Iterator[_Group]:
    seen: set[str] = set()
    for seed in seeds:
        group, frontier = _Group(), [seed]
        for identity in frontier:  # Grows as mentions bring further identities.
            if identity in seen:
                continue
            seen.add(identity)
            group.identities.append(identity)
            for mention, fullness, sibling in _published_with(connection, identity):
                group.fullness[mention] = fullness
                frontier.append(sibling)
        if group.fullness:
            yield group


def _published_with(connection: Connection, identity: str) -> list[Row]:
    return connection.execute(
        """SELECT mentions.id, length(abstract), siblings.identity
           FROM identities AS own
           JOIN mentions ON mentions.id = own.mention_id
           JOIN revisions ON revisions.id = revision_id AND state = 'published'
           JOIN identities AS siblings ON siblings.mention_id = mentions.id
           WHERE own.identity = ? ORDER BY mentions.id, siblings.rank""",
        (identity,),
    ).fetchall()


def _remembered_keys(connection: Connection, group: _Group) -> list[str]:
    """The keys that the group's identities last had, oldest first."""
    query = "SELECT id, key FROM paper_keys WHERE identity = ?"
    rows = [tuple(row) for name in group.identities for row in connection.execute(query, (name,))]
    return list(dict.fromkeys(key for _, key in sorted(rows)))


def _coined(group: _Group, former: list[str]) -> bool:
    return any(make_key("p", identity, 0) in former for identity in group.identities)


def _enter(connection: Connection, group: _Group, former: list[str]) -> str:
    """List the group as a paper, under the first of its keys that is free."""
    fullest = max(group.fullness, key=lambda mention: (group.fullness[mention], -mention))
    # Its text merges it with nothing, but finds the key of a model card that was renamed.
    query = "SELECT 'words:' || text_hash FROM mentions WHERE id = ?"
    (words,) = connection.execute(query, (fullest,)).fetchone()
    former = former or _remembered_keys(connection, _Group([words]))
    key = next(
        key
        for key in _candidate_keys(group, former)
        if connection.execute("INSERT OR IGNORE INTO papers VALUES (?, ?)", (key, fullest)).rowcount
    )
    connection.executemany(
        "INSERT INTO paper_mentions VALUES (?, ?)", [(mention, key) for mention in group.fullness]
    )
    for identity in (*group.identities, words):
        _remember(connection, identity, key)
    return key


def _candidate_keys(group: _Group, former: list[str]) -> Iterator[str]:
    yield from former
    for attempt in count():
        yield make_key("p", group.identities[0], attempt)


def _remember(connection: Connection, identity: str, key: str) -> None:
    connection.execute(
        """INSERT INTO paper_keys (identity, key) VALUES (?, ?)
           ON CONFLICT (identity) DO UPDATE SET key = excluded.key""",
        (identity, key),
    )


def _gather_decisions(connection: Connection, key: str, former: list[str]) -> None:
    """Decisions follow a paper into a merge, and return to it when the merge comes apart."""
    connection.execute(
        "UPDATE decisions SET item = :key WHERE made_on = :key AND item != :key", {"key": key}
    )
    connection.executemany(
        "UPDATE decisions SET item = ? WHERE item = ? AND item NOT IN (SELECT key FROM papers)",
        [(key, absorbed) for absorbed in former if absorbed != key],
    )


def _carry_over_edits(connection: Connection, old: int | None, new: int | None) -> None:
    """Pass on the key of a record whose every identity changed, as when its title is mended."""
    if old is None or new is None:
        return
    vanished: defaultdict[str, list[Row]] = defaultdict(list)
    for row in _unmatched(connection, old, new):
        for clue in _clues(row):
            vanished[clue].append(row)
    for row in _unmatched(connection, new, old):
        candidates = (other for clue in _clues(row) for other in vanished[clue])
        before = next((other for other in candidates if _is_edit(other, row)), None)
        if before is not None:
            connection.execute(
                "INSERT OR IGNORE INTO paper_keys (identity, key) VALUES (?, ?)",
                (row["identity"], before["key"]),
            )


def _clues(row: Row) -> list[str]:
    return [
        clue for clue in (row["abstract"], normalised_title(row["title"]), row["own_id"]) if clue
    ]


def _unmatched(connection: Connection, revision: int, other: int) -> list[Row]:
    """The mentions of one revision that share no identity with the other."""
    return connection.execute(
        """SELECT own_id, title, abstract, identity, key
           FROM mentions
           JOIN identities ON identities.mention_id = id AND rank = 0
           LEFT JOIN paper_mentions ON paper_mentions.mention_id = id
           WHERE revision_id = ? AND NOT EXISTS (
               SELECT 1 FROM identities AS own
               CROSS JOIN identities AS shared ON shared.identity = own.identity
               CROSS JOIN mentions AS twin ON twin.id = shared.mention_id
               WHERE own.mention_id = mentions.id AND twin.revision_id = ?)""",
        (revision, other),
    ).fetchall()


def _is_edit(before: Row, after: Row) -> bool:
    from rapidfuzz.fuzz import ratio

    if before["abstract"] and before["abstract"] == after["abstract"]:
        return True
    return ratio(before["title"], after["title"], processor=normalised_title) >= _SAME_TITLE_RATIO
