"""LaTeX sources: included graphics with the captions of their floats and subfigures."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from legenda.errors import InputError
from legenda.images import Placement
from legenda.readers.documents import as_paper, captions, flow
from legenda.readers.documents.flow import Block, Heading, Paragraph, Picture
from legenda.readers.documents.latex_source import Source
from legenda.readers.documents.latex_syntax import Arguments, plain_text
from legenda.readers.limits import MAX_NESTING
from legenda.readers.options import Item, ReadOptions
from legenda.records import Problem

_TOKEN = re.compile(
    r"\\(?P<edge>begin|end) ?\{(?P<environment>[\w@]+)\*?\}"
    r"|\\(?P<command>[a-zA-Z]+)\*?(?:<[^<>\n]{0,40}>)?|\\.|(?P<blank>\n[ \t]*\n)"
)
_REFERENCE = re.compile(r"\\[a-zA-Z]{0,4}ref\*?\{([^{}]*)\}")
_HEADINGS = {"part", "chapter", "section", "subsection", "subsubsection", "frametitle"}
_GRAPHICS = {"includegraphics", "includesvg", "epsfbox", "epsfig", "pgfimage"}
_FLOATS = {"figure", "wrapfigure", "marginfigure", "sidewaysfigure", "SCfigure", "teaserfigure"}
_CAPTIONED = _FLOATS | {"subfigure", "minipage", "center", "table", "frame"}
_DRAWINGS = {"tikzpicture", "picture", "pspicture", "forest", "tikzcd", "circuitikz", "pgfpicture"}
_ABSTRACT = re.compile(r"\\begin\{abstract\}(.*?)(?:\\end\{abstract\}|\Z)", re.DOTALL)
_POINTS = {"": 1, "bp": 1, "px": 1, "pt": 72 / 72.27, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}
_LENGTH = re.compile(r"([+-]?(?:\d{1,6}(?:\.\d*)?|\.\d+)) ?(bp|px|pt|mm|cm|in|)")
_OPENING_BLOCKS = 30
"""Enough for the description of a paper that has no abstract."""
_PREAMBLE_END = "\\begin{document}"


def read(path: Path, options: ReadOptions) -> Iterator[Item]:
    source = Source(path, options)
    opening = _OPENING_BLOCKS if as_paper.is_wanted(options) else 0
    scan = _Scan(source, path)
    blocks = _with_paragraphs_converted(scan.blocks(), opening)
    if opening:
        blocks = [*scan.front_matter(), *blocks]
    return as_paper.items(
        [*source.inclusions.dependencies, *source.problems, *blocks], path, options
    )


@dataclass
class _Scope:
    """An environment or a subfigure, whose captions go to the pictures inside it."""

    name: str
    place: str
    start: int
    """The index of its first block."""
    ends_at: int | None = None
    """The offset at which a command's argument ends."""
    captions: list[tuple[int, str]] = field(default_factory=list)
    """Each with the number of blocks before it."""
    labels: list[str] = field(default_factory=list)


