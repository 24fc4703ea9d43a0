"""Building SVG, in which users' text stays text."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

INK, FAINT, LINE, ACCENT = "#1c2430", "#566070", "#c3cad4", "#1f5fa8"
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_CHARACTER_WIDTH = 0.58
"""In ems: a little more than the common sans-serif faces take."""


def canvas(title: str, width: float, height: float) -> Element:
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    root.attrib |= {
        "width": f"{width:g}",
        "height": f"{height:g}",
        "viewBox": f"0 0 {width:g} {height:g}",
        "font-family": "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif",
        "fill": INK,
    }
    add(root, "title", title)
    add(root, "rect", width=width, height=height, fill="white")
    return root


def add(parent: Element, tag: str, text: str = "", **attributes: str | float) -> Element:
    """Append an element. An underscore in an attribute's name stands for a hyphen."""
    element = SubElement(parent, tag)
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{value:g}")
    element.text = _NOT_XML.sub(" ", text)
    return element


def text_width(text: str, size: float) -> float:
    return len(text) * size * _CHARACTER_WIDTH


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def render(root: Element) -> str:
    return tostring(root, encoding="unicode") + "\n"
