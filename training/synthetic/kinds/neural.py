"""Neural networks."""

from itertools import pairwise, product

from training.synthetic.geometry import Node, extent
from training.synthetic.sketch import Sketch
from training.synthetic.style import BLACK, WHITE, mix

_LAYERS = (
    "3x3 Conv,Batch norm,ReLU,Max pool,1x1 Conv,Dropout,FC (1000),Softmax,Avg pool|"
    "Embedding,Multi-head attention,Add & norm,Feed forward,Linear,Softmax,Layer norm|"
    "Dense 128,LSTM,Dropout,Encoder,Decoder,Dense 10,tanh,Flatten"
)


def layered_network(s: Sketch) -> None:
    dice = s.dice
    sizes = [
        dice.randint(2, 5),
        *(dice.randint(3, 7) for _ in range(dice.randint(1, 3))),
        dice.randint(1, 4),
    ]
    turn, gap, side = dice.choice([1, 1, 1, -1j]), dice.uniform(85, 150), dice.uniform(22, 36)
    named, by_layer, directed = dice.chance(0.45), dice.chance(0.7), dice.chance(0.45)
    roles = [0, *[1] * (len(sizes) - 2), 2]
    layers = [
        [
            s.node(
                complex(depth * gap, (side + 16) * (index - (size - 1) / 2)) * turn,
                f"{'xhy'[role]}{index + 1}" * named,
                "ellipse",
                side * (1 + 1j),
                s.style.fills[role * by_layer],
            )
            for index in range(size)
        ]
        for depth, (size, role) in enumerate(zip(sizes, roles, strict=True))
    ]
    for before, after in pairwise(layers):
        for source, target in product(before, after):
            (s.arrow if directed else s.line)(
                [source.rim(target.centre), target.rim(source.centre)], weight=0.65
            )
    if dice.chance(0.65):
        for depth, role in enumerate(roles):
            name = ("Input", "Hidden", "Output")[role] + "\nlayer"
            s.text(complex(depth * gap, -(side + 16) * max(sizes) / 2) * turn, name, -1j * turn)


def neuron(s: Sketch) -> None:
    dice, count = s.dice, s.dice.randint(2, 5)
    total, shape = (
        s.node(0, dice.word("sum|+|f|z"), "ellipse", 56 + 56j, s.style.fills[1]),
        dice.word("ellipse|bare"),
    )
    for index in range(count):
        source = s.node(
            complex(-150, 54 * (index - (count - 1) / 2)), f"x{index + 1}", shape, 36 + 36j
        )
        s.connect(source, total, f"w{index + 1}")
    if dice.chance(0.6):
        s.point_at(total.at(0, -1), dice.word("b|bias"), -1j)
        activation = s.node(105, "", "box", 50 + 46j, s.style.paper)
        s.line([88 + 13j, 101 + 12j, 109 - 12j, 122 - 13j], s.style.accent, 1.4)
        s.text(activation.at(0, 1), dice.word("activation|"), 1j, scale=0.8)
        s.connect(total, activation)
        total = activation
    s.connect(total, s.node(total.centre + 105, dice.word("y|output"), "bare"))


def layer_stack(s: Sketch) -> None:
    dice, way = s.dice, s.dice.choice([-1j, -1j, 1j, 1])
    names = dice.words(dice.word(_LAYERS).replace(",", "|"), dice.randint(4, 7))
    size, pitch = (76 + 110j, 102) if way == 1 else (165 + 28j, dice.uniform(44, 56))
    layers = [
        s.node(
            index * pitch * way,
            name.replace(" ", "\n" if way == 1 else " "),
            "box",
            size,
            dice.choice(s.style.fills),
        )
        for index, name in enumerate(names)
    ]
    ends = [
        s.node(place * pitch * way, name, "bare")
        for place, name in ((-1, "Input"), (len(names), "Output"))
    ]
    for source, target in pairwise([ends[0], *layers, ends[1]]):
        s.connect(source, target)
    if way != 1 and dice.chance(0.6):
        start, end = layers[0].centre + way * pitch / 2, layers[-2].at(1, 0)
        s.arrow([start, start + 110, end.imag * 1j + 110, end])
        s.frame(extent([start - 100, end + 45 + way * pitch / 2]), dashed=True)


def feature_maps(s: Sketch) -> None:
    """A convolutional network as sheaves of maps, or as slabs."""
    dice, left, side, slabs = s.dice, 0.0, s.dice.uniform(95, 125), s.dice.chance(0.5)
    for stage in range(dice.randint(3, 5)):
        fill, thickness = s.style.fills[stage % 2], 8 + 9 * stage
        if slabs:
            front, depth = (
                Node(left + thickness / 2, complex(thickness, side)),
                side * (0.35 - 0.3j),
            )
            for a, b, shade in (
                (front.at(-1, -1), front.at(1, -1), WHITE),
                (front.at(1, -1), front.at(1, 1), BLACK),
            ):
                s.polygon([a, a + depth, b + depth, b], mix(fill, shade, 0.2))
            s.node(front.centre, "", "box", front.size, fill)
        else:
            sheets = s.cells(
                left + side / 2 - 6j * stage,
                [""] * (1 + 2 * stage),
                side * (1 + 1j),
                5 + 6j,
                fill=fill,
            )
            window = s.node(sheets[-1].at(0.3, 0.3), "", "box", 14 + 14j, s.style.paper)
            for corner in (-1, 1):
                s.line([window.at(1, corner), sheets[-1].at(1, 0) + 40], weight=0.6, dashed=True)
        s.text(
            complex(left + 25, 75), ("input", "conv", "pool", "conv", "pool")[stage], 1j, scale=0.9
        )
        left, side = left + thickness + side * (0.4 if slabs else 1) + 22, side * 0.74
    for index, name in enumerate(("FC", "softmax")):
        s.point_at(
            s.node(left + 40 + 60 * index, "", "box", complex(13, 130 - 60 * index)).at(-1, 0),
            "",
            -1,
        )
        s.text(complex(left + 40 + 60 * index, 75), name, 1j, scale=0.9)


def recurrent_network(s: Sketch) -> None:
    dice, cells = s.dice, []
    name, shape, depth = (
        dice.word("h{}|A|LSTM|RNN|GRU"),
        dice.word("box|rounded|ellipse"),
        dice.choice([1, 1, 2]),
    )
    for step in range(dice.randint(3, 5)):
        x = 100 * step
        column = [
            s.node(complex(x, -72 * level), name.format(step), shape, 58 + 42j)
            for level in range(depth)
        ]
        source = s.node(complex(x, 76), f"x{step}", "ellipse", 38 + 38j, s.style.fills[1])
        target = s.node(
            complex(x, -72 * depth - 4), f"y{step}", "ellipse", 38 + 38j, s.style.fills[2]
        )
        for below, above in [
            *pairwise([source, *column, target]),
            *zip(cells, column, strict=False),
        ]:
            s.connect(below, above)
        cells = column
