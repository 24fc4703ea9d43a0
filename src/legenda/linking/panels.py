"""Which part of a caption belongs to which region."""

import re
from collections.abc import Sequence

from legenda.records import Region

_MARKER = re.compile(r"(?:^|(?<=\s))(?:\(([a-h1-8])\)|(left|right|top|bottom):)\s*", re.IGNORECASE)
_FIRST_MARKERS = ("a", "1", "left", "top")


def panel_captions(caption: str, regions: Sequence[Region]) -> list[str] | None:
    """Each region's own words, if the caption lists as many panels, as in "(a) ... (b) ..."."""
    markers = list(_MARKER.finditer(caption))
    if len(markers) != len(regions) or len(markers) < 2:
        return None
    if (markers[0][1] or markers[0][2]).lower() not in _FIRST_MARKERS:
        return None
    ends = [marker.start() for marker in markers[1:]] + [len(caption)]
    texts = [caption[marker.end() : end] for marker, end in zip(markers, ends, strict=True)]
    if not all(re.search(r"[^\W\d]{3}", text) for text in texts):  # As in "a queue (a), ... (b)."
        return None
    order = _reading_order(regions)
    return [texts[order.index(index)] for index in range(len(regions))]


def _reading_order(regions: Sequence[Region]) -> list[int]:
    """Rows from the top, each from the left. A box starts a row if its middle is below the last."""
    rows: list[list[int]] = []
    bottom = -1
    for index in sorted(range(len(regions)), key=lambda i: regions[i].box[1]):
        _, y0, _, y1 = regions[index].box
        if (y0 + y1) / 2 > bottom:
            rows.append([])
            bottom = y1
        rows[-1].append(index)
    return [index for row in rows for index in sorted(row, key=lambda i: regions[i].box[0])]
