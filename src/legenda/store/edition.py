"""A number that rises whenever published papers or figures change, but not on review."""

from sqlite3 import Connection


def current(connection: Connection) -> int:
    return int(connection.execute("SELECT number FROM edition").fetchone()[0])


def advance(connection: Connection) -> None:
    connection.execute("UPDATE edition SET number = number + 1")
