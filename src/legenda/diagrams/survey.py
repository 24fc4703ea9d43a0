"""The built-in detector: the locator's boxes, each given a kind by a probe."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from legenda.diagrams.candidates import Candidate, area
from legenda.diagrams.features import describe
from legenda.diagrams.joining import join
from legenda.diagrams.locator import Locator, PieceLayout
from legenda.diagrams.numerics import softmax
from legenda.diagrams.probe import Probe
from legenda.diagrams.views import cut_out, inked_box
from legenda.images import dark_on_light, resize_keeping_lines
from legenda.records import NO_DIAGRAM, Box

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
    size: tuple[int, int]
    words: str = ""
    """The text that the image's file holds, as an SVG does."""

    def to_bytes(self) -> bytes:
        found = [(one.box, float(one.presence), one.chances.tolist()) for one in self.candidates]
        about = json.dumps([found, self.size, self.words]).encode()
        return about + b"\n" + self.vector.astype("<f4").tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Survey:
        about, _, vector = data.partition(b"\n")
        found, size, words = json.loads(about)
        candidates = [
            Candidate(tuple(box), presence, np.array(chances, np.float32))
            for box, presence, chances in found
        ]
        return cls(np.frombuffer(vector, "<f4"), candidates, tuple(size), words)


class Surveyor:
    """A lone picture costs one pass of the encoder; a page costs one more for each piece."""

    def __init__(self, probe: Probe) -> None:
        self.kinds = probe.kinds
        self._probe = probe
        self._locator = Locator()

    def survey(self, picture: Image.Image) -> Survey:
        page = _working_copy(dark_on_light(picture))
        whole = describe(page)
        layout, inked = self._locator.locate(page), inked_box(page)
        if inked is None and layout is None:
            return Survey(whole.vector, [], picture.size)
        inked = inked or (0, 0, *page.size)
        if layout and _is_lone(layout.boxes, inked):
            inked, layout = layout.boxes[0], None
        overall = self._probe.logits(whole.features)
        found = self._diagrams(self._parts(page, layout, overall, inked)) if layout else []
        found = found or [Candidate(inked, 1.0, softmax(overall))]
        enlarged = [_enlarged(one, page.size, picture.size) for one in found]
        return Survey(whole.vector, enlarged, picture.size)

    def _parts(
        self, page: Image.Image, layout: PieceLayout, overall: Vector, inked: Box
    ) -> list[Candidate]:
        """A figure's logits are its pieces', and the whole image's as far as it fills the image."""
        pieces = [describe(cut_out(page, box)) for box in layout.boxes]
        logits = self._probe.logits(np.stack([piece.features for piece in pieces]))
        figures = join(layout, np.stack([one.vector for one in pieces]), softmax(logits))
        is_lone = _is_lone([figure.box for figure in figures], inked)
        parts = []
        for figure in figures:
            say = min(area(figure.box) / area(inked), 1) ** 2
            chances = softmax((figure.shares @ logits + say * overall) / (1 + say))
            parts.append(Candidate(figure.box, 1.0 if is_lone else figure.score, chances))
        return parts

    def _diagrams(self, parts: list[Candidate]) -> list[Candidate]:
        """Beside a clear diagram, a part counts if all kinds together are likelier than `none`."""
        drawn = np.array(self.kinds) != NO_DIAGRAM
        if not any(drawn[part.chances.argmax()] for part in parts):
            return []
        return [
            part if drawn[part.chances.argmax()] else part.among(drawn)
            for part in parts
            if part.chances @ drawn > 0.5
        ]


def _is_lone(boxes: list[Box], inked: Box) -> bool:
    return len(boxes) == 1 and area(boxes[0]) >= _LONE_SHARE * area(inked)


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
