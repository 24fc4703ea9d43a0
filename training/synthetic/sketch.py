"""A drawing as a list of marks on an endless sheet. Letters are about 14 units high."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from training.synthetic import fonts
from training.synthetic.dice import Dice
from training.synthetic.geometry import Node, arc, curve, extent, outline, stretch, unit
from training.synthetic.style import BLACK, WHITE, Colour, Style, is_dark, mix


@dataclass(frozen=True)
class Mark:
    """A line, a filled polygon, or (with `text`) words in the box between its two points."""

    points: Sequence[complex]
    colour: Colour | None
    width: float = 0
    fill: Colour | None = None
    dashed: bool = False
    text: str = ""
    font: str = ""


class Sketch:
    def __init__(self, dice: Dice, style: Style) -> None:
        self.dice = dice
        self.style = style
        self.marks: list[Mark] = []

    def bounds(self) -> Node:
        return extent([point for mark in self.marks for point in mark.points])

    def include(self, other: "Sketch", shift: complex) -> None:
        self.marks += [replace(m, points=[p + shift for p in m.points]) for m in other.marks]

    def fill(self, highlight: float = 0.0) -> Colour:
        """The usual fill; with the given chance, or in a motley style, another."""
        if self.style.motley:
            return self.dice.choice(self.style.fills)
        return self.style.fills[self.dice.chance(highlight)]

    def line(
        self,
        points: Sequence[complex],
        colour: Colour | None = None,
        weight: float = 1,
        *,
        dashed: bool = False,
    ) -> None:
        width = weight * self.style.line_width
        self.marks.append(Mark(points, colour or self.style.ink, width, dashed=dashed))

    def patch(self, points: Sequence[complex], fill: Colour) -> None:
        self.marks.append(Mark(points, None, fill=fill))

    def polygon(self, points: Sequence[complex], fill: Colour | None = None) -> None:
        style, fill = self.style, fill or self.fill()
        edge = {"shade": mix(fill, BLACK, 0.4), "none": style.paper}.get(style.outline, style.ink)
        edge = style.ink if fill == style.paper else edge
        self.marks.append(Mark([*points, points[0]], edge, style.line_width, fill))

    def dot(self, centre: complex, radius: float = 3, colour: Colour | None = None) -> Node:
        self.patch(arc(centre, radius, 0, 1, 20), colour or self.style.ink)
        return Node(centre, 2 * radius * (1 + 1j), "ellipse")

    def measure(self, text: str, scale: float = 1, font: str = "") -> complex:
        size, lines = self.style.font_size * scale, text.split("\n")
        face = fonts.load(font or self.style.font, 40)
        return complex(max(map(face.getlength, lines)) / 40, 1.2 * len(lines)) * size

    def text(
        self,
        at: complex,
        text: str,
        side: complex = 0,
        colour: Colour | None = None,
        scale: float = 1,
        font: str = "",
    ) -> None:
        """Write centred on a point, or to one `side` of it: 1 is right, -1j above."""
        if not text:
            return
        half = self.measure(text, scale, font) / 2
        centre = at + stretch(side, half + (4 + 2j))
        colour, size = colour or self.style.lettering, self.style.font_size * scale
        corners = (centre - half, centre + half)
        self.marks.append(Mark(corners, colour, size, text=text, font=font or self.style.font))

    def lettering_on(self, fill: Colour) -> Colour:
        if is_dark(fill):
            return WHITE
        return BLACK if is_dark(self.style.paper) else self.style.lettering

    def node(
        self,
        centre: complex,
        label: str = "",
        shape: str = "box",
        size: complex = 0,
        fill: Colour | None = None,
    ) -> Node:
        """A labelled shape; as large as its label needs, unless a size is given."""
        room = self.measure(label)
        slack = {"diamond": 1.6 + 2j, "ellipse": 1.2 + 1.2j, "slant": 1.3 + 1j}.get(shape, 1 + 1j)
        node = Node(centre, size or stretch(room, slack) + (20 + 16j), shape)
        if shape == "bare":
            self.text(centre, label)
            return Node(centre, room + (8 + 6j))
        fill, points = fill or self.fill(), outline(node, self.style.rounding)
        if self.style.shadow:
            self.patch([point + (3 + 3j) for point in points], mix(self.style.paper, BLACK, 0.3))
        self.polygon(points, fill)
        scale = min(1, 0.88 * node.size.real / (room.real or 1), node.size.imag / room.imag)
        self.text(centre, label, 0, self.lettering_on(fill), scale)
        return node

    def cells(
        self,
        start: complex,
        labels: Sequence[str],
        size: complex,
        step: complex = 0,
        highlight: float = 0,
        fill: Colour | None = None,
    ) -> list[Node]:
        """A run of boxes, side by side unless `step` says otherwise."""
        return [
            self.node(
                start + index * (step or size.real),
                label,
                "box",
                size,
                fill or self.fill(highlight),
            )
            for index, label in enumerate(labels)
        ]

    def frame(self, node: Node, colour: Colour | None = None, *, dashed: bool = False) -> None:
        points = outline(node, self.style.rounding)
        self.line([*points, points[0]], colour, dashed=dashed)

    def arrow(
        self,
        points: Sequence[complex],
        colour: Colour | None = None,
        weight: float = 1,
        *,
        dashed: bool = False,
        head: str = "",
    ) -> None:
        colour, head = colour or self.style.ink, head or self.style.arrow_head
        tip = points[-1]
        before = next((p for p in reversed(points) if abs(p - tip) > 3), points[0])
        back = unit(before - tip) * (self.style.arrow_size + weight * self.style.line_width)
        spread = 0.6j if head == "hollow" else 0.38j
        barbs = [tip + back * (1 + spread), tip, tip + back * (1 - spread)]
        shaft = [p for p in points[:-1] if abs(p - tip) > abs(back) / 2] or [points[0]]
        self.line(
            [*shaft, tip + back * (0.1 if head == "open" else 0.5)], colour, weight, dashed=dashed
        )
        if head == "open":
            self.line(barbs, colour, weight)
        elif head == "hollow":
            self.polygon(barbs, self.style.paper)
        else:
            self.patch([*barbs, tip + back * (0.65 if head == "swept" else 1)], colour)

    def broad_arrow(self, start: complex, end: complex) -> None:
        along = unit(end - start)
        neck, side = end - 14 * along, 5j * along
        points = [start + side, neck + side, neck + 2.2 * side, end, neck - 2.2 * side, neck - side]
        self.polygon([*points, start - side], self.dice.choice([self.style.accent, self.fill()]))

    def connect(
        self,
        source: Node,
        target: Node,
        label: str = "",
        bend: float = 0,
        *,
        directed: bool = True,
        marked: bool = False,
        dashed: bool = False,
    ) -> None:
        """An edge from rim to rim; a `marked` one stands out."""
        span = target.centre - source.centre
        control = source.centre + span * (0.5 - 1j * bend)
        path = curve(source.rim(control), control, target.rim(control))
        draw = self.arrow if directed else self.line
        colour, weight = (self.style.accent, 2) if marked else (None, 1)
        draw(path if bend else path[::12], colour, weight, dashed=dashed)
        self.text(path[6], label, unit(span) * (1j if bend < 0 else -1j), scale=0.85)

    def loop(self, node: Node, label: str = "") -> None:
        top = node.at(0, -1)
        self.arrow(arc(top - 11j, 14, 0.61, 1.39))
        self.text(top - 25j, label, -1j, scale=0.85)

    def point_at(
        self, target: complex, label: str, side: complex, colour: Colour | None = None
    ) -> None:
        """A label on one side of a point, with an arrow to it."""
        tail = target + 32 * unit(side)
        self.arrow([tail, target + 2 * unit(side)], colour)
        self.text(tail, label, side, colour)