class _Scan:
    def __init__(self, source: Source, document: Path) -> None:
        self._source = source
        self._document = document
        # Subfiles have ends of their own. What follows the last one is the author's scrap.
        self._text = source.text.rpartition("\\end{document}")[0] or source.text
        self._arguments = Arguments(source.text)
        self._blocks: list[Block] = []
        self._scopes: list[_Scope] = []
        self._graphics_paths = [
            path
            for found in re.finditer(r"\\graphicspath", self._text)
            for path in re.findall(r"\{([^{}]*)\}", self._arguments.group(found.end())[0] or "")
        ]
        self._paragraph_start = 0

    def front_matter(self) -> Iterator[Block]:
        """The title and the abstract, which some classes take before the document begins."""
        if found := re.search(r"\\(?:icml)?title\b", self._text):
            title, _ = self._arguments.group(self._arguments.after_options(found.end()))
            yield Heading(plain_text(title or ""))
        if found := _ABSTRACT.search(self._text):
            yield from (Heading("Abstract"), Paragraph(plain_text(found[1])), Heading(""))

    def blocks(self) -> list[Block]:
        # ACM's teaser figure is declared before the document begins.
        begins = (self._text.find(mark) for mark in (_PREAMBLE_END, "\\begin{teaserfigure}"))
        at = self._paragraph_start = min((at for at in begins if at >= 0), default=0)
        while token := _TOKEN.search(self._text, at):
            while self._scopes and (self._scopes[-1].ends_at or token.end()) <= token.start():
                self._close()
            end = self._read(token)
            at = token.end() if end is None else end
            if end is not None:
                self._paragraph_start = end
        self._end_paragraph(len(self._text))
        while self._scopes:
            self._close()
        return self._blocks

    def _read(self, token: re.Match[str]) -> int | None:
        """Where to go on, or None if the token is only part of a paragraph."""
        command = token["command"]
        if command == "label" and self._scopes:
            self._scopes[-1].labels.append(self._arguments.group(token.end())[0] or "")
        reader = (
            self._environment if token["edge"]
            else self._heading if command in _HEADINGS
            else self._graphic if command in _GRAPHICS
            else self._caption if command in ("caption", "subcaption", "captionof")
            else self._subfigure if command in ("subfloat", "subfigure", "subcaptionbox")
            else None
        )  # fmt: skip
        if not (reader or token["blank"]):
            return None
        self._end_paragraph(token.start())
        return reader(token) if reader else token.end()

    def _place(self, token: re.Match[str]) -> str:
        return self._source.origin(token.start())[0]

    def _end_paragraph(self, end: int) -> None:
        text = self._text[self._paragraph_start : end]
        floating = any(scope.name in _FLOATS for scope in self._scopes)
        if not floating and re.search(r"(?<![\\\w])\w{2,40}[,.]?\s\w{1,40}", text):
            labels = (
                name.strip() for names in _REFERENCE.findall(text) for name in names.split(",")
            )
            self._blocks.append(Paragraph(text, refers_to=tuple(labels)))

    def _environment(self, token: re.Match[str]) -> int:
        name, end = token["environment"], token.end()
        if token["edge"] == "end":
            while any(scope.name == name for scope in self._scopes) and self._close() != name:
                pass
            return end
        if name in _DRAWINGS:
            return self._drawing(token)
        if name in _CAPTIONED:
            self._open(_Scope(name, self._place(token), len(self._blocks)))
        end = self._arguments.after_options(end)
        argument, after = self._arguments.group(end)
        if name == "overpic" or (name == "frame" and argument):
            is_title = name == "frame"
            self._blocks.append(
                Heading(plain_text(argument or "")) if is_title else self._picture(argument, token)
            )
            return after
        return end

    def _drawing(self, token: re.Match[str]) -> int:
        """A drawing that only lays labels over a graphic counts as that graphic."""
        end = self._text.find(f"\\end{{{token['environment']}", token.end())
        end = len(self._text) if end < 0 else end
        graphic = self._text.find("\\includegraphics", token.end(), end)
        if graphic < 0:
            self._blocks.append(flow.unrendered("tikz", self._place(token)))
        return end if graphic < 0 else graphic

    def _heading(self, token: re.Match[str]) -> int:
        title, end = self._arguments.group(self._arguments.after_options(token.end()))
        self._blocks.append(Heading(plain_text(title or "")))
        return end

    def _graphic(self, token: re.Match[str]) -> int:
        settings, _ = self._arguments.group(token.end(), "[")
        path, end = self._arguments.group(self._arguments.after_options(token.end()))
        if keyed := re.search(r"\b(?:file|figure)=([^,]*)", path or ""):
            path = keyed[1]
        if path and (page := re.search(r"\bpage\s*=\s*\{?(\d+)", settings or "")):
            path = f"{path.strip()}#page={page[1]}"
        self._blocks.append(self._picture(path, token, settings or ""))
        return end

    def _picture(self, path: str | None, token: re.Match[str], settings: str = "") -> Block:
        place, file = self._source.origin(token.start())
        if path is None:
            return Problem(str(self._document), place, "a graphic has no path in closed braces.")
        # Paths start where TeX is run, which for a chapter is some folder above it.
        roots = [*self._source.inclusions.confinement.folders, *([file.parent] if file else [])]
        own = roots[0]
        roots += [above for above in own.parents[:2] if above not in roots]
        folders = [root / folder for root in roots for folder in ("", *self._graphics_paths)]
        name = re.sub(r'\\detokenize|[{}"]', "", path).replace("\\_", "_")
        placement = _placement(settings, starred="*" in token[0])
        return Picture(image=name, place=place, folders=tuple(folders), placement=placement)

    def _caption(self, token: re.Match[str]) -> int:
        end = token.end()
        if token["command"] == "captionof":
            end = self._arguments.span(end)[1]
        text, end = self._arguments.group(self._arguments.after_options(end))
        if text is None:
            place = self._place(token)
            cause = "a caption has no text in closed braces."
            self._blocks.append(Problem(str(self._document), place, cause, "warning"))
        elif self._scopes:
            self._scopes[-1].captions.append((len(self._blocks), plain_text(text)))
            self._scopes[-1].labels += re.findall(r"\\label\{([^{}]*)\}", text)
        else:
            self._blocks.append(Paragraph(text, is_caption=True))
        return end

    def _subfigure(self, token: re.Match[str]) -> int:
        opening = "{" if token["command"] == "subcaptionbox" else "["
        text, end = self._arguments.group(token.end(), opening)
        start, end = self._arguments.span(self._arguments.after_options(end))
        caption = (len(self._blocks), plain_text(text or ""))
        self._open(_Scope("", self._place(token), len(self._blocks), end, [caption]))
        return start

    def _open(self, scope: _Scope) -> None:
        if len(self._scopes) == MAX_NESTING:
            cause = f"environments nest over the limit of {MAX_NESTING} deep."
            raise InputError(f"{scope.place}: {cause}")
        self._scopes.append(scope)

    def _close(self) -> str:
        scope = self._scopes.pop()
        inside = list(enumerate(self._blocks[scope.start :], scope.start))
        pictures = [(at, block) for at, block in inside if isinstance(block, Picture)]
        has_failed = any(isinstance(block, Problem) for _, block in inside)
        if scope.name in _FLOATS and not pictures and not has_failed:  # TeX itself draws it.
            self._blocks.append(flow.unrendered("tikz", scope.place))
        elif not pictures and self._scopes:  # A caption in a box of its own, beside the picture.
            self._scopes[-1].captions += scope.captions
        positions = [before for before, _ in scope.captions]
        lead = bool(pictures and positions and positions[0] <= pictures[0][0])
        lead = lead and positions[-1] <= pictures[-1][0]
        for at, picture in pictures:
            nearest = min(bisect_right(positions, at) - lead, len(positions) - 1)
            caption = scope.captions[nearest][1] if positions else ""
            self._blocks[at] = replace(
                picture,
                caption=captions.of_panel(caption, picture.caption),
                anchors=(*picture.anchors, *scope.labels),
            )
        return scope.name


