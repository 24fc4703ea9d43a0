"""Rendering a region of a page as a PNG."""

import io
import math

import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageOps

from legenda.readers.documents.pdf.geometry import Rect

_LONG_SIDE = 1000
"""In pixels, unless that is outside `_SCALES`."""
_SCALES = (2.0, 4.0)
_MAX_SIDE = 2000
_BLEED = 1.5
_BORDER = 12
_FAINT = 12


def crop(page: pdfium.PdfPage, box: Rect, clip: Rect | None = None) -> bytes | None:
    """The ink in the box, but not outside `clip`, with an even border; None if there is none."""
    sheet = Rect(0, 0, *page.get_size())
    box = box.grown(_BLEED) & sheet & (clip or sheet)
    if min(box.width, box.height) < 2:
        return None
    side = max(box.width, box.height)
    scale = min(max(_LONG_SIDE / side, _SCALES[0]), _SCALES[1], _MAX_SIDE / side)
    cut = (box.x0, sheet.y1 - box.y1, sheet.x1 - box.x1, box.y0)
    cut_pixels = [math.floor(length * scale) / scale for length in cut]
    bitmap = page.render(scale, crop=cut_pixels, draw_annots=False, may_draw_forms=False)
    picture = _trimmed(bitmap.to_pil().convert("RGB"))
    if picture is None:
        return None
    encoded = io.BytesIO()
    picture.save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()


def _trimmed(picture: Image.Image) -> Image.Image | None:
    right, bottom = picture.width - 1, picture.height - 1
    corners = [picture.getpixel((x, y)) for x in (0, right) for y in (0, bottom)]
    paper = max(corners, key=corners.count)
    assert isinstance(paper, tuple)
    difference = ImageChops.difference(picture, Image.new("RGB", picture.size, paper))
    ink = difference.point(([0] * _FAINT + [255] * (256 - _FAINT)) * 3).getbbox()
    return ImageOps.expand(picture.crop(ink), _BORDER, paper) if ink else None
