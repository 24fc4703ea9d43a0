"""UML class diagrams and entity-relationship diagrams."""

from itertools import pairwise

from training.synthetic.geometry import Node, around, elbow, unit
from training.synthetic.sketch import Sketch

_ENTITIES = (
    "Student|Course|Person|Teacher|Order|Customer|Product|Account|Employee|Department|Book|Author|"
    "Shape|Vehicle|Animal|Invoice|Project|Library|Item|Car"
)
_ATTRIBUTES = "name|id|age|address|date|price|title|email|phone|salary|size|colour|code|total"
_METHODS = "getName|setName|toString|add|remove|draw|update|area|isEmpty|save|move|getId|print"
_RELATIONS = "has|owns|takes|works in|places|teaches|writes|contains|manages|enrols"


def _record(s: Sketch, centre: complex, name: str, sections: list[list[str]], banded: bool) -> Node:
    """A box with a heading and compartments of left-aligned lines."""
    leading = s.style.font_size * 1.15
    width = (
        max(
            s.measure(line, 0.85).real
            for line in [name * 2, *(x for part in sections for x in part)]
        )
        + 16
    )
    heights = [
        14 + leading * (1 + name.count("\n")),
        *(8 + leading * len(part) for part in sections),
    ]
    width = min(width, 230) if any(sections) else 110
    node, body = Node(centre, complex(width, sum(heights))), s.style.paper if banded else s.fill()
    s.node(centre, "", "box", node.size, body)
    top = node.at(-1, -1)
    s.node(
        top + complex(width, heights[0]) / 2,
        name,
        "box",
        complex(width, heights[0]),
        None if banded else body,
    )
    top += 1j * heights[0]
    for lines, height in zip(sections, heights[1:], strict=True):
        s.line([top, top + width])
        for index, line in enumerate(lines):
            s.text(
                top + complex(2, 4 + leading * (index + 0.5)), line, 1, s.lettering_on(body), 0.85
            )
        top += 1j * height
    return node


def _class(s: Sketch, centre: complex, forms: list[str], most: int, banded: bool) -> Node:
    dice = s.dice
    sections = [
        [
            form.format(word, dice.word("int|String|bool|float|void"))
            for word in dice.words(pool, dice.randint(most // 3, most))
        ]
        for form, pool in zip(forms, (_ATTRIBUTES, _METHODS), strict=True)
    ]
    return _record(
        s, centre, "<<interface>>\n" * dice.chance(0.1) + dice.word(_ENTITIES), sections, banded
    )


def class_diagram(s: Sketch) -> None:
    dice, plan = s.dice, s.dice.word("single|single|family|family|family|row|both")
    forms = dice.word("- {}: {},+ {}(): {}|+{}: {},+{}()|{},{}()|{1} {0},{1} {0}()").split(",")
    most, banded = (
        dice.randint(3, 6) if plan == "single" else dice.choice([0, 2, 3, 3, 4]),
        dice.chance(0.35),
    )
    first, drop = _class(s, 0, forms, most, banded), 110 + 36 * most
    pitch = first.size.real + 60
    if plan in ("family", "both"):
        count, square, dashed = dice.randint(1, 3), dice.chance(0.6), dice.chance(0.15)
        for index in range(count):
            child = _class(s, complex((index - (count - 1) / 2) * pitch, drop), forms, most, banded)
            start, end = (
                child.at(0, -1),
                first.at(0 if square else (index - (count - 1) / 2) / 2, 1),
            )
            s.arrow(
                elbow(start, end, upright=True, at=0.4) if square else [start, end],
                dashed=dashed,
                head="hollow",
            )
    if plan in ("row", "both"):
        others = [
            _class(s, (pitch + 50) * (i + 1), forms, most, banded)
            for i in range(dice.randint(1, 2))
        ]
        for left, right in pairwise([first, *others]):
            start, end = left.at(1, 0), right.at(-1, 0)
            s.arrow([start, end], head="open")
            if dice.chance(0.6):
                s.node(
                    start + 10, "", "diamond", 20 + 12j, dice.choice([s.style.ink, s.style.paper])
                )
            s.text(end - 8 - 4j, dice.word("1|*|0..*|1..*|0..1"), -1 - 1j, scale=0.8)


def chen_diagram(s: Sketch) -> None:
    dice, count = s.dice, s.dice.choice([1, 2, 2, 2, 3, 3, 4])
    places, upper = [0, 340, 340 + 230j, 230j][:count], dice.chance(0.3)
    names = [name.upper() if upper else name for name in dice.words(_ENTITIES, count)]
    entities = [
        s.node(place, name, "box", 104 + 42j) for place, name in zip(places, names, strict=True)
    ]
    for pair in pairwise(entities):
        relation = s.node(
            (pair[0].centre + pair[1].centre) / 2,
            dice.word(_RELATIONS),
            "diamond",
            104 + 58j,
            s.style.fills[1],
        )
        for entity in pair:
            s.connect(entity, relation, dice.word("1|N|M|"), directed=False)
    most = 6 if count == 1 else dice.choice([0, 3, 3, 4, 4])
    for entity, facing in zip(entities, (-0.6, 0.6, 3.4, 4.6), strict=False):
        words = dice.words(_ATTRIBUTES, dice.randint(most // 2 + bool(most), most))
        for index, word in enumerate(words):
            way = around(facing + 1.05 * (index - (len(words) - 1) / 2), 8)
            attribute = s.node(
                entity.centre + 100 * way + 30 * way.real,
                word,
                "ellipse",
                76 + 32j,
                s.style.fills[2],
            )
            s.connect(entity, attribute, directed=False)
            if not index:
                s.line([attribute.at(-0.45, 0.5), attribute.at(0.45, 0.5)], weight=0.7)


def crows_foot_diagram(s: Sketch) -> None:
    dice = s.dice
    places = [0, 250, 250 + 200j, 500 + 200j, 500][: dice.randint(2, 5)]
    form, banded = dice.word("{}|{}  varchar|{}  INT"), dice.chance(0.8)
    tables = []
    for place, name in zip(places, dice.words(_ENTITIES, len(places)), strict=True):
        columns = [form.format(word) for word in dice.words(_ATTRIBUTES, dice.randint(2, 5))]
        key = dice.word("PK  {}_id|{}ID (PK)|* {}_id").format(name.lower())
        tables.append(_record(s, place + dice.offset(16), name, [[key, *columns]], banded))
    for one, many in pairwise(tables):
        span = many.centre - one.centre
        upright = abs(span.imag) > abs(span.real)
        way = unit(1j * span.imag if upright else span.real)
        start, end = one.at(way.real, way.imag), many.at(-way.real, -way.imag)
        s.line(elbow(start, end, upright=upright))
        s.line([end + 8j * way, end - 14 * way, end - 8j * way])
        s.line([start + way * (10 + 7j), start + way * (10 - 7j)])
        if dice.chance(0.5):
            s.node(end - 20 * way, "", "ellipse", 10 + 10j, s.style.paper)
