"""HTML labels to SVG text.

Mermaid and draw.io put each label in a `foreignObject`, which resvg leaves blank. Mermaid sizes
that element to the label. draw.io stretches it over the page and places a flex box inside.
"""

import textwrap
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from legenda.images.svg_styles import declarations, pixels

_BLOCKS = frozenset({"br", "div", "p", "li", "tr", "hr", "h1", "h2", "h3", "h4"})
_APOLOGIES = ("Text is not SVG", "Viewer does not support")
_LINE_HEIGHT = 1.2
_CHARACTER_WIDTH = 0.5
_ANCHORS = {0.0: "start", 0.5: "middle", 1.0: "end"}


def replace_html_labels(root: Element) -> None:
    for switch in list(root.iter("switch")):
        # draw.io gives viewers without HTML an apology, and a cut-off copy of each label.
        if any(map(_is_apology, switch)):
            switch.clear()
        elif len(switch) and switch[0].tag == "foreignObject":
            switch.tag = "g"
            del switch[1:]
    for foreign in list(root.iter("foreignObject")):
        _turn_into_text(foreign)


def _is_apology(branch: Element) -> bool:
    return branch.tag == "a" and "".join(branch.itertext()).strip().startswith(_APOLOGIES)


def _turn_into_text(foreign: Element) -> None:
    inner: dict[str, str] = {}
    for element in foreign.iter():
        inner |= declarations(element)
    size = pixels(inner.get("font-size")) or 14
    left, top, width, height, across, down = _frame(foreign)
    wraps = width > size and inner.get("white-space") != "nowrap"
    lines = _lines(foreign, round(width / size / _CHARACTER_WIDTH) if wraps else None)
    top += down * (height - len(lines) * _LINE_HEIGHT * size)

    style = f"font-size:{size:g}px;text-anchor:{_ANCHORS[across]};stroke:none"
    style += f";font-family:{inner['font-family']},sans-serif" if inner.get("font-family") else ""
    style += f";fill:{inner['color']}" if inner.get("color") else ""
    transform = foreign.get("transform", "")
    foreign.clear()
    foreign.tag = "text"
    foreign.attrib.update(style=style, transform=transform)
    for number, line in enumerate(lines):
        baseline = top + (number * _LINE_HEIGHT + 0.95) * size
        SubElement(foreign, "tspan", x=f"{left + across * width:g}", y=f"{baseline:g}").text = line


def _frame(foreign: Element) -> tuple[float, float, float, float, float, float]:
    """The label's left, top, width and height, and its alignment across and down (0 to 1)."""
    left, top, width, height = (pixels(foreign.get(name)) for name in ("x", "y", "width", "height"))
    box = declarations(foreign[0]) if len(foreign) else {}
    if "margin-left" not in box or "padding-top" not in box:
        return left, top, width, height, 0.5 if width else 0.0, 0.5 if height else 0.0
    return (
        left + pixels(box["margin-left"]),
        top + pixels(box["padding-top"]),
        pixels(box.get("width")),
        pixels(box.get("height")),
        _alignment(box.get("justify-content", "")),
        _alignment(box.get("align-items", "")),
    )


def _alignment(keyword: str) -> float:
    return 0.5 if keyword.endswith("center") else 1.0 if keyword.endswith("end") else 0.0


def _lines(foreign: Element, columns: int | None) -> list[str]:
    paragraphs = (" ".join(part.split()) for part in "".join(_pieces(foreign)).split("\0"))
    return [
        line
        for paragraph in filter(None, paragraphs)
        for line in textwrap.wrap(paragraph, columns or len(paragraph), break_long_words=False)
    ]


def _pieces(element: Element) -> Iterator[str]:
    """The text, with a NUL (which XML cannot hold) at each line break."""
    name = element.tag.rpartition("}")[2]
    if name in ("style", "script"):
        return
    edge = "\0" if name in _BLOCKS else " " if name in ("td", "th") else ""
    yield edge + (element.text or "")
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""
    yield edge
