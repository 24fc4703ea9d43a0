import pytest

TWO = (
    "TY  - JOUR\nTI  - First\nAB  - One.\nAB  - Two,\nwrapped.\nAU  - Ng, A.\nAU  - Li, B.\n"
    "PY  - 2021/03//\nDO  - https://doi.org/10.1000/AB\nER  - \n\n"
    "TY  - CONF\nID  - b\nT1  - Second <i>in vivo</i>\nN2  - Three.\nER  - \n"
)


@pytest.mark.parametrize(
    "content",
    [
        TWO,
        "\ufeff" + TWO,
        TWO.removesuffix("\nER  - \n"),
        TWO.replace("ER  - \n", ""),
        TWO.replace("ER  - ", "ER  -").replace("\n", "\r\n"),
        TWO.replace("\n", "\r"),
        TWO.replace("  - ", "  – "),
        TWO.replace("  - ", " - "),
        TWO.replace("TY  - CONF\n", ""),
        "Provider: a publisher\n\n" + TWO,
        TWO.encode("utf-16"),
    ],
)
def test_every_record_and_both_abstract_lines(read, content):
    reading = read("a.ris", content)
    first, second = reading.papers
    assert (first.title, first.abstract) == ("First", "One. Two, wrapped.")
    assert (first.authors, first.year, first.doi) == (("Ng, A.", "Li, B."), 2021, "10.1000/ab")
    assert (second.id, second.title, second.abstract) == ("b", "Second in vivo", "Three.")
    assert not reading.errors


def test_a_record_without_text_is_named(read):
    reading = read("a.ris", "TY  - JOUR\nPY  - 2020\nER  - \n" + TWO)
    assert len(reading.papers) == 2
    assert reading.errors[0].startswith("line 1: the record has neither a title nor an abstract")


def test_a_wrapped_line_that_looks_like_a_tag_is_text(read):
    text = "TY  - JOUR\nTI  - A\nAB  - We study\nAI - based and\n3D - aware nets.\nER  - \n"
    assert read("a.ris", text).paper.abstract == "We study AI - based and 3D - aware nets."


def test_pubmed(read):
    text = "PMID- 17\nDP  - 2019 May\nTI  - Cells\n      in CT.\nLID - 10.1000/x [doi]\nAB  - B.\n"
    paper = read("a.nbib", text).paper
    assert (paper.id, paper.title, paper.year, paper.doi) == (
        "17",
        "Cells in CT.",
        2019,
        "10.1000/x",
    )


def test_web_of_science_text(read):
    text = "FN Web\nVR 1.0\nPT J\nAU Ng, A\n   Li, B\nTI Depth\n   maps\nAB B.\nPY 2018\nER\n\nEF\n"
    paper = read("savedrecs.txt", text).paper
    assert (paper.title, paper.authors, paper.year) == ("Depth maps", ("Ng, A", "Li, B"), 2018)


@pytest.mark.parametrize("text", ["PMID- 1\nTI  - T\nAB  - A b.\n", "PT J\nTI T\nAB A b.\nER\n"])
def test_tags_that_a_web_page_padded_with_no_break_spaces(read, text):
    paper = read("a.txt", text.replace(" ", "\xa0")).paper
    assert (paper.title, paper.abstract) == ("T", "A b.")
