import multiprocessing
import random
import subprocess
import sys

import pytest
from documents.pdf_builder import Page, pdf

from legenda.readers.documents import begun
from legenda.readers.documents.pdf import worker
from legenda.readers.options import ReadOptions
from legenda.readers.sources import read_all
from legenda.records import Document

KEYS = f"/O <{'1' * 64}> /U <{'2' * 64}>"
ENCRYPTED = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 {KEYS} >>"
SCRIPT = """
import sys
from legenda.readers.sources import read_all
from legenda.readers.options import ReadOptions
print([item.caption for item in read_all(sys.argv[1:], ReadOptions()) if hasattr(item, "image")])
"""


def without_documents(*paths):
    return (item for item in read_all(paths, ReadOptions()) if not isinstance(item, Document))


def page(number):
    return Page().prose(72, 80).tree(220, 150 + number).text(220, 280, f"Figure {number}: Tree")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<html>Sign in</html>", "not a PDF"),
        (pdf(page(1))[:900], "truncated"),
        (pdf(page(1))[:-7], "truncated"),
        (pdf(page(1), trailer=ENCRYPTED), "encrypted"),
        (pdf(*[Page()] * 10_001), "limit of 10,000 pages"),
    ],
    ids=["empty", "html", "half", "end cut", "encrypted", "too long"],
)
def test_a_bad_file_is_named_and_the_run_goes_on(write, content, cause):
    bad, good = write("bad.pdf", content), write("good.pdf", pdf(page(1)))
    *_, problem, figure = without_documents(bad, good)
    assert (problem.source, problem.severity) == (str(bad), "error")
    assert cause in problem.cause
    assert (figure.source, figure.caption) == (str(good), "Tree")


def test_a_hanging_page_costs_only_itself(read, monkeypatch):
    monkeypatch.setattr(worker, "SECONDS_A_PAGE", 3)
    reading = read("a.pdf", pdf(page(1), Page().endless(), page(3)))
    (error,) = reading.errors
    assert error.place == "page 2" and "time limit of 3 s" in error.cause
    assert [figure.page for figure in reading.figures] == [1, 3]


def test_a_crash_resumes_without_repeating_a_figure(read, monkeypatch):
    receive, seen = worker._Child.receive, []

    def crash_on_page_two(child, seconds):
        if {"at": 2} in seen[-1:] and any("page" in message for message in seen):
            seen.clear()
            return None
        seen.append(receive(child, seconds))
        return seen[-1]

    monkeypatch.setattr(worker._Child, "receive", crash_on_page_two)
    reading = read("a.pdf", pdf(page(1), page(2), page(3)))
    assert [(error.place, "crashed" in error.cause) for error in reading.errors] == [
        ("page 2", True)
    ]
    assert [figure.page for figure in reading.figures] == [1, 3]


def test_two_files_can_be_read_in_step(write):
    paths = [write(f"{n}.pdf", pdf(page(n), page(n + 1))) for n in (1, 5)]
    pairs = zip(*map(without_documents, paths), strict=True)
    assert [(a.id, b.id) for a, b in pairs] == [
        ("1.pdf#figure-1", "5.pdf#figure-5"),
        ("1.pdf#figure-2", "5.pdf#figure-6"),
    ]


def test_a_script_without_a_main_guard_runs_once(write):
    command = [sys.executable, write("script.py", SCRIPT), write("a.pdf", pdf(page(1)))]
    assert subprocess.check_output(command, text=True) == "['Tree']\n"


def test_a_spawned_pool_worker_can_read(write, capfd):
    script = SCRIPT.replace("sys.argv[1:]", repr([str(write("a.pdf", pdf(page(1))))]))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(exec, (f"{script}\nsys.stdout.flush()", {}))
    assert capfd.readouterr().out == "['Tree']\n"


def scrambled(chance):
    sheet = Page(*chance.choice([(612, 792), (400, 300), (30, 20)]), chance.choice([0, 90]))
    for _ in range(chance.randrange(25)):
        x, y, u, v = (chance.randrange(-20, 500) for _ in range(4))
        words = chance.choice(["Figure 1: x", "Figure 2", "Table 1.", "Abstract", "- a", "(a) b-"])
        draw, *details = chance.choice([
            (sheet.text, words, u % 30), (sheet.prose,), (sheet.tree,), (sheet.table,),
            (sheet.box, u, v, "B"), (sheet.image, u, v),
        ])  # fmt: skip
        draw(x, y, *details)
    return sheet


@pytest.mark.parametrize("seed", range(20))
def test_scrambled_pages_never_break_the_layout_rules(read, seed):
    chance = random.Random(seed)
    reading = read("a.pdf", pdf(scrambled(chance), scrambled(chance)), treat_as="paper")
    assert reading.errors == []
    assert len({figure.id for figure in reading.figures}) == len(reading.figures)


def test_work_that_was_begun_is_taken_over_or_else_dropped(write):
    def ids():
        return [figure.id for figure in without_documents(path)]

    path = write("a.pdf", pdf(page(1)))
    with begun(path, ReadOptions()):
        assert ids() == ["a.pdf#figure-1"]
        assert not worker._begun
    with begun(path, ReadOptions()):
        (child,) = worker._begun.values()
    assert not child.usable
    write("a.pdf", pdf(page(2)))
    assert ids() == ["a.pdf#figure-2"]
