"""Outlines and curves. A point is a complex number: x to the right, 1j downwards."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

_CORNERS = {
    "box": (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j),
    "diamond": (-1j, 1, 1j, -1),
    "slant": (-0.75 - 1j, 1.1 - 1j, 0.75 + 1j, -1.1 + 1j),
    "triangle": (-1j, 1 + 1j, -1 + 1j),
    "hexagon": (-1, -0.7 - 1j, 0.7 - 1j, 1, 0.7 + 1j, -0.7 + 1j),
    "wedge": (-1 - 1j, 1 - 0.55j, 1 + 0.55j, -1 + 1j),
}


@dataclass(frozen=True)
class Node:
    """A shape that has been drawn, to which lines can be tied."""

    centre: complex
    size: complex
    shape: str = "box"

    def at(self, across: float, down: float) -> complex:
        """A point of the bounding box: (-1, -1) is its top left, (1, 0) its right side."""
        return self.centre + stretch(complex(across, down), self.size / 2)

    def rim(self, towards: complex) -> complex:
        """Where the ray from the centre to a point leaves the shape."""
        ray = towards - self.centre
        x, y = abs(2 * ray.real / self.size.real), abs(2 * ray.imag / self.size.imag)
        reach = {"ellipse": math.hypot(x, y), "cloud": math.hypot(x, y), "diamond": x + y}
        return self.centre + ray / (reach.get(self.shape, max(x, y)) or 1)


def stretch(point: complex, by: complex) -> complex:
    return complex(point.real * by.real, point.imag * by.imag)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def around(index: float, count: int) -> complex:
    """The index-th of `count` points on the unit circle, clockwise from the top."""
    return cmath.rect(1, math.tau * index / count - math.pi / 2)


def arc(centre: complex, radius: float, start: float, end: float, steps: int = 14) -> list[complex]:
    """Clockwise from the top; `start` and `end` are in turns."""
    return [
        centre + radius * around(start + (end - start) * i / steps, 1) for i in range(steps + 1)
    ]


def curve(start: complex, control: complex, end: complex) -> list[complex]:
    """A quadratic Bézier curve."""
    times = (step / 12 for step in range(13))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in times]


def elbow(start: complex, end: complex, *, upright: bool = False, at: float = 0.5) -> list[complex]:
    """A path of three straight legs, which sets out sideways unless `upright`."""
    turn = start + at * (end - start)
    if upright:
        return [start, complex(start.real, turn.imag), complex(end.real, turn.imag), end]
    return [start, complex(turn.real, start.imag), complex(turn.real, end.imag), end]


def extent(points: Sequence[complex]) -> Node:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    low, high = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    return Node((low + high) / 2, high - low + (0.01 + 0.01j))


def outline(node: Node, rounding: float = 0) -> list[complex]:
    half = node.size / 2
    if node.shape == "ellipse":
        return [node.centre + stretch(around(index, 32), half) for index in range(32)]
    if node.shape == "cloud":
        puffs = (around(i, 72) * (0.88 + 0.16 * abs(math.sin(math.pi * i / 8))) for i in range(72))
        return [node.centre + stretch(point, half) for point in puffs]
    radius = min(half.real, half.imag, {"pill": 99, "rounded": 10}.get(node.shape, rounding))
    if node.shape in ("pill", "rounded") or (node.shape == "box" and radius):
        inner = half - radius * (1 + 1j)
        return [
            point
            for index, corner in enumerate(_CORNERS["box"])
            for point in arc(
                stretch(corner, inner) + node.centre, radius, (index - 1) / 4, index / 4, 5
            )
        ]
    return [node.centre + stretch(corner, half) for corner in _CORNERS[node.shape]]
