"""Write generated figures and pages, with the lists `figures.jsonl` and `pages.jsonl`."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from training.synthetic.figures import draw_figure
from training.synthetic.kinds import CONVENTIONS
from training.synthetic.pages import synthetic_page


def figure_rows(folder: Path, per_kind: int, seed: int) -> Iterator[dict[str, object]]:
    for index in range(per_kind):
        for kind in CONVENTIONS:
            figure, name = draw_figure(kind, f"{seed} {index}"), f"images/{kind}-{index}.png"
            figure.picture.save(folder / name, compress_level=1)
            yield {
                "image": name,
                "kind": kind,
                "box": figure.box,
                "panels": figure.panels,
                "words": figure.words,
            }


def page_rows(folder: Path, count: int, seed: int) -> Iterator[dict[str, object]]:
    for index in range(count):
        page, name = synthetic_page(f"{seed} {index}"), f"images/page-{index}.png"
        page.picture.save(folder / name, compress_level=1)
        yield {"image": name, "regions": [{"kind": r.kind, "box": r.box} for r in page.regions]}


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.synthetic", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--per-kind", type=int, default=150, help="figures of each kind")
    parser.add_argument("--pages", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    (options.folder / "images").mkdir(parents=True, exist_ok=True)
    for name, rows in (
        ("figures.jsonl", figure_rows(options.folder, options.per_kind, options.seed)),
        ("pages.jsonl", page_rows(options.folder, options.pages, options.seed)),
    ):
        lines = "".join(f"{json.dumps(row)}\n" for row in rows)
        (options.folder / name).write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    main()
