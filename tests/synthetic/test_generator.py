import numpy as np
import pytest
from PIL import Image, ImageOps

from legenda.diagrams.kinds import KINDS
from legenda.diagrams.scoring import overlaps
from training.synthetic.dice import Dice
from training.synthetic.figures import draw_figure
from training.synthetic.kinds import CONVENTIONS, VARIANTS
from training.synthetic.pages import compose_pages
from training.synthetic.sketch import Sketch
from training.synthetic.style import random_style

pytestmark = pytest.mark.usefixtures("generator_fonts")

MAGENTA = (255, 0, 255)


@pytest.mark.parametrize("kind", KINDS)
def test_every_convention_draws_something_of_a_sensible_size(kind):
    for convention in {*CONVENTIONS[kind], *VARIANTS.get(kind, [])}:
        for dice in map(Dice, range(20)):
            sketch = Sketch(dice, random_style(dice))
            convention(sketch)
            assert 40 < abs(sketch.bounds().size) < 4000, convention.__name__


@pytest.mark.parametrize("kind", KINDS)
def test_the_seed_decides_the_figure(kind):
    figure = draw_figure(kind, 1)
    assert figure == draw_figure(kind, 1)
    assert figure.picture != draw_figure(kind, 2).picture


@pytest.mark.parametrize("seed", range(12))
def test_a_figures_box_holds_its_ink(seed):
    figure = draw_figure("undirected-graph", seed, plain=True)
    grey = np.asarray(figure.picture.convert("L"), int)
    ink = Image.fromarray(abs(grey - grey[0, 0]) > 45).getbbox()
    assert overlaps(figure.box, ink) > 0.85


def test_a_pages_boxes_are_exactly_its_figures():
    dice = Dice(0)
    blocks = [
        Image.new("RGB", (dice.randint(40, 900), dice.randint(40, 900)), MAGENTA) for _ in range(30)
    ]
    pages = compose_pages([(ImageOps.expand(block, 25, "white"), "stack") for block in blocks], 0)
    assert sum(len(page.regions) for page in pages) == 30
    for page in pages:
        covered = np.zeros(page.picture.size[::-1], int)
        for x0, y0, x1, y1 in (region.box for region in page.regions):
            covered[y0:y1, x0:x1] += 1
        assert np.array_equal(covered, (np.asarray(page.picture) == MAGENTA).all(axis=2))
