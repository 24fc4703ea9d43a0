import csv
import io

import openpyxl
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from legenda.errors import UsageError

ROWS = [
    ["Key", "Title", "Abstract", "Year"],
    ["a", "Café scenes", 'One, two; "three".\nFour – five.', "2020"],
    ["b", "Depth", "", "2021"],
]
EXPECTED = [
    ("a", "Café scenes", 'One, two; "three". Four – five.', 2020),
    ("b", "Depth", "", 2021),
]


def saved(rows, delimiter=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **dialect).writerows(rows)
    return text.getvalue()


def facts(reading):
    assert not reading.errors
    return [(paper.id, paper.title, paper.abstract, paper.year) for paper in reading.papers]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["Abstracts"], ["Saved 2024, by me"], [], *ROWS],
        [[], ROWS[0], ["", "", "", ""], ROWS[1], [], ROWS[0], ROWS[2], [""]],
        [["", *row, ""] for row in ROWS],
    ],
    ids=["clean", "title", "empty rows", "empty columns"],
)
def test_a_table_reads_as_the_clean_file(read, rows, delimiter, encoding):
    assert facts(read("a.csv", saved(rows, delimiter).encode(encoding))) == EXPECTED


@pytest.mark.parametrize(
    "header",
    [
        "Title,Abstract Note,Publication Year,DOI,Publication Title",
        "Title,Abstract,Year,DOI,Source title",
        "Document Title,Abstract,Publication Year,DOI,Publication Title",
        "Article Title,Abstract,Publication Year,DOI,Source Title",
    ],
    ids=["Zotero", "Scopus", "IEEE Xplore", "Web of Science"],
)
def test_the_headers_of_exports(read, header):
    paper = read("a.csv", f"{header}\nCO<sub>2</sub>,A &amp; B,2020,10.1000/X,Journal\n").paper
    assert (paper.title, paper.abstract, paper.year, paper.doi) == (
        "CO2",
        "A & B",
        2020,
        "10.1000/x",
    )


def test_web_of_science_tabs_have_no_quoting(read):
    rows = "".join(f'J\t"Open {number}\t"Deep" nets\n' for number in range(3))
    reading = read("savedrecs.txt", "PT\tTI\tAB\n" + rows)
    assert reading.titles == ['"Open 0', '"Open 1', '"Open 2']
    assert reading.papers[0].abstract == '"Deep" nets'


def test_a_placeholder_is_no_abstract(read):
    assert read("a.csv", "Title,Abstract\nA,[No abstract available]\n").paper.abstract == ""


def test_chosen_columns(read):
    text = "Report\nName;Body;Title\nA;About a.;Dr\n"
    paper = read("a.csv", text, columns={"title": "name", "abstract": "Body"}).paper
    assert (paper.title, paper.abstract) == ("A", "About a.")
    (error,) = read("a.csv", text, columns={"abstract": "Bdy"}).errors
    assert "no column 'Bdy'" in error
    assert "'Body'" in error
    with pytest.raises(UsageError, match="titel"):
        read("a.csv", text, columns={"titel": "Name"})


@pytest.mark.parametrize("bad", ['B,"never closed', "B,one, two", ",,x"])
def test_a_malformed_row_costs_no_other(read, bad):
    reading = read("a.csv", f'title,abstract\nA,"a\nb"\n{bad}\nC,c\nD,"d"\n')
    assert reading.titles == ["A", "C", "D"]
    assert [error.split(":")[0] for error in reading.errors] == ["line 4"]


def test_a_cell_may_be_long(read):
    assert len(read("a.csv", "title,abstract\nA," + "x" * 200_000).paper.abstract) == 200_000


@given(
    titles=st.lists(st.text('aé,;\t"\n| ', max_size=8).map("T{}".format), min_size=1, max_size=4),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_any_written_table_reads_back(read, titles, delimiter, quoting):
    text = saved([["title", "id"], *([t, "x"] for t in titles)], delimiter, quoting=quoting)
    assert read("a.csv", text).titles == [" ".join(title.split()) for title in titles]


def test_workbook(read):
    book = openpyxl.Workbook()
    book.active.append(["Search terms", "vision"])
    sheet = book.create_sheet("Hits")
    for row in [["My list"], [], ROWS[0], [*ROWS[1][:3], 2020.0, "a side note"], [], ROWS[2]]:
        sheet.append(row)
    book.save(content := io.BytesIO())
    reading = read("a.xlsx", content.getvalue())
    assert facts(reading) == EXPECTED
    assert reading.papers[0].place == "sheet Hits, row 4"
    assert reading.warnings == ["sheet Sheet: skipped: it lists no papers and no figures."]


def test_a_formula_without_a_result_is_reported(read):
    book = openpyxl.Workbook()
    for row in [["Title", "Abstract"], ["A", "=UPPER(A2)"], ["B", "=UPPER(A3)"]]:
        book.active.append(row)
    book.save(content := io.BytesIO())
    reading = read("a.xlsx", content.getvalue())
    assert [paper.title for paper in reading.papers] == ["A", "B"]
    assert [error.partition(":")[0] for error in reading.errors] == ["sheet Sheet, cell B2"]


def test_parquet(read):
    columns = {"title": ["A", "B"], "abstract": ["a", None], "fields": [["x"], []], "v": [b"", b""]}
    parquet.write_table(pyarrow.table(columns), content := io.BytesIO())
    papers = read("a.parquet", content.getvalue()).papers
    assert [(p.title, p.abstract, p.labels, p.place) for p in papers] == [
        ("A", "a", ("x",), "row 1"),
        ("B", "", (), "row 2"),
    ]
