import numpy as np
import pytest

from legenda.graph import ConceptGraph, vector_cache
from legenda.graph.concept_vectors import ConceptVectors
from legenda.models import text_encoder
from legenda.records import Concept

GRAPH = ConceptGraph([Concept("q", "Queue", (), "A waiting line."), Concept("r", "Router")], [])


@pytest.fixture
def encoded(tmp_path, monkeypatch):
    """The texts that reach the encoder, with an empty cache."""
    texts, encode = [], text_encoder.encode_texts
    monkeypatch.setattr(vector_cache, "cache_file", lambda: tmp_path / "vectors.db")
    monkeypatch.setattr(text_encoder, "encode_texts", lambda new: texts.extend(new) or encode(new))
    return texts


def test_an_edit_embeds_only_what_changed(encoded):
    before = ConceptVectors(GRAPH)
    encoded.clear()
    after = ConceptVectors(GRAPH.extended([Concept("r", "Switch")], []))
    assert encoded == ["Switch"]
    assert np.array_equal(before.matrix[0], after.matrix[0])


def test_a_damaged_cache_costs_only_time(encoded, tmp_path, caplog):
    sound = ConceptVectors(GRAPH).matrix
    (tmp_path / "vectors.db").write_bytes(b"no database" * 100)
    assert np.array_equal(ConceptVectors(GRAPH).matrix, sound)
    assert "Delete that file" in caplog.text


def test_the_nearest_concepts_come_best_first():
    query = text_encoder.encode_texts(["network packets"])
    (found,) = ConceptVectors(GRAPH).nearest(query, 5)
    assert [iri for iri, _ in found] == ["r", "q"]
