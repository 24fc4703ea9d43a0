"""The time to link a figure in OpenCS, once the index is built."""

import time
from collections.abc import Sequence

from benchmarks.link_figures import Seen, linked, recognised
from benchmarks.report import arguments, publish
from legenda.graph import read_graph
from legenda.linking.default import DefaultLinker
from legenda.linking.knowledge import Knowledge
from legenda.linking.weights import shipped_weights
from legenda.models.runtime import one_blas_thread
from legenda.pipeline.parallel import batched
from legenda.records import NO_DIAGRAM

_BATCH = 8


def milliseconds(linker: DefaultLinker, pairs: Sequence[Seen]) -> float:
    linked(linker, pairs[-_BATCH:])  # Loads the models.
    with one_blas_thread():  # As `link` runs.
        start = time.process_time()
        for batch in batched(pairs, _BATCH):
            linked(linker, batch)
        return 1000 * (time.process_time() - start) / len(pairs)


def main() -> None:
    data = arguments(__doc__).parse_args().data
    pairs = recognised([data / "figures" / "test.jsonl"])
    diagrams = [pair for pair in pairs if pair[1].kind != NO_DIAGRAM]
    graph = read_graph([data / "graphs" / "opencs"])
    known = Knowledge(graph)
    linker = DefaultLinker(known, [], "urn:example:", shipped_weights())
    publish(
        "link_speed",
        "Linking in a large vocabulary",
        f"In OpenCS, which has {len(graph.concepts):,} concepts, linking a recognised figure "
        f"takes {milliseconds(linker, diagrams):.1f} CPU ms, with its triples. That is the mean of "
        f"{len(diagrams)} diagrams, once the index is built.",
    )


if __name__ == "__main__":
    main()
