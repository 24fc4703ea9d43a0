"""Stacks and queues."""

from training.synthetic.geometry import Node, arc, around, curve, extent
from training.synthetic.kinds.arrays import brace, number, row
from training.synthetic.kinds.lists import chain
from training.synthetic.sketch import Sketch

_ENDS = "front,rear|Front,Rear|head,tail|front,back|Front,Back|first,last|start,end|HEAD,TAIL"
_MOVES = (
    "dequeue,enqueue|Dequeue,Enqueue|remove,add|out,in|pop,push|delete,insert|Dequeue(),Enqueue(x)"
)
_FRAMES = (
    "return address|saved ebp|local variables|arguments|parameter 1|parameter 2|saved registers|"
    "main()|foo()|bar()|fact(3)|fact(2)|frame pointer|buffer[16]|int x|temporaries"
)


def _pile(
    s: Sketch, left: float, labels: list[str], size: complex, look: str, room: int
) -> list[Node]:
    """Items from the bottom up: in a `cup`, in `slots`, as `plates` or as plain boxes."""
    pitch = size.imag + 4 * (look in ("cup", "plates"))
    if look == "slots":
        s.cells(left, [""] * room, size, -1j * pitch, fill=s.style.paper)
    if look == "cup":
        half, rim, floor = size.real / 2 + 5, -1j * pitch * (room - 0.3), 1j * (pitch / 2 + 3)
        s.line(
            [left + corner for corner in (rim - half, floor - half, floor + half, rim + half)],
            weight=1.4,
        )
    shape = "pill" if look == "plates" else "box"
    return [
        s.node(left - 1j * pitch * i, label, shape, size, s.fill(0.1))
        for i, label in enumerate(labels)
    ]


def upright_stack(s: Sketch) -> None:
    dice, look = s.dice, s.dice.word("cup|cup|slots|slots|plates|plain|plain")
    labels, size = (
        dice.values(dice.randint(2, 6)),
        complex(dice.uniform(48, 115), dice.uniform(24, 40)),
    )
    room = len(labels) + dice.randint(0, 3) * (look in ("cup", "slots"))
    items = _pile(s, 0, labels, size, look, room)
    mouth, side = s.bounds().at(0, -1), dice.choice([1, -1])
    if dice.chance(0.7):
        s.point_at(
            items[-1].at(side, 0) + 5 * side, dice.word("top|Top|TOP|top of stack|SP|peek"), side
        )
        if dice.chance(0.35):
            s.point_at(items[0].at(side, 0) + 5 * side, dice.word("bottom|base|Bottom"), side)
    if look == "slots" and dice.chance(0.5):
        number(s, items, -side)
    if dice.chance(0.6):
        names, boxed = (
            dice.word("push,pop|Push,Pop|PUSH,POP|push(x),pop()|in,out").split(","),
            dice.chance(0.5),
        )
        for name, way in dice.sample(
            list(zip(names, (-1, 1), strict=True)), dice.choice([1, 2, 2])
        ):
            far = mouth + complex(way * 75, -55)
            path = curve(far, mouth + complex(way * 12, -55), mouth + complex(way * 12, -4))
            s.arrow(path[::-way], s.style.accent, 1.4)
            s.text(path[3] - 8j, name, -1j)
            if boxed:
                s.node(far + way * (size.real / 2 + 3), dice.choice(labels), "box", size)


def stack_steps(s: Sketch) -> None:
    dice, look = s.dice, s.dice.word("cup|cup|slots|plain")
    labels, size = dice.values(5), complex(dice.uniform(44, 75), dice.uniform(24, 34))
    depth, gap, note = (
        dice.randint(0, 2),
        dice.uniform(28, 70),
        dice.word("push,pop|Push,Pop|,").split(","),
    )
    for step in range(dice.randint(3, 6)):
        pushes = depth < 2 or (depth < 5 and dice.chance(0.65))
        depth += 1 if pushes else -1
        left = step * (size.real + gap)
        top = _pile(s, left, labels[:depth], size, look, 5)[-1].at(0, -1)
        s.text(complex(left, size.imag), note[not pushes], 1j)
        if gap > 45:
            s.arrow([top - 34j, top - 4j][:: 1 if pushes else -1], s.style.accent)


def call_stack(s: Sketch) -> None:
    dice = s.dice
    labels = [*dice.words(_FRAMES, dice.randint(4, 8)), *[""] * dice.randint(0, 2)]
    items = _pile(s, 0, labels, complex(dice.uniform(130, 170), dice.uniform(26, 40)), "plain", 0)
    for item, name in zip(
        dice.sample(items, 2), dice.word("esp,ebp|SP,FP|stack pointer,top").split(","), strict=True
    ):
        s.point_at(item.at(-1, 0), name, -1)
    if dice.chance(0.5):
        brace(s, items[:2], dice.word("caller's\nframe|frame 1|main"), 1)
        brace(s, items[2:], dice.word("stack\nframe|current\nframe|callee"), 1)
    else:
        s.arrow([items[0].at(1, 0) + 20, items[-1].at(1, 0) + 20])
        s.text(items[2].at(1, 0) + 24, dice.word("stack\ngrows|lower\naddresses|Stack"), 1)


