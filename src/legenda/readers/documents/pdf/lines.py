"""A page's characters, as lines of text with their place, size and weight."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise, repeat
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as api

from legenda.readers.documents.captions import labelled, tidy
from legenda.readers.documents.pdf.geometry import Matrix, Rect, hull
from legenda.readers.documents.pdf.ink import Ink
from legenda.readers.documents.pdf.marks import Objects, address

_LINE_END_HYPHEN = "\x02"
_WORD = re.compile(r"[^ \t\r\n\xa0\x02]+\x02?|\x02")
_LETTER = re.compile(r"[^\W_]")
_BOLD = re.compile(r"bold|black|heavy|demi|medi|cmbx|sfbx|cmssbx|-bd|TB$", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|(?:cm|sf)(?:ti|sl|si|ssi)|-it|TI$", re.IGNORECASE)
_MATH = re.compile(r"math|cmmi|cmsy|symbol", re.IGNORECASE)
_MONO = re.compile(r"mono|courier|consol|cmtt|sftt|typewriter|menlo|nimbusmon|txtt", re.IGNORECASE)
_WIDEST_SPACE = 1.6
_WIDE_GAP = 0.65
# TeX's fonts print an accent as a character of its own, before its letter.
_ACCENTS = {
    "´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "˜": "\u0303", "¨": "\u0308", "˚": "\u030a",
    "ˇ": "\u030c", "˘": "\u0306", "˙": "\u0307", "˝": "\u030b", "¸": "\u0327",
}  # fmt: skip
_ACCENTED = re.compile(f"([{''.join(_ACCENTS).replace('`', '')}]|(?<=\\w)`)([A-Za-zı])")
# Bitmap fonts in TeX's T1 encoding give no Unicode, so these come through as control codes.
_T1 = {16: "“", 17: "”", 21: "–", 22: "—", 27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl"}


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    text: str
    box: Rect
    size: float
    baseline: float
    font: str
    first_font: str
    upright: bool
    embedded: bool
    runs: tuple[tuple[str, bool], ...] = ()
    """Its text in stretches, each with whether it is bold or italic."""
    phrases: tuple[str, ...] = ()
    """Its text cut at gaps wider than a space, as between authors; empty if it has none."""

    @property
    def bold(self) -> bool:
        return bool(_BOLD.search(self.font))

    @property
    def italic(self) -> bool:
        return bool(_ITALIC.search(self.font))

    @property
    def mono(self) -> bool:
        return bool(_MONO.search(self.font))


class _Word(NamedTuple):
    text: str
    box: Rect
    size: float
    baseline: float
    font: str
    upright: bool
    embedded: bool
    owner: Any


def characters(text_page: pdfium.PdfTextPage) -> str:
    """One character for each of PDFium's indexes."""
    codes = map(api.FPDFText_GetUnicode, repeat(text_page.raw), range(text_page.count_chars()))
    return "".join([chr(code) if code <= 0x10FFFF else "\0" for code in codes])


