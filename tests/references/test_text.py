import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legenda.readers import text

LETTERS = st.characters(codec="utf-8", exclude_characters="\0\ufeff")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@given(st.text(LETTERS, min_size=1))
def test_unicode_is_never_taken_for_another_encoding(encoding, written):
    assert text.decode(written.encode(encoding)) == written


@pytest.mark.parametrize("written", ["Café", "–", "t,a\n£5 ±1 µm", "naïve “x”", "\x0c\x1b é"])
def test_a_few_signs_of_windows_1252(written):
    assert text.decode(written.encode("cp1252")) == written


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("sample_bytes", range(10, 16))
def test_the_sample_of_a_stream_may_end_inside_a_character(monkeypatch, encoding, sample_bytes):
    monkeypatch.setattr(text, "_SAMPLE_BYTES", sample_bytes)
    lines = ["title\n", "图é 像\n"] * 3
    stream = io.BytesIO("".join(lines).encode(encoding))
    assert list(text.stream_lines(stream, text.stream_encoding(stream))) == lines


RED = "\x1b[1;31m{}\x1b[0m\x1b[K"
LINKED = "\x1b]8;;https://example.org\x07{}\x1b]8;;\x1b\\\x07\x9b"


@pytest.mark.parametrize("codes", [RED, LINKED])
@pytest.mark.parametrize(
    ("name", "template", "coded"),
    [
        ("a.ris", "TY  - JOUR\nTI  - T\n@@\nER  - \n", "AB  - A heap."),
        ("a.bib", "@article{k, title = {T},\n@@\n}", "abstract = {A heap.},"),
        ("a.csv", "title,abstract\nT,A @@.\n", "heap"),
        ("a.txt", "Title: T\nAbstract: A @@.\n", "heap"),
        ("a.md", "---\npipeline_tag: x\n---\n# T\n\n## Abstract\n\nA @@.\n", "heap"),
    ],
)
def test_terminal_codes_are_no_part_of_the_text(read, name, template, coded, codes):
    paper = read(name, template.replace("@@", codes.format(coded))).paper
    assert (paper.title, paper.abstract) == ("T", "A heap.")
