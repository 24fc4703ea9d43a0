"""Putting each term of NIST's Dictionary of Algorithms and Data Structures back in its place."""

import re
from collections.abc import Sequence
from dataclasses import astuple

from benchmarks.attachment_tasks import MEASURES, Item, dads_items, leave_out, score
from benchmarks.report import arguments, publish, table
from legenda.attachment import ATTACHERS, Attachment, load_attacher
from legenda.graph import ConceptGraph

TARGET = 0.75
BASELINE = "first concept named"

_SHORTEST_NAME = 3


def first_concept_named(graph: ConceptGraph, definition: str) -> Attachment | None:
    """The earliest name in the definition, and of those the longest."""
    text = definition.lower()
    found = [
        (match.start(), -len(name), iri)
        for iri, concept in graph.concepts.items()
        for name in map(str.lower, (concept.label, *concept.aliases))
        if len(name) >= _SHORTEST_NAME and name in text
        if (match := re.search(rf"(?<!\w){re.escape(name)}s?(?!\w)", text))
    ]
    return Attachment(graph.concepts[min(found)[2]], "attach", 1) if found else None


def answers_to(item: Item) -> dict[str, Attachment | None]:
    graph = leave_out(item)
    answers = {
        method: load_attacher(method, graph).attach(item.term, item.definition)
        for method in ATTACHERS
    }
    return answers | {BASELINE: first_concept_named(graph, item.definition)}


def row(items: Sequence[Item], answers: Sequence[Attachment | None]) -> tuple[float, ...]:
    unnamed = [pair for pair in zip(items, answers, strict=True) if not pair[0].names_parent]
    return *astuple(score(items, answers)), score(*zip(*unnamed, strict=True)).exact


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    options = parser.parse_args()
    items = dads_items(options.data, options.split)
    answers = [answers_to(item) for item in items]
    unnamed = sum(not item.names_parent for item in items)
    publish(
        "dads_attachment",
        f"Attachment: DADS {options.split}",
        f"{len(items)} terms, each taken out of the graph with its edges and its descendants. "
        f"Target: {TARGET:.2f} exact, which is attaching to any parent that the editors gave. "
        f"The last column covers the {unnamed} definitions that name no such parent.",
        table(
            ("attacher", *MEASURES, "exact, parent not named"),
            ((name, *row(items, [one[name] for one in answers])) for name in answers[0]),
        ),
    )


if __name__ == "__main__":
    main()
