"""Random pages for the locator to learn from: lone figures, panels, slides and columns of text.

They are laid out by cutting a page at random, and share no code with the benchmark's pages, so that
the benchmark measures layouts that the locator never saw.
"""

import math
import random
import string
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont

from legenda.diagrams.blocks import SCALE
from legenda.records import Box

Colour = tuple[int, ...]
Block = Image.Image | None
"""A figure, or None for text."""
Layout = list[tuple[Box, Block]]

MOST_FIGURES = 6
_STRIP = 2400
_FILTERS = [Image.Resampling.BILINEAR, Image.Resampling.HAMMING, Image.Resampling.BICUBIC]
_TURNS = [*Image.Transpose, *[Image.Transpose.FLIP_LEFT_RIGHT] * 8]


class Page:
    """A page in the making, with the boxes of its figures."""

    def __init__(self, size: tuple[int, int], fonts: Sequence[Path], rng: random.Random) -> None:
        self.rng = rng
        paper = _colour(rng, rng.choice([205, 240, 255, 255, 255]), 255)
        self.picture = Image.new("RGB", size, paper)
        if rng.random() < 0.04:
            shade = Image.linear_gradient("L").resize(size)
            self.picture.paste(_colour(rng, 170, 255), mask=shade)
        self.boxes: list[Box] = []
        self.font = rng.choice(fonts)
        self.type_size = round(7 * 3.7 ** rng.random() ** 1.1)
        self.ink = _colour(rng, 0, 110) if rng.random() < 0.4 else (0, 0, 0)
        self.opaque = rng.random() < 0.5
        self.captions = rng.choice([0, 0, 0.5, 1])

    def line(self, x: int, y: int, width: int, size: int, ink: Colour | None = None) -> None:
        strip = _type_strip(self.font, size)
        start = self.rng.randrange(_STRIP // 2)
        letters = strip.crop((start, 0, start + max(width, 1), strip.height))
        self.picture.paste(ink or self.ink, (x, y), letters)

    def text(self, cell: Box) -> None:
        """Paragraphs, bullets or indented code."""
        x0, y, x1, y1 = cell
        rng, size = self.rng, self.type_size
        style = rng.choice(["prose", "prose", "bullets", "code"])
        x1 = x1 if style != "code" else x0 + (x1 - x0) * rng.randint(4, 10) // 10
        leading = round(size * rng.uniform(1.15, 2.0 if style == "bullets" else 1.6))
        y1 = y1 if rng.random() < 0.7 else rng.randint(y, y1)
        while y + size * 1.2 <= y1:
            x = x0 + (0 if style == "prose" else size * rng.choice([1, 1, 1, 3]))
            ends = style != "prose" or rng.random() < 0.15
            if style == "bullets":
                centre = x - 0.7 * size, y + 0.6 * size
                ImageDraw.Draw(self.picture).circle(centre, size / 6, self.ink)
            ink = _colour(rng, 0, 230) if style != "prose" and rng.random() < 0.1 else None
            self.line(x, y, round((x1 - x) * rng.uniform(0.12 if ends else 0.9, 1)), size, ink)
            y += leading + (leading // 2 if ends and style == "prose" else 0)

    def banner(self, cell: Box, size: int) -> None:
        """A title or a footer: bare, over a rule, or on a band of colour."""
        x0, y0, x1, y1 = cell
        rng, draw = self.rng, ImageDraw.Draw(self.picture)
        ink = colour = _colour(rng, 0, 150)
        style = rng.choice(["bare", "bare", "rule", "band", "band"])
        if style == "band":
            top, bottom = (0, y1) if y0 < self.picture.height / 2 else (y0, self.picture.height)
            draw.rectangle((0, top, self.picture.width, bottom), colour)
            ink = (255, 255, 255)
        elif style == "rule":
            draw.line((x0, y1, x1, y1), colour, rng.randint(1, 3))
        width = round((x1 - x0) * rng.uniform(0.15, 0.9))
        self.line(x0 + rng.choice([0, (x1 - x0 - width) // 2]), y0, width, size, ink)

    def footer(self, cell: Box) -> None:
        """A page number, or a banner."""
        x0, y0, x1, _ = cell
        size = self.rng.randint(8, 13)
        if self.rng.random() < 0.3:
            self.banner(cell, size)
        else:
            self.line(self.rng.choice([x1 - size, (x0 + x1) // 2]), y0, size, size)

    def figure(self, cell: Box, figure: Image.Image, fill: float) -> None:
        x0, y0, x1, y1 = cell
        rng, size = self.rng, max(7, round(self.type_size * 0.9))
        captioned = rng.random() < self.captions and y1 - y0 > 6 * size
        y1 -= 2 * size * captioned
        scale = fill * min((x1 - x0) / figure.width, (y1 - y0) / figure.height)
        width, height = (max(2, round(side * scale)) for side in figure.size)
        across, down = (rng.choice([0.5, 0.5, 0, rng.random()]) for _ in "xy")
        x, y = x0 + round(across * (x1 - x0 - width)), y0 + round(down * (y1 - y0 - height))
        box = x, y, x + width, y + height
        figure = figure.resize((width, height), rng.choice(_FILTERS))
        if self.opaque:
            rim = rng.randint(0, 8)
            self.picture.paste("white", (x - rim, y - rim, box[2] + rim, box[3] + rim))
        self.picture.paste(ImageChops.multiply(self.picture.crop(box), figure), box)
        self.boxes.append(box)
        if captioned:
            length = rng.choice([size * 3 // 2, round((x1 - x0) * rng.uniform(0.2, 0.95))])
            left = rng.choice([x, max(x0, x + (width - length) // 2)])
            self.line(left, box[3] + rng.randint(size // 3, size), min(length, x1 - left), size)


def compose(
    figures: Sequence[Image.Image], fonts: Sequence[Path], rng: random.Random
) -> tuple[Image.Image, list[Box]]:
    """A page and its boxes. `figures` are cut close to their ink."""
    if rng.random() < 0.22:
        return _lone_figure(_varied(rng.choice(figures), rng), fonts, rng)
    count = rng.choices(range(MOST_FIGURES + 1), [1, 12, 12, 9, 9, 1, 1])[0]
    chosen = [_varied(rng.choice(figures), rng) for _ in range(count)]
    has_text = count < 2 or rng.random() < 0.72
    aspect = rng.choice([16 / 9, 4 / 3, 0.72, 2 ** rng.uniform(-1, 1 if has_text else 2)])
    page = Page((round(SCALE * aspect**0.5), round(SCALE / aspect**0.5)), fonts, rng)
    width, height = page.picture.size
    x, y = (round(side * rng.uniform(0.005, 0.09)) for side in (width, height))
    top, bottom = y, height - y
    if rng.random() < 0.05:
        frame = x // 3, y // 3, width - 1 - x // 3, height - 1 - y // 3
        ImageDraw.Draw(page.picture).rectangle(frame, outline=page.ink, width=rng.randint(1, 3))
    if has_text and rng.random() < 0.65:
        size = round(page.type_size * rng.uniform(1.1, 1.8))
        page.banner((x, top, width - x, top + size * 3 // 2), size)
        top += round(size * rng.uniform(1.7, 2.5))
    if has_text and rng.random() < 0.5:
        page.footer((x, bottom - 18, width - x, bottom))
        bottom -= 24
    blocks = [*chosen, *[None] * (rng.randint(1, 2 + count) if has_text else 0)]
    rng.shuffle(blocks)
    body, gap = (x, top, width - x, bottom), round(11 * 4.5 ** rng.random())
    layouts = [_lay_out(body, blocks, gap, rng) for _ in range(rng.choice([1, 4, 12, 12]))]
    for cell, block in max(layouts, key=_roominess):
        if block is None:
            page.text(cell)
        elif min(cell[2] - cell[0], cell[3] - cell[1]) >= 28:
            page.figure(cell, block, rng.choice([1, rng.uniform(0.7, 1)]))
    return page.picture, page.boxes


def _lone_figure(
    figure: Image.Image, fonts: Sequence[Path], rng: random.Random
) -> tuple[Image.Image, list[Box]]:
    spread = rng.choice([0.02, 0.08, 0.3])
    left, top, right, bottom = (round(side * rng.uniform(0, spread)) for side in figure.size * 2)
    page = Page((left + figure.width + right, top + figure.height + bottom), fonts, rng)
    page.captions, page.opaque = 0, False
    page.figure((left, top, left + figure.width, top + figure.height), figure, 1)
    return page.picture, page.boxes


def _lay_out(cell: Box, blocks: Sequence[Block], gap: int, rng: random.Random) -> Layout:
    """Cut the cell in two until each part holds one block."""
    x0, y0, x1, y1 = cell
    if min(x1 - x0, y1 - y0) <= 0:
        return []
    if len(blocks) == 1:
        return [(cell, blocks[0])]
    cut = rng.randint(1, len(blocks) - 1)
    needs = [rng.uniform(0.7, 1.3) if block else rng.uniform(0.15, 0.9) for block in blocks]
    share = sum(needs[:cut]) / sum(needs)
    if (x1 - x0) / (y1 - y0) > 1.6 * 2 ** rng.gauss(0, 1):
        x = x0 + round(share * (x1 - x0 - gap))
        parts = (x0, y0, x, y1), (x + gap, y0, x1, y1)
    else:
        y = y0 + round(share * (y1 - y0 - gap))
        parts = (x0, y0, x1, y), (x0, y + gap, x1, y1)
    return _lay_out(parts[0], blocks[:cut], gap, rng) + _lay_out(parts[1], blocks[cut:], gap, rng)


def _roominess(layout: Layout) -> float:
    """The product of the scales at which the figures fit: an author avoids tiny figures."""
    return math.prod(
        1000 * min((x1 - x0) / block.width, (y1 - y0) / block.height)
        for (x0, y0, x1, y1), block in layout
        if block
    )


def _varied(figure: Image.Image, rng: random.Random) -> Image.Image:
    """The figure cropped, mirrored or recoloured, so that it is not learnt by heart."""
    if rng.random() < 0.15:
        figure = _part(figure, rng)
    if rng.random() < 0.03:
        figure = ImageChops.invert(figure)
    if rng.random() < 0.3:
        figure = figure.transpose(rng.choice(_TURNS))
    if rng.random() < 0.2:
        figure = figure.convert("L").convert("RGB")
    elif rng.random() < 0.5:
        figure = Image.merge("RGB", rng.sample(figure.split(), 3))
    return figure


def _part(figure: Image.Image, rng: random.Random) -> Image.Image:
    left, top, right, bottom = (round(side * rng.uniform(0, 0.2)) for side in figure.size * 2)
    part = figure.crop((left, top, figure.width - right, figure.height - bottom))
    inked = part.convert("L").point(lambda level: 255 * (level < 230)).getbbox()
    return (
        part.crop(inked) if inked and min(inked[2] - inked[0], inked[3] - inked[1]) > 8 else figure
    )


def _colour(rng: random.Random, low: int, high: int) -> Colour:
    return tuple(rng.randint(low, high) for _ in "rgb")


@cache
def _type_strip(font: Path, size: int) -> Image.Image:
    """A long line of made-up words, from which every line of that type is cut."""
    rng = random.Random(f"{font.name} {size}")
    letters = "eeetttaaooiinnsshhrrdl" * 3 + string.ascii_lowercase + "AST,.(1="
    words = ("".join(rng.choices(letters, k=rng.randint(1, 9))) for _ in range(_STRIP // size // 2))
    # Real pages are resized, so their type is as soft as their figures.
    zoom, height = rng.choice([0.85, 1, 1.3, 1.5, 2, 3]), round(size * 1.4)
    strip = Image.new("L", (round(_STRIP * zoom), round(height * zoom)))
    ImageDraw.Draw(strip).text((0, 0), " ".join(words), 255, ImageFont.truetype(font, size * zoom))
    return strip.resize((_STRIP, height), Image.Resampling.BICUBIC)
