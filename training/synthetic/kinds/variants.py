"""Conventions that borrow the look of another kind, and so teach where the borders run."""

from itertools import combinations, pairwise

from training.synthetic import fonts
from training.synthetic.geometry import Node, around, curve, extent, stretch
from training.synthetic.kinds.arrays import number
from training.synthetic.kinds.lists import chain
from training.synthetic.sketch import Sketch


def _hatch(s: Sketch, cell: Node) -> None:
    for step in range(1, 6):
        share = step / 3 - 1
        s.line([cell.at(-1, share), cell.at(share, -1)], weight=0.7)
        s.line([cell.at(1, share), cell.at(share, 1)], weight=0.7)
    s.line([cell.at(-1, 1), cell.at(1, -1)], weight=0.7)


def _printed_chain(s: Sketch, *, circular: bool) -> list[Node]:
    """A list as older books print it: a hatched head node, ^ for null, a gap of dots."""
    dice, nodes, double = s.dice, [], s.dice.chance(0.3)
    labels = [
        "",
        *dice.choice(
            [
                ["a1", "a2", "...", "an"],
                ["a1", "...", "an"],
                dice.values(dice.randint(1, 3), wordy=False),
            ]
        ),
    ]
    for index, label in enumerate(labels):
        centre, null = (95 + 22 * double) * index, "^" * (index == len(labels) - 1 and not circular)
        if label == "...":
            nodes.append(s.node(centre, label, "bare"))
            continue
        cells = s.cells(
            centre - 14 * (1 + double), [""] * double + [label, null], 28 + 28j, fill=s.style.paper
        )
        nodes.append(Node(centre, complex(28 * len(cells), 28)))
        if not index:
            _hatch(s, cells[double])
    for here, there in pairwise(nodes):
        s.arrow([here.at(0.7, -0.35 * double), there.at(-1, -0.35 * double)])
        if double:
            s.arrow([there.at(-0.7, 0.35), here.at(1, 0.35)])
    for side in (-1j, 1j)[: circular * (1 + double)]:
        start, end = nodes[-1].at(0.75, 0), nodes[0].at(-1, 0) + 7 * side
        s.arrow(
            [start, start + 28, start + 28 + 38 * side, end - 22 + 31 * side, end - 22, end][
                :: 1 if side == -1j else -1
            ]
        )
    return nodes


def printed_list(s: Sketch) -> None:
    nodes = _printed_chain(s, circular=s.dice.chance(0.45))
    s.point_at(nodes[0].at(-1, 0.3), s.dice.word("L|H|head"), -1)
    for name, node in zip("pq"[: s.dice.randint(0, 2)], nodes[1:], strict=False):
        tip = node.at(-0.3, 1)
        s.arrow(curve(tip - 26 + 36j, tip + 34j, tip))
        s.text(tip - 26 + 36j, name, -1)


def pointed_queue(s: Sketch) -> None:
    """Linked nodes that only their two pointers make a queue."""
    if s.dice.chance(0.5):
        nodes = _printed_chain(s, circular=False)
    else:
        nodes = chain(
            s,
            0,
            s.dice.values(s.dice.randint(2, 5)),
            s.dice.word("single|box|double"),
            s.dice.word("NULL|/|"),
        )
    side = s.dice.choice([1j, -1j])
    for name, node in zip(
        s.dice.word("front,rear|Front,Rear|Q.front,Q.rear|front,back").split(","),
        (nodes[0], nodes[-1]),
        strict=True,
    ):
        s.point_at(node.at(0, side.imag), name, side)


def sorting_bars(s: Sketch) -> None:
    """An array with a bar over each value."""
    values = s.dice.sample(range(1, 13), s.dice.randint(5, 9))
    cells = s.cells(0, [str(value) for value in values], 38 + 32j, s.dice.choice([38, 44]), 0.3)
    for cell, value in zip(cells, values, strict=True):
        s.node(
            cell.at(0, -1) - (6 + 5 * value) * 1j, "", "box", complex(28, 10 * value), s.fill(0.3)
        )
    number(s, cells, 1j)


