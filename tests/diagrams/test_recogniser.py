import numpy as np
import pytest
from diagram_drawings import array, canvas, figure, page, plot, tree
from PIL import Image, ImageOps

from legenda.diagrams import SHIPPED_KINDS, load_recogniser, recogniser_version
from legenda.diagrams.kinds import KINDS
from legenda.diagrams.scoring import overlaps
from legenda.errors import UsageError
from legenda.models import image_encoder
from legenda.records import Figure, Problem


@pytest.fixture(scope="module")
def see():
    recogniser = load_recogniser()

    def recognise(picture, image_only=False, **texts):
        return recogniser.recognise([figure(picture, **texts)], image_only)[0]

    return recognise


def boxes_match(regions, boxes):
    return len(regions) == len(boxes) and all(
        overlaps(region.box, box).item() > 0.85 for region, box in zip(regions, boxes, strict=True)
    )


@pytest.mark.parametrize(("draw", "kind"), [(tree, "binary-tree"), (array, "array-list")])
def test_a_lone_diagram_is_one_region_and_one_pass(see, monkeypatch, draw, kind):
    passes, encode = [], image_encoder.encode
    monkeypatch.setattr(image_encoder, "encode", lambda view: passes.append(1) or encode(view))
    picture, boxes = page((700, 400), {(120, 60): draw()})
    seen = see(picture)
    assert (seen.kind, seen.size, len(passes)) == (kind, (700, 400), 1)
    assert boxes_match(seen.regions, boxes)
    assert seen.kind_scores[0] == (kind, pytest.approx(seen.score))
    assert sorted(dict(seen.kind_scores)) == sorted(KINDS)
    assert sum(dict(seen.kind_scores).values()) == pytest.approx(1, abs=1e-4)
    assert np.linalg.norm(seen.vector) == pytest.approx(1, abs=1e-4)


def test_a_plot_is_no_diagram(see):
    seen = see(plot())
    assert (seen.kind, seen.regions) == ("none", ())


@pytest.mark.parametrize("size", [(1, 1), (300, 200), (9000, 1)])
@pytest.mark.parametrize("colour", ["white", "black", "teal"])
def test_a_blank_image_is_no_diagram(see, size, colour):
    seen = see(Image.new("RGB", size, colour), caption="A binary search tree")
    assert (seen.kind, seen.regions) == ("none", ())


@pytest.mark.parametrize("zoom", [1, 3])
@pytest.mark.parametrize("is_dark", [False, True])
def test_the_box_on_a_slide_leaves_out_the_text(see, is_dark, zoom):
    slide, (box,) = page((1100, 620), {(620, 200): tree()}, text_at=(50, 180))
    slide = slide.resize((1100 * zoom, 620 * zoom))
    seen = see(ImageOps.invert(slide) if is_dark else slide)
    assert seen.kind == "binary-tree"
    assert boxes_match(seen.regions, [np.multiply(box, zoom)])


def test_a_slide_of_text_has_no_region(see):
    assert see(page((1100, 620), {}, text_at=(50, 180))[0]).regions == ()


def test_the_caption_picks_the_main_diagram(see):
    both, boxes = page((980, 320), {(20, 30): tree(), (535, 110): array()})
    about_tree, about_array = see(both, caption="A max heap"), see(both, caption="The array")
    assert [region.kind for region in about_tree.regions] == ["binary-tree", "array-list"]
    assert [region.kind for region in about_array.regions] == ["array-list", "binary-tree"]
    assert boxes_match(about_tree.regions, boxes)
    assert about_array.kind == "array-list"
    assert see(both, image_only=True, caption="The array") == see(both)


def test_two_steps_of_one_tree_are_one_region(see):
    steps, _ = page((480, 560), {(20, 20): tree(), (90, 350): tree().resize((300, 186))})
    seen = see(steps)
    assert boxes_match(seen.regions, [(20, 20, 440, 536)])
    assert seen.kind_scores[0] == ("binary-tree", pytest.approx(seen.score))


def test_a_plot_beside_a_diagram_gets_no_region(see):
    both, boxes = page((1000, 360), {(20, 50): tree(), (550, 30): plot()})
    assert boxes_match(see(both, caption="A plot of the running time").regions, boxes[:1])


def test_text_settles_what_the_picture_leaves_open(see):
    cells, pen = canvas(380, 70)
    for index in range(6):
        pen.rectangle((8 + 60 * index, 8, 68 + 60 * index, 62), "white", "black", 2)
    assert see(cells, caption="A FIFO queue").kind == "queue"
    assert see(cells, caption="An empty array").kind == "array-list"
    chances = [dict(seen.kind_scores)["queue"] for seen in (see(cells), see(cells, words="rear"))]
    assert chances[0] < chances[1]


def test_a_wrong_caption_does_not_overrule_a_clear_picture(see):
    assert see(tree(), caption="The flow chart").kind == "binary-tree"


def test_a_broken_image_is_a_problem_in_its_place():
    broken = Figure(image=figure(tree()).image[:200], source="notes.md", place="line 3")
    first, second = load_recogniser().recognise([broken, figure(tree())])
    assert isinstance(first, Problem)
    assert (first.source, first.place, second.kind) == ("notes.md", "line 3", "binary-tree")


def test_contradictory_arguments_are_refused(tmp_path):
    with pytest.raises(UsageError, match="--detector"):
        load_recogniser(fuse=True)
    with pytest.raises(UsageError, match="--fuse"):
        load_recogniser(SHIPPED_KINDS, tmp_path / "yolo.onnx")


def test_the_version_follows_the_model():
    assert len({recogniser_version(model) for model in (None, None, b"one", b"another")}) == 3
