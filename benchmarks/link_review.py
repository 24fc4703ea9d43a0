"""What reviewing 50 figures of a book does for the rest of that book."""

import random
from collections import Counter
from collections.abc import Sequence
from statistics import mean

from benchmarks.link_figures import Seen, accepted, linked, recognised, rows_by_id
from benchmarks.report import arguments, publish, table
from legenda.graph import starter_graph
from legenda.linking import Example, load_linker
from legenda.linking.scoring import is_right

_REVIEWED = 50
_FEWEST_LEFT = 10
_DRAWS = 20


def rightness(pairs: Sequence[Seen], examples: Sequence[Example]) -> list[bool]:
    """For each figure that has a concept, whether it gets it."""
    figures = [pair for pair in pairs if pair[0].labels.concept]
    results = linked(load_linker(None, starter_graph(), examples), figures)
    return [is_right(one.link.concept, one.figure.labels) for one in results]


def book_row(book: str, pairs: Sequence[Seen]) -> list[object]:
    before, after = [], []
    for seed in range(_DRAWS):
        shuffled = random.Random(seed).sample(pairs, len(pairs))
        reviewed, rest = shuffled[:_REVIEWED], shuffled[_REVIEWED:]
        before.append(mean(rightness(rest, [])))
        after.append(mean(rightness(rest, accepted(reviewed, starter_graph()))))
    gains = [late - early for early, late in zip(before, after, strict=True)]
    spread = f"{min(gains):+.2f} to {max(gains):+.2f}"
    return [book, len(pairs) - _REVIEWED, float(mean(before)), float(mean(after)), spread]


def main() -> None:
    figure_list = arguments(__doc__).parse_args().data / "figures" / "test.jsonl"
    books = {name: row["source"] for name, row in rows_by_id(figure_list).items()}
    pairs = recognised([figure_list])
    rows = [
        book_row(book, [pair for pair in pairs if books[pair[0].id] == book])
        for book, count in Counter(books.values()).items()
        if count >= _REVIEWED + _FEWEST_LEFT
    ]
    publish(
        "link_review",
        "Corrections teach",
        f"A simulated reviewer gives {_REVIEWED} random figures of one test book their labelled "
        "concept, and the rest of the book is linked before and after. The shares of right "
        f"concepts are means of {_DRAWS} draws, for each book that is large enough.",
        table(("book", "figures left", "before", "after", "gain in one draw"), rows),
    )


if __name__ == "__main__":
    main()
