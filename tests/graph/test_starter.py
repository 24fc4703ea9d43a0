from collections import Counter

import numpy as np
import pytest

from legenda import iris
from legenda.diagrams.kinds import KINDS
from legenda.fields import load_tagger
from legenda.fields.concepts import built_in_iri
from legenda.graph import KIND_CONCEPTS, starter_graph, vector_cache
from legenda.graph.assembly import find_cycle
from legenda.graph.concept_vectors import concept_text
from legenda.graph.starter import starter_entries
from legenda.graph.terms import is_iri
from legenda.models.text_encoder import encode_texts
from legenda.text import has_chinese, name_key

GRAPH = starter_graph()


def test_each_paragraph_is_a_concept_with_its_own_iri():
    entries = list(starter_entries())
    assert len(entries) == len(GRAPH.concepts) >= 3000
    assert all(is_iri(iri) for iri in GRAPH.concepts)
    keys = {key for _, entry in entries for key in entry}
    assert keys == {"id", "definition", "aliases", "zh", "zh-tw", "parents", "see"}


def test_each_definition_is_one_sentence():
    for concept in GRAPH.concepts.values():
        text = concept.definition
        assert text[0].isupper() and text.endswith(".") and ". " not in text, concept
        assert len(text.split()) >= 4, concept


def test_a_name_belongs_to_one_concept_unless_it_has_a_qualifier():
    names = Counter(
        key
        for concept in GRAPH.concepts.values()
        for key in {name_key(name) for name in (concept.label, *concept.aliases)}
    )
    assert [name for name, uses in names.items() if uses > 1] == []


def test_the_hierarchy_has_two_roots_and_no_cycle():
    roots = {concept.label for iri, concept in GRAPH.concepts.items() if not GRAPH.parents(iri)}
    assert roots == {"Computer science", "Mathematics"}
    assert find_cycle(GRAPH) == []
    assert all(edge.head != edge.tail for edge in GRAPH.edges)


def test_nearly_every_concept_has_in_links():
    assert sum(not GRAPH.in_links(iri) for iri in GRAPH.concepts) < 0.01 * len(GRAPH.concepts)


def test_each_field_and_each_kind_of_diagram_has_its_concept():
    for taxonomy, model in load_tagger().models.items():
        concepts = {built_in_iri(taxonomy, field.name) for field in model.fields}
        assert concepts <= GRAPH.concepts.keys() and len(concepts) == len(model.fields)
    parsing = built_in_iri("fields", "parsing")
    assert iris.CONCEPT + "compiler" not in GRAPH.ancestors(parsing)
    assert [concept.label for concept in GRAPH.named("cs.DB")] == ["Database"]
    assert set(KIND_CONCEPTS) == set(KINDS) - {"none"}
    assert set(KIND_CONCEPTS.values()) <= GRAPH.concepts.keys()


def test_homonyms_are_separate_concepts():
    assert {each.label for each in GRAPH.named("heaps")} == {
        "Heap (data structure)",
        "Heap (memory)",
    }
    assert len(GRAPH.named("pipeline")) >= 2


def test_it_suits_the_linking_papers_examples():
    (avl_tree,) = GRAPH.named("AVL tree")
    assert iris.CONCEPT + "binary-tree" in GRAPH.ancestors(avl_tree.iri)
    assert [concept.label for concept in GRAPH.named("array")] == ["Array"]
    assert GRAPH.named("ordered sequence") == []


def test_each_concept_has_an_english_and_a_chinese_label():
    for concept in GRAPH.concepts.values():
        assert concept.names_in("en")[0] == concept.label
        assert has_chinese(concept.names_in("zh")[0]), concept


@pytest.mark.parametrize("name", ["二叉树", "二叉樹", "二元樹", "二元树"])
def test_either_script_and_taiwans_term_find_the_concept(name):
    assert [concept.label for concept in GRAPH.named(name)] == ["Binary tree"]


def test_the_shipped_vectors_are_those_of_the_concepts():
    """After a change to the starter graph, run `python -m training.starter_vectors`."""
    texts = [text for each in GRAPH.concepts.values() for text in (concept_text(each), each.label)]
    with np.load(vector_cache.SHIPPED) as stored:
        shipped = {key.tobytes() for key in stored["keys"]}
    assert [text for text in texts if vector_cache.text_key(text) not in shipped] == []
    sample = texts[::400]
    assert (vector_cache.encode_cached(sample) * encode_texts(sample)).sum(1).min() > 0.999
