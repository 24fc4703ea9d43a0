"""Rectangles on a page, in points from its top left corner."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

Thing = TypeVar("Thing")


class Rect(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.height, 0)

    @property
    def centre_x(self) -> float:
        return (self.x0 + self.x1) / 2

    def __or__(self, other: "Rect") -> "Rect":
        a, b, c, d = other
        return Rect(min(self.x0, a), min(self.y0, b), max(self.x1, c), max(self.y1, d))

    def __and__(self, other: "Rect") -> "Rect":
        """The common part; its width or height is negative if there is none."""
        a, b, c, d = other
        return Rect(max(self.x0, a), max(self.y0, b), min(self.x1, c), min(self.y1, d))

    def grown(self, by: float) -> "Rect":
        return Rect(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by)

    def gap_x(self, other: "Rect") -> float:
        """The space between the two; negative by as much as they overlap."""
        return max(self.x0, other.x0) - min(self.x1, other.x1)

    def gap_y(self, other: "Rect") -> float:
        return max(self.y0, other.y0) - min(self.y1, other.y1)

    def gap(self, other: "Rect") -> float:
        """The wider of `gap_x` and `gap_y`, written out: it is asked of most pairs on a page."""
        (x0, y0, x1, y1), (a, b, c, d) = self, other
        across = (x0 if x0 > a else a) - (x1 if x1 < c else c)
        down = (y0 if y0 > b else b) - (y1 if y1 < d else d)
        return across if across > down else down

    def holds(self, other: "Rect", share: float = 0.9) -> bool:
        """Whether at least `share` of the other lies inside."""
        return self.gap(other) < 0 and (self & other).area >= share * other.area


def hull(rects: Iterable[Rect]) -> Rect:
    x0, y0, x1, y1 = zip(*rects, strict=True)
    return Rect(min(x0), min(y0), max(x1), max(y1))


class Matrix(NamedTuple):
    """An affine map, in PDF's order of terms."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def rect(self, x0: float, y0: float, x1: float, y1: float) -> Rect:
        a, b, c, d, e, f = self
        ax0, ax1, cy0, cy1 = a * x0, a * x1, c * y0, c * y1
        bx0, bx1, dy0, dy1 = b * x0, b * x1, d * y0, d * y1
        left, right = (ax0, ax1) if ax0 < ax1 else (ax1, ax0)
        top, bottom = (dy0, dy1) if dy0 < dy1 else (dy1, dy0)
        if b or c:  # Most matrices neither turn nor shear, and this is called for every word.
            left, right = left + min(cy0, cy1), right + max(cy0, cy1)
            top, bottom = top + min(bx0, bx1), bottom + max(bx0, bx1)
        return Rect(left + e, top + f, right + e, bottom + f)

    def then(self, outer: "Matrix") -> "Matrix":
        turn = Matrix(*outer[:4])
        a, b, c, d, e, f = self
        return Matrix(*turn.point(a, b), *turn.point(c, d), *outer.point(e, f))


def clustered(
    things: Iterable[Thing],
    box_of: Callable[[Thing], Rect],
    belong: Callable[[Rect, Rect], bool],
) -> list[list[Thing]]:
    """Merges things for as long as the boxes of two groups `belong` together."""
    groups: list[tuple[Rect, list[Thing]]] = []
    for thing in things:
        box, members = box_of(thing), [thing]
        while near := [at for at, (other, _) in enumerate(groups) if belong(other, box)]:
            for at in reversed(near):
                other, more = groups.pop(at)
                more.extend(members)
                box, members = box | other, more
        groups.append((box, members))
    return [members for _, members in groups]
