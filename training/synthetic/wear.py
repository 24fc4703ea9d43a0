"""What scanning, rescaling and compression do to a picture. None of it moves a box."""

import io

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from training.synthetic.dice import Dice


def wear(picture: Image.Image, dice: Dice) -> Image.Image:
    for chance, harm in ((0.03, _ruled), (0.07, _scanned), (0.12, _blurred), (0.12, _compressed)):
        if dice.chance(chance):
            picture = harm(picture, dice)
    return picture


def _ruled(picture: Image.Image, dice: Dice) -> Image.Image:
    sheet = Image.new("RGB", picture.size, "white")
    pen = ImageDraw.Draw(sheet)
    for position in range(0, max(picture.size), dice.randint(10, 28)):
        pen.line((position, 0, position, picture.height), "#e8ecf2")
        pen.line((0, position, picture.width, position), "#e8ecf2")
    return ImageChops.multiply(picture, sheet)


def _scanned(picture: Image.Image, dice: Dice) -> Image.Image:
    grey = np.asarray(picture.convert("L").filter(ImageFilter.GaussianBlur(0.7)), np.float32)
    noise = np.random.default_rng(dice.getrandbits(32)).standard_normal(grey.shape, np.float32)
    paper = np.median(grey)
    levels = paper + (grey - paper) * dice.uniform(1, 1.8) + noise * dice.uniform(2, 9)
    return Image.fromarray((levels - dice.uniform(0, 18)).clip(0, 255).astype(np.uint8)).convert(
        "RGB"
    )


def _blurred(picture: Image.Image, dice: Dice) -> Image.Image:
    share = dice.uniform(0.45, 0.8)
    small = picture.resize((round(picture.width * share), round(picture.height * share)))
    return small.resize(picture.size, Image.Resampling.BILINEAR)


def _compressed(picture: Image.Image, dice: Dice) -> Image.Image:
    encoded = io.BytesIO()
    picture.save(encoded, "JPEG", quality=dice.randint(25, 70))
    return Image.open(encoded).convert("RGB")
