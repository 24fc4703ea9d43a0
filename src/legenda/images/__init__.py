"""Encoded images to upright RGB pictures."""

import io

from PIL import Image, ImageOps

from legenda.errors import InputError


def open_image(data: bytes) -> Image.Image:
    """The picture as a viewer shows it, in RGB. Raises `InputError` with the cause."""
    try:
        picture = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"not a readable image ({error})") from error
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
