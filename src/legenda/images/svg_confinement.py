"""Keeping an SVG to itself, and to a size that can be drawn."""

import base64
import re
from collections.abc import Callable
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, tostring

from legenda.errors import InputError
from legenda.images import raster

MAX_DEPTH = 128
MAX_ELEMENTS = 200_000

_REFERENCE = re.compile(r"url\(\s*['\"]?#([^'\"()\s]+)")
_IMAGE_TAGS = ("image", "feImage")


def check_extent(root: Element) -> None:
    """Refuse a tree that is too deep or too large once its references are followed."""
    by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
    extents: dict[Element, tuple[int, int]] = {}

    def extent(element: Element, depth: int) -> tuple[int, int]:
        """The number of elements that this one stands for, and how many levels they fill."""
        if element not in extents and depth <= MAX_DEPTH:
            extents[element] = (1, 1)  # What a circular reference finds; resvg skips those.
            targets = [by_id[name] for name in _references(element) if name in by_id]
            parts = [extent(part, depth + 1) for part in (*element, *targets)]
            levels = max((part[1] for part in parts), default=0)
            extents[element] = (1 + sum(part[0] for part in parts), 1 + levels)
        count, levels = extents.get(element, (1, 1))
        if depth + levels - 1 > MAX_DEPTH:
            raise InputError(f"the SVG nests more than {MAX_DEPTH} levels deep. Export it as PNG.")
        if count > MAX_ELEMENTS:
            raise InputError(f"the SVG draws over {MAX_ELEMENTS:,} elements. Export it as PNG.")
        return count, levels

    extent(root, 1)


def confine(root: Element, parse: Callable[[bytes], Element] | None) -> int:
    """Cut each link to an image outside the file, and count the pixels of those inside it.

    An SVG within the SVG is read with `parse` and confined in turn, one level deep.
    """
    total = 0
    for element in root.iter():
        if element.tag.rpartition("}")[2] not in _IMAGE_TAGS:
            continue
        links = [element.attrib.pop(name) for name in _link_attributes(element)]
        data = _inline_data(links[0]) if links else b""
        media = "image/svg+xml"
        if b"<svg" in data[:4096] and parse:
            inner = parse(data)
            total += confine(inner, None)
            inner.set("xmlns", "http://www.w3.org/2000/svg")
            data = tostring(inner)
        elif data.startswith((b"\x89PNG", b"\xff\xd8", b"GIF8", b"RIFF")):
            media = raster.media_type(data)
            total += raster.pixel_count(data)
        else:
            continue
        if total > raster.MAX_PIXELS:
            raise InputError(
                f"the images in the SVG have over {raster.MAX_PIXELS:,} pixels. Export it as PNG."
            )
        element.set("href", f"data:{media};base64,{base64.b64encode(data).decode()}")
    return total


def _link_attributes(element: Element) -> list[str]:
    return [name for name in element.attrib if name.rpartition("}")[2] == "href"]


def _references(element: Element) -> list[str]:
    """The ids of what is drawn along with the element. A hyperlink draws nothing."""
    links = [] if element.tag == "a" else _link_attributes(element)
    names = [element.attrib[link].strip().removeprefix("#") for link in links]
    return names + _REFERENCE.findall(" ".join(element.attrib.values()))


def _inline_data(link: str) -> bytes:
    """The content of a `data:` URL; nothing for any other link."""
    header, _, payload = link.strip().partition(",")
    if not header.startswith("data:"):
        return b""
    content = unquote_to_bytes(payload)
    try:
        return base64.b64decode(content + b"==") if header.endswith("base64") else content
    except ValueError as error:
        raise InputError(f"an image inside the SVG is damaged ({error}).") from error
