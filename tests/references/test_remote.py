"""Every request here goes to a server of the test's own, on loopback."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from legenda import Library
from legenda.hub.tasks import tasks
from legenda.readers.options import ReadOptions
from legenda.readers.remote import service
from legenda.readers.sources import read_all, source_name, walk
from legenda.records import Problem

CARD = "---\nlicense: mit\n---\n# CatNet\nIt finds cats in street scenes.\n"
FEED = '<feed xmlns="http://www.w3.org/2005/Atom">{}</feed>'
ENTRY = "<entry><id>http://arxiv.org/{}</id><title>Cats</title><summary>{}</summary></entry>"
PAPER = FEED.format(ENTRY.format("abs/2101.00001v2", "We find cats."))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        self.server.requests.append((url.path, parse_qs(url.query), self.headers))
        replies = self.server.replies.get(url.path, [(404, "", {})])
        status, body, headers = replies.pop(0) if len(replies) > 1 else replies[0]
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """`replies` gives each path its (status, body, headers) in turn; the last one repeats."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests, server.waits = {}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("LEGENDA_ARXIV_ENDPOINT", f"{server.url}/query")
        monkeypatch.setenv("HF_TOKEN", "made-up")
        monkeypatch.setenv("HF_TOKEN_PATH", str(tmp_path / "token"))
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)

        def clock():
            return sum(server.waits)

        def sleep(seconds):
            server.waits += [seconds] if seconds else []

        monkeypatch.setattr(
            service, "time", SimpleNamespace(sleep=sleep, monotonic=clock, time=clock)
        )
        monkeypatch.setattr(service, "_last_asked", {})
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def serve_model(server, name, *faults, **facts):
    server.replies[f"/api/models/{name}"] = [*faults, (200, {"id": name, **facts}, {})]
    server.replies[f"/{name}/resolve/main/README.md"] = [(307, "", {"Location": "/cache"})]
    server.replies["/cache"] = [(200, CARD, {})]


def test_a_model(server, read_source):
    facts = {"pipeline_tag": "object-detection", "library_name": "timm", "tags": ["dataset:cats"]}
    serve_model(server, "org/cat", safetensors={"total": 1234}, **facts)
    model = read_source("hf:org/cat").paper
    assert (model.id, model.kind, model.title) == ("org/cat", "model", "CatNet")
    assert (model.licence, model.library, model.datasets) == ("mit", "timm", ("cats",))
    assert (model.parameters, model.tasks) == (1234, ("object-detection",))
    assert server.requests[0][2]["Authorization"] == "Bearer made-up"


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("https://huggingface.co/org/cat", "hf:org/cat"),
        ("https://hf.co/org/cat-1.5/tree/main?library=timm", "hf:org/cat-1.5"),
        ("https://arxiv.org/pdf/1504.08083v2.pdf", "arxiv:1504.08083"),
        ("http://arxiv.org/abs/cs/9901002", "arxiv:cs/9901002"),
    ],
)
def test_a_page_address_is_the_same_source_as_its_short_name(address, name):
    (source,) = walk([address], ReadOptions())
    assert source.given == source_name(address) == name


@pytest.mark.parametrize("path", ["datasets/cats", "org/cat/blob/main/paper.pdf"])
def test_no_other_address_is_fetched(server, read_source, path):
    (error,) = read_source(f"https://huggingface.co/{path}").errors
    assert "Download the file" in error
    assert not server.requests


def test_a_task_is_paged_up_to_the_limit(server, read_source):
    def page(names, cursor):
        link = f'<{server.url}/elsewhere?cursor={cursor}>; rel="next"'
        return 200, [{"id": f"org/{name}"} for name in names], {"Link": link}

    server.replies["/api/models"] = [page("ab", 2), page("bcd", 3), page("e", 4)]
    serve_model(server, "org/a")
    serve_model(server, "org/c")
    reading = read_source("hf:task/object-detection", limit=3)
    assert [model.id for model in reading.papers] == ["org/a", "org/b", "org/c"]
    assert reading.warnings == ["org/b: only its name and tags are read: it has no model card."]
    first, second = (query for path, query, _ in server.requests if path == "/api/models")
    assert (first["pipeline_tag"], first["limit"]) == (["object-detection"], ["3"])
    assert second == {"cursor": ["2"]}


