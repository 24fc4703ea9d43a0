"""Legenda: one knowledge graph from papers, model cards and teaching material."""
