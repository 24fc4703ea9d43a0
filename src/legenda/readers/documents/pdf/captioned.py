"""Finding the region that each caption speaks of.

A figure is what lies between its caption and the nearest running text, as in PDFFigures 2.0
(Clark and Divvala, 2016). Growing it part by part, and the order of the claims, are ours.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum

from legenda.readers.documents.pdf.blocks import Block
from legenda.readers.documents.pdf.geometry import Rect, hull
from legenda.readers.documents.pdf.layout import Layout, Part, is_heading

# The widest gaps inside one figure, in ems.
_TO_MARKS = 7.0
_TO_LABEL = 1.6
_IN_LISTING = 3.5
_IN_TABLE = 3.0
_TO_MARGIN = 32.0  # A short listing leaves most of a line between itself and the margin.


class Side(Enum):
    """Where a figure stands, seen from its caption."""

    ABOVE = -1
    BELOW = 1


@dataclass
class Found:
    box: Rect
    parts: list[Part]
    caption: Block | None = None


class Claims:
    """Hands out the parts of a page, each to at most one figure."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.free = list(layout.parts)
        self._barriers = layout.barriers
        for caption in layout.other_captions:
            self._take_table(caption)

    def clear(self, box: Rect, *ignored: Rect) -> bool:
        """Whether no running text, caption or other figure reaches into the box."""
        slack = 0.3 * self.layout.em
        return all(box.gap(other) > -slack or other in ignored for other in self._barriers)

    def take(self, parts: list[Part], caption: Block | None = None) -> Found:
        box = hull(part.box for part in parts)
        taken = set(parts)
        self.free = [part for part in self.free if part not in taken]
        self._barriers.append(box)
        # A long label may pass for running text, but must not be cut through.
        lines = (line.box for block in self.layout.prose for line in block.lines)
        box = hull([box, *(line for line in lines if box.holds(line, 0.6))])
        return Found(_short_of(caption.box, box) if caption else box, parts, caption)

    def sees(self, caption: Block, part: Part) -> bool:
        """A caption that is centred on the page closes its whole row, however short it is."""
        between, sheet = _between(part.box, caption.box), self.layout.page.sheet
        return self.clear(between, caption.box) and not any(
            abs(other.box.centre_x - sheet.centre_x) < 2 * self.layout.em
            and between.y0 <= other.box.y0 < other.box.y1 <= between.y1
            and part.box.gap_y(caption.box) > 0
            for other in self.layout.captions
        )

    def facing(self, caption: Block, side: Side) -> list[Part]:
        """The free parts that the caption can see on one side, nearest first."""
        em, box = self.layout.em, caption.box
        seen = [
            part
            for part in self.free
            if _is_on(side, part.box, box) and part.box.gap_x(box) < 0
            if self.sees(caption, part) and not self._faces_another(part, caption)
            if part.marks or part.box.gap_y(box) > -0.5 * em
        ]
        return sorted(seen, key=lambda part: part.box.gap_y(box))

    def _faces_another(self, part: Part, caption: Block) -> bool:
        """Whether a caption in the same row lies more squarely under or over the part."""
        return any(
            other.box.gap_y(caption.box) < 0
            and other.box.gap_x(part.box) < caption.box.gap_x(part.box)
            for other in self.layout.captions
        )

    def _take_table(self, caption: Block) -> None:
        em = self.layout.em
        stacks = [
            stack
            for side in (Side.BELOW, Side.ABOVE)
            if (stack := _stack(self._undrawn(caption, side), caption.box, _IN_TABLE * em))
        ]
        if stacks:
            self.take(min(stacks, key=lambda stack: stack[0].box.gap_y(caption.box)))

    def _undrawn(self, caption: Block, side: Side) -> Iterator[Part]:
        ruled = None
        for part in self.facing(caption, side):
            # Past a table's last rule, loose text is the labels of whatever comes next.
            past = ruled and not part.marks and part.box.gap_y(ruled) > _TO_LABEL * self.layout.em
            if part.is_drawn or past:
                return
            ruled = part.box if part.marks and part.blocks else ruled
            yield part

    def with_labels(
        self, parts: list[Part], limit: Rect, spared: Iterable[Part] = ()
    ) -> list[Part]:
        """The parts, with the short texts and small marks around them that lie within `limit`."""
        em, box = self.layout.em, hull(part.box for part in parts)
        chosen = {*parts, *spared}
        others = [part for part in self.free if part not in chosen and limit.holds(part.box, 0.6)]
        parts = list(parts)
        for _ in range(3):  # Ticks, then the axis's name, then a legend.
            for part in sorted(others, key=lambda part: part.box.gap(box)):
                if box.holds(part.box) or (_is_label(part, box, em) and self._fits(box, part)):
                    parts.append(part)
                    others.remove(part)
            box = hull(part.box for part in parts)
        return parts

    def _fits(self, box: Rect, part: Part) -> bool:
        already = [other for other in self._barriers if box.gap(other) < 0]
        return self.clear(box | part.box, *already)


