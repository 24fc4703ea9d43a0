"""Write generated pages and single figures as a YOLO data set, on all cores."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from legenda.diagrams.yolo import DatasetWriter
from legenda.records import NO_DIAGRAM, Region
from training.synthetic.dice import Dice
from training.synthetic.figures import draw_figure
from training.synthetic.kinds import CONVENTIONS
from training.synthetic.pages import synthetic_page

_VALIDATION_EVERY = 40
_PAGE_SHARE = 0.8


def write_yolo_set(folder: Path, count: int) -> Path:
    """Write `count` images, and return the path of `data.yaml`."""
    writer = DatasetWriter(folder, [kind for kind in CONVENTIONS if kind != NO_DIAGRAM])
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(_write_image, writer), range(count), chunksize=16))
    return writer.finish()


def _write_image(writer: DatasetWriter, index: int) -> None:
    seed = f"yolo {index}"
    dice, split = Dice(seed), "train" if index % _VALIDATION_EVERY else "val"
    if dice.chance(_PAGE_SHARE):
        page = synthetic_page(seed)
        writer.add(str(index), split, page.picture, page.regions)
    else:
        figure = draw_figure(dice.choice(list(CONVENTIONS)), seed)
        regions = [] if figure.kind == NO_DIAGRAM else [Region(figure.kind, 1.0, figure.box)]
        writer.add(str(index), split, figure.picture, regions)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("count", type=int)
    options = parser.parse_args()
    print(write_yolo_set(options.folder, options.count))
