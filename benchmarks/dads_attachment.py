"""Putting each term of NIST's Dictionary of Algorithms and Data Structures back in its place."""

import re
from collections.abc import Sequence

from benchmarks.report import arguments, publish, table
from legenda.attachment import ATTACHERS, Attachment, load_attacher
from legenda.graph import ConceptGraph
from training.attachment_tasks import Item, dads_items, leave_out, score

BASELINE = "the first concept that the definition names"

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


def answers_to(item: Item, graph: ConceptGraph) -> dict[str, Attachment | None]:
    answers = {
        f"`{method}`": load_attacher(method, graph).attach(item.term, item.definition)
        for method in ATTACHERS
    }
    return answers | {BASELINE: first_concept_named(graph, item.definition)}


def row(items: Sequence[Item], answers: Sequence[Attachment | None]) -> tuple[float, ...]:
    unnamed = [pair for pair in zip(items, answers, strict=True) if not pair[0].names_parent]
    return score(items, answers).exact, score(*zip(*unnamed, strict=True)).exact


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    options = parser.parse_args()
    items = dads_items(options.data, options.split)
    answers = [answers_to(item, leave_out(item.graph, [item.id])) for item in items]
    strict = [
        answers_to(item, item.graph.without([item.id, *below]))
        if (below := item.graph.descendants(item.id))
        else same
        for item, same in zip(items, answers, strict=True)
    ]
    rows = (
        (
            name,
            *row(items, [one[name] for one in answers]),
            score(items, [one[name] for one in strict]).exact,
        )
        for name in answers[0]
    )
    unnamed = sum(not item.names_parent for item in items)
    publish(
        "dads_attachment",
        "Placing new terms in a computing vocabulary",
        f"{len(items)} {options.split} terms of NIST's Dictionary of Algorithms and Data "
        "Structures (DADS) are taken out, one at a time. The table gives the share put back "
        f"under the editors' parent. For {unnamed}, the definition does not name that parent. A "
        "term's descendants hint at its place, so the last column removes them too.",
        table(("method", "all terms", "parent not named", "without descendants"), rows),
    )


if __name__ == "__main__":
    main()