def captioned_figures(claims: Claims, usual: Side) -> tuple[list[Found], list[Block]]:
    """The figures, and the captions for which none was found."""
    unusual = Side(-usual.value)
    found: list[Found] = []
    waiting = list(claims.layout.captions)
    for search, side in (
        (_in_margin, usual),
        (_drawing, usual),
        (_drawing, unusual),
        (_drawing_beside, usual),
        (_listing, usual),
        (_listing, unusual),
        (_listing_beside, usual),
    ):
        for caption in list(waiting):
            if parts := search(claims, caption, side):
                found.append(claims.take(parts, caption))
                waiting.remove(caption)
    return found, waiting


def usual_side(layouts: Iterable[Layout]) -> Side:
    """Where the document puts figures, judged by the captions that face just one."""
    votes = 0
    for layout in layouts:
        claims = Claims(layout)
        for caption in layout.captions:
            if not all(_in_margin(claims, caption, side) for side in Side):
                votes += sum(side.value for side in Side if _drawing(claims, caption, side))
    return Side.BELOW if votes > 0 else Side.ABOVE


def _drawing(claims: Claims, caption: Block, side: Side) -> list[Part]:
    """The marks on one side of the caption, with their panels and labels."""
    em = claims.layout.em
    half = _half(claims.layout.page.sheet, caption.box, side)
    row = Rect(half.x0, caption.box.y0, half.x1, caption.box.y1)
    # A short caption may stand under the space between two panels, or off to their left.
    spread = 60 * em if len(caption.lines) <= 2 else _TO_LABEL * em
    facing = claims.facing(caption, side)
    aside = [
        part
        for part in claims.free
        if part.marks and _is_on(side, part.box, row) and 0 <= part.box.gap_x(caption.box) < spread
        if not _has_own_caption(claims, part, caption, side)
    ]
    parts: list[Part] = []
    reached = caption.box
    for part in sorted(facing + aside, key=lambda part: part.box.gap_y(caption.box)):
        gap = part.box.gap_y(reached)
        if gap > _TO_MARKS * em:
            break
        if not part.marks:
            near = not parts and part.box.gap_y(caption.box) < 6 * em
            label = gap < _TO_LABEL * em and part.blocks[0].size < 0.93 * em
            reached |= part.box if near or label else reached
        elif _is_neighbour(part, parts, gap, em):
            continue
        elif (not parts and part in facing) or claims.clear(reached | part.box, caption.box):
            parts.append(part)
            reached |= part.box
    if not parts or hull(part.box for part in parts).height < 0.8 * em:
        return []
    between = _between(hull(part.box for part in parts), caption.box)
    parts += [part for part in facing if not part.marks and between.gap(part.box) < 0]
    return claims.with_labels(parts, half)


def _has_own_caption(claims: Claims, part: Part, caption: Block, side: Side) -> bool:
    return any(
        other is not caption
        and _is_on(side, part.box, other.box)
        and part.box.gap_x(other.box) < part.box.gap_x(caption.box)
        and claims.sees(other, part)
        for other in claims.layout.captions
    )


def _is_neighbour(part: Part, figure: list[Part], gap: float, em: float) -> bool:
    """A formula, a table or a framed theorem, which only happens to stand next to a drawing."""
    if not part.is_typeset or all(member.is_typeset for member in figure):
        return False
    sentences = any(block.words_a_line >= 5 and block.size > 0.93 * em for block in part.blocks)
    return gap > (0.5 if sentences else 1.2) * em


def _in_margin(claims: Claims, caption: Block, usual: Side) -> list[Part]:
    """The drawing beside a caption that has nothing on its usual side.

    It claims first: otherwise the caption of the next figure down the margin would reach for it.
    """
    em = claims.layout.em
    for part in claims.facing(caption, usual):
        if part.box.gap_y(caption.box) < (_TO_MARKS if part.marks else _TO_LABEL) * em:
            return []
    drawings = [part for part in claims.free if part.is_drawn or part.is_cells]
    return _beside(claims, caption, usual, drawings, level=0.5 * em)


def _drawing_beside(claims: Claims, caption: Block, usual: Side) -> list[Part]:
    drawings = [part for part in claims.free if part.is_drawn or part.is_cells]
    return _beside(claims, caption, usual, drawings, level=2 * claims.layout.em)


def _listing_beside(claims: Claims, caption: Block, usual: Side) -> list[Part]:
    code = [part for part in claims.free if _is_code(part)]
    parts = _beside(claims, caption, usual, code, level=0)
    return parts if parts and _is_tall(parts, claims.layout.em) else []


