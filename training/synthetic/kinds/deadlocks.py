"""Deadlocks: resource-allocation graphs, crossed waits and dining philosophers."""

from itertools import pairwise

from training.synthetic.geometry import Node, around, stretch
from training.synthetic.sketch import Sketch

_CASTS = (
    "P{},R{}|P{},R{}|T{},R{}|Process {},Resource {}|Process {},Resource {}|Thread {},Lock {}|"
    "Thread {},Mutex {}|Transaction {},Table {}|Task {},Object {}"
)
_VERBS = ",|,|waiting for,assigned to|requests,held by|wants,holds|Request,Hold|waits,locks"


def _party(s: Sketch, centre: complex, name: str, *, resource: bool, instances: int = 0) -> Node:
    size = 0 if len(name) > 3 else 46 + 46j
    if not resource:
        return s.node(centre, name, "ellipse", size)
    node = s.node(
        centre, "" if instances else name, "box", 54 + 42j if instances else size, s.style.fills[1]
    )
    for index in range(instances):
        s.dot(centre + 14 * (index - (instances - 1) / 2), 3.5)
    s.text(node.at(0, -1), name * bool(instances), -1j)
    return node


def circular_wait(s: Sketch) -> None:
    dice, count = s.dice, s.dice.choice([4, 4, 4, 6, 8])
    cast, verbs = dice.word(_CASTS).split(","), dice.word(_VERBS).split(",")
    long = len(cast[0]) > 4
    radii = complex(dice.uniform(90, 130) + 70 * long, dice.uniform(75, 115)) * (0.5 + count / 8)
    start, bend, tags = dice.choice([0, 1, 0.5]), dice.choice([0, 0, 0.25]), dice.word("1234|ABCD")
    dotted = not long and dice.chance(0.5)
    nodes = [
        _party(
            s,
            stretch(around(i + start, count), radii),
            cast[i % 2].format(tags[i // 2]),
            resource=i % 2 == 1,
            instances=dotted * dice.randint(1, 2),
        )
        for i in range(count)
    ]
    dashed = dice.chance(0.25)
    for index, (source, target) in enumerate(pairwise([*nodes, nodes[0]])):
        s.connect(source, target, verbs[index % 2], bend, dashed=dashed and index % 2 == 0)
    s.text(0, dice.word("||||Deadlock"), 0, s.style.accent)


def crossed_waits(s: Sketch) -> None:
    dice, count = s.dice, s.dice.choice([2, 2, 2, 3])
    cast, verbs = dice.word(_CASTS).split(","), dice.word(_VERBS).split(",")
    across, down = dice.choice([(dice.uniform(150, 220), 130j), (110j, dice.uniform(190, 260))])
    users, resources = (
        [
            _party(s, i * across + row * down, cast[row].format(i + 1), resource=row == 1)
            for i in range(count)
        ]
        for row in (0, 1)
    )
    dashed, marked = dice.chance(0.5), dice.chance(0.4)
    for index, user in enumerate(users):
        s.connect(resources[index], user, verbs[1])
        s.connect(
            user,
            resources[(index + 1) % count],
            verbs[0] * (index == 0),
            dashed=dashed,
            marked=marked,
        )


def allocation_graph(s: Sketch) -> None:
    dice, count = s.dice, s.dice.randint(3, 4)
    name, turn = dice.word("P|P|T"), dice.choice([1, 1, 1j])
    users = [_party(s, 115 * i * turn, f"{name}{i + 1}", resource=False) for i in range(count)]
    for index, (first, second) in enumerate([*pairwise(users), (users[-1], users[0])]):
        centre = (first.centre + second.centre) / 2 + (105j if index == count - 1 else -95j) * turn
        resource = _party(s, centre, f"R{index + 1}", resource=True, instances=dice.randint(1, 3))
        s.connect(first, resource)
        s.connect(resource, second)
    s.connect(resource, users[1])


def dining_philosophers(s: Sketch) -> None:
    dice, count = s.dice, s.dice.choice([5, 5, 5, 4, 6])
    s.node(0, "", "ellipse", 250 + 250j, s.style.fills[2])
    name, seated, pronged = dice.word("P{}|{}|"), dice.chance(0.6), dice.chance(0.6)
    if dice.chance(0.5):
        s.node(0, dice.word("|rice|food"), "ellipse", 56 + 56j, s.style.fills[1])
    for seat in range(count):
        place, gap = around(seat, count), around(seat + 0.5, count)
        s.node(86 * place, "", "ellipse", 54 + 54j, s.style.paper)
        s.node(86 * place, "" if seated else name.format(seat), "ellipse", 38 + 38j)
        s.line([66 * gap, 112 * gap], weight=2)
        for side in (-4j, 0, 4j) * pronged:
            s.line([68 * gap, (64 + side) * gap, (50 + side) * gap])
        if seated:
            s.node(156 * place, name.format(seat), "ellipse", 46 + 46j, s.style.fills[1])
