"""The title, abstract and identifiers on a paper's first pages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from legenda.readers.documents.captions import labelled
from legenda.readers.documents.pdf.blocks import OTHER_CAPTION, Block, blocks_of
from legenda.readers.documents.pdf.identifiers import ARXIV_STAMP, identifiers
from legenda.readers.documents.pdf.lines import Line
from legenda.readers.documents.pdf.page import Page
from legenda.readers.documents.pdf.style import Style
from legenda.readers.documents.pdf.title import title_of
from legenda.readers.documents.pdf.vocabulary import Vocabulary
from legenda.records import Paper

_ABSTRACT = re.compile(r"(?i:a ?b ?s ?t ?r ?a ?c ?t)(?P<mark>$| ?[.:—–]+ ?| ?-+ | )")
_AFTER_ABSTRACT = re.compile(
    r"(?:(?:1|I)\.? ?)?(?:I ?NTRODUCTION|Introduction)\.?$|(?:1|I)\.? (?:Introduction|[A-Z ]{6,}$)"
    r"|(?:Key ?[Ww]ords?|KEY ?WORDS?|Index Terms|INDEX TERMS|CCS C(?i:oncepts)|General Terms)\b"
    r"|(?i:additional key words|acm reference format|categories and subject descriptors)"
    r"|(?:AMS|MSC|Mathematics) [Ss]ubject|\d{4} Mathematics Subject|©|Ó \d|c ?[⃝○] ?\d|Copyright "
)
_SCHOLARLY = re.compile(r"\barXiv:|\b10\.\d{4,9}/|\w@\w")
_SENTENCE_END = re.compile(r"(?:[.!?][\"”’)\]]?[\d∗*†‡]?|https?://\S+|\.(?:com|org|io)/\S+)$")
_MIN_WORDS = 6
_MIN_WORDS_UNHEADED = 45


@dataclass(frozen=True)
class _Start:
    page: int
    """An index into the pages given."""
    block: Block
    lines: list[str]


def paper_of(
    pages: Sequence[Page], style: Style, vocabulary: Vocabulary, stated_title: str, force: bool
) -> Paper | None:
    """None if the pages have no abstract, unless `force` is set."""
    blocks = [_upright_blocks(page, style) for page in pages]
    start = _headed(blocks, style.em) or _unheaded(pages, blocks, force)
    abstract = vocabulary.joined(_abstract_lines(start, blocks)) if start else ""
    if len(abstract.split()) < _MIN_WORDS and not force:
        return None
    front = pages[: start.page + 1 if start else 1]
    title = title_of(front, start.block if start else None, stated_title, vocabulary)
    own = {line for block in blocks[0] if block.words_a_line > 8 for line in block.lines[2:]}
    stamps = [line.text for page in front for line in page.lines if line not in own]
    doi, arxiv_id, year = identifiers(stamps, abstract)
    return Paper(title=title, abstract=abstract, doi=doi, arxiv_id=arxiv_id, year=year)


def _upright_blocks(page: Page, style: Style) -> list[Block]:
    # Review copies number their lines in the margin.
    lines = (line for line in style.own_lines(page) if line.upright and not line.text.isdigit())
    return blocks_of(lines, style.leading)


def _headed(pages: list[list[Block]], em: float) -> _Start | None:
    """The first text under the word Abstract, or after it in the same line."""
    for index, blocks in enumerate(pages):
        for block in blocks:
            for at, line in enumerate(block.lines):
                heading = _ABSTRACT.match(line.text)
                if not heading or not _is_heading(line, heading, at):
                    continue
                rest = [line.text[heading.end() :], *(x.text for x in block.lines[at + 1 :])]
                if lines := [text for text in rest if text]:
                    return _Start(index, block, lines)
                first = _next_to(block, blocks, em)
                if first and first.words_a_line >= 4:
                    return _Start(index, first, [line.text for line in first.lines])
    return None


def _is_heading(line: Line, heading: re.Match[str], row: int) -> bool:
    """`Abstract Data Types` is not the heading, but a bold `Abstract` before plain text is."""
    if heading["mark"] == " ":
        lead_in = line.first_font != line.font or heading[0].isupper() != line.text.isupper()
        return lead_in and line.text[heading.end()].isupper() and len(line.text.split()) > 5
    return line.text[0] == "A" or (row == 0 and not heading["mark"])


def _next_to(heading: Block, blocks: list[Block], em: float) -> Block | None:
    near = [
        block
        for block in blocks
        if block is not heading and block.box.y0 > heading.box.y0 - 0.5 * em
        if block.box.gap_x(heading.box) < (8 * em if block.box.gap_y(heading.box) < 0 else 0)
        if block.box.gap_y(heading.box) < 6 * em and block.box.x1 > heading.box.x0
    ]
    under = [block for block in near if block.box.gap_x(heading.box) < 0]
    return min(under or near, key=lambda block: block.box.y0, default=None)


def _unheaded(pages: Sequence[Page], blocks: list[list[Block]], force: bool) -> _Start | None:
    """Some journals print no heading: there it is the paragraph before the keywords."""
    scholarly = any(_SCHOLARLY.search(line.text) for line in pages[0].lines)
    stamped = any(ARXIV_STAMP.match(line.text) for line in pages[0].lines)
    ends = [block.box.y0 for block in blocks[0] if _AFTER_ABSTRACT.match(block.lines[0].text)]
    for block in blocks[0]:
        is_paragraph = len(block.text.split()) >= _MIN_WORDS_UNHEADED and not labelled(block.text)
        if is_paragraph and _SENTENCE_END.search(block.text):
            closed = any(0 < end - block.box.y1 < 6 * block.size for end in ends)
            set_apart = closed or all(line.bold for line in block.lines[:2])
            start = _Start(0, block, [line.text for line in block.lines])
            return start if force or stamped or (scholarly and set_apart) else None
    return None


def _abstract_lines(start: _Start, pages: list[list[Block]]) -> list[str]:
    lines = list(start.lines)
    for block in _sequels(start, pages):
        lines += [line.text for line in block.lines]
    ends = (at for at, text in enumerate(lines) if at and _AFTER_ABSTRACT.match(text))
    return lines[: next(ends, len(lines))]


def _sequels(start: _Start, pages: list[list[Block]]) -> Iterator[Block]:
    """The abstract's later paragraphs, also in the next column or on the next page."""
    last, page = start.block, start.page
    size = last.size
    seen = {last}
    while True:
        under = [
            block
            for block in pages[page]
            if block not in seen and block.box.y0 > last.box.y1 - size
            if block.box.gap_x(last.box) < 0
        ]
        block = min(under, key=lambda block: block.box.y0, default=None)
        if not (block and _is_sequel(last, block, size)):
            if _SENTENCE_END.search(last.text) or (block and _closes(block, size)):
                return
            page, block = _resumed(last, page, pages, size, seen)
        if block is None:
            return
        yield block
        seen.add(last := block)


