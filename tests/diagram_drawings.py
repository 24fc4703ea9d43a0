"""Plain drawings for the recogniser's tests. They share no code with its training data."""

import io
import math
import random

from PIL import Image, ImageDraw, ImageFont

from legenda.records import Figure

FONT = ImageFont.load_default(20)
PROSE = "The structure keeps its keys in order so that a search ends after a few steps"


def canvas(width, height):
    picture = Image.new("RGB", (width, height), "white")
    return picture, ImageDraw.Draw(picture)


def tree():
    picture, pen = canvas(420, 260)
    places = {1: (210, 26), 2: (110, 130), 3: (310, 130)}
    places |= {4: (26, 233), 5: (160, 233), 6: (260, 233), 7: (393, 233)}
    for node in range(2, 8):
        pen.line([places[node // 2], places[node]], "black", 2)
    for node, place in places.items():
        pen.circle(place, 24, "white", "black", 2)
        pen.text(place, str(100 - 11 * node), "black", FONT, "mm")
    return picture


def array():
    picture, pen = canvas(422, 90)
    for index, value in enumerate([89, 78, 67, 56, 45, 34, 23]):
        pen.rectangle((60 * index, 0, 60 * index + 61, 56), "white", "black", 2)
        pen.text((60 * index + 30, 28), str(value), "black", FONT, "mm")
        pen.text((60 * index + 30, 78), str(index), "black", FONT, "mm")
    return picture


def plot():
    picture, pen = canvas(420, 300)
    pen.line([(45, 0), (45, 265), (419, 265)], "black", 2)
    for tick in range(6):
        pen.text((45 + 70 * tick, 285), str(10 * tick), "black", FONT, "mm")
        pen.text((20, 260 - 49 * tick), f"0.{tick}", "black", FONT, "mm")
    for colour, rate in (("#1f77b4", 40), ("#ff7f0e", 110)):
        pen.line([(45 + x, 20 + 245 * math.exp(-x / rate)) for x in range(370)], colour, 3)
    return picture


def pie(seed):
    rng, (picture, pen) = random.Random(seed), canvas(240, 240)
    angles = sorted(rng.sample(range(0, 360, 20), rng.randint(3, 6)))
    for start, end in zip(angles, [*angles[1:], angles[0]], strict=True):
        pen.pieslice((5, 5, 235, 235), start, end, f"hsl({rng.randrange(360)},60%,60%)", "black")
    return picture


def venn(seed):
    rng, (picture, pen) = random.Random(seed), canvas(340, 280)
    for name, (x, y) in zip("ABC", [(115, 105), (220, 105), (168, 175)], strict=True):
        pen.circle((x + rng.randint(-12, 12), y), rng.randint(75, 95), None, "black", 3)
        pen.text((x + (x - 168) / 2, y + (y - 130) / 2), name, "black", FONT, "mm")
    return picture


def page(size, pictures, text_at=None):
    """`pictures` maps corners to drawings. Returns the page and their boxes."""
    sheet, pen = canvas(*size)
    for corner, picture in pictures.items():
        sheet.paste(picture, corner)
    if text_at:
        pen.text((50, 30), "Keeping keys in order", "navy", ImageFont.load_default(38))
        for line in range(5):
            words = PROSE.split()[line : line + 8]
            pen.text((text_at[0], text_at[1] + 32 * line), "- " + " ".join(words), "black", FONT)
    return sheet, [(x, y, x + p.width, y + p.height) for (x, y), p in pictures.items()]


def png(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def figure(picture, **texts):
    return Figure(image=png(picture), **texts)
