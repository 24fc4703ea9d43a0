"""A user's concept and the starter concept of the same name are one; homonyms stay apart."""

import pytest

from legenda import iris
from legenda.graph import read_graph, starter_graph
from legenda.graph.assembly import find_cycle
from legenda.graph.twins import find_twins
from legenda.identity import edge_key
from legenda.records import Edge

SYLLABUS = """id,label,parent
c,CS201 course,
t,Binary tree,c
avl,AVL tree,t
sk,Skip list,c
dl,Deadlock,c
"""
BALANCED = "Self-balancing binary search tree"
MINE = "urn:legenda:vocabulary:syllabus/"


@pytest.mark.parametrize(
    ("rows", "twin"),
    [
        ("x,binary trees,,", "binary-tree"),
        ("x,二叉樹,,", "binary-tree"),
        ("x,Deadlock,,c\nc,Week 3,,", "deadlock"),
        ("x,Tree,,c\nc,Data structure,,", "tree-data-structure"),
        ("x,Tree,,c\nc,Plant,,", None),
        ("x,Tree,A woody plant with a trunk and leaves.,", None),
        ("x,Tree (botany),,c\nc,Data structure,,", None),
        ("x,Kernel,,c\nc,Seed,,\ny,Tree,,\nz,Flower,,", None),
        ("x,Heap,Memory from which a program allocates blocks.,", "heap-memory"),
        ("x,Heap,,c\nc,Priority queue,,", "heap-data-structure"),
        ("x,Heap,,", None),
        ("x,Container,A collection of records.,\ny,Linked list,,", None),
        ("x,Mutex,,c\nc,Lock,,\ny,Race condition,,", None),
        ("x,DSA,Short for data structures and algorithms.,\ny,Linked list,,", None),
        ("x,Hash map of mine,,,hash table", "hash-table"),
        ("x,Block and stream ciphers,,,block cipher", None),
        ("x,Secret codes,,,block cipher|stream cipher", None),
    ],
)
def test_which_starter_concept_is_meant(tmp_path, rows, twin):
    header = "id,label,definition,parent,aliases"
    (table := tmp_path / "v.csv").write_text(f"{header}\n{rows}\n", "utf-8")
    twins = find_twins(read_graph([table]), starter_graph())
    found = [iri.removeprefix(iris.CONCEPT) for iri, own in twins.items() if own.endswith("/x")]
    assert found == ([twin] if twin else [])


@pytest.fixture
def syllabus(tmp_path):
    (tmp_path / "syllabus.csv").write_text(SYLLABUS)
    return tmp_path / "syllabus.csv"


def graph_of(library):
    return library._contents.concept_graph()


def linked(library):
    return next(library.figures()).link


def test_they_are_one_in_links_galleries_and_search(library, syllabus):
    library.graph.import_files(syllabus)
    for _ in ("before relinking", "after it"):
        assert linked(library).concept.iri == MINE + "avl"
        for name in ("AVL 树", "Self-balancing binary search tree", "Binary tree", "CS201 course"):
            assert len(list(library.figures(concept=name))) == 1
        library.relink()
    assert [each.iri for each in library.graph.find("二叉树")] == [MINE + "t"]
    keys = [hit.key for hit in library.search("binary tree", only="concepts")]
    assert MINE + "t" in keys and iris.CONCEPT + "binary-tree" not in keys
    library.graph.remove("syllabus")
    assert [each.iri for each in library.graph.find("二叉树")] == [iris.CONCEPT + "binary-tree"]


def test_they_are_one_in_rdf_with_both_sets_of_edges(library, syllabus):
    library.graph.import_files(syllabus)
    query = """SELECT ?c ?parent ?chinese ?same {
        ?c skos:prefLabel "AVL tree"@en, ?chinese ; foaf:depiction [] ; skos:exactMatch ?same ;
           skos:definition [] ; skos:broader ?parent FILTER(LANG(?chinese) = "zh")
    } ORDER BY ?parent"""
    parents = (iris.CONCEPT + "self-balancing-binary-search-tree", MINE + "t")
    assert library.graph.query(query).rows == tuple(
        (MINE + "avl", parent, "AVL 树", iris.CONCEPT + "avl-tree") for parent in parents
    )


def test_decisions_from_before_the_import_hold(library, syllabus):
    above = iris.CONCEPT + "linked-list"
    library.review.correct(next(library.figures()).key, concept="Skip list")
    library.review.rename("Skip list", "Express lanes")
    library.review.reject(edge_key(Edge(iris.CONCEPT + "skip-list", iris.BROADER, above)))
    library.review.merge("Livelock", into="Deadlock")
    library.graph.import_files(syllabus)
    link = linked(library)
    assert (link.concept.iri, link.concept.label) == (MINE + "sk", "Express lanes")
    assert link.status == "accepted" and above not in graph_of(library).parents(MINE + "sk")
    assert [each.iri for each in library.graph.find("livelock")] == [MINE + "dl"]


def test_a_rejected_link_does_not_return_as_its_twin(library, syllabus):
    library.review.reject(next(library.figures()).key)
    library.graph.import_files(syllabus)
    library.relink()
    assert (linked(library).concept, linked(library).status) == (None, "rejected")


def test_the_users_hierarchy_wins_where_it_is_the_other_way_up(library, tmp_path):
    (table := tmp_path / "v.csv").write_text("child,parent\nBinary tree,AVL tree\n")
    library.graph.import_files(table)
    graph = graph_of(library)
    assert find_cycle(graph) == []
    assert graph.named("AVL tree")[0].iri in graph.parents(graph.named("Binary tree")[0].iri)


def test_two_vocabularies_and_a_declared_match_make_one_concept(library, syllabus, tmp_path):
    (other := tmp_path / "other.ttl").write_text(
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
        f'<urn:x:b> s:prefLabel "Baum"@de ; s:exactMatch <{iris.CONCEPT}binary-tree> .'
    )
    library.graph.import_files([syllabus, other])
    (concept,) = library.graph.find("binary tree")
    assert (concept.iri, concept.names_in("de")) == (MINE + "t", ["Baum"])


@pytest.mark.parametrize(
    ("verb", "arguments", "parents"),
    [
        ("place", {"concept": "AVL tree", "under": "Deadlock", "move": True}, ["Deadlock"]),
        ("merge", {"concept": "Binary tree", "into": "Deadlock"}, ["Deadlock", BALANCED]),
        ("rename", {"concept": "二叉树", "label": "Two-way tree"}, [BALANCED, "Two-way tree"]),
        ("remove", {"concept": "Binary tree"}, ["CS201 course", BALANCED, "Tree (data structure)"]),
    ],
)
def test_curating_acts_on_both_and_one_undo_takes_it_back(
    library, syllabus, verb, arguments, parents
):
    library.graph.import_files(syllabus)
    before = graph_of(library)
    getattr(library.review, verb)(**arguments)
    graph = graph_of(library)
    assert sorted(graph.concepts[iri].label for iri in graph.parents(MINE + "avl")) == parents
    assert iris.CONCEPT + "binary-tree" not in graph.concepts
    library.review.undo()
    assert (graph_of(library).concepts, graph_of(library).edges) == (before.concepts, before.edges)
