import pytest
from hypothesis import given
from hypothesis import strategies as st

from legenda import iris
from legenda.graph import ConceptGraph
from legenda.linking.relatedness import Relatedness, comm, wlm
from legenda.records import Concept, Edge, Triple


def in_links(a, b, shared):
    return {f"p{i}" for i in range(a)}, {f"p{i}" for i in range(a - shared, a - shared + b)}


@pytest.mark.parametrize(
    ("sizes", "pages", "expected"),
    [
        ((6, 5, 3), 1120, 0.871916),
        ((10, 13, 5), 1120, 0.797497),
        ((45, 8, 3), 12001, 0.629709),
        ((6, 78, 2), 12001, 0.518015),
        ((4, 4, 0), 100, 0.0),
        ((9, 8, 1), 16, 0.0),
        ((5, 5, 5), 5, 1.0),
    ],
)
def test_wlm_check_values(sizes, pages, expected):
    assert wlm(*in_links(*sizes), pages) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("AVL tree", "bintree", 8 / 14),
        ("search tree", "Tree_Search", 1.0),
        ("ab", "ab", 0.0),
        ("", "", 0.0),
    ],
)
def test_comm_check_values(a, b, expected):
    assert comm(a, b) == pytest.approx(expected)


@given(st.text("abc ", max_size=25), st.text("abc ", max_size=25))
def test_comm_is_symmetric_and_bounded(a, b):
    assert 0 <= comm(a, b) == comm(b, a) <= 1


@pytest.fixture
def relatedness():
    names = ("stack", "queue", "list", "array", "router", "packet")
    pairs = [(page, target) for page in ("list", "array") for target in ("stack", "queue")]
    edges = [Edge(page, iris.BROADER, target) for page, target in pairs]
    return Relatedness(ConceptGraph([Concept(name, name) for name in names], edges))


def test_similarity_adds_links_and_spelling(relatedness):
    assert relatedness.similarity("stack", "a queue") == 1.0
    assert relatedness.similarity("stack", "The stack") == 2.0
    assert relatedness.similarity("stack", "router") == 0.0
    assert relatedness.similarity("stack", "stackless") == pytest.approx(10 / 14)


def test_the_most_related_triple_comes_first_with_its_near_end(relatedness):
    unrelated = Triple("a router", "drops", "a frame", 0.9)
    related = Triple("a queue", "is unlike", "a stack", 0.5)
    best, worst = relatedness.rank("stack", [unrelated, related])
    assert (best.triple, best.relevance, best.far) == (related, 3.0, "a queue")
    assert worst.relevance == 0
