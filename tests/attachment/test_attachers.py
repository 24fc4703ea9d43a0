import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legenda import iris
from legenda.attachment import ATTACHERS, load_attacher
from legenda.attachment.definition import genus_heads, parse_definition
from legenda.errors import UsageError
from legenda.graph import ConceptGraph
from legenda.records import Concept, Edge

ROWS = [
    ("Data structure", "", "A way to organise data in a computer."),
    ("List", "Data structure", "A data structure that keeps items in a sequence."),
    ("Linked list", "List", "A list whose nodes each point to the next node."),
    ("Tree", "Data structure", "A data structure of nodes under one root."),
    ("Trie", "Tree", "A tree that stores strings by their shared prefixes."),
    ("Heap (data structure)", "Tree", "A tree in which each parent's key precedes its children's."),
    ("Memory region", "", "A range of addresses in a process."),
    ("Heap (memory)", "Memory region", "The memory region from which a program allocates."),
    ("Sorting algorithm", "", "An algorithm that puts items in order."),
    ("Bubble sort", "Sorting algorithm", "A sorting algorithm that swaps adjacent items."),
    ("Merge sort", "Sorting algorithm", "A sorting algorithm that merges sorted halves."),
]
GRAPH = ConceptGraph(
    (Concept(label, label, (), definition) for label, _, definition in ROWS),
    (Edge(label, iris.BROADER, parent) for label, parent, _ in ROWS if parent),
)
each_method = pytest.mark.parametrize("method", ATTACHERS)


def place(method, term, definition, graph=GRAPH, **options):
    found = load_attacher(method, graph, **options).attach(term, definition)
    return found and (found.operation, found.concept.label)


@each_method
def test_a_kind_of_a_concept_is_attached_under_it(method):
    definition = "A linked list whose last node holds a reference back to the first of its nodes."
    assert place(method, "ring list", definition) == ("attach", "Linked list")


@each_method
def test_a_known_concept_is_merged(method):
    definition = "A tree that stores strings by shared prefixes."
    assert place(method, "trie", definition) == ("merge", "Trie")


@each_method
def test_a_term_of_another_subject_is_not_found(method):
    assert place(method, "banana", "A long yellow fruit.") is None


@each_method
def test_an_empty_graph_finds_nothing(method):
    assert place(method, "trie", "A tree.", ConceptGraph((), ()), best_guess=True) is None


@each_method
def test_a_graph_may_have_cycles_dangling_edges_and_no_definitions(method):
    pairs = [("Tree", "Graph"), ("Graph", "Tree"), ("Tree", "elsewhere"), ("unknown", "Tree")]
    graph = ConceptGraph(
        [Concept("Tree", "Tree"), Concept("Graph", "Graph")],
        [Edge(child, iris.BROADER, parent) for child, parent in pairs],
    )
    assert place(method, "rooted tree", "A tree with a root, drawn top down.", graph) == (
        "attach",
        "Tree",
    )


@each_method
@settings(max_examples=15)
@given(term=st.text(max_size=20), definition=st.text() | st.text("a tree(),.-", max_size=40))
def test_any_text_gives_a_concept_of_the_graph_or_nothing(method, term, definition):
    found = load_attacher(method, GRAPH, best_guess=True).attach(term, definition)
    assert found is None or (found.concept.iri in GRAPH.concepts and 0 <= found.score <= 1)


@pytest.mark.parametrize(
    ("term", "definition", "expected"),
    [
        ("gnome sort", "Put items in order by swapping each backwards.", "Sorting algorithm"),
        ("treap", "A heap whose nodes also have search keys.", "Heap (data structure)"),
        ("object space", "A heap from which a program allocates young objects.", "Heap (memory)"),
        ("radix tree", "A radix tree is a variant of a trie that merges edges.", "Trie"),
    ],
)
def test_the_default_goes_by_genus_meaning_and_neighbours(term, definition, expected):
    assert place("default", term, definition) == ("attach", expected)


def test_the_default_merges_a_stated_synonym():
    assert place("default", "prefix tree", "Another name for a trie.") == ("merge", "Trie")


def test_the_default_does_not_merge_a_homonym():
    operation, _ = place("default", "heap", "An untidy pile of laundry.", best_guess=True)
    assert operation == "attach"


@pytest.mark.parametrize(
    ("term", "definition"),
    [("tree", "A woody plant that sheds its leaves."), ("heap", "An untidy pile of laundry.")],
)
def test_the_default_finds_no_place_for_a_homonym_from_another_subject(term, definition):
    assert place("default", term, definition) is None


def test_a_best_guess_replaces_not_found():
    assert place("default", "banana", "A long yellow fruit.", best_guess=True) is not None


@pytest.mark.parametrize(
    ("term", "definition", "heads"),
    [
        ("deque", "A queue that is open at both ends.", ["queue"]),
        ("deque", "A deque is a kind of queue.", ["kind", "queue"]),
        ("deque", "(informal) A queue or a stack.", ["queue", "stack"]),
        ("NP", "The complexity class of decision problems.", ["class"]),
        ("grok", "To understand something fully.", ["understand"]),
    ],
)
def test_the_genus_is_read_off_the_definition(term, definition, heads):
    assert [head.text for head in genus_heads(term, parse_definition(definition))] == heads


def test_an_unknown_method_lists_the_known_ones():
    with pytest.raises(UsageError, match="default, taln, vcu"):
        load_attacher("other", GRAPH)
