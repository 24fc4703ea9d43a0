"""Text, tables, screenshots, logos and pictures, which are no diagrams either."""

from training.synthetic import fonts
from training.synthetic.dice import CITIES, NAMES
from training.synthetic.geometry import Node, around, outline
from training.synthetic.sketch import Sketch
from training.synthetic.style import BLACK, WHITE, Colour, hue, mix

CODE = (
    "def solve(items, n):|for i in range(n):|if x > best:|return result|total += values[i]|"
    'int main(void) {|}|while (p != NULL) {|printf("%d", x);|public static void run() {|else:|'
    "import sys|count = count + 1;|// check the input|x = compute(a, b)|System.out.println(s);"
)
_SHELL = (
    "$ ls -l|$ make test|total 48|drwxr-xr-x 2 root root 4096 src|"
    "$ ping server|Done.|>>> 2 + 3|Error: file not found|64 bytes: time=0.4 ms"
)
_MENUS = "File|Edit|View|Run|Tools|Help|Settings|Open|Save|Cancel|OK|Apply|Next|Search|Home|Options"
FORMULAE = (
    "T(n) = 2T(n/2) + O(n)|f(x) = ax² + bx + c|P(A, B) = P(A) P(B)|"
    "y = (a + b) / 2|h(k) = k mod m|E = ½ (t - y)²"
)


def _panel(s: Sketch, corner: complex, size: complex, fill: Colour) -> Node:
    node = Node(corner + size / 2, size)
    s.patch(outline(node), fill)
    return node


def _listing(s: Sketch, corner: complex, count: int, lines: str, *, dark: bool) -> None:
    font, numbered, coloured = s.dice.choice(fonts.MONO), s.dice.chance(0.4), s.dice.chance(0.6)
    for index in range(count):
        colour = hue(s.dice.choice([0, 0.33, 0.6, 0.8]), 0.7 if dark else 0.33, 0.7 * coloured)
        indent = "  " * s.dice.randint(0, 3) * (lines == CODE)
        line = f"{index + 1:2}  " * numbered + indent + s.dice.word(lines)
        s.text(corner + complex(4, 14 + 18 * index), line, 1, colour, 0.8, font)


def code(s: Sketch) -> None:
    count, dark = s.dice.randint(4, 16), s.dice.chance(0.45)
    _panel(
        s,
        0,
        complex(380, 18 * count + 12),
        (30, 30, 36) if dark else s.dice.choice([WHITE, (244, 244, 244)]),
    )
    _listing(s, 0, count, s.dice.choice([CODE, CODE, _SHELL]), dark=dark)


def window(s: Sketch) -> None:
    dice, dark = s.dice, s.dice.chance(0.25)
    size = complex(dice.uniform(460, 680), dice.uniform(240, 440))
    ground, ink = ((38, 38, 42), WHITE) if dark else (dice.choice([WHITE, (240, 240, 240)]), BLACK)
    whole, chrome, font = (
        _panel(s, 0, size, ground),
        mix(ground, ink, 0.12),
        dice.choice(fonts.SANS),
    )
    _panel(s, 0, complex(size.real, 26), dice.choice([chrome, hue(dice.random(), 0.4, 0.6)]))
    for index, turn in enumerate((0, 0.13, 0.33)):
        s.dot(complex(14 + 18 * index, 13), 5.5, hue(turn, 0.55, 0.8))
    s.text(40j, "    ".join(dice.words(_MENUS, 6)), 1, ink, 0.75, font)
    left, rows = dice.choice([0, 120]), int((size.imag - 100) / 28)
    if left:
        _panel(s, 54j, complex(left, size.imag - 54), chrome)
        for index, name in enumerate(dice.words(_MENUS, rows)):
            s.text(complex(8, 72 + 24 * index), name, 1, ink, 0.75, font)
    content = dice.word("code|form|text")
    if content == "code":
        _listing(s, left + 56j, int(rows * 1.5), CODE, dark=dark)
    for index in range(rows * (content != "code")):
        start = complex(left + 10, 74 + 28 * index)
        s.text(
            start,
            dice.prose(6) if content == "text" else f"{dice.word(_MENUS)}:",
            1,
            ink,
            0.75,
            font,
        )
        if content == "form":
            s.frame(
                _panel(s, start + 90 - 10j, complex(dice.choice([16, 140, 220]), 18), ground),
                mix(ground, ink, 0.4),
            )
    for index, name in enumerate(("Cancel", "OK")):
        s.node(size - complex(50 + 84 * index, 22), name, "box", 72 + 24j, chrome)
    s.frame(whole, mix(ground, ink, 0.4))