@pytest.mark.parametrize(
    ("status", "headers", "wait"),
    [
        (429, {"RateLimit": '"api";r=0;t=55'}, 56),
        (429, {"Retry-After": "7"}, 7),
        (503, {"Retry-After": "Thu, 01 Jan 1970 00:00:09 GMT"}, 9),
        (502, {"RateLimit": '"api";r=9;t=55'}, 2),
    ],
)
def test_a_passing_fault_is_waited_out(server, read_source, status, headers, wait):
    serve_model(server, "org/cat", (status, "", headers))
    assert read_source("hf:org/cat").paper.title == "CatNet"
    assert server.waits == [wait]


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        ((404, "", {}), "no such model", 1),
        ((401, "", {}), "rejected the token in HF_TOKEN", 1),
        ((403, "", {"X-Error-Code": "GatedRepo"}), "gated", 1),
        ((200, "<html>", {}), "not JSON", 1),
        ((200, {"id": "../x"}, {}), "describes no model", 1),
        ((500, "", {}), "HTTP 500", 4),
        ((200, "{", {"Content-Length": "9"}), "broke off", 4),
        ((429, "", {"Retry-After": "86400"}), "limits the rate", 1),
    ],
)
def test_the_hubs_errors_are_explained(server, read_source, reply, cause, requests):
    server.replies["/api/models/org/cat"] = [reply]
    (error,) = read_source("hf:org/cat").errors
    assert cause in error
    assert len(server.requests) == requests


def test_the_token_that_hf_auth_login_saved_is_used(server, read_source, monkeypatch, tmp_path):
    monkeypatch.delenv("HF_TOKEN")
    monkeypatch.delenv("HF_TOKEN_PATH")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    server.replies["/api/models/org/cat"] = [(401, "", {})]
    assert "no such model" in read_source("hf:org/cat").errors[0]
    (tmp_path / "token").write_text("saved\n")
    assert f"rejected the token in {tmp_path / 'token'}" in read_source("hf:org/cat").errors[0]
    assert [headers["Authorization"] for *_, headers in server.requests] == [None, "Bearer saved"]


def serve_task(server, statuses):
    names = [f"org/m{number}" for number in range(len(statuses))]
    server.replies["/api/models"] = [(200, [{"id": name} for name in names], {})]
    for name, status in zip(names, statuses, strict=True):
        server.replies[f"/{name}/resolve/main/README.md"] = [(status, CARD, {})]


def test_a_card_that_keeps_failing_does_not_end_the_listing(server, read_source):
    serve_task(server, [500, 200, 500, 500, 200])
    reading = read_source("hf:task/object-detection")
    assert (len(reading.papers), reading.errors) == (5, [])
    assert ["HTTP 500" in warning for warning in reading.warnings] == [True] * 3


@pytest.mark.parametrize(("status", "read"), [(500, 3), (429, 1)])
def test_an_outage_does_end_the_listing(server, read_source, status, read):
    serve_task(server, [200, *[status] * 9])
    reading = read_source("hf:task/object-detection")
    assert (len(reading.papers), len(reading.errors)) == (read, 1)


@pytest.fixture
def set_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return lambda address: monkeypatch.setenv("ALL_PROXY", address)


@pytest.mark.parametrize("scheme", ["socks", "socks4"])
def test_a_proxy_of_an_unknown_kind_is_named(server, read_source, set_proxy, scheme):
    set_proxy(f"{scheme}://me:secret@127.0.0.1:{server.server_port}")
    (error,) = read_source("arxiv:2101.00001").errors
    assert "the proxy in ALL_PROXY cannot be used" in error and "secret" not in error


def test_a_socks_proxy_is_spoken_to_and_named_if_it_fails(server, read_source, set_proxy):
    greetings = []
    server.finish_request = lambda connection, _: greetings.append(connection.recv(3))
    set_proxy(f"socks5://127.0.0.1:{server.server_port}")
    (error,) = read_source("hf:org/cat").errors
    assert greetings == [b"\x05\x01\x00"]
    assert "cannot be reached" in error and "ALL_PROXY" in error


def test_an_unknown_task(server, read_source):
    server.replies["/api/models"] = [(200, [], {})]
    assert "no model for this task" in read_source("hf:task/purring").errors[0]


@pytest.mark.parametrize("source", ["hf:", "hf:../x", "hf:a/b?c", "arxiv:cats", "arxiv:"])
def test_a_wrong_id_is_not_sent(server, read_source, source):
    assert len(read_source(source).errors) == 1
    assert not server.requests