def _fan(s: Sketch, width: int) -> None:
    """A very small tree, in which only the count of children tells the kind."""
    dice, shape, directed = s.dice, s.dice.word("ellipse|ellipse|ellipse|box"), s.dice.chance(0.3)
    labels, pitch = (
        iter(dice.values(10, wordy=False)),
        complex(dice.uniform(55, 85), dice.uniform(60, 95)),
    )
    parent = s.node(0, next(labels), shape, 38 + 38j)
    for count in dice.choice([[width], [width, 2], [2, width], [width, 1]]):
        places = (stretch(complex(index - (count - 1) / 2, 1), pitch) for index in range(count))
        children = [
            s.node(parent.centre + place, next(labels), shape, 38 + 38j) for place in places
        ]
        for child in children:
            s.connect(parent, child, directed=directed)
        parent = dice.choice(children)


def small_binary_tree(s: Sketch) -> None:
    _fan(s, 2)


def small_bushy_tree(s: Sketch) -> None:
    _fan(s, s.dice.choice([3, 3, 4]))


def abstract_topology(s: Sketch) -> None:
    """Plain discs or tiles, which only the title makes a network."""
    dice, count, plan = s.dice, s.dice.randint(5, 7), s.dice.word("Star|Ring|Mesh|Bus|Line")
    hosts = [90 * around(index, count) for index in range(count)]
    if plan in ("Bus", "Line"):
        hosts = [
            complex(52 * index, 45 * (-1) ** index * (plan == "Bus")) for index in range(count)
        ]
    links = {
        "Star": [(0j, host) for host in hosts],
        "Ring": list(pairwise([*hosts, hosts[0]])),
        "Mesh": list(combinations(hosts, 2)),
        "Bus": [(-25, 52 * count - 25), *((host, host.real) for host in hosts)],
        "Line": list(pairwise(hosts)),
    }[plan]
    for link in links:
        s.line(link, weight=1.8)
    shape = dice.word("ellipse|ellipse|rounded")
    for host in hosts + [0j] * (plan == "Star"):
        s.node(host, "", shape, 32 + 32j, s.style.accent)
    title = plan + dice.word("| Topology| topology| Network")
    s.text(s.bounds().at(0, 1) + 10j, title, 1j, None, 1.6, dice.choice(fonts.BOLD + fonts.SANS))


def wait_for_graph(s: Sketch) -> None:
    count, name = s.dice.randint(2, 5), s.dice.word("P|T|Process |Thread ")
    shape, label = s.dice.word("ellipse|ellipse|box"), s.dice.word("||waits for|R{}|lock {}")
    nodes = [s.node(110 * around(i + 0.5, count), f"{name}{i + 1}", shape) for i in range(count)]
    for index, (source, target) in enumerate(pairwise([*nodes, nodes[0]]), 1):
        s.connect(source, target, label.format(index), 0.3 if count < 4 else 0)


def process_steps(s: Sketch) -> None:
    """A flow chart of plain steps, with broad arrows."""
    dice, way = s.dice, s.dice.choice([1j, 1j, 1])
    steps = (
        [f"Step {index + 1}" for index in range(3)]
        if dice.chance(0.4)
        else dice.words("Plan|Collect data|Review|Approve|Test|Submit|Fix errors", 3)
    )
    pitch, labels = 85j if way == 1j else 160, ["Start", *steps[: dice.randint(2, 3)], "End"]
    nodes = [
        s.node(
            i * pitch,
            label,
            "box" if label in steps else "pill",
            112 + 44j,
            dice.choice(s.style.fills),
        )
        for i, label in enumerate(labels)
    ]
    for source, target in pairwise(nodes):
        s.broad_arrow(source.rim(target.centre) + 4 * way, target.rim(source.centre) - 4 * way)


