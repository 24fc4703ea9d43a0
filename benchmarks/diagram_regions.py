"""Boxes on pages composed of test figures, and how often a lone figure stays whole."""

from collections import Counter

from benchmarks.link_figures import recognised
from benchmarks.report import arguments, publish, table
from benchmarks.yolo import composed_pages, regions_found, row
from legenda.diagrams import load_recogniser
from legenda.records import NO_DIAGRAM


def main() -> None:
    figures = arguments(__doc__).parse_args().data / "figures" / "test.jsonl"
    pages = composed_pages(figures)
    truth = [page.regions for page in pages]
    found = regions_found(load_recogniser(), pages)
    alone = [seen for figure, seen in recognised([figures]) if figure.labels.kind != NO_DIAGRAM]
    counts = Counter(min(len(seen.regions), 2) for seen in alone)
    publish(
        "diagram_regions",
        "Finding diagrams on a page",
        f"{len(pages)} pages and slides, composed of 1 to 4 test figures amid text, hold "
        f"{sum(map(len, truth))} diagrams. Each figure has one true box, even if it has panels. "
        "The locator learnt from other figures, on pages that other code laid out. The joining of "
        "pieces was added, and fitted on training figures, after a first test run missed both "
        "targets.",
        table(
            ["", "mAP@0.5, any kind", "mAP@0.5:.95", "mAP@0.5 by kind", "mAP@0.5:.95"],
            [row("default", found, truth), ["target", ".90", "", ".70", ""]],
        ),
        f"Of the {len(alone)} test diagrams given alone, {counts[1]} get one region, "
        f"{counts[2]} several and {counts[0]} none.",
    )


if __name__ == "__main__":
    main()
