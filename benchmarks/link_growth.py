"""Whether the triples that figures add to the graph are true and useful.

The verdicts stand in link_growth.csv. A sampled triple without one is printed, to be judged.
"""

import csv
import random
from collections.abc import Iterable
from pathlib import Path

from benchmarks.link_figures import linked, recognised
from benchmarks.report import arguments, publish
from legenda import iris
from legenda.graph import ConceptGraph, starter_graph
from legenda.graph.predicates import local_name
from legenda.linking import load_linker
from legenda.records import LinkedFigure

VERDICTS = Path(__file__).with_suffix(".csv")
_SAMPLE = 100


def added_triples(figures: Iterable[LinkedFigure], graph: ConceptGraph) -> set[tuple[str, ...]]:
    """The distinct edges between concepts, in the graph's labels."""
    triples = set()
    for one in figures:
        concepts = {new.iri: new for new in one.link.new_concepts}
        for edge in (addition.edge for addition in one.link.added):
            if edge.relation != iris.DEPICTION:
                head, tail = (
                    concepts.get(end) or graph.concepts[end] for end in (edge.head, edge.tail)
                )
                triples.add((head.label, local_name(edge.relation), tail.label))
    return triples


def main() -> None:
    data = arguments(__doc__).parse_args().data
    graph = starter_graph()
    pairs = recognised([data / "documents", data / "figures" / "test.jsonl"])
    triples = sorted(added_triples(linked(load_linker(None, graph), pairs), graph))
    sample = random.Random(0).sample(triples, min(_SAMPLE, len(triples)))
    with VERDICTS.open(encoding="utf-8", newline="") as file:
        verdicts = {
            (r["head"], r["relation"], r["tail"]): r["verdict"] for r in csv.DictReader(file)
        }
    if unjudged := [",".join(triple) for triple in sorted(sample) if triple not in verdicts]:
        raise SystemExit("\n".join([f"Add verdicts to {VERDICTS.name} for:", *unjudged]))
    useful, trivial, false = [
        sum(verdicts[one] == name for one in sample) for name in ("useful", "trivial", "false")
    ]
    publish(
        "link_growth",
        "Triples added to the graph",
        f"{len(pairs)} figures add {len(triples)} edges between concepts. Of {len(sample)} that "
        f"were [model-labelled](../benchmarks/link_growth.csv), {useful} are true and useful, "
        f"{trivial} true but of no use, and {false} false. A useful edge holds in general and "
        "says more than the graph did, if only by giving a cross-reference its type, as many do. "
        "Not held out.",
    )


if __name__ == "__main__":
    main()
