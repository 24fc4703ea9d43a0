"""Every request here goes to a server of the test's own, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from legenda.readers.remote import service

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
def server(monkeypatch):
    """`replies` gives each path its (status, body, headers) in turn; the last one repeats."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests, server.waits = {}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("LEGENDA_ARXIV_ENDPOINT", f"{server.url}/query")
        monkeypatch.setenv("HF_TOKEN", "made-up")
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
        ((401, "", {}), "no such model", 1),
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
