"""Graphs with and without direction, and state machines."""

from itertools import combinations, pairwise

from training.synthetic.dice import CITIES, NAMES, Dice
from training.synthetic.geometry import Node, around, stretch
from training.synthetic.sketch import Sketch

Edges = list[tuple[int, int]]

_MACHINES = (
    "New,Ready,Running,Waiting,Terminated,Blocked;admit,dispatch,interrupt,I/O wait,exit,wake up|"
    "CLOSED,LISTEN,SYN SENT,ESTABLISHED,FIN WAIT,TIME WAIT;open,SYN/ACK,close/FIN,ACK,timeout|"
    "Locked,Unlocked,Idle,Error,Open,Closed;coin,push,reset,open,close,lock|"
    "Off,On,Standby,Active,Paused,Done;start,stop,pause,resume,timer [t > 5],power|"
    "Wait for\ncall,Wait for\nACK,Sending,Retry,Start,End;send(pkt),timeout,rcv(ack)"
)


def layout(dice: Dice, count: int) -> tuple[list[complex], Edges]:
    """Points about one unit apart, and edges that join them all and pass through none."""
    plan = dice.word("ring|ring|grid|scatter|scatter|layers|layers|sides")
    if plan == "ring":
        hub = count > 5 and dice.chance(0.3)
        points = [around(i, count - hub) * (0.35 + count / 9) for i in range(count - hub)] + [
            0j
        ] * hub
    elif plan == "layers":
        points = [0j]
        while len(points) < count:
            x, size = points[-1].real + 1, min(dice.randint(2, 3), count - len(points))
            points += [complex(x, row - (size - 1) / 2) for row in range(size)]
    else:
        columns = 2 if plan == "sides" else max(2, round((count * 1.3) ** 0.5))
        cells = [complex(i % columns, i // columns) for i in range(count + 2 * (plan == "scatter"))]
        points = [p + dice.offset(0.27 * (plan == "scatter")) for p in dice.sample(cells, count)]
    return points, _edges(dice, points)


def _edges(dice: Dice, points: list[complex]) -> Edges:
    def length(pair: tuple[int, int]) -> float:
        return abs(points[pair[0]] - points[pair[1]])

    def is_clear(pair: tuple[int, int]) -> bool:
        others = set(range(len(points))) - set(pair)
        return all(length((pair[0], k)) + length((k, pair[1])) > length(pair) + 0.1 for k in others)

    pairs = sorted(
        combinations(range(len(points)), 2), key=lambda pair: length(pair) + dice.random() / 2
    )
    group, edges, spare = list(range(len(points))), [], []
    for first, second in pairs:
        if group[first] != group[second]:
            group = [group[first] if member == group[second] else member for member in group]
            edges.append((first, second))
        elif is_clear((first, second)):
            spare.append((first, second))
    return edges + spare[: max(1, round(len(points) * dice.choice([0.2, 0.4, 0.6, 0.8, 1.3])))]


def _vertices(s: Sketch, points: list[complex]) -> list[Node]:
    dice, look = s.dice, s.dice.word("round|" * 8 + "oval|dots|dots|box|named")
    side, highlight = dice.uniform(26, 44), dice.choice([0, 0, 0.35])
    size = complex(side * {"oval": 1.5, "named": 2}.get(look, 1), side)
    pitch = size * 1.1 + complex(dice.uniform(40, 85), dice.uniform(35, 70))
    labels = dice.values(len(points), wordy=False)
    if look == "named":
        labels = dice.words(dice.choice([CITIES, NAMES]), len(points))
    nodes = []
    for point, label in zip(points, labels, strict=True):
        centre = stretch(point, pitch)
        if look == "dots":
            nodes.append(s.dot(centre, side / 6, s.style.accent))
            s.text(centre - 5 - 5j, label, -1 - 1j)
        else:
            nodes.append(
                s.node(
                    centre, label, "box" if look == "box" else "ellipse", size, s.fill(highlight)
                )
            )
    return nodes


def _graph(s: Sketch, *, directed: bool) -> None:
    dice = s.dice
    points, edges = layout(dice, dice.choice([3, 4, 4, 5, 5, 5, 6, 6, 6, 7, 8, 9, 10, 13]))
    nodes, bend = _vertices(s, points), dice.choice([0, 0, 0, 0, 0.15])
    weight = dice.word("|||{0}|{0}" + "|{0}/1{0}" * directed)
    marked, acyclic = dice.choice([0, 0, 0, 0.35]), dice.chance(0.4)
    for edge in edges:
        source, target = (nodes[end] for end in (edge if acyclic else dice.sample(edge, 2)))
        label, both = weight.format(dice.randint(1, 9)), directed and dice.chance(0.07)
        turn = 0.2 if both else dice.uniform(-bend, bend)
        s.connect(source, target, label, turn, directed=directed, marked=dice.chance(marked))
        if both:
            s.connect(target, source, label, turn)
    if dice.chance(0.08):
        top = min(nodes, key=lambda node: node.centre.imag)
        s.text(top.at(0, -1), dice.word("vertex|Vertex|source|start|node"), -1j, s.style.accent)


def directed_graph(s: Sketch) -> None:
    _graph(s, directed=True)


def undirected_graph(s: Sketch) -> None:
    _graph(s, directed=False)


def ordered_graph(s: Sketch) -> None:
    """Vertices in a row, as after a topological sort."""
    nodes = _vertices(s, [complex(0.8 * index) for index in range(s.dice.randint(5, 7))])
    for first, second in combinations(range(len(nodes)), 2):
        if s.dice.chance(0.7 / (second - first) ** 0.5):
            s.connect(
                nodes[first], nodes[second], bend=(second - first > 1) * s.dice.choice([0.4, -0.4])
            )


def regular_graph(s: Sketch) -> None:
    """Complete graphs, ring lattices and their like."""
    count = s.dice.randint(5, 14)
    nodes = _vertices(s, [around(index, count) * (0.5 + count / 14) for index in range(count)])
    reach, density = s.dice.choice([2, count]), s.dice.choice([1, 1, 3 / count])
    for first, second in combinations(range(count), 2):
        gap = min(second - first, count - second + first)
        if gap == 1 or (gap <= reach and s.dice.chance(density)):
            s.connect(nodes[first], nodes[second], directed=False)


def _transitions(s: Sketch, nodes: list[Node], edges: Edges, events: str) -> None:
    dice = s.dice
    for first, second in edges:
        returns = dice.chance(0.4)
        bend = 0.45 if abs(nodes[first].centre - nodes[second].centre) > 200 else 0.25
        s.connect(
            nodes[first], nodes[second], dice.word(events), bend * (returns or dice.chance(0.4))
        )
        if returns:
            s.connect(nodes[second], nodes[first], dice.word(events), bend)
    for node in dice.sample(nodes, dice.randint(1, min(3, len(nodes)))):
        s.loop(node, dice.word(events))


def _state_layout(dice: Dice) -> tuple[list[complex], Edges]:
    count = dice.randint(2, 6)
    if count > 2 and dice.chance(0.6):
        points, edges = layout(dice, count)
        return points, edges[: count + 1]
    return [complex(index) for index in range(count)], list(pairwise(range(count)))


def automaton(s: Sketch) -> None:
    dice, (points, edges) = s.dice, _state_layout(s.dice)
    name, size = dice.word("q{}|q{}|S{}|s{}|{}|{:02b}"), dice.uniform(38, 54) * (1 + 1j)
    nodes = [s.node(p * 125, name.format(i), "ellipse", size) for i, p in enumerate(points)]
    _transitions(
        s, nodes, edges, dice.word("0;1;0,1|a;b;a,b|0/0;1/0;1/1;0/1|a;b;c;[0-9]").replace(";", "|")
    )
    if dice.chance(0.85):
        s.frame(Node(nodes[-1].centre, size * dice.choice([0.8, 1.2]), "ellipse"))
        s.point_at(
            min(nodes, key=lambda node: node.centre.real).at(-1, 0), dice.word("||start"), -1
        )


def state_chart(s: Sketch) -> None:
    dice, (points, edges) = s.dice, _state_layout(s.dice)
    states, events = dice.word(_MACHINES).split(";")
    shape, size = dice.choice(
        [("rounded", 100 + 46j), ("ellipse", 108 + 50j), ("ellipse", 78 + 78j)]
    )
    turn = dice.choice([1, 1, 1j])
    nodes = [
        s.node(stretch(point * turn, 185 + 130j), state, shape, size)
        for point, state in zip(points, states.split(","), strict=False)
    ]
    _transitions(s, nodes, edges, events.replace(",", "|"))
    if shape == "rounded":
        ordered = sorted(nodes, key=lambda node: node.centre.real)
        s.connect(s.dot(ordered[0].at(-1, 0) - 50, 8), ordered[0])
        final = Node(s.dot(ordered[-1].at(1, 0) + 55, 7).centre, 23 + 23j, "ellipse")
        s.frame(final)
        s.connect(ordered[-1], final)
