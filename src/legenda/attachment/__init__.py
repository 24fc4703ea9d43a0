"""Finding a new term's place in the concept graph, from its definition."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from legenda.attachment.attacher import Attacher, Attachment
from legenda.attachment.ranker import RankingAttacher
from legenda.attachment.taln import TalnAttacher
from legenda.attachment.vcu import VcuAttacher
from legenda.errors import UsageError

if TYPE_CHECKING:
    from legenda.graph import ConceptGraph

__all__ = ["ATTACHERS", "Attacher", "Attachment", "load_attacher"]

ATTACHERS: Mapping[str, Callable[[ConceptGraph, bool], Attacher]] = {
    "default": RankingAttacher,
    "taln": TalnAttacher,
    "vcu": VcuAttacher,
}


def load_attacher(method: str, graph: ConceptGraph, *, best_guess: bool = False) -> Attacher:
    """With `best_guess`, a weak candidate is given in place of "not found"."""
    if method not in ATTACHERS:
        raise UsageError(f"There is no attacher {method!r}. Choose from {', '.join(ATTACHERS)}.")
    return ATTACHERS[method](graph, best_guess)
