"""How well an audit finds false `is_a` edges that were planted in DADS."""

import random
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.codex_data import mean_and_range
from benchmarks.report import arguments, publish, table
from legenda.audit import METHODS, audit_graph
from legenda.graph import ConceptGraph, read_graph
from legenda.graph.predicates import local_name
from legenda.identity import edge_key
from legenda.records import Edge

_SHARE = 0.05
_SEEDS = 5
_TARGETS = {"random": ".92", "sibling": ".80"}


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


def row(graph: ConceptGraph, method: str, mistake: str, replacing: bool) -> list[object]:
    runs = [measure(graph, method, mistake, replacing, seed) for seed in range(_SEEDS)]
    aucs, caught, alarms = zip(*runs, strict=True)
    return [
        f"`{method}`",
        f"{mistake}, {'in its place' if replacing else 'beside it'}",
        mean_and_range(aucs),
        _TARGETS[mistake] if method == METHODS[0] else "",
        float(np.mean(caught)),
        float(np.mean(alarms)),
    ]


def main() -> None:
    graph = read_graph(dads_files(arguments(__doc__).parse_args().data))
    cases = [(METHODS[0], False), (METHODS[0], True), *((other, False) for other in METHODS[1:])]
    publish(
        "audit_planted",
        "Finding planted edges",
        f"DADS alone, without its link table, with {_SHARE:.0%} false `is_a` edges. Each gives a "
        "concept a random parent or one of its siblings, beside the true edge or in its place. "
        f"The AUC is among the `is_a` edges: the mean and range of {_SEEDS} plantings. No weight "
        "or setting was chosen on DADS.",
        table(
            ("method", "false parent", "AUC", "target", "false under 0.5", "true under 0.5"),
            [row(graph, name, each, replacing) for name, replacing in cases for each in _TARGETS],
        ),
    )


if __name__ == "__main__":
    main()