def text_table(s: Sketch) -> None:
    dice = s.dice
    pools = dice.choices(
        [
            NAMES,
            CITIES,
            "O(1)|O(n)|O(log n)",
            "yes|no",
            "12.5|3.07|148|2019|0.91",
            "int|string|float",
        ],
        k=dice.randint(3, 5),
    )
    boxed, rows = dice.chance(0.6), dice.randint(3, 9)
    for y in range(rows):
        labels = (
            [dice.word(pool) for pool in pools]
            if y
            else dice.words("Name|Type|Cost|Value|Year|Method|Result", len(pools))
        )
        for x, label in enumerate(labels):
            s.node(
                complex(100 * x, 28 * y),
                label,
                "box" if boxed else "bare",
                100 + 28j,
                s.style.paper if y else s.style.fills[1],
            )
    for y in (-14, 14, 28 * rows - 14):
        s.line([complex(-50, y), complex(100 * len(pools) - 50, y)])


def passage(s: Sketch) -> None:
    sort = s.dice.word("prose|bullets|formulae")
    for index in range(s.dice.randint(1, 3) if sort == "formulae" else s.dice.randint(4, 11)):
        if sort == "formulae":
            s.text(34j * index, s.dice.word(FORMULAE), font=s.dice.choice(fonts.ITALIC))
        else:
            s.text(22j * index, "- " + s.dice.prose(4) if sort == "bullets" else s.dice.prose(9), 1)


def logo(s: Sketch) -> None:
    dice, colour = s.dice, hue(s.dice.random(), 0.45, 0.8)
    name, petals = (
        dice.word("Nova|DataLab|OpenKit|Acme|Zeta|CodeBase|Institute|Orbit"),
        dice.choice([0, 0, 3, 5, 6]),
    )
    for index in range(petals):
        way = around(index, petals)
        s.patch(
            [8 * way, way * (34 + 22j), 58 * way, way * (34 - 12j)], hue(dice.random(), 0.5, 0.8)
        )
    if not petals:
        s.patch(
            outline(
                Node(0, 104 + 104j, dice.word("ellipse|rounded|hexagon|triangle|diamond|cloud"))
            ),
            colour,
        )
        s.text(4j, dice.choice([name[0], "!", "?", "</>"]), 0, WHITE, 3, dice.choice(fonts.BOLD))
    side = dice.choice([1, 1j])
    s.text(62 * side, name * dice.chance(0.75), side, colour, 2.6, dice.choice(fonts.BOLD))


def scenery(s: Sketch) -> None:
    """Hills under a graded sky: broad areas of colour, as in a photograph."""
    dice, turn = s.dice, s.dice.random()
    for band in range(30):
        _panel(s, 10j * band, 420 + 11j, hue(0.58 + turn * band / 200, 0.45 + band / 70, 0.6))
    s.dot(complex(dice.uniform(40, 380), 60), 22, (255, 244, 200))
    for ridge in range(5):
        y, crest = 120.0 + 34 * ridge, []
        for x in range(0, 421, 6):
            y = min(295, y + dice.gauss(0, 5))
            crest.append(complex(x, y))
        s.patch([*crest, 420 + 301j, 301j], hue(0.1 + turn / 4, 0.55 - 0.09 * ridge, 0.35))


def pattern(s: Sketch) -> None:
    """Pixels, as in a heat map or a cellular automaton."""
    count, turn, binary = s.dice.randint(20, 36), s.dice.random(), s.dice.chance(0.5)
    levels = [s.dice.random() for _ in range(count + 8)]
    for y in range(count):
        levels = [
            (level + levels[x - 1]) / 2 + s.dice.uniform(-0.2, 0.2)
            for x, level in enumerate(levels)
        ]
        for x, level in enumerate(levels):
            shade = 0.3 + 0.68 * (level > 0.5) if binary else min(0.9, max(0.1, level))
            _panel(s, 9 * complex(x, y), 9 + 9j, hue(turn + shade / 3, shade, 0.6))
