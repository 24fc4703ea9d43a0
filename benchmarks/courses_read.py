"""How many of the figures that show a concept in `courses/` are read. Needs LibreOffice."""

from collections import Counter, defaultdict

from benchmarks.report import arguments, publish, table
from training.courses import GROUPS, read_group

_COLUMNS = ("labelled", "read", "at the labelled place", "figures returned")
_NAMES = {"en": "English courses", "slides": "slide decks", "zh": "Chinese courses"}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--course", action="append", default=[], help="only list its misses")
    given = parser.parse_args()
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for group in GROUPS:
        for read in read_group(given.data / "courses" / group, given.course):
            count = counts[read.course if given.course else _NAMES[group]]
            count["figures returned"] += len(read.figures)
            for label, figure in read.pairs:
                if not label["concepts"]:
                    continue
                is_placed = figure is not None and figure.page == label.get("page")
                count.update(dict(zip(_COLUMNS, (1, bool(figure), is_placed), strict=False)))
                if not is_placed:
                    where = label.get("image") or label.get("line") or label["page"]
                    print(read.path.name, where, figure.place if figure else "missed")
    rows = [(name, *(count[key] for key in _COLUMNS)) for name, count in counts.items()]
    if given.course:
        print(table(["course", *_COLUMNS], rows))
        return
    publish(
        "courses_read",
        "Figures read in unfiltered courses",
        "The model-labelled figures that show a concept, in 26 courses. A slide that builds up "
        "over several pages is placed at its last, which may not be the labelled one. The last "
        "column includes decoration and tables. Not held out.",
        table(["material", *_COLUMNS], rows),
    )


if __name__ == "__main__":
    main()
