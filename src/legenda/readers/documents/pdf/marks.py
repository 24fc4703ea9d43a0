"""What is drawn on a page, other than text: where each mark shows, and its sort."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as api

from legenda.readers.documents.pdf.geometry import Matrix, Rect, hull

_MAX_MARKS = 3000
_MAX_SEGMENTS = 40
_MIN_GRID_SEGMENTS, _MAX_GRID_SEGMENTS = 12, 200
_RULE_THICKNESS = 2.5
_WHITE = 250


class Sort(Enum):
    RULE = auto()
    """Level and upright lines, as tables and formulas have too."""
    SHADE = auto()
    """A filled rectangle without an outline, perhaps with round corners."""
    FRAME = auto()
    """An outlined rectangle."""
    FREE = auto()
    """Anything curved or slanted."""
    IMAGE = auto()


class Mark(NamedTuple):
    box: Rect
    sort: Sort


@dataclass
class Objects:
    marks: list[Mark] = field(default_factory=list)
    hidden_text: set[int] = field(default_factory=set)
    """The addresses of text objects that a clip cuts away, as in a cropped figure."""
    embedded_text: set[int] = field(default_factory=set)
    """The addresses of text objects inside an included graphic."""


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def objects_of(page: pdfium.PdfPage, view: Matrix, sheet: Rect) -> Objects:
    """`view` maps the page's own space to `sheet`."""
    found = Objects()
    handles = (api.FPDFPage_GetObject(page, at) for at in range(api.FPDFPage_CountObjects(page)))
    _Collector(found, sheet).collect(handles, view, sheet, embedded=False)
    found.marks = _thinned(found.marks)
    return found


@dataclass
class _Collector:
    found: Objects
    sheet: Rect

    def collect(self, handles: Iterator[Any], view: Matrix, clip: Rect, embedded: bool) -> None:
        for handle in handles:
            kind = api.FPDFPageObj_GetType(handle)
            if kind != api.FPDF_PAGEOBJ_TEXT:
                self._collect_graphic(handle, kind, view, clip, embedded)
            elif clip is not self.sheet and not _shown(handle, view, clip):
                self.found.hidden_text.add(address(handle))
            elif embedded:
                self.found.embedded_text.add(address(handle))

    def _collect_graphic(
        self, handle: Any, kind: int, view: Matrix, clip: Rect, embedded: bool
    ) -> None:
        box = _shown(handle, view, clip)
        if kind == api.FPDF_PAGEOBJ_FORM:
            count = api.FPDFFormObj_CountObjects(handle)
            children = (api.FPDFFormObj_GetObject(handle, at) for at in range(count))
            box = box or Rect(0, 0, -1, -1)
            # Some tools wrap the whole page in one form.
            graphic = box.height < 0.6 * self.sheet.height
            self.collect(children, _matrix(handle).then(view), box, embedded or graphic)
        elif box and (sort := _sort(handle, kind, box, len(self.found.marks) < _MAX_MARKS)):
            rules = _separate_rules(handle, view, box) if sort is Sort.FRAME else []
            self.found.marks += rules or [Mark(box, sort)]


def _matrix(handle: Any) -> Matrix:
    matrix = api.FS_MATRIX()
    api.FPDFPageObj_GetMatrix(handle, matrix)
    return Matrix(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)


def _shown(handle: Any, view: Matrix, clip: Rect) -> Rect | None:
    """The part of an object's bounds that no clip cuts away."""
    sides = [ctypes.c_float() for _ in range(4)]
    if not api.FPDFPageObj_GetBounds(handle, *sides):
        return None
    box = view.rect(*(side.value for side in sides)) & clip
    paths = api.FPDFPageObj_GetClipPath(handle)
    for path in range(api.FPDFClipPath_CountPaths(paths)):
        count = api.FPDFClipPath_CountPathSegments(paths, path)
        if 0 < count <= _MAX_SEGMENTS:
            points = (_point(api.FPDFClipPath_GetPathSegment(paths, path, n)) for n in range(count))
            xs, ys = zip(*points, strict=True)
            box &= view.rect(min(xs), min(ys), max(xs), max(ys))
    return box if box.width >= 0 and box.height >= 0 else None


