"""Finding the drawings and pictures that no numbered caption speaks of."""

import re
from collections.abc import Iterator

from legenda.readers.documents.pdf.blocks import Block
from legenda.readers.documents.pdf.captioned import Claims, Found
from legenda.readers.documents.pdf.geometry import Rect, clustered, hull
from legenda.readers.documents.pdf.layout import Layout, Part
from legenda.readers.documents.pdf.marks import Sort
from legenda.readers.documents.pdf.style import in_margin

_LICENCE = re.compile(
    r"Creative Commons|licensed under|CC[ -]BY|All rights reserved", re.IGNORECASE
)
_BETWEEN_PANELS = 3.5
_MIN_AREA = 30
"""In square ems. Icons, bullets and the signs in a formula are smaller."""


def uncaptioned_figures(claims: Claims, strict: bool) -> Iterator[Found]:
    """Set `strict` for a book that captions its figures: there boxes and cells are notation."""
    layout = claims.layout
    reach = _BETWEEN_PANELS * layout.em
    pieces = [part for part in claims.free if _is_piece(part, layout)]
    groups = clustered(
        pieces, lambda part: part.box, lambda a, b: a.gap(b) < reach and claims.clear(a | b)
    )
    for group in groups:
        group = [part for part in group if part in claims.free]
        if group and _is_figure(whole := _merged(group), layout, strict):
            caption = None if layout.slides else _plain_caption(claims, whole.box)
            bottom = caption.box.y0 if caption else layout.page.sheet.y1
            parts = claims.with_labels(group, layout.page.sheet._replace(y1=bottom))
            yield claims.take(parts, caption)


def _merged(parts: list[Part]) -> Part:
    marks = [mark for part in parts for mark in part.marks]
    blocks = [block for part in parts for block in part.blocks]
    return Part(hull(part.box for part in parts), marks, blocks, any(p.is_cells for p in parts))


def _is_piece(part: Part, layout: Layout) -> bool:
    """A drawing, or a lone box that may be a node of one."""
    if not part.marks or _is_logo(part, layout):
        return False
    sentences = any(block.words_a_line >= 5 for block in part.blocks)
    node = part.count(Sort.FRAME, Sort.SHADE) and part.box.width < 0.4 * layout.page.sheet.width
    return part.is_drawn or part.is_cells or bool(node and not sentences and part.text_share < 0.5)


def _is_logo(part: Part, layout: Layout) -> bool:
    """A small picture that is not repeated, but stands where only logos and badges do."""
    sheet, box = layout.page.sheet, part.box
    if box.area > 0.05 * sheet.area or (part.is_cells and part.blocks):
        return False
    if box.y1 < 0.1 * sheet.height or box.y0 > 0.9 * sheet.height:
        return True
    texts = [*layout.prose, *(block for other in layout.parts for block in other.blocks)]
    if any(block.box.gap(box) < 4 * layout.em and _LICENCE.search(block.text) for block in texts):
        return True
    if layout.page.number == 1 and layout.slides and not layout.title:
        return bool(part.count(Sort.IMAGE)) or in_margin(box, sheet)
    if layout.page.number == 1 and not layout.slides:
        return box.y1 < 0.2 * sheet.height
    lone_image = part.count(Sort.IMAGE) == len(part.marks)
    return layout.slides and lone_image and in_margin(box, sheet)


def _is_banner(part: Part) -> bool:
    """One shape around one sentence or paragraph, however many marks draw its shading."""
    if len(part.blocks) != 1 or part.blocks[0].words_a_line < 4:
        return False
    text = part.blocks[0].box
    return text.width > 0.5 * part.box.width and text.height > 0.2 * part.box.height


def _is_figure(part: Part, layout: Layout, strict: bool) -> bool:
    if part.is_cells and not strict:
        return True
    box = part.box
    em = min(layout.em, layout.page.sheet.height / 28) if layout.slides else layout.em
    if box.area < _MIN_AREA * em**2 or min(box.width, box.height) < 1.3 * em:
        return False
    if _is_banner(part) or (strict and box.height < 3 * em and not part.count(Sort.FREE)):
        return False
    if part.count(Sort.IMAGE):
        return min(box.width, box.height) > 2.5 * em and part.is_drawn
    # One brace, ring or arrow only points at the text.
    return part.is_drawn and (len(part.marks) >= 3 or min(box.width, box.height) > 8 * em)


def _plain_caption(claims: Claims, figure: Rect) -> Block | None:
    """A sentence centred under the figure, in type other than the body's."""
    em = claims.layout.em
    texts = [part.blocks[0] for part in claims.free if not part.marks] + claims.layout.prose
    for block in texts:
        first = block.lines[0]
        under = 0 < block.box.y0 - figure.y1 < 2.2 * em
        centred = abs(block.box.centre_x - figure.centre_x) < 1.5 * em
        apart = block.size < 0.96 * em or "ital" in first.font.lower()
        short = len(block.lines) <= 3 and block.words_a_line >= 3
        if under and centred and apart and short and not first.embedded:
            return block
    return None
