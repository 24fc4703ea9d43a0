"""The little CSS that is needed to draw an SVG as a browser would."""

import re
from xml.etree.ElementTree import Element

_LENGTH = re.compile(r"([-+]?(?:\d{1,12}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?)\s*([a-z]*)")
_PIXELS_PER = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "em": 16, "in": 96, "cm": 37.8, "mm": 3.78}
_ARGUMENT = r"((?:[^(),]|\([^()]*\)){1,200})"
_VARIABLE = re.compile(rf"var\(\s*(--[\w-]+)\s*(?:,{_ARGUMENT})?\)")
_DEFINITION = re.compile(r"(?<![\w-])(--[\w-]+)\s*:\s*([^;{}]{1,200})")
_LIGHT_DARK = re.compile(rf"light-dark\({_ARGUMENT},{_ARGUMENT}\)")
_FILTER = re.compile(r"(?<![\w.#-])filter\s*:[^;{}]*")


def pixels(length: str | None) -> float:
    """A length in CSS pixels; 0 if it is missing, relative or malformed."""
    match = _LENGTH.fullmatch((length or "").strip().lower())
    return float(match[1]) * _PIXELS_PER.get(match[2], 0) if match else 0.0


def declarations(element: Element) -> dict[str, str]:
    """The element's `style` attribute, by property."""
    pairs = (part.partition(":") for part in element.get("style", "").split(";"))
    return {name.strip(): value.replace("!important", "").strip() for name, _, value in pairs}


def simplify_styles(root: Element) -> None:
    """Resolve `var()` and `light-dark()`, which resvg paints black, and switch filters off.

    Filters add shadows to a diagram, but a few bytes of them can take minutes to draw.
    """
    sheets = list(root.iter("style"))
    css = ";".join([root.get("style", ""), *(sheet.text or "" for sheet in sheets)])
    # The first definition wins, because a dark theme's overrides come later.
    variables = dict(reversed(_DEFINITION.findall(css)))

    def simplified(text: str) -> str:
        text = _VARIABLE.sub(lambda use: variables.get(use[1]) or use[2] or "", text)
        return _FILTER.sub("", _LIGHT_DARK.sub(lambda pair: pair[1].strip(), text))

    # Of the two ways to set a theme's background, resvg knows only the longer.
    root.set("style", root.get("style", "").replace("background:", "background-color:"))
    for sheet in sheets:
        sheet.text = simplified(sheet.text or "")
    for element in root.iter():
        element.attrib.pop("filter", None)
        for name in element.attrib.keys() & {"style", "fill", "stroke"}:
            element.set(name, simplified(element.attrib[name]))