def _point(segment: Any) -> tuple[float, float]:
    x, y = ctypes.c_float(), ctypes.c_float()
    api.FPDFPathSegment_GetPoint(segment, x, y)
    return x.value, y.value


def _sort(handle: Any, kind: int, box: Rect, closely: bool) -> Sort | None:
    """None for a mark that leaves no ink."""
    thin = min(box.width, box.height) <= _RULE_THICKNESS
    if kind != api.FPDF_PAGEOBJ_PATH:
        return Sort.RULE if thin else Sort.IMAGE if kind == api.FPDF_PAGEOBJ_IMAGE else Sort.SHADE
    fill_mode, stroke = ctypes.c_int(), ctypes.c_int()
    api.FPDFPath_GetDrawMode(handle, fill_mode, stroke)
    outlined = bool(stroke.value) and _is_ink(api.FPDFPageObj_GetStrokeColor, handle)
    if not outlined and not (fill_mode.value and _is_ink(api.FPDFPageObj_GetFillColor, handle)):
        return None
    if thin:
        return Sort.RULE
    if not closely or not _is_rectilinear(handle):
        return Sort.FREE
    if api.FPDFPath_CountSegments(handle) < 4:
        return Sort.RULE
    return Sort.FRAME if outlined else Sort.SHADE


def _separate_rules(path: Any, view: Matrix, box: Rect) -> list[Mark]:
    """The lines of a grid that is drawn as one path; none for any other path."""
    count = api.FPDFPath_CountSegments(path)
    if not _MIN_GRID_SEGMENTS <= count <= _MAX_GRID_SEGMENTS:
        return []
    segments = [api.FPDFPath_GetPathSegment(path, n) for n in range(count)]
    if any(api.FPDFPathSegment_GetType(one) != api.FPDF_SEGMENT_MOVETO for one in segments[::2]):
        return []
    matrix = _matrix(path).then(view)
    ends = zip(segments[::2], segments[1::2], strict=False)
    lines = (matrix.rect(*_point(start), *_point(end)).grown(0.5) for start, end in ends)
    return [Mark(line & box, Sort.RULE) for line in lines if line.gap(box) < 0]


def _is_ink(get_colour: Any, handle: Any) -> bool:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if not get_colour(handle, red, green, blue, alpha):
        return True
    return alpha.value > 0 and min(red.value, green.value, blue.value) < _WHITE


def _is_rectilinear(path: Any) -> bool:
    """Whether level and upright lines make up most of the path, and the rest is round corners."""
    count = api.FPDFPath_CountSegments(path)
    segments = [api.FPDFPath_GetPathSegment(path, n) for n in range(min(count, _MAX_SEGMENTS))]
    straight = bent = 0.0
    matrix = _matrix(path)
    points = [matrix.point(*_point(segment)) for segment in segments]
    for segment, ((x0, y0), (x1, y1)) in zip(segments[1:], pairwise(points), strict=True):
        kind = api.FPDFPathSegment_GetType(segment)
        short, long = sorted((abs(x1 - x0), abs(y1 - y0)))
        if kind == api.FPDF_SEGMENT_BEZIERTO:
            bent += math.hypot(short, long)
        elif kind == api.FPDF_SEGMENT_LINETO and short <= 0.02 * long:
            straight += long
        elif kind == api.FPDF_SEGMENT_LINETO:
            bent += 4 * math.hypot(short, long)
    return bent < 0.5 * straight


def _thinned(marks: list[Mark]) -> list[Mark]:
    """A scatter plot may have a million marks. Past the limit, one stands for each cell's."""
    cells: dict[tuple[int, int, bool], list[Rect]] = {}
    for box, _ in marks[_MAX_MARKS:]:
        cell = (int(box.centre_x // 20), int(box.y0 // 20), box.width > 40)
        cells.setdefault(cell, []).append(box)
    return marks[:_MAX_MARKS] + [Mark(hull(boxes), Sort.FREE) for boxes in cells.values()]
