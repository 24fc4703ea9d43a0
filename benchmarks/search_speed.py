"""How fast `search` and `recommend` answer in large libraries, beside the first release."""

import csv
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, quantiles
from unittest.mock import patch

import httpx2
import psutil

from benchmarks import report
from benchmarks.large_library import enlarged
from benchmarks.recommend import DEV_QUERIES, read
from legenda import Library
from legenda.library.queries import paper_index

LARGE, HUGE = 100_000, 1_000_000
LEGENDA = [sys.executable, "-m", "legenda"]
_WARM_UP_SECONDS = 8  # A new server goes on loading models for other pages.


@contextmanager
def served(library: Path, environment: dict[str, str]) -> Iterator[tuple[httpx2.Client, int]]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [*LEGENDA, "serve", "--library", str(library), "--port", str(port)]
    with subprocess.Popen(command, env=environment) as server, httpx2.Client(timeout=300) as client:
        client.base_url = httpx2.URL(f"http://127.0.0.1:{port}")
        try:
            for _ in range(600):
                with socket.socket() as knock:
                    if knock.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield client, server.pid
        finally:
            server.terminate()


def timings(library: Path, queries: list[str], environment: dict[str, str]) -> list[str]:
    """The first search from disk and from the system's cache, each route's p95, and the memory."""

    def seconds(route: str, query: str) -> float:
        start = time.perf_counter()
        client.get(route, params={"q": query}).raise_for_status()
        return time.perf_counter() - start

    with library.open("rb") as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        with served(library, environment) as (client, _):
            cells = [f"{seconds('/api/search', queries[0]):.1f} s"]
        while file.read(1 << 24):
            pass
    with served(library, environment) as (client, server):
        cells.append(f"{seconds('/api/search', queries[0]):.1f} s")
        seconds("/api/recommend", queries[0])
        time.sleep(_WARM_UP_SECONDS)
        for route in ("/api/search", "/api/recommend"):
            slowest = quantiles([seconds(route, query) for query in queries], n=20)[-1]
            cells.append(f"{1000 * slowest:.0f} ms")
        return [*cells, f"{psutil.Process(server).memory_info().rss / 1e6:.0f} MB"]


def recall(library: Path, queries: list[str]) -> float:
    """Of the first ten papers that a search with all the vectors in memory finds."""

    def first_ten() -> list[set[str]]:
        with Library(library) as opened:
            return [{hit.key for hit in opened.search(q, only="papers", top=10)} for q in queries]

    with patch.object(paper_index, "MOST_HELD", HUGE):
        exact = first_ten()
    return fmean(len(a & b) / len(a) for a, b in zip(exact, first_ten(), strict=True) if a)


def main() -> None:
    parser = report.arguments(__doc__)
    parser.add_argument("release", type=Path, help="a checkout of the first release")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the libraries between runs")
    arguments = parser.parse_args()
    folder = arguments.data / "papers"
    papers = read(folder / "train.jsonl") + read(folder / "test.jsonl")
    with DEV_QUERIES.open(encoding="utf-8") as file:
        problems = [row["query"] for row in csv.DictReader(file)]
    queries = problems + [paper["title"] for paper in papers[:100]]
    today = dict(os.environ)
    release = today | {"PYTHONPATH": str(arguments.release / "src")}
    with tempfile.TemporaryDirectory() as scratch:
        home = (arguments.keep or Path(scratch)).absolute()
        old, new = home / "release.db", home / "today.db"
        if not old.exists():
            (home / "real.jsonl").write_text("\n".join(map(json.dumps, papers)), encoding="utf-8")
            adding = [*LEGENDA, "add", home / "real.jsonl", "--library", old]
            subprocess.run(adding, env=release, check=True, capture_output=True)
        if not new.exists():
            with Library(old) as library:
                library.backup(new)
            with Library(new) as library:
                library.retag()
        rows = []
        for name, real, size, environment in [
            ("The first release", old, LARGE, release),
            ("Legenda", new, LARGE, today),
            ("Legenda", new, HUGE, today),
        ]:
            library_path = enlarged(real, home / f"{real.stem}-{size}.db", size)
            found = recall(library_path, problems[::2]) if real == new else "exact"
            rows.append([name, f"{size:,}", *timings(library_path, queries, environment), found])
    report.publish(
        "search_speed",
        "Speed of searching and recommending",
        f"{len(queries)} problems and titles are asked of a new server, one at a time. The rows "
        f"are synthetic: they repeat {len(papers):,} real papers' texts, and each vector mixes "
        "three real ones. Recall is the share of exact search's first ten papers that are found. "
        "Except in the first timing, the system has the library's file in its cache.",
        report.table(
            [
                *("Code", "Papers", "First search, from disk", "First search"),
                *("Search p95", "Recommend p95", "Memory", "Recall"),
            ],
            rows,
        ),
        arguments="DATA RELEASE",
    )


if __name__ == "__main__":
    main()
