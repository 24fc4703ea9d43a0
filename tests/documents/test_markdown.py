import base64
import json

import pytest

from legenda.errors import InputError

CARD = "---\npipeline_tag: object-detection\nlicense: mit\n---\n# Finder\n\nIt finds objects.\n"


def test_a_figure_comes_with_its_text(read, png):
    text = "# Trees\n\n## Heaps\n\nA heap is a *tree*.\n\n![Figure 3: A `min` **heap**](a.png)\n"
    (figure,) = read("n.md", text).figures
    assert (figure.id, figure.place, figure.name) == ("n.md#figure-3", "line 7", "a.png")
    assert (figure.caption, figure.heading) == ("A min heap", "Heaps")
    assert (figure.context, figure.image) == ("A heap is a tree.", png)


@pytest.mark.parametrize(
    ("markup", "line"),
    [
        ("![A heap][h]\n\n[h]: a.png", 1),
        ('![](a.png "A heap")', 1),
        ('text\n<img src="a.png"\nalt="A heap">', 2),
        ("<figure>\n<img src=a.png alt=x>\n<figcaption>Fig. 1. A heap</figcaption>\n</figure>", 2),
        (
            "<figure markdown>\n  ![](a.png){ .x }\n  <figcaption>A heap</figcaption>\n</figure>",
            2,
        ),
        ("![[a.png|A heap|300]]", 1),
        ('=== "Tab"\n\n    !!! note\n\n        ![A heap](a.png)', 5),
        ("- item\n\n    > ![A heap](a.png)", 3),
        ("| x |\n|---|\n| ![A heap](a.png) |", 3),
        ("![image](a.png)\n*A heap*", 1),
        ("![](a.png)\n\n**Figure 2.** A heap", 1),
        ("Figure 2: A heap\n\n![](a.png)", 3),
        ("```{figure} a.png\n:width: 50%\n\nA *heap*\n```", 1),
        (":::tip\n![A heap](a.png)\n:::", 2),
        ('{{< figure src="a.png" caption="A heap" >}}', 1),
        ('{% include figure.liquid path="a.png" caption="A heap" %}', 1),
        ('{% include figure image_path="a.png" alt="A heap" %}', 1),
        ('Text.{% include marginfigure.html id="h" url="a.png" description="A heap" %}', 1),
        ('{% include_image file="a.png" caption="A heap" alt="$x_{1}$" %}', 1),
        ("{% include image.html src='a.png' caption='A heap' alt='$x_{1}$' %}", 1),
        ("![A heap](./a.png?raw=true#gh-light-mode-only)", 1),
        ("![A heap]({{ site.baseurl }}/a.png)", 1),
        ("![A heap](.\\a.png)", 1),
        ("one\r\rtwo\r![A heap](a.png =300x)", 4),
    ],
)
def test_ways_to_place_a_figure(read, markup, line):
    reading = read("n.md", markup)
    assert [(f.caption, f.place) for f in reading.figures] == [("A heap", f"line {line}")]
    assert reading.errors == []


def test_a_formula_is_no_markdown_and_a_tag_for_settings_is_no_figure(read):
    formulas = r"The states $$\{x_{t}\}_{t}$$ and $a*b*c$ cost $5 or"
    reading = read("n.md", f'![{formulas} *maybe* $6](a.png) {{% include config file="a.yml" %}}')
    assert [figure.caption for figure in reading.figures] == [f"{formulas} maybe $6"]
    assert reading.errors == []


@pytest.mark.parametrize("path", ["my%20tr%C3%A9e.png", "<my trée.png>", "my trée.png"])
def test_paths_with_spaces(read, write, png, path):
    write("my trée.png", png)
    assert read("n.md", f"![x]({path})").figures[0].name == "my trée.png"


def test_code_and_comments_hold_no_figures(read):
    text = "`![](a.png)`\n\n    ![](a.png)\n\n```\n![](a.png)\n```\n\n<!-- ![](a.png) -->"
    assert read("n.md", text).figures == []


def test_an_embed_is_found_anywhere_in_the_vault(read, write, png):
    write("../.obsidian/app.json", "{}")
    write("../files/deep/c d.png", png)
    assert [f.name for f in read("n.md", "![[c d.png]] ![[Another note]]").figures] == ["c d.png"]


