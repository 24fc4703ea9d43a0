"""A picture as a document shows it: cropped, mirrored and turned."""

import io
from typing import NamedTuple

from PIL import Image

from legenda.images import formats, raster
from legenda.images.ink import flatten


class Placement(NamedTuple):
    """The steps apply in this order."""

    cuts: tuple[float, ...] = (0, 0, 0, 0)
    """From the left, top, right and bottom, as shares of the picture's sides."""
    in_points: bool = False
    """Set if the cuts are in points instead, at the picture's own resolution."""
    mirrored: bool = False
    degrees: float = 0
    """Clockwise. It counts in whole quarter turns, since a tilt would only blur the picture."""


def placed(data: bytes, placement: Placement) -> bytes:
    """A PNG, or the same bytes if nothing changes. Raises `InputError` for a damaged image."""
    turns = round(placement.degrees / 90) % 4
    if not (any(placement.cuts) or placement.mirrored or turns):
        return data
    if formats.media_type(data) == "image/svg+xml":
        picture, dpi = formats.open_image(data), (96.0, 96.0)
    else:
        # Office and TeX ignore a photo's EXIF orientation: a turn there already makes up for it.
        picture, dpi = flatten(raster.decode(data, upright=not turns)), raster.resolution(data)
    units = [dots / 72 for dots in dpi] if placement.in_points else [*picture.size]
    left, top, right, bottom = (
        max(0, round(cut * unit)) for cut, unit in zip(placement.cuts, 2 * units, strict=True)
    )
    if left + right < picture.width and top + bottom < picture.height:
        picture = picture.crop((left, top, picture.width - right, picture.height - bottom))
    if placement.mirrored:
        picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return as_png(picture.rotate(-90 * turns, expand=True))


def as_png(picture: Image.Image) -> bytes:
    encoded = io.BytesIO()
    picture.save(encoded, "PNG")
    return encoded.getvalue()
