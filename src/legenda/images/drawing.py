"""Pictures for people: boxes with their labels, and thumbnails."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from legenda.images.formats import open_image
from legenda.records import Region

# All dark enough to carry white text.
_COLOURS = ("#c2255c", "#1864ab", "#2b7a3e", "#b35c00", "#6741d9", "#0b7285")


def draw_regions(picture: Image.Image, regions: Sequence[Region]) -> Image.Image:
    """A copy with each region's box, kind and score. The first, the main one, is boldest."""
    drawn = picture.convert("RGB")
    pen = ImageDraw.Draw(drawn)
    stroke = max(1, round(max(drawn.size) / 500))
    font = ImageFont.load_default(max(11, max(drawn.size) // 55))
    for rank, region in reversed(list(enumerate(regions))):
        colour = _COLOURS[rank % len(_COLOURS)]
        x0, y0, x1, y1 = region.box
        outline = (x0, y0, max(x0, x1 - 1), max(y0, y1 - 1))
        pen.rectangle(outline, outline=colour, width=stroke if rank else 2 * stroke)
        label = f" {region.kind} {region.score:.2f} "
        _, _, width, height = pen.textbbox((0, 0), f"{label}|", font)
        # Above the box if there is room, and never past the right edge.
        left, top = max(0, min(x0, drawn.width - width)), max(0, y0 - height)
        pen.rectangle((left, top, left + width, top + height), fill=colour)
        pen.text((left, top), label, "white", font)
    return drawn


def thumbnail(data: bytes, side: int) -> bytes:
    """The image as a PNG no larger than `side` pixels either way."""
    picture = open_image(data)
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    picture.info.clear()  # A CMYK or grey profile no longer describes these pixels.
    encoded = io.BytesIO()
    picture.save(encoded, "PNG")
    return encoded.getvalue()
