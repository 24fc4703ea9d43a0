"""What every attacher takes and gives."""

from dataclasses import dataclass
from typing import Literal, Protocol

from legenda.records import Concept


@dataclass(frozen=True, slots=True)
class Attachment:
    """Where a term belongs: under the concept (`attach`), or as another name for it (`merge`)."""

    concept: Concept
    operation: Literal["attach", "merge"]
    score: float
    """From 0 to 1. Scores of different methods are not comparable."""


class Attacher(Protocol):
    def attach(self, term: str, definition: str) -> Attachment | None:
        """The term's place in the graph, or None for "not found"."""
