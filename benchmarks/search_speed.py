"""How fast `search` and `recommend` answer: served over 100,000 papers, and as a whole process."""

import csv
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

import httpx2

from benchmarks import report
from benchmarks.recommend import DEV_QUERIES, filled, read

SERVED_PAPERS = 100_000
LEGENDA = [sys.executable, "-m", "legenda"]
_WARM_UP_SECONDS = 5  # A new server goes on loading models for other pages.


@contextmanager
def served(library: Path) -> Iterator[httpx2.Client]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [*LEGENDA, "serve", "--library", str(library), "--port", str(port)]
    with subprocess.Popen(command) as server, httpx2.Client(timeout=60) as client:
        client.base_url = httpx2.URL(f"http://127.0.0.1:{port}")
        try:
            for _ in range(300):
                with socket.socket() as knock:
                    if knock.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield client
        finally:
            server.terminate()


def latencies(client: httpx2.Client, route: str, queries: list[str]) -> list[str]:
    """The first answer's seconds, then the median and the 95th percentile of the rest."""
    times = []
    for query in queries:
        start = time.perf_counter()
        client.get(route, params={"q": query}).raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
        if len(times) == 1:
            time.sleep(_WARM_UP_SECONDS)
    first, *rest = times
    return [
        f"{first / 1000:.1f} s",
        f"{median(rest):.0f} ms",
        f"{quantiles(rest, n=20)[-1]:.0f} ms",
    ]


def whole_process(library: Path, query: str) -> float:
    start = time.perf_counter()
    command = [*LEGENDA, "recommend", query, "--library", str(library)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = report.arguments(__doc__)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the libraries between runs")
    arguments = parser.parse_args()
    folder = arguments.data / "papers"
    papers = read(folder / "train.jsonl") + read(folder / "test.jsonl")
    with DEV_QUERIES.open(encoding="utf-8") as file:
        queries = [row["query"] for row in csv.DictReader(file)]
    queries += [paper["title"] for paper in papers[:100]]
    # Under another year a text is another paper, and its vector need not be computed again.
    copies = [
        paper | {"year": 2000 + number // len(papers), "arxiv_id": None}
        for number, paper in enumerate(islice(cycle(papers), SERVED_PAPERS))
    ]
    with tempfile.TemporaryDirectory() as scratch:
        home = (arguments.keep or Path(scratch)).absolute()
        home.mkdir(parents=True, exist_ok=True)
        with filled(home / "titled.db", papers) as library:
            if not (home / "large.db").exists():
                library.backup(home / "large.db")
        seconds = median(whole_process(home / "titled.db", query) for query in queries[:7])
        with filled(home / "large.db", copies) as library:
            if len(library.sources()) > 1:
                library.remove(home / "titled.jsonl")
        with served(home / "large.db") as client:
            rows = [
                [f"`{route}`", *latencies(client, route, queries), "p95 under 100 ms"]
                for route in ("/api/search", "/api/recommend")
            ]
            held = client.get("/api/papers").raise_for_status().json()["total"]
    report.publish(
        "search_speed",
        "Speed of searching and recommending",
        f"{len(queries)} problems and titles, one at a time over HTTP. The library has "
        f"{held:,} papers: the real ones, repeated under other years.",
        report.table(["Route", "First answer", "Median", "p95", "Target"], rows),
        f"`legenda recommend` over {len(papers):,} papers takes {seconds:.2f} s as a whole process "
        "(median of 7; target 1.5 s).",
    )


if __name__ == "__main__":
    main()