def quarter_turns(text_page: pdfium.PdfTextPage, text: str) -> int | None:
    """How many clockwise quarter turns set the captions upright, or else nearly all the text."""
    matrix = api.FS_MATRIX()

    def turns_at(at: int) -> int:
        api.FPDFText_GetMatrix(text_page, at, matrix)
        return round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4

    rows = re.finditer(r"[^\r\n]+", text)
    of_captions = {turns_at(row.start()) for row in rows if labelled(row[0][:40])}
    if len(of_captions) == 1:
        return of_captions.pop()
    sample = range(0, len(text), max(1, len(text) // 60))
    turns = Counter(turns_at(at) for at in sample if not text[at].isspace())
    return next((turn for turn, n in turns.items() if n > 0.75 * turns.total() > 10), None)


def lines_of(
    text_page: pdfium.PdfTextPage, text: str, view: Matrix, objects: Objects, ink: Ink
) -> list[Line]:
    """The lines in the order in which the page draws them."""
    runs: list[list[_Word]] = []
    for word in _seen(_Words(text_page, text, view, objects), ink):
        if runs and _follows(runs[-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [line for run in runs if (line := _line(run)).text]


def _seen(words: Iterable[_Word], ink: Ink) -> Iterator[_Word]:
    """A stop or a dash leaves too little ink to tell, so it goes with the word before."""
    is_seen = True
    for word in words:
        if _LETTER.search(word.text):
            is_seen = ink.is_in(word.box) or not (word.text.isascii() or _is_embedded(word.owner))
        if is_seen:
            yield word


def _is_embedded(text_object: Any) -> bool:
    """If its font is not, this machine may lack the glyphs that its author saw."""
    return (
        bool(text_object) and api.FPDFFont_GetIsEmbedded(api.FPDFTextObj_GetFont(text_object)) == 1
    )


class _Words:
    """Asks PDFium only about the two ends of each word, which is several times faster."""

    def __init__(
        self, text_page: pdfium.PdfTextPage, text: str, view: Matrix, objects: Objects
    ) -> None:
        self._text = text
        self._page = text_page.raw
        self._view = view
        self._objects = objects
        self._styles: dict[int, tuple[float, str, bool]] = {}

    def __iter__(self) -> Iterator[_Word]:
        for found in _WORD.finditer(self._text):
            yield from self._between(*found.span())

    def _between(self, start: int, end: int) -> Iterator[_Word]:
        owner = address(handle := api.FPDFText_GetTextObject(self._page, start))
        if owner in self._objects.hidden_text:
            return
        if owner not in self._styles:
            self._styles[owner] = self._style(start)
        size, font, upright = self._styles[owner]
        (first, baseline), (last, last_baseline) = self._place(start), self._place(end - 1)
        box = first | last
        if upright and end - start > 1:
            too_long = box.width > 1.5 * size * (end - start) or last.x1 < first.x0
            if too_long or abs(baseline - last_baseline) > size:  # Two labels, run together.
                yield from self._between(start, (start + end) // 2)
                yield from self._between((start + end) // 2, end)
                return
        if upright:
            box = Rect(box.x0, baseline - 0.75 * size, box.x1, baseline + 0.22 * size)
        embedded = owner in self._objects.embedded_text
        text = self._text[start:end]
        if text.endswith("?") and self._style(end - 1)[1].startswith("CMMI"):
            text = text.rstrip("?,") + "⋆"  # TeX's footnote star, where the font gives no Unicode.
        yield _Word(text, box, size, baseline, font, upright, embedded, handle)

    def _place(self, at: int) -> tuple[Rect, float]:
        box, x, y = api.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
        api.FPDFText_GetLooseCharBox(self._page, at, box)
        api.FPDFText_GetCharOrigin(self._page, at, x, y)
        view = self._view
        return view.rect(box.left, box.bottom, box.right, box.top), view.point(x.value, y.value)[1]

    def _style(self, at: int) -> tuple[float, str, bool]:
        given, name = api.FS_MATRIX(), ctypes.create_string_buffer(128)
        api.FPDFText_GetMatrix(self._page, at, given)
        api.FPDFText_GetFontInfo(self._page, at, name, len(name), None)
        matrix = Matrix(given.a, given.b, given.c, given.d).then(self._view)
        size = abs(api.FPDFText_GetFontSize(self._page, at)) * math.hypot(matrix.c, matrix.d)
        upright = abs(matrix.b) <= 0.1 * matrix.a
        return max(size, 0.1), name.value.decode("latin-1").split("+")[-1], upright


def _follows(run: list[_Word], word: _Word) -> bool:
    last = run[-1]
    size = max(last.size, word.size)
    if not (last.upright and word.upright):
        return last.upright == word.upright and last.box.gap(word.box) < 0.6 * size
    level = min(abs(word.baseline - other.baseline) for other in (last, run[0])) < 0.62 * size
    return level and -size < word.box.x0 - last.box.x1 < _WIDEST_SPACE * size


def _line(words: list[_Word]) -> Line:
    styles: Counter[tuple[float, str]] = Counter()
    for word in words:
        styles[round(word.size, 1), word.font] += len(word.text)
    size, font = styles.most_common(1)[0][0]
    usual = next(word for word in words if (round(word.size, 1), word.font) == (size, font))
    text = _readable(" ".join(word.text for word in words))
    box = hull(word.box for word in words)
    stretches = groupby(words, lambda word: _is_emphatic(word.font))
    joined = [(" ".join(word.text for word in run), marked) for marked, run in stretches]
    runs = tuple((_readable(run) if len(joined) > 1 else text, marked) for run, marked in joined)
    placed = (box, size, usual.baseline, font, words[0].font, usual.upright, usual.embedded)
    return Line(text, *placed, runs, _phrases(words, size))


def _phrases(words: list[_Word], size: float) -> tuple[str, ...]:
    gaps = (after.box.x0 - before.box.x1 for before, after in pairwise(words))
    cuts = [at for at, gap in enumerate(gaps, 1) if gap > _WIDE_GAP * size]
    spans = pairwise([0, *cuts, len(words)]) if cuts else ()
    return tuple(_readable(" ".join(word.text for word in words[a:b])) for a, b in spans)


@lru_cache(maxsize=256)
def _is_emphatic(font: str) -> bool:
    return bool(_BOLD.search(font) or _ITALIC.search(font)) and not _MATH.search(font)


def _readable(text: str) -> str:
    text = re.sub("\xad$", "-", text.replace(_LINE_END_HYPHEN, "-")).translate(_T1)
    text = re.sub("^[\x80-\x9f]", "•", text)  # So do their bullets.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = _ACCENTED.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
    # 𝑥 is x in a mathematical font.
    return tidy(re.sub("[𝐀-𝟿]", lambda found: unicodedata.normalize("NFKC", found[0]), text))
