"""What diagrams tend to be about, as data/linking/subjects.toml has it."""

import tomllib
from importlib.resources import files

from legenda import iris
from legenda.graph import KIND_CONCEPTS

_TABLES = tomllib.loads(
    (files("legenda") / "data" / "linking" / "subjects.toml").read_text(encoding="utf-8")
)

SHOWN = KIND_CONCEPTS | {"er-diagram": iris.CONCEPT + "entity-relationship-model"}
"""What each kind of diagram shows, when nothing says more. An ER diagram shows an ER model."""

DRAWN_AS: dict[str, frozenset[str]] = {
    kind: frozenset(iris.CONCEPT + name for name in names.split())
    for kind, names in _TABLES["drawn_as"].items()
}
"""The starter concepts that each kind of diagram is used for, their descendants included."""

CUES: dict[str, list[str]] = {
    iris.CONCEPT + name: phrases.split("; ") for name, phrases in _TABLES["cues"].items()
}
"""Phrases that point to a starter concept without being its name, as `pivot` does to Quicksort."""

# The starter graph's categories that say what type of thing a concept is.
COMPONENT = iris.CONCEPT + "data-structure-component"
OPERATION = iris.CONCEPT + "data-structure-operation"
