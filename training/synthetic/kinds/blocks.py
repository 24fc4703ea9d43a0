"""Block diagrams: components, layers, packet formats and memory maps."""

from itertools import pairwise

from training.synthetic.geometry import Node, elbow, extent, stretch
from training.synthetic.kinds.graphs import layout
from training.synthetic.sketch import Sketch
from training.synthetic.style import mix

_SYSTEMS = (
    "CPU,Memory,Control\nunit,ALU,Registers,Cache,I/O,Disk,Input,Output,DMA|"
    "Source\ncode,Lexer,Parser,Optimizer,Code\ngenerator,Linker,Compiler,Assembler,Loader|"
    "Client,API,Web\nserver,Database,Cache,Service,Storage,Frontend,Auth,Worker|"
    "Sensor,Filter,Controller,Encoder,Channel,Decoder,Plant,Amplifier,ADC|"
    "Application,Library,Kernel,Driver,File\nsystem,Scheduler,Hardware,Shell,Hypervisor,Guest OS"
)
_TIERS = (
    "Application,Presentation,Session,Transport,Network,Data link,Physical|"
    "User programs,Libraries,System calls,Operating system,Device drivers,Hardware|"
    "HTTP,TLS,TCP,IP,Ethernet|Interface,Business logic,Services,Data access,Database|"
    "Kernel space,Unused,Shared libraries,Heap,BSS,Data segment,Text segment"
)
_FIELDS = "Version|Length|Type|Flags|Checksum|Source|Destination|TTL|Offset|Options|Data|CRC|Tag"


def _parts(s: Sketch, count: int) -> list[str]:
    return s.dice.words(s.dice.word(_SYSTEMS).replace(",", "|"), count)


def _enclose(s: Sketch, nodes: list[Node], name: str) -> None:
    """Put a named panel behind the nodes."""
    panel = extent(
        [
            node.at(corner, corner) + corner * (14 + 14j) - 18j * (corner < 0)
            for node in nodes
            for corner in (-1, 1)
        ]
    )
    behind = Sketch(s.dice, s.style)
    behind.node(panel.centre, "", "box", panel.size, mix(s.style.fills[2], s.style.paper, 0.6))
    behind.text(panel.at(0, -1), name.replace("\n", " "), 1j)
    s.marks[:0] = behind.marks


def components(s: Sketch) -> None:
    dice = s.dice
    points, edges = layout(dice, dice.randint(3, 7))
    names, look = _parts(s, len(points) + 1), dice.word("thin|square|square|broad")
    nodes = [
        s.node(
            stretch(point, 175 + 110j),
            name,
            "box",
            complex(104, dice.choice([46, 46, 68])),
            dice.choice(s.style.fills[:3]),
        )
        for point, name in zip(points, names, strict=False)
    ]
    for source, target in ((nodes[a], nodes[b]) for a, b in edges[: len(nodes)]):
        span = target.centre - source.centre
        upright = abs(span.real) < 125
        way = (0, 1 if span.imag > 0 else -1) if upright else (1 if span.real > 0 else -1, 0)
        start, end = source.at(*way), target.at(-way[0], -way[1])
        if look == "broad":
            s.broad_arrow(start, end)
        else:
            path = elbow(start, end, upright=upright) if look == "square" else [start, end]
            s.arrow(path)
            if dice.chance(0.3):
                s.arrow(path[::-1])
    if dice.chance(0.5):
        _enclose(
            s,
            sorted(nodes, key=lambda node: node.centre.real)[-dice.randint(2, len(nodes)) :],
            names[-1],
        )


def pipeline(s: Sketch) -> None:
    dice = s.dice
    size = complex(100, dice.uniform(46, 90))
    nodes = s.cells(0, _parts(s, dice.randint(1, 4)), size, dice.uniform(140, 180), 0.3)
    for source, target in pairwise(nodes):
        s.connect(source, target, dice.word("||data"))
    for lane in dice.choice([[0], [-0.5, 0.5]]):
        s.point_at(nodes[0].at(-1, lane), dice.word("Input|in|signal|Request|A"), -1)
    s.connect(nodes[-1], s.node(nodes[-1].centre + 130, dice.word("Output|Result|out"), "bare"))
    if len(nodes) > 1 and dice.chance(0.5):
        start, end = nodes[-1].at(0, 1), nodes[0].at(0, 1)
        s.arrow([start, start + 55j, end + 55j, end])
        s.node((start + end) / 2 + 55j, dice.word("Feedback|Memory|Control"))


def shared_bus(s: Sketch) -> None:
    names = _parts(s, s.dice.randint(3, 6))
    length = 65 * len(names)
    bus = s.node(
        length / 2 - 32,
        s.dice.word("System bus|Data bus|Bus"),
        "box",
        complex(length + 80, 22),
        s.style.fills[1],
    )
    for index, name in enumerate(names):
        side = (-1) ** index
        block = s.node(complex(65 * index, 85 * side), name, "box", 104 + 56j)
        path = [block.at(0, -side), complex(65 * index, bus.at(0, side).imag)]
        s.arrow(path)
        s.arrow(path[::-1])


def layers(s: Sketch) -> None:
    dice = s.dice
    tiers, gap, width = (
        dice.word(_TIERS).split(",")[: dice.randint(4, 7)],
        dice.choice([0, 0, 6, 22]),
        dice.uniform(190, 420),
    )
    split, colourful, copies = width > 290, dice.chance(0.5), 1 + (width < 230 and dice.chance(0.5))
    for level, tier in enumerate(tiers):
        count, y = dice.choice([1, 1, 2, 3, 4]) if split else 1, 1j * level * (44 + gap)
        names = _parts(s, count) if count > 1 else [tier]
        for copy in range(copies):
            start = y + width / count / 2 + copy * (width + 90)
            s.cells(
                start,
                names,
                complex(width / count - min(gap, 6), 44),
                width / count,
                fill=s.style.fills[level % 5 * colourful],
            )
        if copies > 1:
            s.arrow([y + width, y + width + 88], dashed=True)
        if level and gap > 10:
            s.arrow([y + width / 2 - 44j, y + width / 2 - 22j])


def packet_format(s: Sketch) -> None:
    dice, rows = s.dice, s.dice.choice([1, 1, 2, 4, 5, 6])
    for line in range(rows):
        cuts = [
            0,
            *sorted(
                dice.sample(
                    [4, 8, 12, 16, 24], dice.randint(2, 4) if rows == 1 else dice.randint(0, 3)
                )
            ),
            32,
        ]
        for (start, end), name in zip(pairwise(cuts), dice.words(_FIELDS, 5), strict=False):
            field = s.node(
                complex(8 * (start + end), 40 * line),
                name,
                "box",
                complex(16 * (end - start), 40),
                s.fill(0.3),
            )
            if not line:
                s.text(
                    field.at(-(rows > 1), -1),
                    str(start) if rows > 1 else f"{end - start} bits",
                    -1j,
                    scale=0.8,
                )