def _closes(block: Block, size: float) -> bool:
    return bool(_AFTER_ABSTRACT.match(block.lines[0].text)) or block.size > 1.07 * size


def _is_sequel(last: Block, block: Block, size: float) -> bool:
    first = block.lines[0]
    finished = _SENTENCE_END.search(last.text)
    close = block.box.y0 - last.box.y1 < 1.5 * size
    wider = len(last.lines) > 2 and block.box.width > last.box.width + 2 * size
    if not close or wider or _closes(block, size) or labelled(block.text):
        return False
    if not finished:
        return block.size > 0.8 * size
    heading = first.bold and not last.lines[-1].bold
    shouted = first.text.isupper() or (
        len(block.lines) == 1 and not _SENTENCE_END.search(first.text)
    )
    alike = any(abs(line.size - size) < 0.04 * size for line in block.lines)
    return alike and not heading and not shouted


def _resumed(
    last: Block, page: int, pages: list[list[Block]], size: float, seen: set[Block]
) -> tuple[int, Block | None]:
    """Where a sentence that a column's end broke off goes on."""
    right = [(page, block) for block in pages[page] if block.box.x0 > last.box.x1 - size]
    right = right[next((n for n, (_, b) in enumerate(right) if b.words_a_line >= 5), 0) :]
    overleaf = [(page + 1, block) for blocks in pages[page + 1 : page + 2] for block in blocks]
    for index, block in right + overleaf:
        alike = block.size == size and block.lines[0].font == last.lines[-1].font
        caption = labelled(block.text) or OTHER_CAPTION.match(block.text)
        sentence = block.words_a_line >= 5 or block.text[0].islower()
        if alike and sentence and not caption and block not in seen and "@" not in block.text:
            return index, block
    return page, None
