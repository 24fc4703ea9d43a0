"""Whether text shows on its page. It may be white, covered, transparent or in a hidden layer."""

from functools import cached_property

import pypdfium2 as pdfium

from legenda.readers.documents.pdf.geometry import Rect

_LONG_SIDE = 700
_FAINT = 6
"""Levels of grey."""


class Ink:
    """A coarse picture of a page, as a viewer shows it."""

    def __init__(self, page: pdfium.PdfPage, sheet: Rect) -> None:
        self._page = page
        self._scale = _LONG_SIDE / max(sheet.width, sheet.height, 1)

    @cached_property
    def _rows(self) -> list[bytes]:
        bitmap = self._page.render(
            self._scale, grayscale=True, draw_annots=False, may_draw_forms=False
        )
        grey = bitmap.to_pil().convert("L").tobytes()
        return [grey[at : at + bitmap.width] for at in range(0, len(grey), bitmap.width)]

    def is_in(self, word: Rect) -> bool:
        """Only the word's middle is looked at, clear of its neighbours and of any underline."""
        x0, y0, x1, y1 = [self._scale * side for side in word]
        if min(x1 - x0, y1 - y0) < 3:
            return True  # Too small to tell.
        margin = 0.2 * (y1 - y0)
        rows = self._rows[max(0, round(y0 + margin)) : max(0, round(y1 - margin))]
        columns = slice(max(0, round(x0)), max(0, round(x1)))
        levels: set[int] = set()
        for row in reversed(rows):
            levels.update(row[columns])
            if levels and max(levels) - min(levels) > _FAINT:
                return True
        return False
