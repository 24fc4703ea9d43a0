"""The concept graph in memory, and its way in and out as RDF and CSV."""

from legenda.graph.concept_graph import ConceptGraph
from legenda.graph.starter import KIND_CONCEPTS, starter_graph

__all__ = ["KIND_CONCEPTS", "ConceptGraph", "starter_graph"]