def straight_queue(s: Sketch) -> None:
    dice = s.dice
    labels, spare = dice.values(dice.randint(3, 7)), dice.choice([0, 0, 0, 1, 2])
    cells = row(s, 0, [""] * spare + labels + [""] * spare, 0.05)
    whole, way, side = s.bounds(), dice.choice([1, 1, -1]), dice.choice([1j, -1j])
    if not spare and dice.chance(0.45):
        for wall in (-1, 1):
            s.line(
                [whole.at(end, wall) + complex(22 * end, 6 * wall) for end in (-1, 1)], weight=1.5
            )
    elif dice.chance(0.5):
        number(s, cells, -side)
    notes = dice.word("ends|moves|both|both")
    if notes != "moves":
        pointed = dice.chance(0.7)
        for name, cell in zip(
            dice.word(_ENDS).split(",")[::way], (cells[spare], cells[-1 - spare]), strict=True
        ):
            (s.point_at if pointed else s.text)(cell.at(0, side.imag) + 6 * side, name, side)
    if notes != "ends":
        _traffic(s, whole, way, dice.choice(labels))


def _traffic(s: Sketch, whole: Node, way: int, label: str) -> None:
    """Items leaving at one end and arriving at the other."""
    look, boxed = s.dice.word("straight|curved|broad"), s.dice.chance(0.4)
    for name, end in zip(s.dice.word(_MOVES).split(","), (-way, way), strict=True):
        near = whole.at(end, 0) + 8 * end
        far = near + 62 * end + (look == "curved") * end * way * -48j
        path = curve(near, complex(far.real, near.imag), far)[:: -end * way]
        if look == "broad":
            s.broad_arrow(path[0], path[-1])
        else:
            s.arrow(path, s.style.accent, 1.3)
        if boxed:
            far = s.node(far + 26 * end, label, "box", 44 + 34j).at(0, -1)
        s.text(far - 10j, name, -1j if boxed or look != "curved" else end)


def upright_queue(s: Sketch) -> None:
    cells = s.cells(0, s.dice.values(s.dice.randint(4, 6)), 70 + 32j, 35j)
    ends, moves = s.dice.word(_ENDS).split(","), s.dice.word(_MOVES).split(",")
    for cell, end, move, side in zip((cells[0], cells[-1]), ends, moves, (-1, 1), strict=True):
        s.point_at(cell.at(-1, 0), end, -1)
        near = cell.at(0, side) + 4j * side
        s.arrow([near, near + 40j * side][::-side], s.style.accent, 1.4)
        s.text(near + 20j * side + 8, move, 1)


def ring_buffer(s: Sketch) -> None:
    dice, count = s.dice, s.dice.choice([6, 8, 8, 10, 12, 16])
    inner, first, used = dice.uniform(45, 70), dice.randrange(count), dice.randint(3, count - 2)
    labels, numbered = dice.values(used, wordy=False), dice.chance(0.7)
    for slot in range(count):
        start, end = (first + slot) / count, (first + slot + 1) / count
        fill, middle = s.fill() if slot < used else s.style.paper, around(first + slot + 0.5, count)
        s.polygon(arc(0, 105, start, end, 5) + arc(0, inner, end, start, 5), fill)
        s.text(
            middle * (inner + 105) / 2, labels[slot] if slot < used else "", 0, s.lettering_on(fill)
        )
        s.text(middle * (inner - 12), str((first + slot) % count) * numbered, scale=0.75)
    for name, slot in zip(dice.word(_ENDS + "|read,write").split(","), (0, used - 1), strict=True):
        side = around(first + slot + 0.5, count)
        s.point_at(105 * side, name, side, s.style.accent)


def linked_queue(s: Sketch) -> None:
    nodes = chain(s, 0, s.dice.values(s.dice.randint(3, 5)), "single", s.dice.word("/|NULL|"))
    for name, node in zip(s.dice.word(_ENDS).split(","), (nodes[0], nodes[-1]), strict=True):
        s.point_at(node.at(0, -1), name, -1j)
    _traffic(s, extent([nodes[0].at(-1, -1), s.bounds().at(1, 1)]), 1, "")


def waiting_lines(s: Sketch) -> None:
    """Queues as queueing theory and schedulers draw them: open at the back, a server in front."""
    dice, lanes = s.dice, s.dice.choice([1, 1, 2, 3, 4])
    server = s.node(
        complex(150, 32 * (lanes - 1)),
        dice.word("Server|CPU|Scheduler|Consumer|Link"),
        dice.word("ellipse|box"),
        84 + 70j,
    )
    name = dice.word("Queue {}|Flow {}|Arrivals|Producer|Priority {}|Ready queue")
    for lane in range(lanes):
        y = 64j * lane
        s.cells(y + 40, [""] * dice.randint(2, 6), 18 + 38j, -18)
        s.line([y - 90 - 19j, y + 49 - 19j, y + 49 + 19j, y - 90 + 19j], weight=1.3)
        s.point_at(y - 88, name.format(lane + 1), -1)
        s.arrow([y + 49, server.rim(y + 49)])
    s.arrow([server.at(1, 0), server.at(1, 0) + 44])
