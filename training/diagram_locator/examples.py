"""Compose pages, and save their blocks with the figure that each belongs to.

python -m training.diagram_locator.examples DATA SYNTHETIC/figures.jsonl blocks.npz
"""

import argparse
import json
import math
import random
import subprocess
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from legenda.diagrams.blocks import SCALE, areas, find_blocks
from legenda.diagrams.views import inked_box
from legenda.images import dark_on_light, open_image, resize_keeping_lines
from legenda.models.runtime import run_each, thread_count
from legenda.records import NO_DIAGRAM
from training.diagram_locator.pages import compose

FONTS = (
    "Liberation Sans",
    "Liberation Sans:bold",
    "Liberation Sans Narrow",
    "Liberation Serif",
    "Liberation Serif:italic",
    "Liberation Mono",
    "DejaVu Sans",
    "DejaVu Serif",
    "DejaVu Sans Mono",
    "Latin Modern Roman",
    "Latin Modern Sans",
    "Comic Neue",
)
LONGEST_SIDE = 480
REAL_SHARE = 0.45

_figures: list[Image.Image] = []
"""Filled before the workers fork, which thus share it."""


def read_figures(figure_list: Path) -> list[Image.Image]:
    def read(row: dict[str, Any]) -> Image.Image:
        picture = dark_on_light(open_image((figure_list.parent / row["image"]).read_bytes()))
        # One generated figure in five keeps its title and notes, as real ones do.
        if "box" in row and random.Random(row["image"]).random() < 0.8:
            picture = picture.crop(row["box"])
        picture = picture.crop(inked_box(picture))
        width, height = (max(8, side * LONGEST_SIDE // max(picture.size)) for side in picture.size)
        return resize_keeping_lines(picture, (width, height))

    rows = map(json.loads, figure_list.read_text(encoding="utf-8").splitlines())
    # The generator's non-diagrams include bare text and code, which here must stay the page's own.
    return run_each(read, [row for row in rows if "box" not in row or row["kind"] != NO_DIAGRAM])


def example(fonts: list[Path], seed: int) -> dict[str, np.ndarray] | None:
    """A page's blocks. `owners` numbers their figures from 1, and is 0 for the page's own text."""
    rng = random.Random(seed)
    page, figure_boxes = compose(_figures, fonts, rng)
    # Some pages are coarse too, or blur alone would mark an image as a lone figure.
    coarseness = rng.uniform(0.5, 0.9) if page.width * page.height > SCALE**2 / 2 else 1
    blocks = find_blocks(ImageOps.scale(page, rng.choice([1, coarseness])))
    if blocks is None:
        return None
    scale = np.divide(blocks.size * 2, page.size * 2)
    truth = np.reshape(figure_boxes, (-1, 1, 4)) * scale + (-2, -2, 2, 2)
    near = np.maximum(truth[..., :2], blocks.boxes[:, :2])
    far = np.minimum(truth[..., 2:], blocks.boxes[:, 2:])
    inside = (far - near).clip(min=0).prod(axis=2) / areas(blocks.boxes)
    return {
        "boxes": blocks.boxes,
        "looks": blocks.looks,
        "moats": blocks.moats.ravel().astype(np.float16),
        "owners": np.vstack([np.full(len(blocks.boxes), 0.55), inside]).argmax(axis=0),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "synthetic", "target"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--pages", type=int, default=10_000)
    options = parser.parse_args()
    real = read_figures(options.data / "figures" / "train.jsonl")
    drawn = read_figures(options.synthetic)
    _figures.extend(
        drawn + real * math.ceil(REAL_SHARE / (1 - REAL_SHARE) * len(drawn) / len(real))
    )
    command = ["fc-match", "--format=%{file}"]
    fonts = [Path(subprocess.check_output([*command, name], text=True)) for name in FONTS]
    with get_context("fork").Pool(thread_count()) as pool:
        pages = list(filter(None, pool.map(partial(example, fonts), range(options.pages), 100)))
    columns = {name: np.concatenate([page[name] for page in pages]) for name in pages[0]}
    np.savez(options.target, counts=[len(page["boxes"]) for page in pages], **columns)


if __name__ == "__main__":
    main()
