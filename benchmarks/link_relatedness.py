"""WLM and Comm against values worked out independently."""

from benchmarks.report import arguments, publish, table
from legenda.graph import ConceptGraph, read_graph
from legenda.graph.predicates import local_name
from legenda.linking.relatedness import comm, wlm

_WLM_CHECKS = {
    "dads": (("avltree", "redblack", 0.871916), ("stack", "queue", 0.797497)),
    "foldoc": (("stack", "queue", 0.629709), ("linked_list", "array", 0.518015)),
}


def wlm_rows(name: str, graph: ConceptGraph) -> list[tuple[str, float, float]]:
    in_links = {local_name(iri): graph.in_links(iri) for iri in graph.concepts}
    return [
        (f"WLM, {name}: {a} / {b}", expected, wlm(in_links[a], in_links[b], graph.page_count))
        for a, b, expected in _WLM_CHECKS[name]
    ]


def main() -> None:
    graphs = arguments(__doc__).parse_args().data / "graphs"
    rows = [row for name in _WLM_CHECKS for row in wlm_rows(name, read_graph([graphs / name]))]
    rows.append(("Comm: AVL tree / bintree", 8 / 14, comm("AVL tree", "bintree")))
    publish(
        "link_relatedness",
        "Relatedness",
        "Check values for the two terms of the linking paper's relatedness.",
        table(("pair", "expected", "found"), ((n, f"{e:.6f}", f"{f:.6f}") for n, e, f in rows)),
    )
    if any(abs(expected - found) > 1e-6 for _, expected, found in rows):
        raise SystemExit("A value differs from its check value.")


if __name__ == "__main__":
    main()
