"""The look of one drawing: what stays the same throughout a book."""

import colorsys
from dataclasses import dataclass

from training.synthetic import fonts
from training.synthetic.dice import Dice

Colour = tuple[int, int, int]
WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)


@dataclass(frozen=True, kw_only=True)
class Style:
    paper: Colour
    ink: Colour
    lettering: Colour
    fills: tuple[Colour, ...]
    """The usual fill, then four others."""
    accent: Colour
    outline: str
    """`ink`, `shade` (of the fill) or `none`."""
    motley: bool
    """Whether like shapes differ in colour."""
    line_width: float
    font: str
    font_size: float
    rounding: float
    arrow_head: str
    arrow_size: float
    wobble: float
    shadow: bool


def hue(turn: float, lightness: float, saturation: float) -> Colour:
    red, green, blue = colorsys.hls_to_rgb(turn % 1, lightness, saturation)
    return round(255 * red), round(255 * green), round(255 * blue)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(first, second, strict=True))
    return red, green, blue


def is_dark(colour: Colour) -> bool:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] < 140


def random_style(dice: Dice) -> Style:
    theme = dice.word("plain|plain|plain|grey|pastel|pastel|pastel|flat|flat|vivid|pen|dark")
    turn = dice.choice([dice.random(), dice.random(), dice.uniform(0.52, 0.64)])
    paper = hue(dice.random(), dice.uniform(0.91, 0.98), 0.4) if dice.chance(0.1) else WHITE
    ink = lettering = dice.choice([BLACK, BLACK, BLACK, (50, 50, 50), (100, 100, 100)])
    if theme == "dark":
        paper, ink, lettering = hue(turn, dice.uniform(0.03, 0.17), 0.2), (215, 215, 215), WHITE
    elif theme == "pen" or dice.chance(0.1):
        ink = hue(turn, dice.uniform(0.25, 0.5), 0.7)
    by_hand = dice.chance(0.1)
    faces = fonts.SANS * 3 + fonts.SERIF * 2 + fonts.ITALIC + fonts.BOLD + fonts.MONO
    colourless = theme in ("plain", "grey") and dice.chance(0.7)
    return Style(
        paper=paper,
        ink=ink,
        lettering=lettering,
        fills=_fills(dice, theme, turn, paper),
        accent=ink if colourless else hue(dice.choice([0, 0.6, dice.random()]), 0.48, 0.8),
        outline=dice.word({"flat": "none|none|shade", "pastel": "ink|shade"}.get(theme, "ink")),
        motley=dice.chance(0.12),
        line_width=dice.choice([0.7, 0.9, 1.1, 1.3, 1.6, 2.0, 2.8]),
        font=dice.choice(fonts.HAND if by_hand else faces),
        font_size=dice.uniform(12, 17),
        rounding=dice.choice([0, 0, 0, 3, 7]),
        arrow_head=dice.word("solid|solid|solid|swept|open"),
        arrow_size=dice.uniform(7, 13),
        wobble=dice.uniform(0.6, 1.5) if by_hand else 0,
        shadow=theme != "dark" and dice.chance(0.08),
    )


def _fills(dice: Dice, theme: str, turn: float, paper: Colour) -> tuple[Colour, ...]:
    if theme in ("plain", "pen"):
        return paper, dice.choice([paper, (215, 215, 215)]), paper, paper, paper
    if theme == "grey":
        return tuple(mix(WHITE, BLACK, share) for share in (0.14, 0.35, 0, 0.22, 0.06))
    low, high = {"pastel": (0.76, 0.92), "flat": (0.38, 0.75), "dark": (0.2, 0.4)}.get(
        theme, (0.5, 0.7)
    )
    lightness, saturation = dice.uniform(low, high), dice.uniform(0.35, 0.9)
    step = dice.choice([0.04, 0.21, 0.38, 0.55])
    return tuple(hue(turn + index * step, lightness, saturation) for index in range(5))
