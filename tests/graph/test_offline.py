"""Nothing in a file or a query makes Legenda fetch. Each case points at a server of our own."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from legenda.errors import UsageError
from legenda.graph.sparql import run_query

STATEMENTS = [("<urn:x:a>", "<urn:x:service>", '"web service"')]
RDF_XML = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:x="urn:x:">
<rdf:Description rdf:about="urn:x:a"><x:p>&e;</x:p></rdf:Description></rdf:RDF>"""


@pytest.fixture
def address():
    """The address of a local server. The test fails if anything calls it."""
    calls = []

    class Recorder(BaseHTTPRequestHandler):
        def parse_request(self):
            calls.append(self.raw_requestline)
            return False

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
    assert calls == []


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "SELECT * { ?s ?p ?o.sErViCe SILENT<URL>{ ?a ?b ?c } }",
        "PREFIX u: <URL> SELECT * { SERVICEu:x { ?s ?p ?o } }",
        "ASK { FILTER(1<2) FILTER EXISTS { SERVICE #>\n <URL> { ?s ?p ?o } } }",
        "SELECT * { \\u0053ERVICE <URL> { ?s ?p ?o } }",
        "LOAD <URL>",
        "INSERT DATA { <URL> <urn:x:p> 1 }",
    ],
)
def test_federation_and_updates_are_refused(address, query):
    with pytest.raises(UsageError, match="cannot be run"):
        run_query(STATEMENTS, query.replace("URL", address))


def test_from_names_a_graph_without_fetching_it(address):
    assert run_query(STATEMENTS, f"SELECT * FROM <{address}> {{ ?s ?p ?o }}").rows == ()


def test_the_word_service_is_allowed_where_it_is_no_keyword():
    query = """PREFIX service: <urn:x:> # SERVICE
        SELECT ?service { ?service service:service "web service" }"""
    assert run_query(STATEMENTS, query).rows == (("urn:x:a",),)


def test_a_query_too_deep_for_the_parser_is_refused():
    with pytest.raises(UsageError, match="nests"):
        run_query(STATEMENTS, "ASK " + "{" * 50_000 + "}" * 50_000)


def test_a_remote_context_is_refused(tmp_path, run, address):
    (tmp_path / "v.jsonld").write_text(json.dumps({"@context": address, "@id": "urn:x:a"}))
    outcome = run("graph", "import", "v.jsonld")
    assert outcome.status == 1 and "fetches nothing" in outcome.stderr


@pytest.mark.parametrize("local", [False, True])
def test_an_external_entity_is_refused(tmp_path, run, address, local):
    (tmp_path / "private.txt").write_text("private")
    target = (tmp_path / "private.txt").as_uri() if local else address
    (tmp_path / "v.rdf").write_text(f'<!DOCTYPE r [<!ENTITY e SYSTEM "{target}">]>{RDF_XML}')
    outcome = run("graph", "import", "v.rdf")
    assert outcome.status == 1 and "external XML entity" in outcome.stderr


def test_entities_that_multiply_are_refused(tmp_path, run):
    levels = "".join(f'<!ENTITY e{n} "{f"&e{n + 1};" * 10}">' for n in range(5))
    entities = f'<!ENTITY e "&e0;">{levels}<!ENTITY e5 "{"x" * 1000}">'
    (tmp_path / "v.rdf").write_text(f"<!DOCTYPE r [{entities}]>{RDF_XML}")
    outcome = run("graph", "import", "v.rdf")
    assert outcome.status == 1 and "amplification" in outcome.stderr
