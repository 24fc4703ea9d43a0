"""Start-up time, streaming on a million abstracts, and the size of a fresh installation."""

import subprocess
import sys
import tempfile
import time
import venv
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks import report
from benchmarks.fields_speed import TAG, measure

PROJECT = Path(__file__).parent.parent


def help_seconds() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "legenda", "--help"], check=True, capture_output=True)
    return time.perf_counter() - start


def streamed(source: Path, count: int) -> list[object]:
    with tempfile.TemporaryDirectory() as name:
        papers = Path(name) / "papers.jsonl"
        with source.open("rb") as lines, papers.open("wb") as target:
            target.writelines(islice(cycle(lines), count))
        seconds, _cpu, megabytes = measure([*TAG, str(papers)], count, Path(name))
    return [f"{count:,}", f"{seconds:.1f}", f"{count / seconds:,.0f}", megabytes]


def installed_megabytes() -> tuple[float, float]:
    """All of a fresh environment, and the part that is the bytecode which pip compiles."""
    with tempfile.TemporaryDirectory() as name:
        venv.create(name, with_pip=True, symlinks=True)
        subprocess.run([Path(name) / "bin" / "pip", "install", "--quiet", PROJECT], check=True)
        whole, bytecode = (
            sum(path.lstat().st_size for path in Path(name).rglob(names)) / 1e6
            for names in ("*", "*.pyc")
        )
    return whole, bytecode


def main() -> None:
    source = report.arguments(__doc__).parse_args().data / "papers/train.jsonl"
    whole, bytecode = installed_megabytes()
    report.publish(
        "footprint",
        "Start-up, streaming and size",
        f"`legenda --help` takes {median(help_seconds() for _ in range(9)):.2f} s (median of 9; "
        f"target 0.25 s). A fresh environment without extras holds {whole:.0f} MB (target 700 MB), "
        f"of which {bytecode:.0f} MB is bytecode that `pip install --no-compile` leaves out. "
        "`tag --json` should take linear time in constant memory:",
        report.table(
            ["abstracts", "seconds", "a second", "peak MB"],
            [streamed(source, count) for count in (50_000, 1_000_000)],
        ),
    )


if __name__ == "__main__":
    main()
