"""`link` and `add`, in turns with the first release. About four minutes on 2 idle cores.

Both use one folder of models, so let the release download them.
"""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.processes import PROJECT, Cost, Installation
from benchmarks.report import arguments, publish, table

_BARE_ENCODER = """
import json, pathlib, sys, time
from legenda.diagrams.views import square_view
from legenda.images import dark_on_light, open_image
from legenda.models.image_encoder import encode
from legenda.models.runtime import run_each
rows = pathlib.Path(sys.argv[1]).read_text().splitlines()[::4]
files = [pathlib.Path(sys.argv[1]).parent / json.loads(row)["image"] for row in rows]
views = [square_view(dark_on_light(open_image(file.read_bytes()))) for file in files]
run_each(encode, views[:2])
clock, cpu = time.perf_counter(), time.process_time()
run_each(encode, views)
print((time.perf_counter() - clock) / len(views), (time.process_time() - cpu) / len(views))
"""

Times = tuple[float, float]
"""Seconds by the clock, and of CPU."""


def in_turns(
    both: list[Installation], run: Callable[[Installation], Cost], turns: int
) -> list[Times]:
    """The best of each one's turns."""
    costs = zip(*([run(one) for one in both] for _ in range(turns)), strict=True)
    return [(min(c.seconds for c in each), min(c.cpu_seconds for c in each)) for each in costs]


def add_afresh(installation: Installation, sources: list[Path]) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        return installation.legenda("add", *sources, "--library", Path(folder, "legenda.db"))


def a_figure(installation: Installation, figures: Path, start_up: Times) -> Times:
    cost = installation.legenda("link", figures, "--json")
    count = len(cost.output)
    return (cost.seconds - start_up[0]) / count, (cost.cpu_seconds - start_up[1]) / count


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("release", type=Path, help="a checkout of the first release")
    given = parser.parse_args()
    data, release = given.data.resolve(), given.release.resolve()
    notes, figures = release / "examples" / "lecture-notes", data / "figures" / "test.jsonl"
    papers = sorted((data / "paper-pdfs").glob("*.pdf"))
    with tempfile.TemporaryDirectory() as folder:
        both = [
            Installation(release, Path(folder, "old")),
            Installation(PROJECT, Path(folder, "new")),
        ]
        as_table = in_turns(both, lambda one: one.legenda("link", notes), 5)
        as_json = in_turns(both, lambda one: one.legenda("link", notes, "--json"), 2)
        adding = in_turns(both, lambda one: add_afresh(one, papers), 2)
        many = [a_figure(one, figures, cost) for one, cost in zip(both, as_json, strict=True)]
        printed = [one.python("-c", _BARE_ENCODER, figures).output[0] for one in both]
    bare = [tuple(map(float, line.split())) for line in printed]
    rows = {
        "`link` of a note with 4 figures": as_table,
        "the same with `--json`, which has the triples": as_json,
        f"`add` of {len(papers)} paper PDFs; only now with their full text": adding,
        "`link --json` of the test figures, a figure, less start-up": many,
        "the bare image encoder, a figure": bare,
    }

    def share(encoder: Times) -> str:
        return f"{encoder[0] / many[1][0]:.0%} ({encoder[1] / many[1][1]:.0%} by CPU time)"

    publish(
        "beside_release",
        "Speed beside the first release",
        f"Whole processes on {os.cpu_count()} cores, without OCR.",
        table(
            ["seconds", "release", "now", "times as fast", "CPU: release", "now", "times as fast"],
            [
                [name, *(f"{x:.3g}" for a, b in zip(*pair, strict=True) for x in (a, b, a / b))]
                for name, pair in rows.items()
            ],
        ),
        f"So `link` runs at {share(bare[0])} of the speed of the release's bare encoder, and at "
        f"{share(bare[1])} of that of today's, which merges blank patches.",
        arguments="DATA RELEASE",
    )


if __name__ == "__main__":
    main()
