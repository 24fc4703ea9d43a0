"""How much of a reviewer's time the review page takes: 100 decisions by keyboard, in Chromium.

Needs Playwright, and `chromium` on PATH.
"""

import json
import os
import shutil
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks import report
from benchmarks.recommend import read
from benchmarks.search_speed import served
from legenda import Library

DECISIONS, PAPERS, FIGURES = 100, 1000, 100


def fill(path: Path, data: Path) -> None:
    figures = read(data / "figures" / "train.jsonl")[::10][:FIGURES]
    (path.parent / "images").mkdir()
    for figure in figures:
        shutil.copy(data / "figures" / figure["image"], path.parent / "images")
    papers = read(data / "papers" / "train.jsonl")[:PAPERS]
    for name, rows in (("figures", figures), ("papers", papers)):
        (path.parent / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    with Library(path) as library:
        library.add(sorted(path.parent.glob("*.jsonl")))


def waits(page: Page) -> list[float]:
    """The seconds from each key until the next screen has loaded, with its image."""
    seconds = []
    for key in islice(cycle("aaar"), DECISIONS):
        start = time.perf_counter()
        with page.expect_navigation():
            page.keyboard.press(key)
        seconds.append(time.perf_counter() - start)
    if page.locator("#tally").inner_text() != f"{DECISIONS} decided":
        raise SystemExit("Some keys decided nothing.")
    return seconds


def main() -> None:
    parser = report.arguments(__doc__)
    parser.add_argument("--library", type=Path, help="review a copy of this library instead")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "review.db")
        if arguments.library:
            with Library(arguments.library, create=False) as library:
                library.backup(path)
        else:
            fill(path, arguments.data)
        with served(path) as client, sync_playwright() as playwright:
            counts = client.get("/api/counts").json()
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(str(client.base_url.join("/review")))
            seconds = waits(page)
    row = [f"{sum(seconds):.0f} s", f"{1000 * median(seconds):.0f} ms", f"{max(seconds):.1f} s"]
    report.publish(
        "review_speed",
        "Speed of the review page",
        f"A script decides {DECISIONS} proposals by keyboard in a library of {counts['papers']:,} "
        f"papers and {counts['figures']:,} figures, on {os.cpu_count()} cores. This is the page's "
        "share of the target of five minutes; no person's time for judging was measured.",
        report.table(["All waits", "Median wait", "Longest wait"], [row]),
    )


if __name__ == "__main__":
    main()
