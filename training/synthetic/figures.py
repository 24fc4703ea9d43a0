"""Whole figures: one drawing or several steps of it, with the trimmings that books add."""

from dataclasses import dataclass

from PIL import Image

from legenda.records import NO_DIAGRAM, Box
from training.synthetic import fonts
from training.synthetic.dice import Dice
from training.synthetic.geometry import Node, extent
from training.synthetic.kinds import CONVENTIONS, VARIANT_SHARE, VARIANTS, Convention
from training.synthetic.painting import paint
from training.synthetic.sketch import Sketch
from training.synthetic.style import mix, random_style
from training.synthetic.wear import wear

_OFTEN_IN_STEPS = (
    "array-list",
    "linked-list",
    "binary-tree",
    "non-binary-tree",
    "queue",
    "stack",
    "directed-graph",
    "undirected-graph",
    "hash-table",
)
_STEP_NAMES = ",,,|(a),(b),(c),(d)|Before,After,Then,Result|Step 1,Step 2,Step 3,Step 4"


@dataclass(frozen=True)
class SyntheticFigure:
    picture: Image.Image
    kind: str
    box: Box
    """The drawing with its own labels, without the title and the notes beside it."""
    panels: tuple[Box, ...]
    """The separate drawings within `box`, as in a before and after."""
    words: str


def draw_figure(kind: str, seed: int | str, *, plain: bool = False) -> SyntheticFigure:
    """The same figure for the same arguments. A `plain` one has no title, notes or frame."""
    dice = Dice(f"{kind} {seed}")
    sheet = Sketch(dice, random_style(dice))
    in_steps = dice.chance(0.22 if kind in _OFTEN_IN_STEPS else 0.04)
    panels = _draw_panels(
        sheet, _convention(dice, kind, seed), dice.choice([2, 2, 2, 3, 4]) if in_steps else 1
    )
    drawing = sheet.bounds()
    if not plain:
        _add_trimmings(sheet, kind)
    view = _view(sheet, plain=plain)
    scale = min(dice.uniform(380, 720) / max(view.size.real, view.size.imag), 2.4)
    picture = wear(paint(sheet, view, scale), dice)

    def box(node: Node) -> Box:
        low, high = (
            (node.at(end, end) + end * (1 + 1j) - view.at(-1, -1)) * scale for end in (-1, 1)
        )
        return (
            max(0, int(low.real)),
            max(0, int(low.imag)),
            min(picture.width, round(high.real)),
            min(picture.height, round(high.imag)),
        )

    words = " ".join(word for mark in sheet.marks for word in mark.text.split())
    return SyntheticFigure(picture, kind, box(drawing), tuple(map(box, panels)), words)


def _convention(dice: Dice, kind: str, seed: int | str) -> Convention:
    # Variants have their own dice, so that adding one leaves all other figures as they were.
    usual, variants = dice.choice(CONVENTIONS[kind]), VARIANTS.get(kind, [])
    index = int(Dice(f"variant {kind} {seed}").random() / VARIANT_SHARE)
    return variants[index] if index < len(variants) else usual


def _draw_panels(sheet: Sketch, convention: Convention, count: int) -> list[Node]:
    dice, drawings = sheet.dice, []
    # Starting each panel from one seed repeats the structure, as the steps of an algorithm do.
    seed, alike = dice.random(), dice.chance(0.5)
    for index in range(count):
        drawings.append(Sketch(Dice(seed + index * (not alike)), sheet.style))
        convention(drawings[-1])
    sizes = [drawing.bounds().size for drawing in drawings]
    cell = complex(max(size.real for size in sizes) + 75, max(size.imag for size in sizes) + 60)
    columns = 1 if cell.real > 1.9 * cell.imag else 2 if count == 4 else count
    names, arrows, panels = dice.word(_STEP_NAMES).split(","), dice.chance(0.5), []
    for index, drawing in enumerate(drawings):
        bounds = drawing.bounds()
        centre = complex(index % columns * cell.real, index // columns * cell.imag)
        sheet.include(drawing, centre - bounds.centre)
        panels.append(Node(centre, bounds.size))
        if count > 1:
            sheet.text(panels[-1].at(0, 1) + 4j, names[index], 1j)
        if arrows and index % columns:
            sheet.broad_arrow(centre - cell.real / 2 - 20, centre - cell.real / 2 + 20)
    return panels


def _add_trimmings(sheet: Sketch, kind: str) -> None:
    dice, style, drawing = sheet.dice, sheet.style, sheet.bounds()
    if dice.chance(0.22):
        side = dice.choice([1, 1, -1, 1j])
        note = "\n".join(dice.prose(7 if side == 1j else 3) for _ in range(dice.randint(1, 4)))
        colour = dice.choice([style.accent, mix(style.lettering, style.paper, 0.3)])
        sheet.text(
            drawing.at(side.real, side.imag or dice.uniform(-0.6, 0.6)) + 26 * side,
            note,
            side,
            colour,
            0.9,
        )
    if dice.chance(0.22):
        named = kind != NO_DIAGRAM and dice.chance(0.4)
        title = (
            kind.removeprefix("non-binary-").replace("-", " ").title() if named else dice.prose(3)
        )
        side, font = dice.choice([-1j, -1j, 1j]), dice.choice([style.font, *fonts.BOLD])
        sheet.text(
            sheet.bounds().at(0, side.imag) + 16 * side,
            title,
            side,
            None,
            dice.uniform(1, 1.7),
            font,
        )
    if dice.chance(0.05):
        whole = sheet.bounds()
        sheet.frame(Node(whole.centre, whole.size + (36 + 36j)))


def _view(sheet: Sketch, *, plain: bool) -> Node:
    """The part of the sheet to show: cropped closely, or adrift on a slide."""
    dice, whole = sheet.dice, sheet.bounds()
    margin = dice.uniform(4, 24) * (1 + 1j)
    corners = [whole.at(-1, -1) - margin, whole.at(1, 1) + margin]
    if not plain and dice.chance(0.2):
        width = max(whole.size.real, whole.size.imag * 1.6) * dice.uniform(1.05, 1.4)
        corners += [whole.centre + end * complex(width, width / 1.6) / 2 for end in (-1, 1)]
    return extent(corners)
