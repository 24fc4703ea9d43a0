import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from legenda import images
from legenda.errors import InputError
from legenda.records import Region

WHITE = (255, 255, 255)


def encoded(picture, format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def drawing(mode="RGB", paper="white", ink="black", size=(120, 80)):
    picture = Image.new(mode, size, paper)
    ImageDraw.Draw(picture).rectangle((20, 20, size[0] - 20, size[1] - 20), outline=ink, width=3)
    return picture


def difference(first, second):
    return np.abs(np.asarray(first, int) - np.asarray(second, int)).mean()


@pytest.mark.parametrize(
    ("format", "mode"),
    [("PNG", mode) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")]
    + [("JPEG", "CMYK"), ("JPEG", "L"), ("GIF", "P"), ("WEBP", "RGB"), ("TIFF", "CMYK")],
)
def test_each_format_and_mode_gives_the_same_picture(format, mode):
    data = encoded(drawing().convert(mode), format)
    assert images.media_type(data) == f"image/{format.lower()}"
    assert difference(images.open_image(data), drawing()) < 2
    assert images.embedded_words(data) == ""


@pytest.mark.parametrize(
    ("format", "type", "white"),
    [("PNG", "<u2", 65535), ("PNG", "<u2", 4095), ("TIFF", ">u2", 65535), ("TIFF", "f4", 1)],
)
def test_deep_grey_is_scaled_and_not_clipped(format, type, white):
    grey = drawing("L", 255, 100)
    deep = Image.fromarray((np.asarray(grey) / 255 * white).astype(type))
    assert difference(images.open_image(encoded(deep, format)), grey.convert("RGB")) < 0.2


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_exif_rotation_is_applied_once(format):
    upright = drawing()
    upright.paste("black", (0, 0, 40, 16))
    exif = Image.Exif()
    exif[0x0112] = 6
    data = encoded(upright.transpose(Image.Transpose.ROTATE_90), format, exif=exif)
    assert difference(images.open_image(data), upright) < 3


def test_an_animation_gives_its_first_frame():
    data = encoded(drawing(), "GIF", save_all=True, append_images=[drawing(paper="red")])
    assert difference(images.open_image(data), drawing()) == 0


@pytest.mark.parametrize("ink", ["black", "white", "#cccccc", "orange"])
def test_strokes_on_transparency_stay_visible(ink):
    picture = images.open_image(encoded(drawing("RGBA", (0, 0, 0, 0), ink)))
    assert np.abs(np.subtract(picture.getpixel((21, 21)), picture.getpixel((0, 0)))).max() > 150


def test_white_shapes_that_hold_dark_ink_are_put_on_white():
    card = Image.new("RGBA", (200, 160), (0, 0, 0, 0))
    card.paste(drawing(), (40, 40))
    assert images.open_image(encoded(card)).getpixel((0, 0)) == WHITE


def test_a_transparent_palette_entry_becomes_paper():
    picture = drawing("P", 0, 1)
    picture.putpalette([0, 0, 0, 0, 0, 90])
    assert images.open_image(encoded(picture, transparency=0)).getpixel((0, 0)) == WHITE


def test_a_dark_theme_is_inverted_but_keeps_its_hues():
    dark = drawing(paper="black", ink="white")
    dark.putpixel((60, 40), (120, 0, 0))
    light = images.dark_on_light(dark)
    assert [light.getpixel(at) for at in ((0, 0), (21, 21), (60, 40))] == [
        WHITE,
        (0, 0, 0),
        (255, 135, 135),
    ]


def test_a_framed_drawing_and_a_dim_photograph_are_no_dark_themes():
    framed = drawing(paper="black")
    framed.paste("white", (5, 5, 115, 75))
    dim = Image.fromarray(np.random.default_rng(0).integers(0, 90, (80, 80, 3), np.uint8))
    assert images.dark_on_light(framed) is framed
    assert images.dark_on_light(dim) is dim


def test_hairlines_survive_shrinking():
    large = Image.new("RGB", (3000, 3000), "white")
    ImageDraw.Draw(large).line((0, 1501, 3000, 1501), "black")
    assert np.asarray(large.resize((224, 224))).min() > 220
    assert np.asarray(images.resize_keeping_lines(large, (224, 224))).min() < 60


@pytest.mark.parametrize("side", [7100, 12000, 100000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    data = bytearray(encoded(drawing()))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    for read in (images.media_type, images.open_image):
        with pytest.raises(InputError, match="more than 50,000,000 pixels"):
            read(bytes(data))


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "WEBP", "TIFF"])
def test_a_file_that_is_cut_short_is_refused(format):
    data = encoded(Image.effect_noise((200, 200), 60).convert("RGB"), format)
    with pytest.raises(InputError, match=r"cut short|not a readable"):
        images.open_image(data[: len(data) // 2])


@pytest.mark.parametrize("data", [b"", b"plain text", b"%!PS-Adobe-3.0", b"<html></html>"])
def test_what_is_no_image_is_refused(data):
    with pytest.raises(InputError):
        images.media_type(data)


@given(st.sampled_from(["PNG", "JPEG", "GIF", "WEBP"]), st.integers(0, 120), st.binary(max_size=4))
def test_damage_gives_a_picture_or_an_input_error(format, place, junk):
    data = encoded(drawing(), format)
    try:
        picture = images.open_image(data[:place] + junk + data[place + len(junk) :])
    except InputError as error:
        assert "image" in str(error)
    else:
        assert picture.mode == "RGB"


def test_a_thumbnail_is_a_small_png():
    small = Image.open(io.BytesIO(images.thumbnail(encoded(drawing(), "TIFF"), 60)))
    assert (small.format, small.size) == ("PNG", (60, 40))


def test_regions_are_drawn_on_a_copy():
    blank = Image.new("RGB", (300, 200), "white")
    drawn = images.draw_regions(blank, [Region("stack", 0.9, (50, 60, 250, 180))])
    assert drawn.getpixel((50, 120)) != WHITE
    assert drawn.getpixel((150, 120)) == blank.getpixel((50, 120)) == WHITE
