"""Finding a new term's place in the concept graph, from its definition."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from legenda.attachment.attacher import Attacher, Attachment
from legenda.attachment.taln import TalnAttacher
from legenda.attachment.vcu import VcuAttacher
from legenda.errors import UsageError

if TYPE_CHECKING:
    from legenda.graph import ConceptGraph

__all__ = ["ATTACHERS", "Attacher", "Attachment", "load_attacher"]

ATTACHERS: Mapping[str, Callable[[ConceptGraph], Attacher]] = {
    "default": TalnAttacher,
    "taln": TalnAttacher,
    "vcu": VcuAttacher,
}


def load_attacher(method: str, graph: ConceptGraph) -> Attacher:
    if method not in ATTACHERS:
        raise UsageError(f"There is no attacher {method!r}. Choose from {', '.join(ATTACHERS)}.")
    return ATTACHERS[method](graph)
