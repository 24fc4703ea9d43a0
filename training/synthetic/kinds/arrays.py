"""Arrays and matrices."""

from training.synthetic.geometry import Node, curve, extent
from training.synthetic.sketch import Sketch


def row(s: Sketch, start: complex, labels: list[str], highlight: float = 0.15) -> list[Node]:
    """Cells side by side, wide enough for their labels."""
    width = max(s.dice.uniform(28, 52), *(s.measure(label).real + 10 for label in labels))
    size = complex(width, s.dice.uniform(28, 42))
    return s.cells(start, labels, size, width + s.dice.choice([0, 0, 0, 0, 4]), highlight)


def number(s: Sketch, cells: list[Node], side: complex, form: str = "{}") -> None:
    first, colour = int(s.dice.chance(0.15)), s.dice.choice([None, s.style.accent])
    for index, cell in enumerate(cells, first):
        s.text(cell.at(side.real, side.imag), form.format(index), side, colour, 0.8)


def brace(s: Sketch, cells: list[Node], label: str, side: complex) -> None:
    span = extent([cell.at(corner, corner) for cell in cells for corner in (-1, 1)])
    ends = [span.at(side.real or end, side.imag or end) + 5 * side for end in (-1, 1)]
    middle = sum(ends) / 2 + 7 * side
    s.line(
        [
            ends[0],
            ends[0] + 7 * side,
            middle,
            middle + 6 * side,
            middle,
            ends[1] + 7 * side,
            ends[1],
        ]
    )
    s.text(middle + 6 * side, label, side)


def indexed_array(s: Sketch) -> None:
    dice, count = s.dice, s.dice.randint(4, 12)
    labels = dice.values(count)
    if dice.chance(0.25):
        used = dice.randint(2, count - 1)
        labels[used:] = [dice.word("||0|null")] * (count - used)
    cells, side = row(s, 0, labels), dice.choice([1j, -1j])
    if dice.chance(0.8):
        number(s, cells, side, dice.word("{}|{}|{}|{}|[{}]|a[{}]|10{}0"))
    if dice.chance(0.4):
        s.text(
            cells[0].at(-1, 0) - 6, dice.word("A|arr|array|nums|data|list|values|a =|myList"), -1
        )
    note = dice.randrange(5)
    if note == 0:
        names = dice.word("i,j|low,mid,high|left,right|pivot|index|size|element|min|key").split(",")
        for name, cell in zip(names, dice.sample(cells, 3), strict=False):
            s.point_at(cell.at(0, -side.imag), name, -side, s.style.accent)
    elif note == 1:
        brace(s, cells[: dice.randint(2, count)], dice.word("length|sorted|size|capacity|n"), -side)
    elif note == 2:
        for index in range(dice.randint(0, count - 2), count - 1):
            start, end = cells[index].at(0, -side.imag), cells[index + 1].at(0, -side.imag)
            s.arrow(curve(start, (start + end) / 2 - 34 * side, end), s.style.accent)


def array_steps(s: Sketch) -> None:
    """Passes of a sort, or an array that grows."""
    dice = s.dice
    labels, size = dice.values(dice.randint(5, 9), wordy=False), complex(dice.uniform(30, 46), 30)
    gap, note, grows = dice.uniform(52, 85), dice.word("|Pass {}|Step {}|i = {}"), dice.chance(0.25)
    for step in range(dice.randint(2, 3 if grows else 6)):
        cells = s.cells(step * gap * 1j, labels + [""] * (3 * step * grows), size, highlight=0.25)
        s.text(cells[0].at(-1, 0) - 8, note.format(step + 1), -1)
        first, second = dice.sample(range(len(labels)), 2)
        start, end = cells[first].at(0, 1), cells[second].at(0, 1)
        if not step and gap > 65:
            number(s, cells, -1j)
        if grows:
            s.arrow([start - 30j - (gap - 30) * 1j, start - 30j], s.style.accent)
        elif gap > 62:
            s.arrow(curve(start, (start + end) / 2 + 36j, end), s.style.accent)
            labels[first], labels[second] = labels[second], labels[first]


def split_array(s: Sketch) -> None:
    """Divide and conquer."""
    labels, size = s.dice.values(8, wordy=False), 32 + 30j
    for level in range(s.dice.randint(2, 3)):
        length = 8 >> level
        for part in range(1 << level):
            middle = complex((part + 0.5) * length * 44, level * 75)
            s.cells(middle - 16 * (length - 1), labels[part * length :][:length], size)
            if level:
                s.arrow([middle - 58j + (-1) ** part * length * 12, middle - 17j])


def grid(s: Sketch, start: complex, rows: list[list[str]], side: float, look: str) -> Node:
    """Values in `cells`, in `brackets` or under a `ruled` heading."""
    whole = extent(
        [start - side * (0.5 + 0.5j), start + side * complex(len(rows[0]) - 0.5, len(rows) - 0.5)]
    )
    shaded = s.dice.word("none|some|ones|corner")
    for y, labels in enumerate(rows):
        for x, label in enumerate(labels):
            lit = {"some": s.dice.chance(0.2), "ones": label not in "0", "corner": max(x, y) < 2}
            fill = s.style.fills[lit.get(shaded, False)]
            shape = "box" if look == "cells" else "bare"
            s.node(start + side * complex(x, y), label, shape, side * (1 + 1j), fill)
    if look == "brackets":
        for end in (-1, 1):
            top, bottom = whole.at(end, -1), whole.at(end, 1)
            s.line([top - 7 * end, top, bottom, bottom - 7 * end])
    elif look == "ruled":
        s.line([whole.at(-1, 1), whole.at(-1, -1), whole.at(1, -1)])
    return whole


def _entries(s: Sketch, height: int, width: int) -> list[list[str]]:
    pool = s.dice.word("0,0,1|0,1|,,,1,3,5,7|0,1,2,3,4,5,6,7,8,9|0,0,2,4,12,-1,25|a{}{}|{},{}")
    forms = [pool] if "{" in pool else pool.split(",")
    return [[s.dice.choice(forms).format(y, x) for x in range(width)] for y in range(height)]


def labelled_matrix(s: Sketch) -> None:
    dice, height = s.dice, s.dice.randint(3, 8)
    width, side = dice.choice([height, dice.randint(3, 9)]), dice.uniform(30, 42)
    whole = grid(
        s, 0, _entries(s, height, width), side, dice.word("cells|cells|cells|brackets|ruled")
    )
    if dice.chance(0.75):
        names = dice.word("0123456789|ABCDEFGHIJ|123456789|abcdefghij")
        for x in range(width):
            s.text(side * complex(x, -0.55), names[x], -1j, s.style.accent)
        for y in range(height):
            s.text(side * complex(-0.6, y), names[y], -1, s.style.accent)
    if dice.chance(0.25):
        s.text(whole.at(0, -1) - 24j, dice.word("columns|j|to|Column index"), -1j)
        s.text(whole.at(-1, 0) - 24, dice.word("rows|i|from|M ="), -1)


def matrix_equation(s: Sketch) -> None:
    look, left = s.dice.word("cells|brackets"), 0.0
    names = s.dice.word(",,|A,B,C|Input,Kernel,Output").split(",")
    for name, sign in zip(names, [s.dice.word("*|x|+"), "=", ""], strict=True):
        height, width = s.dice.randint(2, 4), s.dice.randint(2, 4)
        whole = grid(s, complex(left, -17 * (height - 1)), _entries(s, height, width), 34, look)
        s.text(whole.at(0, -1) - 6j, name, -1j)
        s.text(whole.at(1, 0) + 24, sign, scale=1.4)
        left += width * 34 + 48
