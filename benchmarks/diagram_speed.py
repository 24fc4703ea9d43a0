"""The speed and memory of a `legenda link` process on the test figures. Unix only."""

import os
import resource
import subprocess
import sys
import time

from PIL import Image

from benchmarks import add_speed
from benchmarks.report import arguments, publish, table
from legenda.models.image_encoder import SIDE, encode_images

_WARM_UP = 40
"""Five batches: by then, what was computed ahead while the models loaded has been printed."""


def main() -> None:
    figures = arguments(__doc__).parse_args().data / "figures" / "test.jsonl"
    command = [sys.executable, "-u", "-m", "legenda", "link", str(figures), "--json"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        times = [time.perf_counter() - started for _line in process.stdout or ()]
    if process.returncode:
        sys.exit(f"`legenda link` ended with status {process.returncode}.")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    gigabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    rate = (len(times) - _WARM_UP) / (times[-1] - times[_WARM_UP - 1])
    bare = add_speed.rate(encode_images, [Image.new("RGB", (SIDE, SIDE))] * _WARM_UP)
    publish(
        "diagram_speed",
        "Speed of `link`",
        f"The {len(times)} test figures with their text, on {os.cpu_count()} cores. That includes "
        "decoding, finding regions, recognising, parsing and linking.",
        table(
            ["measure", "found", "target"],
            [
                ["figures a second, after start-up", f"{rate:.1f}", "8"],
                ["images a second, the bare encoder", f"{bare:.1f}", ""],
                ["peak memory, GB", f"{gigabytes:.2f}", "under 1.2"],
                ["seconds to the first line", f"{times[0]:.1f}", ""],
                ["CPU seconds in all", f"{usage.ru_utime + usage.ru_stime:.0f}", ""],
            ],
        ),
    )


if __name__ == "__main__":
    main()
