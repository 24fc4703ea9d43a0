"""Boxes on pages that are composed of test figures."""

from benchmarks.report import arguments, publish, table
from benchmarks.yolo import composed_pages, regions_found, row
from legenda.diagrams import load_recogniser


def main() -> None:
    pages = composed_pages(arguments(__doc__).parse_args().data / "figures" / "test.jsonl")
    truth = [page.regions for page in pages]
    publish(
        "diagram_regions",
        "Finding diagrams on a page",
        f"{len(pages)} pages and slides, made of text and 1 to 4 test figures, hold "
        f"{sum(map(len, truth))} diagrams. Each has one true box, even if it has panels. Not held "
        "out.",
        table(
            ["", "mAP@0.5, any kind", "mAP@0.5:.95", "mAP@0.5 by kind", "mAP@0.5:.95"],
            [row("default", regions_found(load_recogniser(), pages), truth)],
        ),
    )


if __name__ == "__main__":
    main()
