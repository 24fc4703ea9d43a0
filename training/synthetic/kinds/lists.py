"""Linked lists and hash tables."""

from itertools import pairwise

from training.synthetic.dice import NAMES, THINGS
from training.synthetic.geometry import Node, around, curve, elbow
from training.synthetic.kinds.arrays import number, row
from training.synthetic.sketch import Sketch

_NULL = "NULL|null|None|nil|/|ground|cross|"


def _link_node(s: Sketch, centre: complex, label: str, look: str, width: float) -> Node:
    if look in ("box", "ellipse"):
        return s.node(centre, label, look, complex(width, width if look == "ellipse" else 32))
    if look == "record":
        s.node(centre - 26j, label, "box", complex(width + 14, 26))
        return s.node(centre, "next", "box", complex(width + 14, 26), s.style.fills[2])
    s.node(centre, label, "box", complex(width, 32))
    for side in (-1, 1) if look == "double" else (1,):
        s.node(centre + side * (width / 2 + 10), "", "box", 20 + 32j, s.style.fills[2])
    if look == "double":
        return Node(centre, complex(width + 40, 32))
    return Node(centre + 10, complex(width + 20, 32))


def _end(s: Sketch, last: Node, null: str) -> None:
    edge = last.at(1, 0)
    if null in ("/", "cross"):
        s.line([edge - 20 + 16j, edge - 16j])
        if null == "cross":
            s.line([edge - 20 - 16j, edge + 16j])
    elif null == "ground":
        s.line([edge - 8, edge + 22, edge + 22 + 16j])
        for bar in range(3):
            s.line([edge + complex(22 + end * (9 - 3 * bar), 16 + 4 * bar) for end in (-1, 1)])
    elif null:
        s.arrow([edge - 8, edge + 28])
        s.text(edge + 28, null, 1)


def chain(
    s: Sketch, start: complex, labels: list[str], look: str, null: str, scatter: float = 0
) -> list[Node]:
    """Nodes that point each to the next."""
    width = max(36, *(s.measure(label).real + 12 for label in labels))
    split = look in ("single", "double")
    step = width + {"single": 20, "double": 40, "record": 14}.get(look, 0) + s.dice.uniform(26, 44)
    nodes = [
        _link_node(
            s, start + complex(index * step, s.dice.uniform(-scatter, scatter)), label, look, width
        )
        for index, label in enumerate(labels)
    ]
    dotted, lane = split and s.dice.chance(0.6), 0.4 * (look == "double")
    for here, there in pairwise(nodes):
        tail = here.at(1, -lane) - 10 * split
        s.arrow([tail, there.at(-1, -lane)])
        if dotted:
            s.dot(tail)
        if lane:
            s.arrow([there.at(-1, lane) + 10, here.at(1, lane)])
    _end(s, nodes[-1], null if split or null not in ("/", "cross") else "")
    return nodes


def linked_list(s: Sketch) -> None:
    dice = s.dice
    look, circular = (
        dice.word("single|single|single|double|double|box|ellipse|record"),
        dice.chance(0.15),
    )
    labels = dice.values(dice.randint(2, 6)) if dice.chance(0.9) else ["data"] * 3
    nodes = chain(
        s, 0, labels, look, "" if circular else dice.word(_NULL), dice.choice([0, 0, 0, 0, 35])
    )
    first, last = nodes[0], nodes[-1]
    if circular:
        start, end = last.at(1, 0), first.at(-1, 0)
        s.arrow([start, start + 20, start + 20 + 48j, end - 26 + 48j, end - 26, end])
    if dice.chance(0.75):
        side = -1 if look == "record" else dice.choice([-1, -1j, -1j, 1j])
        name = dice.word("head|Head|first|start|L|list|header")
        s.point_at(first.at(side.real, side.imag), name, side, dice.choice([None, s.style.accent]))
    if dice.chance(0.35):
        s.point_at(
            dice.choice(nodes[1:]).at(0, 1), dice.word("tail|current|prev|p|last|temp|node"), 1j
        )
    elif not circular and dice.chance(0.5):
        _relink(s, nodes, look)
    elif look == "single" and dice.chance(0.4):
        s.text(first.at(0, 1), dice.word("data  next|value  link|item  next"), 1j, scale=0.75)


def _relink(s: Sketch, nodes: list[Node], look: str) -> None:
    """A deletion or an insertion under way."""
    if len(nodes) > 2 and s.dice.chance(0.5):
        s.connect(nodes[0], nodes[2], bend=-0.35, marked=True, dashed=s.dice.chance(0.5))
        return
    before, after = nodes[-2:]
    new = _link_node(
        s, (before.centre + after.centre) / 2 + 80j, s.dice.word("x|7|new|42"), look, 40
    )
    s.connect(before, new, bend=-0.2, marked=True)
    s.connect(new, after, bend=-0.2, marked=True)


