"""YOLOv5's steps before and after the network."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from legenda.diagrams.scoring import overlaps

Array = NDArray[np.float32]

_PADDING = (114, 114, 114)
_MAX_OVERLAP = 0.45
_MOST_CANDIDATES = 3000
_MOST_BOXES = 100


@dataclass(frozen=True)
class Letterbox:
    """A picture scaled to fit the network's input, and centred on grey."""

    original: tuple[int, int]
    scaled: tuple[int, int]
    frame: tuple[int, int]

    @classmethod
    def fitting(cls, size: tuple[int, int], frame: tuple[int, int]) -> "Letterbox":
        scale = min(frame[0] / size[0], frame[1] / size[1])
        width, height = (max(1, round(side * scale)) for side in size)
        return cls(size, (width, height), frame)

    @property
    def corner(self) -> tuple[int, int]:
        return (self.frame[0] - self.scaled[0]) // 2, (self.frame[1] - self.scaled[1]) // 2

    def pixels(self, picture: Image.Image) -> Array:
        """Channels first, from 0 to 1."""
        canvas = Image.new("RGB", self.frame, _PADDING)
        canvas.paste(picture.resize(self.scaled, Image.Resampling.BILINEAR), self.corner)
        return np.asarray(canvas, np.float32).transpose(2, 0, 1) / np.float32(255)

    def restore(self, boxes: Array) -> NDArray[np.int64]:
        """Boxes in the frame as whole pixels of the original picture."""
        shares = (boxes - np.tile(self.corner, 2)) / np.tile(self.scaled, 2)
        return np.asarray(np.rint(shares.clip(0, 1) * np.tile(self.original, 2)), np.int64)


def corners(centred: Array) -> Array:
    """Rows of centre x, centre y, width and height as x0, y0, x1, y1."""
    centres, halves = centred[:, :2], centred[:, 2:4] / 2
    return np.hstack([centres - halves, centres + halves])


def suppress(boxes: Array, scores: Array, classes: NDArray[np.int64]) -> list[int]:
    """Greedy non-maximum suppression within each class: the rows to keep, best first."""
    waiting = np.argsort(-scores, kind="stable")[:_MOST_CANDIDATES]
    kept: list[int] = []
    while len(waiting) and len(kept) < _MOST_BOXES:
        best, waiting = int(waiting[0]), waiting[1:]
        kept.append(best)
        apart = overlaps(boxes[best], boxes[waiting])[0] <= _MAX_OVERLAP
        waiting = waiting[apart | (classes[waiting] != classes[best])]
    return kept
