import io
import re
import shutil

import pytest

from legenda import iris
from legenda.errors import UsageError
from legenda.identity import edge_key
from legenda.library.graph import statements as graph_statements
from legenda.records import Edge

DEPICTED = """SELECT ?label {
    ?concept foaf:depiction ?image ; skos:prefLabel ?label FILTER(LANG(?label) = "en") }"""
TAGGED = """SELECT ?field ?status {
    [] rdf:predicate dcterms:subject ; rdf:object ?field ; legenda:status ?status }"""
MINE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/> .
:avl skos:prefLabel "AVL tree" ; skos:broader :tree . :tree skos:prefLabel "Tree" ."""
FIELD_AND_AREA = iris.CONCEPT + "human-pose", iris.CONCEPT + "computer-vision"


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.ttl").write_text(MINE)
    return tmp_path / "mine.ttl"


def test_links_and_tags_come_with_their_provenance_and_no_folder(library, filled):
    assert library.graph.query(DEPICTED).rows == (("AVL tree",),)
    assert set(library.graph.query(TAGGED).rows) == {(iri, "proposed") for iri in FIELD_AND_AREA}
    sources = "SELECT DISTINCT ?file { [] prov:wasDerivedFrom/dcterms:source ?file } ORDER BY ?file"
    assert library.graph.query(sources).rows == (("notes.md",), ("papers.jsonl",))
    assert filled.parent.name not in library.graph.serialise(proposed=True)


def test_what_is_doubtful_waits_for_acceptance_or_the_flag(library, monkeypatch):
    monkeypatch.setattr(graph_statements, "CONFIDENT", 1.01)
    for query, count in ((DEPICTED, 1), (TAGGED, len(FIELD_AND_AREA))):
        assert library.graph.query(query).rows == ()
        assert len(library.graph.query(query, proposed=True).rows) == count
    library.review.accept(next(library.papers()).key, next(library.figures()).key)
    assert library.graph.query(DEPICTED).rows == (("AVL tree",),)
    assert set(library.graph.query(TAGGED).rows) == {(iri, "accepted") for iri in FIELD_AND_AREA}


def test_what_was_rejected_is_never_exported(library):
    library.review.reject(next(library.papers()).key, next(library.figures()).key)
    assert library.graph.query(DEPICTED, proposed=True).rows == ()
    assert library.graph.query(TAGGED, proposed=True).rows == ()


def test_a_new_concept_is_exported_only_once_accepted(library, filled, tmp_path):
    shutil.copy(filled.parent / "balanced.png", tmp_path / "new.png")
    (tmp_path / "new.md").write_text("![A zorb tree is a binary search tree.](new.png)\n")
    library.graph.configure(base="https://example.org/new")
    library.add(tmp_path / "new.md")
    query = """SELECT ?c ?s {
        ?c a skos:Concept OPTIONAL { ?c legenda:status ?s } FILTER CONTAINS(STR(?c), "zorb") }"""
    assert "new/zorb" not in library.graph.serialise()
    iri = "https://example.org/new/zorb-tree"
    assert library.graph.query(query, proposed=True).rows == ((iri, "proposed"),)
    library.review.accept(*(each.key for each in library.review.queue("concept")))
    assert library.graph.query(query).rows == ((iri, None),)


def test_without_the_starter_graph_only_the_labels_in_use_remain(library):
    exported = library.graph.serialise("nt", starter=False)
    assert len(re.findall(r"<urn:legenda:concept:\S+ \S+#prefLabel>", exported)) == 3
    assert "#broader>" not in exported


def test_relinking_moves_a_figure_to_the_users_concept(library, mine):
    library.graph.import_files(mine)
    library.relink()
    assert next(library.figures()).link.concept.iri == "https://example.org/avl"


def test_a_renamed_concept_keeps_its_old_label_as_an_alias(library, mine):
    library.graph.import_files(mine)
    library.review.rename("https://example.org/tree", "Arbor")
    query = "SELECT * { <https://example.org/tree> skos:prefLabel ?a ; skos:altLabel ?b }"
    assert ("Arbor", "Tree") in library.graph.query(query).rows


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            'skos:prefLabel "Seil"@de, "Rope"@en',
            {'prefLabel "Cord"@en', 'prefLabel "Seil"@de', 'altLabel "Rope"@en'},
        ),
        (
            'skos:prefLabel "Seil"@de, "Corde"@fr',
            {'prefLabel "Cord"@de', 'prefLabel "Corde"@fr', 'altLabel "Seil"@de'},
        ),
        (
            'skos:prefLabel "Rope"@en ; skos:altLabel "Cord"@en, "Cord"@ro',
            {'prefLabel "Cord"@en', 'altLabel "Rope"@en', 'altLabel "Cord"@ro'},
        ),
        (
            'skos:prefLabel "Seil"@de ; rdfs:label "Rope"',
            {'prefLabel "Cord"', 'prefLabel "Seil"@de', 'label "Rope"'},
        ),
        ("a skos:Concept", {'prefLabel "Cord"'}),
    ],
)
def test_a_renaming_holds_for_the_language_that_was_shown(library, tmp_path, before, after):
    path = tmp_path / "rope.ttl"
    path.write_text(
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
        "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
        f"<https://example.org/rope> a skos:Concept ; {before} ."
    )
    library.graph.import_files(path)
    library.review.rename("https://example.org/rope", "Cord")
    exported = library.graph.serialise("nt", starter=False)
    labels = re.findall(r'<https://example.org/rope> <\S+#(\w+)> (".*) \.', exported)
    assert set(map(" ".join, labels)) == after


def test_an_export_never_overwrites_the_library(library):
    with pytest.raises(UsageError, match="is a library"):
        library.graph.export(library.path)


def test_the_commands(library, run, tmp_path):
    assert run("graph", "export", "-o", "out.nt").status == 0
    assert (tmp_path / "out.nt").read_text() == run("graph", "export", "--format", "nt").stdout
    assert run("graph", "export", "--format", "pdf").status == 2
    (tmp_path / "q.rq").write_text(DEPICTED)
    assert run("graph", "query", "q.rq", "--json").lines == [{"label": "AVL tree"}]
    assert run("graph", "query", "ASK { ?s a legenda:Model }", "--json").lines == [
        {"answer": False}
    ]
    described = run("graph", "query", "DESCRIBE concept:avl-tree", "--json").lines
    assert {line["subject"] for line in described} == {iris.CONCEPT + "avl-tree"}
    assert run("graph", "query", "SELECT nonsense").status == 2


def test_a_rejected_edge_of_a_vocabulary_is_left_out(library, mine):
    library.graph.import_files(mine)
    query = "ASK { <https://example.org/avl> skos:broader <https://example.org/tree> }"
    assert library.graph.query(query).rows == ((True,),)
    edge = Edge("https://example.org/avl", iris.BROADER, "https://example.org/tree")
    library.review.reject(edge_key(edge))
    assert library.graph.query(query, proposed=True).rows == ((False,),)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_piped_query_is_decoded_as_a_file_would_be(library, run, monkeypatch, encoding):
    query = 'SELECT ?word { BIND("café" AS ?word) }'.encode(encoding)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(query), "utf-8"))
    assert run("graph", "query", "-", "--json").lines == [{"word": "café"}]
