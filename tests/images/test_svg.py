import base64
import io
import sys

import numpy as np
import pytest
from PIL import Image

from legenda import images
from legenda.errors import InputError

HTML = 'xmlns="http://www.w3.org/1999/xhtml"'
WHITE, RED = (255, 255, 255), (255, 0, 0)
SQUARE = '<rect width="300" height="200" fill="red"/>'


def svg(body, attributes='width="300" height="200"'):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {namespaces} {attributes}>{body}</svg>".encode()


def middle(data):
    return images.open_image(data).getpixel((150, 100))


def ink_centre(data):
    rows, columns = np.nonzero(np.asarray(images.open_image(data).convert("L")) < 128)
    return (columns.min() + columns.max()) / 2, (rows.min() + rows.max()) / 2


def red_png(size=(30, 20)):
    file = io.BytesIO()
    Image.new("P", size, "red").save(file, "PNG")
    return file.getvalue()


def inline(data, media):
    link = f"data:{media};base64,{base64.b64encode(data).decode()}"
    return f'<image width="300" height="200" xlink:href="{link}"/>'


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ('width="300" height="200"', (300, 200)),
        ('width="300pt" height="150pt" viewBox="0 0 300 150"', (400, 200)),
        ('width="100%" viewBox="-8 -8 500 250"', (500, 250)),
        ('width="600" viewBox="0,0,30,20"', (600, 400)),
        ('width="24" height="12"', (224, 112)),
        ('width="900000" height="450000"', (4096, 2048)),
    ],
)
def test_size(attributes, size):
    assert images.open_image(svg(SQUARE, attributes)).size == size


def test_a_drawing_without_size_or_namespace_is_drawn():
    assert middle(f"<svg>{SQUARE}</svg>".encode()) == RED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_byte_order_marks(encoding):
    data = svg("<text>Größe</text>").decode().encode(encoding)
    assert (images.media_type(data), images.embedded_words(data)) == ("image/svg+xml", "Größe")


def test_a_mermaid_label_is_drawn_in_its_box():
    data = svg(
        '<g transform="translate(100 40)"><foreignObject width="120" height="48">'
        f'<div {HTML} style="white-space: nowrap"><span><p>Push<br/>item &lt;1&gt;</p></span></div>'
        "</foreignObject></g>"
    )
    assert images.embedded_words(data) == "Push item <1>"
    assert ink_centre(data) == pytest.approx((160, 64), abs=4)


def test_a_draw_io_label_replaces_its_fallbacks():
    feature = 'requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"'
    data = svg(
        f'<switch><foreignObject width="100%" height="100%" {feature}><div {HTML} style="'
        "display: flex; align-items: unsafe center; justify-content: unsafe center; width: 118px;"
        'height: 1px; padding-top: 150px; margin-left: 41px"><div style="font-size: 12px;'
        'color: light-dark(#000000, #ffffff)">Hash <b>function</b></div></div></foreignObject>'
        '<text x="10" y="20">Hash fu...</text></switch>'
        f'<switch><g {feature}/><a><text y="20">Text is not SVG</text></a></switch>'
    )
    assert images.embedded_words(data) == "Hash function"
    assert ink_centre(data) == pytest.approx((100, 150), abs=4)


def test_words_are_joined_within_a_line_and_parted_between_lines():
    data = svg('<style>a{}</style><text>ha<tspan>sh</tspan><tspan dy="9">table</tspan></text>')
    assert images.embedded_words(data) == "hash table"


@pytest.mark.parametrize(
    "paint", ["light-dark(rgb(255, 0, 0), rgb(0, 0, 9))", "var(--fill)", "var(--other, red)"]
)
def test_modern_colours_are_not_painted_black(paint):
    shape = f'<rect width="300" height="200" style="fill: {paint}"/>'
    assert middle(svg(f"<style>svg {{ --fill: red }}</style>{shape}")) == RED


@pytest.mark.parametrize("name", ["background", "background-color"])
def test_the_background_colour_is_kept(name):
    assert middle(svg("", f'width="300" height="200" style="{name}: red"')) == RED


def test_an_apology_is_dropped_though_an_optimiser_removed_its_condition():
    apology = "<switch><a><text>Viewer does not support full SVG 1.1</text></a></switch>"
    assert images.embedded_words(svg(f"<text>ALU</text>{apology}")) == "ALU"


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux alone")
def test_a_drawing_that_needs_too_much_memory_is_an_input_error():
    tile = f'<pattern id="p" patternUnits="userSpaceOnUse" width="1e5" height="1e5">{SQUARE}'
    with pytest.raises(InputError, match="cannot be drawn"):
        images.open_image(svg(f'{tile}</pattern><rect width="9" height="9" fill="url(#p)"/>'))


@pytest.mark.parametrize(
    "link", ["href='{}'", "xlink:href='{}'", "href='file://{}'", "href='red.png'"]
)
def test_no_file_is_loaded(link, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "red.png").write_bytes(red_png())
    data = svg(f"<image width='300' height='200' {link.format(tmp_path / 'red.png')}/>")
    assert middle(data) == WHITE
    assert middle(svg(inline(data, "image/svg+xml"))) == WHITE


def test_an_external_entity_is_refused(tmp_path):
    (tmp_path / "note.txt").write_text("private")
    doctype = f'<!DOCTYPE svg [<!ENTITY note SYSTEM "{(tmp_path / "note.txt").as_uri()}">]>'
    with pytest.raises(InputError):
        images.embedded_words(doctype.encode() + svg("<text>&note;</text>"))


def test_entities_work_until_they_multiply():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    doctype = f'<!DOCTYPE svg [<!ENTITY e0 "ha">{levels}]>'.encode()
    assert images.embedded_words(doctype + svg("<text>&e0;</text>")) == "ha"
    with pytest.raises(InputError):
        images.media_type(doctype + svg("<text>&e9;</text>"))


def test_images_inside_the_file_are_drawn():
    assert middle(svg(inline(red_png(), "image/png"))) == RED
    assert middle(svg(inline(svg(SQUARE), "image/svg+xml"))) == RED


def test_images_inside_the_file_share_the_pixel_limit():
    with pytest.raises(InputError, match="50,000,000 pixels"):
        images.open_image(svg(inline(red_png((3000, 3000)), "image/png") * 6))


def test_nesting_is_limited():
    assert middle(svg("<g>" * 120 + SQUARE + "</g>" * 120)) == RED
    with pytest.raises(InputError, match="128 levels"):
        images.media_type(svg("<g>" * 5000 + "</g>" * 5000))


def test_references_that_multiply_are_refused():
    groups = "".join(f"<g id='g{n + 1}'>" + f"<use href='#g{n}'/>" * 10 + "</g>" for n in range(9))
    with pytest.raises(InputError, match="200,000 elements"):
        images.media_type(svg(f"<g id='g0'/>{groups}"))


def test_a_circular_reference_does_no_harm():
    assert middle(svg(f"{SQUARE}<g id='a'><use href='#a'/></g>")) == RED


def test_a_file_that_is_cut_short_is_refused():
    with pytest.raises(InputError, match="well-formed"):
        images.open_image(svg(SQUARE)[:-9])