def ring_list(s: Sketch) -> None:
    labels = s.dice.values(s.dice.randint(4, 6), wordy=False)
    nodes = [
        _link_node(s, 105 * around(i, len(labels)), label, "single", 36)
        for i, label in enumerate(labels)
    ]
    for here, there in pairwise([*nodes, nodes[0]]):
        s.connect(here, there, bend=0.2)
    s.point_at(nodes[0].at(0, -1), "head", -1j)


def _buckets(s: Sketch, labels: list[str], width: float, height: float) -> list[Node]:
    cells = s.cells(0, labels, complex(width, height), 1j * height, 0.2)
    if not labels[0].isdigit():
        number(s, cells, -1, s.dice.word("{}|{}|0{}|[{}]"))
    return cells


def chained_table(s: Sketch) -> None:
    dice, count = s.dice, s.dice.randint(5, 10)
    labels = [str(index) for index in range(count)] if dice.chance(0.4) else [""] * count
    buckets, look = _buckets(s, labels, 42, 40), dice.word("single|single|box|box|ellipse")
    null, keys = dice.word(_NULL + "||"), dice.choice([NAMES, THINGS, "", "", ""])
    for index, bucket in enumerate(buckets):
        length = dice.choice([0, 0, 1, 1, 2, 3]) if index != 1 else 2
        if length:
            numbers = [str(index + count * dice.randint(1, 9)) for _ in range(length)]
            words = dice.words(keys, length) if keys and look != "ellipse" else numbers
            first = chain(s, bucket.centre + 90, words, look, null)[0]
            s.arrow([bucket.at(0.6 if labels[0] else 0, 0), first.at(-1, 0)])
        elif not labels[0] and null in ("/", "cross", "nil"):
            s.line([bucket.at(-1, 1), bucket.at(1, -1)])
    s.text(buckets[0].at(0, -1), dice.word("|||buckets|table|T|Hash table"), -1j)


def hashed_keys(s: Sketch) -> None:
    """Keys sent through a hash function to their slots."""
    dice, count = s.dice, s.dice.randint(6, 11)
    keys = dice.words(
        dice.choice([NAMES, THINGS, "k1|k2|k3|k4|k5", "105|2931|776|48|1290"]), dice.randint(3, 5)
    )
    slots, labels = [dice.randrange(count) for _ in keys], [""] * count
    for key, slot in zip(keys, slots, strict=True):
        labels[slot] = dice.choice([key, f"{key}: {dice.randint(10, 99)}"])
    buckets, middle = _buckets(s, labels, 100, 28), 14j * (count - 1)
    size = complex(76, dice.choice([60, 28 * count]))
    function = s.node(
        middle - 160,
        dice.word("hash\nfunction|h(k)|hash()|key % n"),
        dice.word("box|rounded|ellipse"),
        size,
        s.style.fills[3],
    )
    shape, route = dice.word("box|bare|rounded"), dice.chance(0.3)
    for index, (key, slot) in enumerate(zip(keys, slots, strict=True)):
        lane = 2 * (index + 0.5) / len(keys) - 1
        source = s.node(middle - 290 + lane * 16j * count, key, shape, 74 + 28j)
        s.arrow([source.at(1, 0), function.at(-1, lane * 0.8)])
        ends = function.at(1, lane * 0.8), buckets[slot].at(-1, 0) - 22
        s.arrow(elbow(*ends, at=0.45 + lane / 4) if route else ends, s.style.accent)
    if dice.chance(0.6):
        for x, heading in ((-290, "keys"), (0, dice.word("buckets|values|table|slots"))):
            s.text(complex(x, -24), heading, -1j)


def probed_table(s: Sketch) -> None:
    """Open addressing."""
    dice, count = s.dice, s.dice.randint(7, 13)
    labels = [dice.choice([str(i + count * dice.randint(1, 8)), ""]) for i in range(count)]
    upright, home = dice.chance(0.45), dice.randrange(count - 3)
    empty = dice.word("||None|-|empty")
    labels = [label or empty for label in labels]
    cells, side = (_buckets(s, labels, 70, 28), 1) if upright else (row(s, 0, labels), 1j)
    if not upright:
        number(s, cells, -1j)
    for here, there in pairwise(cells[home : home + dice.randint(1, 4)]):
        start, end = here.at(side.real, side.imag), there.at(side.real, side.imag)
        s.arrow(curve(start, (start + end) / 2 + 34 * side, end), s.style.accent)
    note = dice.word("h({0}) = {0} % {1} = {2}|hash({0}) = {2}|{0} mod {1} = {2}|collision")
    s.point_at(
        cells[home].at(side.real, side.imag) + 14 * side,
        note.format(home + 9 * count, count, home),
        side,
    )
