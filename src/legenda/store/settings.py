"""The choices that a library remembers."""

from dataclasses import asdict, dataclass, field
from sqlite3 import Connection

from legenda import iris


@dataclass(frozen=True, kw_only=True)
class Settings:
    """None stands for Legenda's own model or default method."""

    starter_graph: bool = True
    base_iri: str = iris.NEW_CONCEPT
    field_model: bytes | None = field(default=None, repr=False)
    field_method: str | None = None
    diagram_model: bytes | None = field(default=None, repr=False)
    link_method: str | None = None


def load(connection: Connection) -> Settings:
    stored = dict(connection.execute("SELECT name, value FROM settings"))
    stored["starter_graph"] = bool(stored.get("starter_graph", True))
    return Settings(**stored)


def save(connection: Connection, settings: Settings) -> None:
    defaults = asdict(Settings())
    connection.execute("DELETE FROM settings")
    connection.executemany(
        "INSERT INTO settings VALUES (?, ?)",
        [(name, value) for name, value in asdict(settings).items() if value != defaults[name]],
    )
