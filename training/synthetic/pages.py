"""Pages and slides composed of figures amid text, with each figure's exact box."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from legenda.records import NO_DIAGRAM, Box, Region
from training.synthetic import fonts
from training.synthetic.dice import Dice
from training.synthetic.figures import draw_figure
from training.synthetic.kinds import CONVENTIONS
from training.synthetic.kinds.others import CODE, FORMULAE
from training.synthetic.style import BLACK, WHITE, hue

MOST_FIGURES = 4
_SLIDES = ((1280, 720), (1024, 768))
_SHEETS = ((850, 1100), (827, 1169))


@dataclass(frozen=True)
class Page:
    picture: Image.Image
    regions: tuple[Region, ...]
    """One for each figure that is a diagram, in the order given."""


def compose_page(figures: Sequence[tuple[Image.Image, str]], seed: int | str) -> Page:
    """Set 1 to 4 pictures, each given with its kind, among headings, captions and paragraphs.

    Each is cropped to its ink and pasted whole, so that its box is exact. One of the kind `none`
    is set like the others but gets no region.
    """
    if not 1 <= len(figures) <= MOST_FIGURES:
        raise ValueError(f"A page holds 1 to {MOST_FIGURES} figures, not {len(figures)}.")
    setter = _Typesetter(Dice(f"page {seed}"))
    cells = setter.cells(len(figures))
    regions = [
        Region(kind, 1.0, setter.figure(crop_to_ink(picture), cell))
        for (picture, kind), cell in zip(figures, cells, strict=True)
    ]
    return Page(setter.picture, tuple(region for region in regions if region.kind != NO_DIAGRAM))


def compose_pages(figures: Sequence[tuple[Image.Image, str]], seed: int | str) -> list[Page]:
    """Deal all the figures out over pages, each figure once."""
    dice, pages = Dice(f"deal {seed}"), []
    pile = dice.sample(list(figures), len(figures))
    while pile:
        count = dice.randint(1, MOST_FIGURES)
        pages.append(compose_page(pile[:count], f"{seed} {len(pages)}"))
        del pile[:count]
    return pages


def synthetic_page(seed: int | str) -> Page:
    """A page of generated figures."""
    dice = Dice(f"kinds {seed}")
    kinds = dice.choices([*CONVENTIONS, NO_DIAGRAM], k=dice.randint(1, MOST_FIGURES))
    figures = [
        draw_figure(kind, f"page {seed} {index}", plain=dice.chance(0.6))
        for index, kind in enumerate(kinds)
    ]
    return compose_page([(figure.picture, figure.kind) for figure in figures], seed)


def crop_to_ink(picture: Image.Image) -> Image.Image:
    """The picture without its white margins."""
    ink = Image.fromarray(np.asarray(picture.convert("L")) < 243)
    return picture.crop(ink.getbbox())


class _Typesetter:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.is_slide = dice.chance(0.5)
        paper = hue(dice.random(), 0.96, 0.5) if self.is_slide and dice.chance(0.2) else WHITE
        self.picture = Image.new("RGB", dice.choice(_SLIDES if self.is_slide else _SHEETS), paper)
        self.pen = ImageDraw.Draw(self.picture)
        self.face = dice.choice(fonts.SANS if self.is_slide else fonts.SERIF * 2 + fonts.SANS)
        self.size = dice.randint(17, 24) if self.is_slide else dice.randint(12, 16)
        self.leading = round(self.size * dice.uniform(1.2, 1.55))

    def cells(self, count: int) -> list[Box]:
        """Set the heading and the running text; return the room left for each figure."""
        dice, margin = self.dice, self.dice.randint(35, 75)
        left, right, bottom = margin, self.picture.width - margin, self.picture.height - 50
        top = self._heading(margin)
        if self.is_slide:
            rows = [count] if count < 3 or (count == 3 and dice.chance(0.5)) else [2, count - 2]
        else:
            rows = dice.choice(
                {
                    1: [[1]],
                    2: [[2], [1, 1], [1, 1]],
                    3: [[1, 2], [2, 1], [1, 1, 1]],
                    4: [[2, 2], [1, 2, 1]],
                }[count]
            )
        cells, band = [], (bottom - top) // len(rows)
        for row, columns in enumerate(rows):
            area = self._text_beside(
                (left, top + row * band, right, top + (row + 1) * band - 14), columns
            )
            gap = dice.randint(24, 60)
            pitch = (area[2] - area[0] + gap) // columns
            cells += [
                (area[0] + i * pitch, area[1], area[0] + (i + 1) * pitch - gap, area[3])
                for i in range(columns)
            ]
        return cells

    def figure(self, picture: Image.Image, cell: Box) -> Box:
        """Paste a picture in its cell, perhaps with a caption, and fill the rest with text."""
        dice, (left, top, right, bottom) = self.dice, cell
        caption = self.leading + 14 if dice.chance(0.35 if self.is_slide else 0.8) else 0
        fit = min((right - left) / picture.width, (bottom - top - caption) / picture.height)
        scale = min(fit * dice.uniform(0.8, 1), 1.5)
        width, height = max(1, int(picture.width * scale)), max(1, int(picture.height * scale))
        x = left + (right - left - width) // 2
        y = top + int((bottom - top - caption - height) * dice.uniform(0, 0.4))
        self.picture.paste(picture.resize((width, height), Image.Resampling.LANCZOS), (x, y))
        if caption:
            words = f"Figure {dice.randint(1, 12)}: {dice.prose(dice.randint(2, 9))}"
            self._line(
                words, ((left + right) // 2, y + height + dice.randint(8, 14)), right - left, "ma"
            )
        if not self.is_slide or dice.chance(0.4):
            self._paragraphs((left, y + height + caption + 20, right, bottom))
        return x, y, x + width, y + height

    def _heading(self, margin: int) -> int:
        dice, (width, height) = self.dice, self.picture.size
        size, colour = (
            round(self.size * dice.uniform(1.3, 1.8)),
            dice.choice([BLACK, hue(dice.random(), 0.3, 0.7)]),
        )
        top, trim = (
            24 if self.is_slide else margin,
            dice.word("none|none|rule|band" if self.is_slide else "none|none|rule"),
        )
        if trim == "band":
            self.pen.rectangle((0, 0, width, top + size + 20), colour)
        elif trim == "rule":
            self.pen.line((margin, top + size + 14, width - margin, top + size + 14), colour, 2)
        font = fonts.load(dice.choice([self.face, *fonts.BOLD]), size)
        self.pen.text(
            (margin, top), dice.prose(dice.randint(2, 5)), WHITE if trim == "band" else colour, font
        )
        self._line(
            str(dice.randint(1, 300)),
            (dice.choice([width // 2, width - margin]), height - 36),
            width,
            "ma",
        )
        return top + size + 38

    def _text_beside(self, area: Box, columns: int) -> Box:
        """Give one side of the area to text, and return the rest."""
        dice, (left, top, right, bottom) = self.dice, area
        gap = dice.randint(16, 36)
        if columns == 1 and dice.chance(0.7 if self.is_slide else 0.3):
            share = int((right - left) * dice.uniform(0.35, 0.5))
            if dice.chance(0.6):
                self._paragraphs((left, top, left + share - gap, bottom))
                return left + share, top, right, bottom
            self._paragraphs((right - share + gap, top, right, bottom))
            return left, top, right - share, bottom
        share = int((bottom - top) * dice.uniform(0.15, 0.35))
        self._paragraphs((left, top, right, top + share - gap))
        return left, top + share, right, bottom

    def _paragraphs(self, area: Box) -> None:
        dice, (left, y, right, bottom) = self.dice, area
        while y + self.leading <= bottom:
            sort = dice.word(
                ("bullets|" if self.is_slide else "prose|") * 7 + "bullets|code|formula"
            )
            count = 1 if sort == "formula" else dice.randint(2, 7)
            for index in range(min(count, (bottom - y) // self.leading)):
                words, face = {
                    "prose": (dice.prose(30 if index < count - 1 else 5).lower(), self.face),
                    "bullets": (f"•  {dice.prose(dice.randint(3, 10))}", self.face),
                    "code": ("  " * dice.randint(0, 3) + dice.word(CODE), fonts.MONO[0]),
                    "formula": (" " * 12 + dice.word(FORMULAE), fonts.ITALIC[0]),
                }[sort]
                self._line(words, (left, y), right - left, "la", face)
                y += self.leading
            y += self.leading // 2

    def _line(
        self, words: str, at: tuple[int, int], width: int, anchor: str, face: str = ""
    ) -> None:
        """Write as many of the words as fit."""
        font, kept, used = fonts.load(face or self.face, self.size), [], 0.0
        for word in words.split(" "):
            used += font.getlength(f"{word} ")
            if used > width:
                break
            kept.append(word)
        self.pen.text(at, " ".join(kept), (20, 20, 20), font, anchor)
