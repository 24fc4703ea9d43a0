"""HTML pages, and the HTML that Markdown turns into."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from legenda.errors import InputError
from legenda.readers.documents import as_paper, captions, flow
from legenda.readers.documents.flow import Block, Heading, Paragraph, Picture
from legenda.readers.documents.html_elements import (
    LINE,
    caption_text,
    classes,
    code_diagram,
    content_of,
    is_caption,
    is_chrome,
    is_hidden,
    picture_of,
)
from legenda.readers.options import Item, ReadOptions
from legenda.readers.text import read_text

MAX_DEPTH = 1000
"""Well above `MAX_NESTING`, because old pages leave many tags unclosed."""

_NESTING_TAG = re.compile(
    r"<(/?)(article|aside|b|blockquote|center|div|dl|em|figure|font|header|i|ol|section|span|table|ul)[\s>]",
    re.IGNORECASE,
)
_LOCATED_TAG = re.compile(r"<(?:img|image|svg|object|embed|pre|div|figure|script)(?=[\s/>])", re.I)
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | {
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details",
    "div", "dl", "dt", "figcaption", "figure", "header", "hr", "li", "main", "ol", "p", "section",
    "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_FIGURE_CLASSES = {"figure", "imageblock", "thumb", "wp-caption"}


def read(path: Path, options: ReadOptions) -> Iterator[Item]:
    page = _parsed(with_lines(re.sub(r"\r\n?", "\n", read_text(path))))
    blocks = _Walk("line {}".format, is_chrome).over(content_of(page))
    return as_paper.items(blocks, path, options)


def fragment_blocks(html: str, place: Callable[[str], str]) -> list[Block]:
    """The flow of HTML that has been through `with_lines` and has no site around it."""
    body = _parsed(f"<body>{html}").body
    return _Walk(place, lambda node: False).over(body)


def with_lines(html: str, line: int = 1) -> str:
    """Writes its line into each tag that may be a figure, since the parser keeps no positions."""
    counted = 0

    def located(tag: re.Match[str]) -> str:
        nonlocal line, counted
        line += html.count("\n", counted, tag.start())
        counted = tag.start()
        return f"{tag[0]} {LINE}={line} "

    return _LOCATED_TAG.sub(located, html)


def _parsed(html: str) -> LexborHTMLParser:
    """Parsing takes time quadratic in the depth, so that is checked first."""
    depths: Counter[str] = Counter()
    for tag in _NESTING_TAG.finditer(html):
        name = tag[2].lower()
        depths[name] = max(0, depths[name] + (-1 if tag[1] else 1))
        if depths[name] > MAX_DEPTH:
            raise InputError(f"<{name}> elements nest over the limit of {MAX_DEPTH:,} deep.")
    return LexborHTMLParser(html)


class _Walk:
    """Collects blocks in document order. It keeps its own stack, so depth costs no recursion."""

    def __init__(self, place: Callable[[str], str], skip: Callable[[LexborNode], bool]) -> None:
        self._place = place
        self._skip = skip
        self._blocks: list[Block] = []
        self._text: list[str] = []
        self._links: list[str] = []
        self._figures: list[tuple[int, list[str]]] = []
        """For each open figure, where its blocks start, and its caption."""

    def over(self, top: LexborNode | None) -> list[Block]:
        stack = [(top, False)] if top else []
        while stack:
            node, leaving = stack.pop()
            if leaving:
                self._leave(node)
            elif node.is_text_node:
                self._text.append(node.text_content or "")
            elif node.is_element_node and self._enter(node, node is top):
                stack.append((node, True))
                children = reversed(list(node.iter(include_text=True)))
                stack.extend((child, False) for child in children)
        self._end_paragraph()
        return self._blocks

    def _enter(self, node: LexborNode, is_top: bool) -> bool:
        """Returns whether to go into the node."""
        if not is_top and (self._skip(node) or self._takes_whole(node)):
            return False
        if node.tag in _BLOCKS:
            self._end_paragraph()
        if _is_figure(node):
            self._figures.append((len(self._blocks), []))
        if node.tag == "br":
            self._text.append(" ")
        elif node.tag == "a" and (target := node.attributes.get("href") or "").startswith("#"):
            self._links.append(target)
        return True

    def _takes_whole(self, node: LexborNode) -> bool:
        """Deals with a node whose insides are not part of the running text."""
        place = self._place_of(node)
        block: Block | None
        if kind := code_diagram(node):
            block = flow.unrendered(kind, place)
        elif is_caption(node):
            block = Paragraph(caption_text(node), is_caption=True)
            if self._figures:
                self._figures[-1][1].append(block.text)
                return True
        elif not (block := picture_of(node, place)):
            return is_hidden(node)
        self._end_paragraph()
        self._blocks.append(block)
        return True

    def _leave(self, node: LexborNode) -> None:
        if node.tag in _HEADINGS:
            self._blocks.append(Heading("".join(self._text)))
            self._text.clear()
        if node.tag in _BLOCKS:
            self._end_paragraph()
        if _is_figure(node):
            self._end_figure(node)

    def _end_figure(self, node: LexborNode) -> None:
        start, texts = self._figures.pop()
        inside, caption = self._blocks[start:], captions.tidy(" ".join(texts))
        anchor = f"#{node.id}" if node.id else ""
        self._blocks[start:] = [_in_figure(block, caption, anchor) for block in inside]
        if captions.labelled(caption) and not any(isinstance(each, Picture) for each in inside):
            # A script, a frame or a table draws it.
            self._blocks.append(flow.unrendered("lone caption", self._place_of(node)))

    def _place_of(self, node: LexborNode) -> str:
        return self._place(node.attributes.get(LINE) or "?")

    def _end_paragraph(self) -> None:
        if (text := "".join(self._text)).strip():
            self._blocks.append(Paragraph(text, refers_to=tuple(self._links)))
        self._text.clear()
        self._links.clear()


def _is_figure(node: LexborNode) -> bool:
    return node.tag == "figure" or (node.tag == "div" and bool(classes(node) & _FIGURE_CLASSES))


def _in_figure(block: Block, caption: str, anchor: str) -> Block:
    if not isinstance(block, Picture):
        return block
    return replace(
        block,
        caption=captions.of_panel(caption, block.caption),
        anchors=(*block.anchors, anchor) if anchor else block.anchors,
    )
