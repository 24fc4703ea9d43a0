import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait

from legenda import Library
from legenda.store.database import Database


def start(folder, *arguments, **settings):
    command = [sys.executable, "-m", "legenda", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=folder, **pipes, **settings)


def test_a_full_disk_is_named_and_the_add_resumes(stocked, many_papers, run, monkeypatch):
    path, connect = many_papers(600), Database._connect

    def cramped(database, mode):
        connection = connect(database, mode)
        connection.execute("PRAGMA max_page_count = 300")  # SQLite then reports a full disk.
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(Database, "_connect", cramped)
        outcome = run("add", path)
    assert (outcome.status, "the disk is full" in outcome.stderr) == (1, True)
    assert len(run("list", "papers", "--json").lines) == 1
    assert run("add", path, "--json").lines[0]["papers"] == 600


def test_a_read_only_library_is_named(stocked, many_papers, run, monkeypatch):
    connect = Database._connect  # File modes would not stop root, who runs CI.
    with monkeypatch.context() as patch:
        patch.setattr(Database, "_connect", lambda database, _mode: connect(database, "ro"))
        outcome = run("add", many_papers(1))
    assert (outcome.status, "read-only" in outcome.stderr) == (1, True)


def test_a_library_cut_short_is_called_damaged(stocked, run, tmp_path):
    (tmp_path / "cut.db").write_bytes(stocked.read_bytes()[:20_000])
    outcome = run("list", "papers", "--library", "cut.db")
    assert (outcome.status, "the library is damaged" in outcome.stderr) == (1, True)


def test_a_closed_pipe_ends_quietly(stocked, many_papers):
    with start(stocked.parent, "tag", many_papers(3000), "--json") as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_output_survives_a_console_that_is_not_utf8(stocked, run, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"title": "Tracking \\u732b \\u2192 cats"}\n')
    run("add", "a.jsonl")
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}
    with start(tmp_path, "list", "papers", env=legacy) as process:
        printed, errors = process.communicate()
    assert (process.returncode, errors, b"cats" in printed) == (0, b"", True)


def test_two_adds_and_a_reviewer_at_once_lose_no_write(stocked, many_papers):
    adds = [
        start(stocked.parent, "add", many_papers(700, name), "--json")
        for name in ("a.jsonl", "b.jsonl")
    ]
    with Library(stocked) as library, ThreadPoolExecutor() as pool:
        outputs = [pool.submit(add.communicate) for add in adds]
        steps = 0
        while not all(output.done() for output in outputs):
            library.review.accept("pose")
            steps += 1
            wait(outputs, timeout=0.05)
        assert [
            (add.returncode, output.result()[1]) for add, output in zip(adds, outputs, strict=True)
        ] == [(0, b"")] * 2
        assert len(list(library.papers())) == 1401
        assert len({decision.step for decision in library.review.log()}) == steps
