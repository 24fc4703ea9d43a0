"""How a picture is shown to the image encoder."""

import numpy as np
from PIL import Image, ImageOps

from legenda.images import resize_keeping_lines
from legenda.models.image_encoder import SIDE
from legenda.records import Box

_INK_CONTRAST = 24
_RIM = 4
_MARGIN = 0.03
_SQUASH = 0.5
"""0 keeps the picture's proportions and pads it; 1 stretches it to a square."""


def paper_colour(picture: Image.Image) -> tuple[int, ...]:
    """The median colour of the picture's border."""
    pixels = np.asarray(picture.resize((64, 64), Image.Resampling.NEAREST))
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return tuple(int(channel) for channel in np.median(border, axis=0))


def inked_box(picture: Image.Image) -> Box | None:
    """The box around the pixels that differ from the paper."""
    is_ink = abs(np.arange(256) - np.array(paper_colour(picture))[:, None]) > _INK_CONTRAST
    return picture.point(is_ink.ravel().tolist()).getbbox()


def square_view(picture: Image.Image) -> Image.Image:
    """The inked part of a dark-on-light picture, on a square of the encoder's size."""
    view = Image.new("RGB", (SIDE, SIDE), paper_colour(picture))
    drawing = picture.crop(inked_box(picture))
    room = SIDE * (1 - 2 * _MARGIN)
    width, height = (
        max(1, round(room * (side / max(drawing.size)) ** (1 - _SQUASH))) for side in drawing.size
    )
    corner = (SIDE - width) // 2, (SIDE - height) // 2
    view.paste(resize_keeping_lines(drawing, (width, height)), corner)
    return view


def cut_out(page: Image.Image, box: Box) -> Image.Image:
    """A part of a page, with a rim of the page's paper."""
    return ImageOps.expand(page.crop(box), _RIM, paper_colour(page))
