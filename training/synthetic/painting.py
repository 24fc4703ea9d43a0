"""A sketch to pixels."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from training.synthetic import fonts
from training.synthetic.dice import Dice
from training.synthetic.geometry import Node
from training.synthetic.sketch import Mark, Sketch

_OVERSAMPLING = 2
"""Pillow draws lines without antialiasing."""


def paint(sketch: Sketch, view: Node, scale: float) -> Image.Image:
    """The part of the sketch inside `view`, at `scale` pixels a unit."""
    size = view.size * scale
    width, height = (max(8, round(side)) * _OVERSAMPLING for side in (size.real, size.imag))
    picture = Image.new("RGB", (width, height), sketch.style.paper)
    pen, origin, zoom = ImageDraw.Draw(picture), view.at(-1, -1), scale * _OVERSAMPLING
    for mark in sketch.marks:
        points = mark.points
        if sketch.style.wobble and not mark.text:
            points = _shaky(points, sketch.style.wobble, sketch.dice)
        _paint_mark(pen, mark, [(point - origin) * zoom for point in points], zoom)
    return picture.reduce(_OVERSAMPLING)


def _paint_mark(pen: ImageDraw.ImageDraw, mark: Mark, points: list[complex], zoom: float) -> None:
    if mark.text:
        font, middle = fonts.load(mark.font, round(mark.width * zoom)), sum(points) / 2
        pen.text((middle.real, middle.imag), mark.text, mark.colour, font, "mm", align="center")
        return
    if mark.fill:
        pen.polygon(_pairs(points), mark.fill)
    if mark.colour:
        width = max(1, round(mark.width * zoom))
        for stroke in _dashes(points, 5 * zoom) if mark.dashed else [points]:
            pen.line(_pairs(stroke), mark.colour, width, "curve" if width > 6 else None)


def _pairs(points: Sequence[complex]) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]


def _subdivided(points: Sequence[complex], step: float) -> list[complex]:
    finer = [points[0]]
    for start, end in pairwise(points):
        count = max(1, round(abs(end - start) / step))
        finer += [start + (end - start) * (index + 1) / count for index in range(count)]
    return finer


def _dashes(points: Sequence[complex], length: float) -> Iterator[Sequence[complex]]:
    finer = _subdivided(points, length)
    return (finer[index : index + 2] for index in range(0, len(finer) - 1, 2))


def _shaky(points: Sequence[complex], wobble: float, dice: Dice) -> list[complex]:
    """The path as a hand draws it, drifting off course and back."""
    drift, shaken = 0j, []
    for point in _subdivided(points, 14):
        stride = min(1, abs(point + drift - shaken[-1]) / 14) if shaken else 1
        drift += stride * (dice.offset(wobble) - drift / 4)
        shaken.append(point + drift)
    return shaken