def test_a_sentence_about_a_figure_is_its_context_and_not_its_caption(read):
    (figure,) = read("n.md", "Intro.\n\n![Figure 1: x](a.png)\n\nFigure 1 shows a heap.").figures
    assert (figure.caption, figure.context) == ("x", "Figure 1 shows a heap.")


def test_one_image_used_twice_is_two_figures(read):
    ids = [figure.id for figure in read("n.md", "![](a.png) ![](a.png)").figures]
    assert ids == ["n.md#a.png", "n.md#a.png~2"]


def test_what_cannot_be_rendered_is_counted(read):
    text = "![](https://example.org/c.png)\n![](//example.org/d.png)"
    (remote,) = read("n.md", text).warnings
    assert remote.cause.startswith("2 figures were not read (also line 2): remote image.")


def test_a_model_card_is_known_by_its_front_matter(read):
    assert [(p.kind, p.licence) for p in read("n.md", CARD).papers] == [("model", "mit")]
    assert read("n.md", CARD, treat_as="notes").papers == []
    assert read("n.md", CARD, treat_as="paper").papers[0].kind == "paper"
    assert read("n.md", "# Notes\n\nOn trees.").papers == []
    assert read("n.md", f"{CARD}\n![](a.png)", figures=False).figures == []


def test_nesting_past_the_limit_is_refused(read):
    with pytest.raises(InputError, match="limit of 100"):
        read("n.md", ">" * 500 + " ![](a.png)")


def test_a_notebook_gives_files_attachments_and_outputs(read, png):
    bundle = {"image/png": base64.b64encode(png).decode()}
    source = ["# Lists\n", "![Linked](a.png)\n", "![Pasted](attachment:p%201.png)"]
    cells = [
        {"cell_type": "markdown", "source": source, "attachments": {"p 1.png": bundle}},
        {
            "cell_type": "code",
            "source": "'![](b.png)'",
            "outputs": [{"data": bundle}, {"text": ""}],
        },
        {"cell_type": "markdown", "source": "![](attachment:gone.png)"},
        {"cell_type": "markdown", "source": 7},
    ]
    reading = read("n.ipynb", json.dumps({"cells": cells}))
    assert [(f.caption, f.place, f.heading, f.image) for f in reading.figures] == [
        ("Linked", "cell 1, line 2", "Lists", png),
        ("Pasted", "cell 1, line 3", "Lists", png),
        ("", "cell 2, output", "Lists", png),
    ]
    assert {error.place for error in reading.errors} == {"cell 3, line 1", "cell 4"}


@pytest.mark.parametrize("content", ['{"cells": [', "[]", "[" * 100_000], ids=len)
def test_a_broken_notebook_is_refused(read, content):
    with pytest.raises(InputError, match=r"(?i)save"):
        read("n.ipynb", content)


def test_embeds_that_cannot_be_read_are_reported(read, write):
    write("scan.bmp", b"BM")
    reading = read("n.md", "![[Tree.excalidraw]]\n\n![[scan.bmp]]\n\n![[Another note]]")
    assert (len(reading.warnings), len(reading.errors)) == (0, 2)


@pytest.mark.parametrize(
    ("text", "captions"),
    [
        ("|![](a.png)|![](b.png)|\n|-|-|\n|Figure 1: Left|Figure 2: Right|", ["Left", "Right"]),
        ("|Figure 1: Left|Figure 2: Right|\n|-|-|\n|![](a.png)|![](b.png)|", ["Left", "Right"]),
        ("Figure 1: Over\n\n![](a.png)\n\n![](b.png)\n\nFigure 2: Under", ["Over", "Under"]),
        ("![A heap](a.png)\n\n![](b.png)\n\nFigure 1: A turn", ["A heap", "A turn"]),
        ("![old](a.png) ![new](b.png)\n\nFigure 1: A turn", ["A turn: old", "A turn: new"]),
        ("![](a.png) ![](b.png)\n\nFigure 1: A turn", ["A turn", "A turn"]),
        ("![](a.png) ![](b.png)\n\nFig. 1: A\n\nFig. 2: B\n\n![](a.png)\n\nFig. 3: C", [*"ABC"]),
        (
            "![](a.png) ![](b.png)\n\nFigure 1: Both\n\nFigure 2: Next\n\n![](a.png)",
            ["Both", "Both", "Next"],
        ),
    ],
)
def test_captions_beside_several_pictures(read, text, captions):
    assert read("n.md", text).captions == captions