def _placement(settings: str, starred: bool) -> Placement:
    """Without `clip` or a star, `trim` hides nothing. Nor does it here, if a macro gives it."""
    values = {
        key.strip(): re.sub("[{}]", " ", value).strip()
        for key, _, value in (setting.partition("=") for setting in settings.split(","))
    }
    trim = values.get("trim", "")
    cuts = [float(number) * _POINTS[unit] for number, unit in _LENGTH.findall(trim)]
    clips = (starred or values.get("clip") in ("", "true")) and not _LENGTH.sub("", trim).strip()
    left, bottom, right, top = cuts if clips and len(cuts) == 4 else [0] * 4
    angle = _LENGTH.fullmatch(values.get("angle", ""))
    degrees = -float(angle[1]) if angle else 0
    return Placement((left, top, right, bottom), in_points=True, degrees=degrees)


def _with_paragraphs_converted(blocks: list[Block], opening: int) -> list[Block]:
    """Conversion is slow, so past the `opening` only a picture's paragraphs are kept."""
    anchors = {name for block in blocks if isinstance(block, Picture) for name in block.anchors}
    kept: list[Block] = []
    for at, block in enumerate(blocks):
        if not isinstance(block, Paragraph):
            kept.append(block)
        elif (
            at < opening
            or anchors.intersection(block.refers_to)
            or any(isinstance(other, Picture) for other in blocks[max(at - 1, 0) : at + 2])
        ):
            kept.append(replace(block, text=plain_text(block.text)))
    return kept