def test_arxiv_is_asked_once_in_three_seconds(server, read_source):
    server.replies["/query"] = [(200, PAPER, {})]
    for source in ("arxiv:2101.00001", "arXiv:2101.00001v2"):
        paper = read_source(source).paper
        assert (paper.arxiv_id, paper.abstract) == ("2101.00001", "We find cats.")
    assert [query["id_list"] for _, query, _ in server.requests] == [
        ["2101.00001"],
        ["2101.00001v2"],
    ]
    assert server.waits == [3]
    assert "Authorization" not in server.requests[0][2]


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (200, FEED.format(""), "no paper with this id"),
        (200, FEED.format(ENTRY.format("api/errors#id", "bad id")), "error: bad id"),
        (400, FEED.format(ENTRY.format("api/errors", "bad id")), "error: bad id"),
        (200, "Rate exceeded.", "limits the rate"),
        (200, "<html/>", "no Atom feed"),
        (403, "", "HTTP 403"),
    ],
)
def test_arxivs_errors_are_explained(server, read_source, status, body, cause):
    server.replies["/query"] = [(status, body, {})]
    (error,) = read_source("arxiv:2101.00001").errors
    assert cause in error


def feed(*ids):
    return 200, FEED.format("".join(ENTRY.format(f"abs/{id}", "Cats.") for id in ids)), {}


def read_ids(*ids):
    items = read_all([f"arxiv:{id}" for id in ids], ReadOptions())
    return [item.cause if isinstance(item, Problem) else item.id for item in items]


def test_arxiv_ids_are_asked_for_a_hundred_at_a_time(server):
    ids = [f"2101.{number:05}v1" for number in range(1, 151)]
    server.replies["/query"] = [feed(*reversed(ids[:100])), feed(*ids[100:])]
    assert read_ids(*ids) == ids
    assert [query["max_results"] for _, query, _ in server.requests] == [["100"], ["50"]]


def test_each_id_of_a_batch_gets_its_own_version_or_error(server):
    server.replies["/query"] = [feed("2101.00001v3", "2101.00001v1")]
    latest, missing, first = read_ids("2101.00001", "2101.00002", "2101.00001v1")
    assert (latest, first, len(server.requests)) == ("2101.00001v3", "2101.00001v1", 1)
    assert "no paper with this id" in missing


def test_an_id_that_arxiv_refuses_costs_only_itself(server):
    refusal = 400, FEED.format(ENTRY.format("api/errors", "bad id")), {}
    server.replies["/query"] = [refusal, feed("2101.00001v1"), refusal]
    good, bad = read_ids("2101.00001", "2101.99999")
    assert good == "2101.00001v1" and "bad id" in bad


@pytest.mark.parametrize("source", ["arxiv:2101.{:05}", "hf:org/m{}"])
def test_a_lasting_rate_limit_is_waited_for_once(server, source):
    server.replies["/query"] = server.replies["/api/models/org/m0"] = [(429, "", {})]
    problems = list(read_all(map(source.format, range(250)), ReadOptions()))
    assert ["limits the rate" in problem.cause for problem in problems] == [True] * 250
    assert len(server.requests) == service.ATTEMPTS


def test_the_popular_models_of_every_task_are_added_and_an_outage_loses_nothing(server, tmp_path):
    def listing(name):
        facts = {"pipeline_tag": "translation", "downloads": 7, "tags": ["de", "onnx"]}
        return 200, [{"id": name, **facts}], {}

    def asked_for_tasks():
        asked = [query["pipeline_tag"][0] for _, query, _ in server.requests if query]
        server.requests.clear()
        return asked

    first, second, *rest = tasks()
    serve_model(server, "org/a")
    server.replies["/api/models"] = [listing("org/a"), (429, "", {"Retry-After": "9999"})]
    with Library(tmp_path / "legenda.db") as library:
        library.add("hf:popular")
        (model,) = (stored.paper for stored in library.papers())
        assert (model.title, model.downloads) == ("org/a", 7)
        assert (model.languages, model.runtimes) == (("de",), ("onnx",))
        assert asked_for_tasks() == [first, second]

        server.replies["/api/models"] = [listing("org/b"), (200, [], {})]
        assert not any(report.problems for report in library.add("hf:popular"))
        assert asked_for_tasks() == [second, *rest]
        assert [stored.paper.id for stored in library.papers()] == ["org/a", "org/b"]

        library.remove("hf:popular")
        assert library.sources() == []


def test_a_hub_that_refuses_to_list_models_is_asked_once(server, tmp_path):
    server.replies["/api/models"] = [(403, "", {})]
    with Library(tmp_path / "legenda.db") as library:
        reports = library.add("hf:popular")
    assert all("refuses to list models" in str(report.errors) for report in reports)
    assert len(server.requests) == 1
