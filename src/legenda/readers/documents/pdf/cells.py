"""Telling an array, a stack or a board from a table, when both are only ruled cells."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from legenda.readers.documents.pdf.geometry import hull
from legenda.readers.documents.pdf.marks import Mark, Sort

_ONE_LINE = 3.0
"""In points. Edges closer than this are one line, or a double one."""
# In ems.
_SMALL_CELL = 4.0
_NARROW_COLUMN = 15.0


def are_cells(marks: Sequence[Mark], em: float) -> bool:
    """A table has rows under a header, so these have one or two rows, one column, or squares."""
    if any(mark.sort in (Sort.FREE, Sort.IMAGE) for mark in marks):
        return False
    box = hull(mark.box for mark in marks)
    # Wide shading is that of a table's row or of a listing's line.
    edged = [m.box for m in marks if m.sort is not Sort.SHADE or m.box.width < _SMALL_CELL * em]
    widths = _spaces(x for one in edged if one.height > _ONE_LINE for x in (one.x0, one.x1))
    heights = _spaces(y for one in edged if one.width > _ONE_LINE for y in (one.y0, one.y1))
    closed = sum(widths) > box.width - _ONE_LINE and sum(heights) > 0.7 * box.height
    if not (closed and widths and heights) or max(heights) > _SMALL_CELL * em:
        return False
    if len(widths) == 1:
        return len(heights) >= 3 and box.width < _NARROW_COLUMN * em
    if len(heights) <= 2:
        return len(widths) >= 3 + len(heights) and max(widths) < _SMALL_CELL * em
    return len(widths) >= 3 and max(widths + heights) < 1.2 * min(widths + heights)


def _spaces(edges: Iterable[float]) -> list[float]:
    places = sorted(edges)
    lines = places[:1] + [after for before, after in pairwise(places) if after - before > _ONE_LINE]
    return [after - before for before, after in pairwise(lines)]
