"""The concept graph in memory, and its way in and out as RDF and CSV."""

from collections.abc import Iterable
from pathlib import Path

from legenda.graph.concept_graph import ConceptGraph
from legenda.graph.starter import KIND_CONCEPTS, starter_graph

__all__ = ["KIND_CONCEPTS", "ConceptGraph", "read_graph", "starter_graph"]


def read_graph(paths: Iterable[str | Path]) -> ConceptGraph:
    """The graph that these RDF and CSV files make, without the starter graph."""
    from legenda.graph.importing import graph_of_files

    return graph_of_files(paths)
