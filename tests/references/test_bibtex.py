import pytest


def entry(fields, key="k"):
    return f"@article{{{key},\n{fields}\n}}\n"


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        ("gains 5% over prior work", "gains 5% over prior work"),
        ("gains 5\n% over prior work", "gains 5 % over prior work"),
        (r"5\% of R\&D, R&D, a_b and #1", "5% of R&D, R&D, a_b and #1"),
        ("costs $5, not $10 or more", "costs $5, not $10 or more"),
        (r"{NeRF}: {\"U}ber \c{c}a, na\"{\i}ve {\ss}", "NeRF: Über ça, naïve ß"),
        (r"\emph{very} {\bf fast}, $10\times$ as $\alpha \le 1$", "very fast, 10× as α ≤ 1"),
        (r"\ours{} beats \ours by $\frac{1}{2}$", "ours beats ours by 1/2"),
        (r"see \url{https://a.org/~b/c--d\_e}, ~5 s", "see https://a.org/~b/c--d_e, ~5 s"),
        (r"\href{https://a.org}{our page}, Fig.~2, 1--2", "our page, Fig. 2, 1–2"),
        (r"{\textless}p{\textgreater}If a < b \&amp; <mask>", "If a < b & <mask>"),
        ("mail a@b.org (ask) or use @{x}", "mail a@b.org (ask) or use @x"),
    ],
)
def test_an_abstract_is_decoded_and_stays_whole(read, latex, text):
    assert read("a.bib", entry(f"abstract = {{{latex}}}")).paper.abstract == text


def test_months_upper_case_names_strings_and_parentheses(read):
    paper = read(
        "a.bib",
        '@STRING{deep = "Deep"}\n@preamble{"x"}\n'
        '@ARTICLE(Key:1, MONTH = jan, Year = 2020, TITLE = deep # " {Nets}" # { 2},\n'
        "AUTHOR = {Ng, Ada and {Barnes and Noble} and others})",
    ).paper
    assert (paper.id, paper.place, paper.year) == ("Key:1", "line 3", 2020)
    assert (paper.title, paper.authors) == ("Deep Nets 2", ("Ng, Ada", "Barnes and Noble"))


def test_a_repeated_field_loads_and_is_reported(read):
    reading = read("a.bib", entry("title={A}, TITLE={B}, doi={10.1}, doi={10.1000/X}"))
    assert (reading.paper.title, reading.paper.doi) == ("A", "10.1000/x")
    assert [warning.split(" is ")[0] for warning in reading.warnings] == [
        "line 1: the field title",
        "line 1: the field doi",
    ]


def test_two_entries_with_one_key_load_and_are_reported(read):
    reading = read("a.bib", entry("title={A}") + entry("title={B}, note={1}, note={2}"))
    assert reading.titles == ["A", "B"]
    assert reading.warnings[0].startswith("line 4: the key k is repeated from line 1")


@pytest.mark.parametrize(
    "fields",
    ["title = {Open", 'title = "Open', "title = {A}\nabstract = {B}", "title {A}", "year = 1999"],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_malformed_entry_is_named_and_the_rest_load(read, fields, newline):
    text = entry("title={A}", "a") + entry(fields, "b") + entry("title={C}", "c")
    reading = read("a.bib", text.replace("\n", newline))
    assert reading.titles == ["A", "C"]
    assert [error.split(":")[0] for error in reading.errors] == ["line 4"]


def test_an_entry_cut_short_at_its_key(read):
    reading = read("a.bib", "@misc{cut\n" + entry("title = {A}"))
    assert (reading.titles, len(reading.errors)) == (["A"], 1)


def test_comments_are_no_entries_and_no_fields(read):
    text = "% by a@b (c)\n%@article{old,\n% title={Old}}\n@comment{x}\n"
    text += entry("% title = {Draft},\nyear = 2020, % why\ntitle = {New} % final")
    assert read("a.bib", text).paper.title == "New"


def test_a_last_field_may_be_commented_out(read):
    assert read("a.bib", entry("title = {A},\n% to do, some day")).paper.title == "A"


@pytest.mark.parametrize(
    "field",
    [
        "eprint = {1504.08083v2}",
        "url = {https://arxiv.org/pdf/1504.08083v1.pdf}",
        "doi = {10.48550/arXiv.1504.08083}",
        "journal = {arXiv preprint arXiv:1504.08083}",
        "journal = {CoRR}, volume = {abs/1504.08083}",
    ],
)
def test_the_arxiv_id_is_found(read, field):
    assert read("a.bib", entry(f"title = {{A}}, {field}")).paper.arxiv_id == "1504.08083"


@pytest.mark.parametrize(
    "field",
    [r"doi = {10.1000/A\_b}", "doi = {doi:10.1000/a_b.}", "url = {http://doi.org/10.1000%2Fa_B?x}"],
)
def test_the_doi_is_normal(read, field):
    assert read("a.bib", entry(f"title = {{A}}, {field}")).paper.doi == "10.1000/a_b"


def test_a_doi_that_ends_like_an_arxiv_id_is_none(read):
    assert read("a.bib", entry("title={A}, doi={10.1109/X.2101.00088}")).paper.arxiv_id is None


def test_strings_that_double_are_refused(read):
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(40))
    reading = read("a.bib", "@string{s0 = {ha}}\n" + strings + entry("title = {A}"))
    assert reading.titles == ["A"]
    assert "expands to over" in reading.errors[0]
