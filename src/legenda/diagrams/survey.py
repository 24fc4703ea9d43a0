"""The built-in detector: the locator's boxes, each given a kind by a probe."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PIL import Image
from scipy.special import softmax

from legenda.diagrams.candidates import Candidate, area
from legenda.diagrams.features import describe
from legenda.diagrams.locator import Located, Locator
from legenda.diagrams.probe import Probe
from legenda.diagrams.views import cut_out, ink
from legenda.images import dark_on_light, resize_keeping_lines
from legenda.records import NO_DIAGRAM

if TYPE_CHECKING:
    from legenda.records import Vector

_WORKING_SIDE = 2400
_LONE_SHARE = 0.5
"""A single picture that covers this much of an image's inked area is what the image shows."""


@dataclass(frozen=True)
class Survey:
    """What the pixels alone say of an image."""

    vector: Vector
    candidates: list[Candidate]
    """The diagrams found; failing those, the image as a whole, unless it is blank."""


class Surveyor:
    """A lone picture costs one pass of the encoder; a page costs one more for each picture."""

    def __init__(self, probe: Probe) -> None:
        self.kinds = probe.kinds
        self._probe = probe
        self._locator = Locator()

    def survey(self, picture: Image.Image) -> Survey:
        page = _working_copy(dark_on_light(picture))
        whole = describe(page)
        located, inked = self._locator.locate(page), ink(page).getbbox()
        if inked is None and not located:
            return Survey(whole.vector, [])
        inked = inked or (0, 0, *page.size)
        if len(located) == 1 and area(located[0].box) >= _LONE_SHARE * area(inked):
            inked, located = located[0].box, []
        overall = self._probe.logits(whole.features)
        parts = [self._part(page, one, overall, area(inked)) for one in located]
        found = [part for part in parts if self.kinds[part.chances.argmax()] != NO_DIAGRAM]
        found = found or [Candidate(inked, 1.0, softmax(overall))]
        return Survey(whole.vector, [_enlarged(one, page.size, picture.size) for one in found])

    def _part(self, page: Image.Image, located: Located, overall: Vector, inked: int) -> Candidate:
        """The more of the image a part covers, the more the whole image's logits count for it."""
        logits = self._probe.logits(describe(cut_out(page, located.box)).features)
        share = min(area(located.box) / inked, 1)
        chances = softmax((logits + share * overall) / (1 + share))
        return Candidate(located.box, located.score, chances)


def _working_copy(picture: Image.Image) -> Image.Image:
    scale = _WORKING_SIDE / max(picture.size)
    if scale >= 1:
        return picture
    width, height = (max(1, round(side * scale)) for side in picture.size)
    return resize_keeping_lines(picture, (width, height))


def _enlarged(one: Candidate, small: tuple[int, int], full: tuple[int, int]) -> Candidate:
    edges = zip(one.box, small * 2, full * 2, strict=True)
    x0, y0, x1, y1 = (round(edge * to / side) for edge, side, to in edges)
    return Candidate((x0, y0, x1, y1), one.presence, one.chances)