def chip(s: Sketch) -> None:
    """One functional block with its pins."""
    dice = s.dice
    name = dice.word(
        "Full adder|Decoder|n : 1\nMultiplexer|ALU|Counter|RAM|Encoder|"
        "Combinational\nlogic|Register"
    )
    body = s.node(0, name, "box", complex(dice.uniform(110, 170), dice.uniform(90, 200)))
    for side, names in (
        (-1, "A|B|Cin|D0|D1|Addr|In"),
        (1, "Sum|Carry|Y|Out|Q0|Q1"),
        (1j, "Enable|Select|Clk"),
    ):
        pins = dice.words(names, dice.randint(0, 2) if side == 1j else dice.randint(1, 4))
        for index, pin in enumerate(pins):
            lane = 2 * (index + 0.5) / len(pins) - 1
            near = body.at(side.real or lane, side.imag or lane)
            s.arrow([near, near + 46 * side][:: 1 if side == 1 else -1])
            s.text(near + 46 * side, pin, side)


def branched_network(s: Sketch) -> None:
    """A residual or an inception block."""
    dice, merge = s.dice, s.dice.word("+|+|Concat")
    source = s.node(0, dice.word("x|Input"), "bare")
    depth, lanes = dice.randint(2, 4) if merge == "+" else 2, [0] if merge == "+" else [-1, 0, 1]
    end = s.node(
        -56j * (depth + 1), merge, *(("ellipse", 26 + 26j) if merge == "+" else ("box", 130 + 30j))
    )
    for lane in lanes:
        names = dice.words(
            "3 x 3 Conv|1 x 1 Conv|5 x 5 Conv|Batch norm|ReLU|Weight layer|3 x 3 MaxPool", depth
        )
        layers = s.cells(150 * lane - 56j, names, 130 + 30j, -56j, 0.5)
        for below, above in pairwise([source, *layers, end]):
            s.connect(below, above)
    if merge == "+":
        s.arrow([-26j, 110 - 26j, end.centre + 110, end.at(1, 0)])
        s.frame(extent([-78 - 34j, end.centre + 78 + 32j]), dashed=True)
    s.connect(end, s.node(end.centre - 54j, dice.word("Activation|ReLU|Output")))


def gated_cell(s: Sketch) -> None:
    """The inside of an LSTM or a GRU."""
    gates = [*s.dice.choice([["Forget", "Input", "Output"], ["Reset", "Update"]]), "tanh"]
    width, captioned = 80 * len(gates), s.dice.chance(0.6)
    s.node(complex(width / 2 - 40, -45), "", "rounded", complex(width + 20, 180), s.style.fills[2])
    for y, name in ((-105j, "C"), (30j, "H")):
        s.arrow([y - 80, y + width + 10])
        s.text(y - 80, f"{name} t-1", -1)
        s.text(y + width + 10, f"{name} t", 1)
    for index, name in enumerate(gates):
        gate = s.node(
            80 * index - 8j, name if name == "tanh" else "sig", "box", 44 + 26j, s.style.fills[1]
        )
        s.line([80 * index + 30j, gate.at(0, 1)])
        s.connect(
            gate, s.node(80 * index - 105j, "x+"[index % 2], "ellipse", 24 + 24j, s.style.paper)
        )
        s.text(
            gate.at(0, -1) - 8j,
            f"{name}\ngate" * (captioned and name != "tanh"),
            -1 - 1j,
            scale=0.7,
        )
    s.point_at(32j, "X t", 1j)


def encoder_decoder(s: Sketch) -> None:
    """Token-wise models: words below, layers across them, outputs above."""
    dice = s.dice
    tokens = dice.word(
        "<cls> this film is good|they are watching . <eos>|x1 x2 x3 x4|the cat sat <sep>"
    ).split()
    layers = dice.word(
        "Embedding,Transformer encoder|Embedding,Self-attention,Feed forward|"
        "Encoder,Decoder,FC|Embedding,Recurrent,Dense"
    ).split(",")
    for level, name in enumerate(layers):
        s.node(
            complex(32 * (len(tokens) - 1), -62 * level),
            name,
            "rounded",
            complex(64 * len(tokens), 36),
            s.style.fills[level % 2],
        )
    for index, token in enumerate(tokens):
        s.text(64 * index + 44j, token, 1j)
        s.text(64 * index + (18 - 62 * len(layers)) * 1j, f"h{index + 1}", -1j)
        for level in range(len(layers) + 1):
            s.arrow([complex(64 * index, y - 62 * level) for y in (44, 18)])
