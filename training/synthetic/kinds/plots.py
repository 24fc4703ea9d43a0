"""Plots and charts, which are no diagrams."""

import math
from itertools import accumulate, pairwise

from training.synthetic.geometry import Node, arc, around
from training.synthetic.sketch import Sketch
from training.synthetic.style import Colour, hue, mix

_QUANTITIES = "Time (s)|n|Input size|Epoch|Loss|Accuracy|Throughput|x|f(x)|Frequency|Load|Cost|PMF"


def _colour(s: Sketch) -> Colour:
    return s.dice.choice([s.style.accent, hue(s.dice.random(), 0.45, 0.7)])


def _axes(s: Sketch) -> Node:
    dice, area = s.dice, Node(0, complex(s.dice.uniform(280, 440), s.dice.uniform(190, 300)))
    look, ticks, step = (
        dice.word("frame|frame|corner|arrows"),
        dice.randint(4, 8),
        dice.choice([0.2, 1, 5, 10, 100]),
    )
    gridded = dice.chance(0.35)
    for tick in range((ticks + 1) * (look != "arrows")):
        share = 2 * tick / ticks - 1
        for start, end, side in (
            (area.at(share, 1), area.at(share, -1), 1j),
            (area.at(-1, -share), area.at(1, -share), -1),
        ):
            if gridded:
                s.line([start, end], mix(s.style.ink, s.style.paper, 0.8), 0.6)
            s.line([start, start + 4 * side], weight=0.7)
            s.text(start + 4 * side, f"{tick * step:g}", side, scale=0.75)
    if look == "frame":
        s.frame(area)
    for end in (area.at(1, 1), area.at(-1, -1)):
        (s.arrow if look == "arrows" else s.line)([area.at(-1, 1), end])
    s.text(area.at(0, 1) + 22j, dice.word(_QUANTITIES), 1j)
    s.text(area.at(-1, -1) - 8j, dice.word(_QUANTITIES), -1j)
    return area


def line_plot(s: Sketch) -> None:
    dice, area = s.dice, _axes(s)
    family, noise, dotted = dice.randrange(4), dice.choice([0, 0, 0.04]), dice.chance(0.25)
    for series in range(dice.randint(1, 5)):
        rate, height, colour = dice.uniform(0.3, 3), dice.uniform(0.4, 0.95), _colour(s)
        points = []
        for x in (step / 40 for step in range(0, 41, 4 if dotted else 1)):
            shapes = (
                x**rate,
                math.exp(-3 * rate * x),
                (1 + math.sin(7 * rate * x)) / 2,
                math.exp(-30 * (x - rate / 3.3) ** 2),
            )
            points.append(
                area.at(2 * x - 1, 0.97 - 2 * height * shapes[family] - abs(dice.gauss(0, noise)))
            )
        s.line(points, colour, 1.4, dashed=dice.chance(0.2))
        for point in points * dotted:
            s.dot(point, 3.5, colour)
        key = area.at(0.45, -0.88) + 18j * series
        s.line([key, key + 22], colour, 1.4)
        s.text(key + 24, dice.word("train|test|O(n)|n log n|model|data|baseline"), 1, scale=0.75)


def scatter_plot(s: Sketch) -> None:
    area, radius = _axes(s), s.dice.uniform(1.5, 4)
    for _ in range(s.dice.randint(1, 3)):
        centre, colour, slope = s.dice.offset(0.4), _colour(s), s.dice.uniform(-0.8, 0.8)
        for _ in range(s.dice.randint(15, 70)):
            x = s.dice.triangular(-0.55, 0.55)
            s.dot(
                area.at(centre.real + x, centre.imag + slope * x + s.dice.triangular(-0.2, 0.2)),
                radius,
                colour,
            )


def bar_chart(s: Sketch) -> None:
    area, count, gap = _axes(s), s.dice.randint(4, 20), s.dice.choice([0.02, 0.25])
    colours = [_colour(s) for _ in range(s.dice.randint(1, 3))]
    for index in range(count):
        left, right = (2 * (index + share) / count - 1 for share in (gap, 1))
        top = s.dice.uniform(-0.9, 0.8)
        s.patch(
            [area.at(left, 1), area.at(left, top), area.at(right, top), area.at(right, 1)],
            colours[index % len(colours)],
        )


def pie_chart(s: Sketch) -> None:
    cuts = [0, *accumulate(s.dice.uniform(1, 5) for _ in range(s.dice.randint(3, 6)))]
    for start, end in pairwise(cut / cuts[-1] for cut in cuts):
        s.polygon([0, *arc(0, 110, start, end)], hue(s.dice.random(), 0.6, 0.6))
        side = around((start + end) / 2, 1)
        s.text(114 * side, f"{s.dice.prose(1)} {end - start:.0%}", side)


def waveforms(s: Sketch) -> None:
    for lane, name in enumerate(s.dice.words("CLK|A|B|Q|Data|Enable|Out", s.dice.randint(2, 5))):
        levels = [48 * lane - 26 * (s.dice.chance(0.5) if lane else tick % 2) for tick in range(14)]
        s.line(
            [complex(28 * (tick + end), y) for tick, y in enumerate(levels) for end in (0, 1)],
            _colour(s),
        )
        s.text(complex(-6, 48 * lane - 12), name, -1)


def overlapping_sets(s: Sketch) -> None:
    count = s.dice.randint(2, 3)
    for index in range(count):
        centre = 48 * around(index + 0.5, count)
        s.line(arc(centre, 80, 0, 1, 40), _colour(s), 1.5)
        s.text(1.8 * centre, "ABC"[index])
