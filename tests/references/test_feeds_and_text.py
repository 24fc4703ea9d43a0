import io
import sys

import pytest

FEED = """<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">
<title>Query</title>
<entry><id>http://arxiv.org/abs/2101.00001v2</id><published>2021-01-01T00:00:00Z</published>
<title>Finding
  cats</title><summary> If a &lt; b, 5\\% more. </summary>
<author><name>Ada Ng</name></author><arxiv:doi>10.1000/CAT</arxiv:doi></entry>
</feed>"""
ABSTRACT = (
    "We find cats in street scenes with a small detector that runs on a phone,\n"
    "and we show that it needs far fewer labels than the usual ones do."
)


def test_atom(read):
    paper = read("a.xml", FEED).paper
    assert (paper.title, paper.abstract) == ("Finding cats", "If a < b, 5% more.")
    assert (paper.id, paper.arxiv_id, paper.doi) == ("2101.00001v2", "2101.00001", "10.1000/cat")
    assert (paper.year, paper.authors) == (2021, ("Ada Ng",))


def test_a_feed_that_is_cut_keeps_its_whole_entries(read):
    reading = read("a.xml", FEED.replace("</feed>", "<entry><title>Cu"))
    assert reading.titles == ["Finding cats"]
    assert "cut short" in reading.errors[0]


def test_a_feed_without_entries_is_no_error(read):
    reading = read("a.xml", '<feed xmlns="http://www.w3.org/2005/Atom"/>')
    assert (reading.errors, reading.warnings) == ([], [": the feed has no entries."])


def test_entities_are_not_expanded(read):
    reading = read("a.xml", FEED.replace("<feed", '<!DOCTYPE feed [<!ENTITY a "b">]><feed'))
    assert not reading.papers
    assert "entities" in reading.errors[0]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (ABSTRACT, ""),
        (f"Finding cats\n\n{ABSTRACT}", "Finding cats"),
        (f"Finding cats\n{ABSTRACT}", "Finding cats"),
        (f"Title: Finding cats\nAbstract: {ABSTRACT}", "Finding cats"),
        (f"Finding cats\nA. Ng\n\nABSTRACT\n{ABSTRACT}\n1 Introduction\nCats.", "Finding cats"),
    ],
)
def test_plain_text(read, text, title):
    paper = read("a.txt", text).paper
    assert (paper.id, paper.title, paper.abstract) == ("a.txt", title, ABSTRACT.replace("\n", " "))


def test_plain_text_with_several_titles(read):
    papers = read("a.txt", "Title: A\nAbstract: a\n\nTitle: B\nAbstract: b\n").papers
    assert [(p.title, p.abstract, p.place) for p in papers] == [
        ("A", "a", "line 1"),
        ("B", "b", "line 4"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        FEED,
        '{"title": "Finding cats"}',
        "% Mine\n@misc{a, title = {Finding cats}}",
        "TY  - JOUR\nTI  - Finding cats\nER  - ",
        "id;title\na;Finding cats",
        f"Finding cats\n\n{ABSTRACT}",
    ],
)
def test_standard_input_in_any_format(read_source, monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert read_source("-").paper.title == "Finding cats"
