import io
import json

import docx
import pytest

ABSTRACT = "We keep search trees balanced."
LATER = "This belongs to a later section."
MARKDOWN = f"# Balanced trees\n\n**Abstract.** {ABSTRACT}\n\n## Method\n\n{LATER}"


def word_file():
    document, file = docx.Document(), io.BytesIO()
    for text in ("Balanced trees", "An Author", "Abstract", ABSTRACT, "Keywords: trees", LATER):
        document.add_paragraph(text)
    document.save(file)
    return file.getvalue()


DOCUMENTS = {
    "p.html": f"<h1>Balanced trees</h1><h2>Abstract</h2><p>{ABSTRACT}<h2>Method</h2><p>{LATER}",
    "p.rst": f"Balanced trees\n==============\n\n{ABSTRACT}\n",
    "p.ipynb": json.dumps({"cells": [{"cell_type": "markdown", "source": MARKDOWN}]}),
    "p.tex": rf"\title[Short]{{Balanced trees}}\begin{{abstract}}{ABSTRACT}\end{{abstract}}"
    rf"\begin{{document}}\section{{Method}}{LATER}\end{{document}}",
    "p.docx": word_file(),
}


@pytest.mark.parametrize("name", DOCUMENTS)
@pytest.mark.parametrize("kind", ["paper", "model"])
def test_any_document_is_a_paper_on_request(read, name, kind):
    (paper,) = read(name, DOCUMENTS[name], treat_as=kind, figures=False).items
    assert (paper.title, paper.abstract, paper.kind) == ("Balanced trees", ABSTRACT, kind)
    assert not read(name, DOCUMENTS[name]).papers


def test_its_figures_still_come(read):
    reading = read("p.html", DOCUMENTS["p.html"] + '<img src="a.png">', treat_as="paper")
    assert (len(reading.papers), len(reading.figures)) == (1, 1)
