"""How well an audit finds false `is_a` edges that were planted in DADS."""

import random
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.report import arguments, publish, table
from legenda.audit import METHODS, audit_graph
from legenda.graph import ConceptGraph, read_graph
from legenda.graph.predicates import local_name
from legenda.identity import edge_key
from legenda.records import Edge

_SHARE = 0.05
_SEEDS = 5
_MISTAKES = ("random", "sibling")


def dads_files(data: Path) -> list[Path]:
    """Without links.csv, which repeats the true parents."""
    return [data / "graphs" / "dads" / name for name in ("concepts.csv", "edges.csv")]


def plant(graph: ConceptGraph, mistake: str, seed: int) -> dict[Edge, Edge]:
    """For some true edges, a false one from the same child."""
    chance, concepts = random.Random(seed), list(graph.concepts)
    true = [edge for edge in graph.edges if local_name(edge.relation) == "is_a"]
    planted: dict[Edge, Edge] = {}
    for edge in chance.sample(true, len(true)):
        tail = chance.choice(concepts if mistake == "random" else graph.children(edge.tail))
        false = Edge(edge.head, edge.relation, tail)
        if tail not in (edge.head, *graph.ancestors(edge.head)) and false not in planted.values():
            planted[edge] = false
        if len(planted) == round(_SHARE * len(true)):
            break
    return planted


def measure(
    graph: ConceptGraph, method: str, mistake: str, replacing: bool, seed: int
) -> tuple[float, float, float]:
    """Among the `is_a` edges: the AUC, and the shares of false and true ones under 0.5."""
    planted = plant(graph, mistake, seed)
    kept = (edge for edge in graph.edges if not (replacing and edge in planted))
    noisy = ConceptGraph(graph.concepts.values(), (*kept, *planted.values()))
    edges = [e for e in audit_graph(noisy, method).edges if local_name(e.relation) == "is_a"]
    false = np.isin([edge.key for edge in edges], list(map(edge_key, planted.values())))
    scores = np.array([edge.credibility for edge in edges])
    flagged = scores < 0.5
    return roc_auc_score(~false, scores), flagged[false].mean(), flagged[~false].mean()


def row(graph: ConceptGraph, method: str, replacing: bool) -> list[object]:
    runs = [
        [measure(graph, method, mistake, replacing, seed) for seed in range(_SEEDS)]
        for mistake in _MISTAKES
    ]
    aucs, caught, alarms = np.mean(runs, axis=1).T
    return [
        f"`{method}`" + ", the true edge removed" * replacing,
        *aucs,
        *(" / ".join(f"{share:.3f}" for share in shares) for shares in (caught, alarms)),
    ]


def main() -> None:
    graph = read_graph(dads_files(arguments(__doc__).parse_args().data))
    cases = [(METHODS[0], False), (METHODS[0], True), *((other, False) for other in METHODS[1:])]
    publish(
        "audit_planted",
        "Finding false edges",
        f"{_SHARE:.0%} false `is_a` edges are planted in DADS, each under a random concept or "
        "under a sibling; the last two columns give random / sibling. An edge is flagged when "
        f"its credibility is under 0.5. Means of {_SEEDS} plantings, among the `is_a` edges.",
        table(
            ("method", "AUC, random", "AUC, sibling", "false edges flagged", "true edges flagged"),
            [row(graph, *case) for case in cases],
        ),
    )


if __name__ == "__main__":
    main()
