"""`legenda add` beside its bare encoders, run again, and at `--times` the size."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar

from benchmarks import report
from benchmarks.fields_speed import measure
from benchmarks.recommend import Record, read
from legenda.images import open_image
from legenda.models.image_encoder import encode_images
from legenda.models.text_encoder import encode_texts

PAPERS, FIGURES = 7_000, 500
LARGE_JOBS = {"papers": 3_000_000, "figures": 1_000_000}

Input = TypeVar("Input")


def write_papers(records: list[Record], count: int, folder: Path) -> Path:
    """Each title is numbered, so that no vector can be reused."""
    path = folder / "papers.jsonl"
    with path.open("w", encoding="utf-8") as file:
        for number, record in enumerate(islice(cycle(records), count)):
            paper = {"title": f"{record['title']} {number}", "abstract": record["abstract"]}
            print(json.dumps(paper), file=file)
    return path


def write_figures(records: list[Record], count: int, folder: Path) -> Path:
    """Each image gets its own trailing blanks, which change its hash and not its picture."""
    path = folder / "figures.jsonl"
    with path.open("w", encoding="utf-8") as file:
        for number, record in enumerate(islice(cycle(records), count)):
            image = folder / f"{number}{record['image'].suffix}"
            image.write_bytes(record["image"].read_bytes() + b" " * (number // len(records)))
            figure = {name: record[name] for name in ("caption", "context")}
            print(json.dumps(figure | {"image": image.name}), file=file)
    return path


def add(source: Path, *options: str) -> tuple[float, int]:
    """Seconds and peak MB of the whole process."""
    command = [sys.executable, "-m", "legenda", "add", str(source), "--json", *options]
    command += ["--library", str(source.with_suffix(".db"))]
    seconds, _cpu, megabytes = measure(command, 1, source.parent)
    return seconds, megabytes


def add_afresh(
    write: Callable[[list[Record], int, Path], Path], records: list[Record], count: int
) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as folder:
        return add(write(records, count, Path(folder)))


def rate(encode: Callable[[Sequence[Input]], object], inputs: Sequence[Input]) -> float:
    encode(inputs[:2])  # Loads the model.
    start = time.perf_counter()
    encode(inputs)
    return len(inputs) / (time.perf_counter() - start)


def projection(name: str, count: int, speed: float, writer_speed: float) -> list[object]:
    """A large job, from the rate on this machine and the rate with no encoding left to do."""
    per_core = speed / (os.cpu_count() or 1)
    hours = (count / per_core / 3600, count / writer_speed / 3600)
    cores = writer_speed / per_core
    return [
        f"{count:,} {name}",
        f"{writer_speed:,.0f}",
        *(f"{h:.1f}" for h in hours),
        f"{cores:.0f}",
    ]


def main() -> None:
    parser = report.arguments(__doc__)
    parser.add_argument("--times", type=int, default=10, help="1 skips the large run")
    parser.add_argument("--cut", type=int, help="shorten the large run's abstracts to this length")
    given = parser.parse_args()
    papers = read(given.data / "papers/train.jsonl")
    figures = [
        record | {"image": given.data / "figures" / record["image"]}
        for record in read(given.data / "figures/train.jsonl")
    ]
    texts = [f"{paper['title']}. {paper['abstract']}" for paper in papers[:1000]]
    pictures = [open_image(figure["image"].read_bytes()) for figure in figures[::4]]
    cases = [
        ("papers", papers, write_papers, PAPERS, rate(encode_texts, texts), ".80"),
        ("figures", figures, write_figures, FIGURES, rate(encode_images, pictures), ".70"),
    ]
    rates, growth, projections = [], [], []
    for name, records, write, count, bare, target in cases:
        with tempfile.TemporaryDirectory() as folder:
            source = write(records, count, Path(folder))
            (seconds, megabytes), (again, _) = add(source), add(source)
            writing, _ = add(source, "--force")  # Reuses every vector and recognition.
        speed = count / seconds
        projections.append(projection(name, LARGE_JOBS[name], speed, count / writing))
        rates.append(
            [
                f"{count:,} {name}",
                f"{speed:.1f}",
                f"{bare:.1f}",
                speed / bare,
                target,
                megabytes,
                f"{again:.2f}",
            ]
        )
        if given.times > 1:
            if given.cut and name == "papers":
                records = [one | {"abstract": one["abstract"][: given.cut]} for one in records]
                seconds, _ = add_afresh(write, records, count)
            longer, megabytes = add_afresh(write, records, count * given.times)
            growth.append([f"{count * given.times:,} {name}", f"{longer / seconds:.1f}", megabytes])
    headers = ["input", "`add`, a second", "bare encoder", "share", "target", "peak MB", "again, s"]
    cut = f", with abstracts cut to {given.cut} characters at both sizes (`--cut`)"
    report.publish(
        "add_speed",
        "Adding: speed",
        "Whole processes. The last column is a second `add` with nothing changed (target 2 s).",
        report.table(headers, rates),
        f"At {given.times} times the size{cut if given.cut else ''}. The targets at 10 are "
        "11 times the time and 2,000 MB."
        if growth
        else "The run at ten times the size was skipped (`--times 1`).",
        *([report.table(["input", "times the time", "peak MB"], growth)] if growth else []),
        "Worked out from these rates, not run. The writer's rate is that of `add --force`, which "
        "reads, links and stores but reuses the encoders' output.",
        report.table(
            ["job", "writer, a second", "core-hours", "least hours", "cores that fill the writer"],
            projections,
        ),
    )


if __name__ == "__main__":
    main()
