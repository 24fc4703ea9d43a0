import json

import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.specs.openapi.checks import negative_data_rejection, positive_data_acceptance
from web_samples import ABSTRACT, uploaded

from legenda import LibraryError
from legenda.store.database import Database
from legenda.web.app import create_app

AVL = "urn:legenda:concept:avl-tree"
# With a token, the guard admits the made-up host name that schemathesis sends.
AUTH = {"headers": {"Authorization": "Bearer t"}}


def test_items_are_the_lines_of_the_command_without_folders(client, run):
    for sort, name in (("papers", "odd.jsonl"), ("figures", "figures.jsonl")):
        line = run("list", sort, "--json").lines[-1]
        hidden = {"sources": [name]} | ({"url": None} if sort == "papers" else {})
        assert client.get(f"/api/{sort}/{line['key']}").json() == line | hidden


def test_pages_of_a_list_hold_each_item_once(client):
    pages = [client.get("/api/papers", params={"page": n, "size": 3}).json() for n in (1, 2, 3, 4)]
    assert [len(page["items"]) for page in pages] == [3, 3, 2, 0]
    assert len({item["key"] for page in pages for item in page["items"]}) == pages[0]["total"] == 8


def test_a_missing_item_is_told_from_a_failing_library(client, monkeypatch):
    def fail(*_):
        raise LibraryError("The library is damaged.")

    assert client.get("/api/papers/nothing").status_code == 404
    monkeypatch.setattr(Database, "read", fail)
    assert client.get("/api/papers/nothing").status_code == 503


def test_searching_and_recommending(client, examples):
    hits = client.get("/api/search", params={"q": "balanced tree", "only": "figures"}).json()
    assert "An AVL tree is a self-balancing binary search tree" in [hit["title"] for hit in hits]

    query = {"q": "outline the lawn in a photo", "kind": "model", "licence": "mit"}
    advice = client.get("/api/recommend", params=query).json()
    assert [hit["title"] for hit in advice["hits"]] == ["Garden Segmenter"]

    image = (examples / "lecture-notes" / "figures" / "list.png").read_bytes()
    hits = client.post("/api/search/image", files={"image": image}).json()
    assert hits[0]["title"] == "A singly linked list with four nodes"
    assert client.post("/api/search/image", files={"image": b"text"}).status_code == 400


def test_concepts(client):
    assert client.get("/api/concepts", params={"q": "avl tr"}).json()[0]["iri"] == AVL
    detail = client.get("/api/concept", params={"iri": AVL}).json()
    above = client.get("/api/concept", params={"iri": detail["broader"][0]}).json()
    assert AVL in above["narrower"] and detail["figures"][0] in above["figures"]


def test_the_count_of_waiting_proposals_follows_review(client):
    def waiting():
        count = client.get("/api/counts").json()["awaiting_review"]
        assert count == len(client.get("/api/review", params={"top": 200}).json())
        return count

    before = waiting()
    keys = [each["key"] for each in client.get("/api/review?only=tag&top=2").json()]
    client.post("/api/review/reject", json={"keys": keys[:1]})
    client.post("/api/review/correct", json={"key": keys[1], "fields": ["optical-flow"]})
    assert waiting() == before - 2
    assert client.post("/api/review/undo").json()[-1]["value"] == "optical-flow"
    assert waiting() == before - 1


def test_an_upload_keeps_its_folders_and_names_what_failed(connect, empty, examples):
    image = (examples / "lecture-notes" / "figures" / "list.png").read_bytes()
    files = [
        ("files", ("notes/lists.md", "![A singly linked list](figures/list.png)")),
        ("files", ("notes/figures/list.png", image)),
        ("files", ("broken.pdf", "no PDF")),
    ]
    upload = uploaded(connect(empty), files=files, data={"abstract": ABSTRACT})
    assert (upload["papers"], upload["figures"], upload["items"]) == (1, 1, 2)
    assert [error.partition(":")[0] for error in upload["errors"]] == ["broken.pdf"]
    assert all(report.source.startswith("copy:") for report in empty.sources())


def test_an_upload_that_gives_nothing_says_why(connect, empty):
    client = connect(empty)
    upload = uploaded(client, files={"files": ("song.mp3", b"la")})
    assert "does not read .mp3" in upload["errors"][0]
    assert client.post("/api/uploads", data={"abstract": " "}).status_code == 400
    assert client.post("/api/uploads", files={"files": ("..", b"x")}).status_code == 400


def test_what_the_command_adds_appears_at_once(client, run, tmp_path):
    def titles():
        return [hit["title"] for hit in client.get("/api/search?q=otters&only=papers").json()]

    assert titles() == []
    (tmp_path / "new.jsonl").write_text(json.dumps({"title": "Otters", "abstract": ABSTRACT}))
    assert run("add", "new.jsonl").status == 0
    assert titles() == ["Otters"]


def test_pages_are_served_while_another_writer_holds_the_lock(client, library):
    writer = Database(library.path, create=False)
    with writer.write():
        for path in ("/", "/search?q=tree", "/review"):
            assert client.get(path).status_code == 200
    writer.close()


def test_the_api_page_lists_every_operation(client):
    page = client.get("/docs").text
    paths = client.get("/openapi.json").json()["paths"]
    assert len(paths) > 15 and all(f"<code>{path}</code>" in page for path in paths)


def test_generated_requests_get_documented_answers(library):
    schema = schemathesis.openapi.from_asgi("/openapi.json", create_app(library, token="t"), **AUTH)
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 15
    for operation in operations:
        check_operation(operation)


def check_operation(operation):
    cases = operation.as_strategy()
    if operation.query or operation.body:  # The others take nothing that can be malformed.
        cases |= operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(cases)
    def check(case):
        # A well-formed request may still name nothing, or have no word to search for.
        excluded = [positive_data_acceptance]
        if (
            case.media_type == "multipart/form-data"
        ):  # A wrong type arrives as text, so it is valid.
            excluded.append(negative_data_rejection)
        case.call_and_validate(excluded_checks=excluded, **AUTH)

    check()