def _beside(
    claims: Claims, caption: Block, usual: Side, candidates: list[Part], level: float
) -> list[Part]:
    """Those candidates that are `level` with the caption, or that near, and their panels."""
    em, box = claims.layout.em, caption.box
    others = [b for b in (*claims.layout.captions, *claims.layout.other_captions) if b != caption]
    aside = [part for part in candidates if part.box.gap_x(box) > 0]
    spared = {part for part in aside if any(_is_for(claims, b, part, box, usual) for b in others)}
    unclaimed = [part for part in aside if part not in spared]
    parts: list[Part] = []
    for part in sorted(unclaimed, key=lambda p: (p.box.gap_y(box) >= level, p.box.gap(box))):
        reached = hull(member.box for member in (*parts, part))
        strip = (part.box | box)._replace(y0=part.box.y0, y1=part.box.y1)
        is_level = part.box.gap_y(box) < level and claims.clear(strip, box)
        is_panel = any(part.box.gap(member.box) < _IN_LISTING * em for member in parts)
        in_reach = (is_level or is_panel) and reached.gap_x(box) < _TO_MARGIN * em
        if in_reach and claims.clear(reached):
            parts.append(part)
    return claims.with_labels(parts, claims.layout.page.sheet, spared) if parts else []


def _is_for(claims: Claims, other: Block, part: Part, caption: Rect, usual: Side) -> bool:
    """Whether another caption has the better claim on a part that is beside `caption`."""
    em, gap = claims.layout.em, part.box.gap_y(other.box)
    if other.box.gap_x(caption) < 0:  # Both are in one margin.
        return gap < min(0.5 * em, part.box.gap_y(caption))
    in_line = part.box.gap_x(other.box) < _TO_MARKS * em and _is_on(usual, part.box, other.box)
    return in_line and claims.sees(other, part)


def _is_code(part: Part) -> bool:
    return any(block.lines[0].mono for block in part.blocks)


def _is_tall(parts: list[Part], em: float) -> bool:
    """More than one line."""
    return hull(part.box for part in parts).height > 1.8 * em


def _listing(claims: Claims, caption: Block, side: Side) -> list[Part]:
    """A figure that is only text, such as code."""
    em = claims.layout.em
    half = _half(claims.layout.page.sheet, caption.box, side)
    # Pseudocode is set like the body, but its lines stop short of the column's edge.
    column = [block for block in claims.layout.prose if block.box.gap_x(caption.box) < 0]
    full = max(block.box.width for block in (caption, *column))
    ragged = [b for b in column if b.box.width < 0.8 * full and not is_heading(b, em)]
    ragged = [block for block in ragged if not _is_wrapped(block)]
    ignored = [block.box for block in (caption, *ragged)]
    lane = [
        part
        for part in (*claims.free, *(Part(block.box, blocks=[block]) for block in ragged))
        if half.holds(part.box) and claims.clear(part.box | caption.box, *ignored)
    ]
    lane.sort(key=lambda part: part.box.gap_y(caption.box))
    stack = _stack(lane, caption.box, _IN_LISTING * em)
    return stack if stack and _is_tall(stack, em) else []


def _is_wrapped(block: Block) -> bool:
    """Whether lines of words fill the block, as in a narrow column of running text."""
    full = [line for line in block.lines[:-1] if line.box.width > 0.75 * block.box.width]
    return block.words_a_line >= 5 and len(full) == len(block.lines) - 1 >= 3


def _stack(parts: Iterable[Part], start: Rect, reach: float) -> list[Part]:
    """The first of the parts, up to a gap wider than `reach`."""
    stack = []
    for part in parts:
        if part.box.gap_y(start) > reach:
            break
        stack.append(part)
        start |= part.box
    return stack


def _is_label(part: Part, figure: Rect, em: float) -> bool:
    gap = part.box.gap(figure)
    if all(block.lines[0].embedded for block in part.blocks) and not part.marks:
        return gap < 2.5 * _TO_LABEL * em
    if not part.is_drawn and (
        (part.is_typeset and part.blocks)
        or (_is_code(part) and part.box.width > 10 * em and part.box.x0 < figure.x0 - em)
        or part.box.height > 4.5 * em
        or part.box.width > 1.3 * figure.width
    ):
        return gap < 0.5 * em and part.box.width < 1.3 * figure.width
    sentence = any(block.words_a_line >= 5 and block.size > 0.93 * em for block in part.blocks)
    return gap < (0.5 if sentence else _TO_LABEL) * em


def _short_of(caption: Rect, figure: Rect) -> Rect:
    """A graphic's bounds may include a margin that runs under its caption."""
    if figure.gap_x(caption) >= 0:
        return figure
    if _is_on(Side.ABOVE, figure, caption):
        return figure._replace(y1=min(figure.y1, caption.y0 - 1.5))
    if _is_on(Side.BELOW, figure, caption):
        return figure._replace(y0=max(figure.y0, caption.y1 + 1.5))
    return figure


def _is_on(side: Side, box: Rect, caption: Rect) -> bool:
    middle = (box.y0 + box.y1) / 2
    return middle < caption.y0 if side is Side.ABOVE else middle > caption.y1


def _half(sheet: Rect, caption: Rect, side: Side) -> Rect:
    return sheet._replace(y1=caption.y0) if side is Side.ABOVE else sheet._replace(y0=caption.y1)


def _between(a: Rect, b: Rect) -> Rect:
    """The strip from one box down to the other, as wide as what they share."""
    x0, y0, x1, y1 = a & b
    return Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
