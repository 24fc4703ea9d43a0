"""Captions that a page or column break has parted from their figure, as word processors allow."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, TypeAlias

from legenda.records import Problem

_Message: TypeAlias = dict[str, Any]


def with_captions_rejoined(messages: Iterable[_Message | Problem]) -> Iterator[_Message | Problem]:
    """The messages of `jobs.read`. Each page is held back until the next has been seen."""
    held: list[_Message] = []
    for message in messages:
        if isinstance(message, Problem) or "figures" not in message:
            yield from (*held, message)
            held = []
            continue
        _rejoin(message, "foot", message, "top")
        _rejoin(message, "top", message, "foot")
        for before in held:
            _rejoin(before, "foot", message, "top")
            _rejoin(message, "top", before, "foot")
            yield before
        held = [message]
    yield from held


def _rejoin(figure_page: _Message, figure_edge: str, caption_page: _Message, edge: str) -> None:
    """Gives a lone caption at one edge to the uncaptioned figure at the facing edge."""
    figures = [figure for figure in figure_page["figures"] if figure_edge in figure["edges"]]
    lone = [caption for caption in caption_page["lone"] if edge in caption["edges"]]
    ending, starting = (figures, lone) if figure_edge == "foot" else (lone, figures)
    pairs = list(product(reversed(ending), starting))
    if figure_page is caption_page:
        pairs = [(end, start) for end, start in pairs if end["box"][2] < start["box"][0]]
    if not pairs:
        return
    figure, caption = pairs[0] if figure_edge == "foot" else reversed(pairs[0])
    if not (figure["number"] or figure["caption"]):
        figure.update(number=caption["number"], caption=caption["caption"])
        caption_page["lone"].remove(caption)
