"""Titles and abstracts read from `paper-pdfs/`, against its `expected.json`."""

import json

from benchmarks.report import arguments, publish, table
from legenda.readers.options import ReadOptions
from legenda.readers.sources import read_all
from legenda.records import Figure, Paper


def main() -> None:
    folder = arguments(__doc__).parse_args().data / "paper-pdfs"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    rows = []
    whole = 0
    for name, wanted in expected.items():
        items = list(read_all([folder / name], ReadOptions()))
        paper = next((item for item in items if isinstance(item, Paper)), Paper())
        checks = (
            paper.title == wanted["title"],
            paper.abstract.startswith(wanted["abstract_first_8"]),
            paper.abstract.endswith(wanted["abstract_last_8"]),
        )
        whole += all(checks)
        figures = sum(isinstance(item, Figure) for item in items)
        rows.append((name, *("right" if check else "wrong" for check in checks), figures))
    publish(
        "paper_pdfs",
        "Papers from PDFs",
        f"Two-column papers, which the rules were developed with. Target: all {len(rows)} match, "
        f"character for character. {whole} do.",
        table(["file", "title", "abstract's start", "abstract's end", "figures found"], rows),
    )


if __name__ == "__main__":
    main()
