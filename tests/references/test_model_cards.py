import pytest

from legenda.readers.model_card import model_card

HUB = """---
license: apache-2.0
library_name: timm
pipeline_tag: object-detection
tags: [vision, pytorch, cats, "arxiv:2101.00001"]
datasets:
- street-cats
---
# Model card for CatNet
[![badge](b.svg)](https://example.org) [Paper](https://example.org)

CatNet finds **cats** in [street](https://example.org) scenes. It has 3.5M parameters.

Disclaimer: the team did not write a model card for it.
<!-- Say more here. -->

## How to use
Call the function that is shown below.
```python
# Abstract
find(cats)
```
### Batches
Pass a list of images instead.

## Intended uses & limitations
It suits traffic cameras at night.

| size | mAP |
|---|---|
| tiny and very small | 30 |

## Citation
Please cite our paper about it.
"""
OPENMMLAB = """# CatNet

> [CatNet: Finding Cats Quickly](https://arxiv.org/abs/2101.00001)

<!-- [ALGORITHM] -->

## Abstract

We find cats.

<div align=center><img src="a.png"/></div>

Quickly, too.

## Results and Models

Trained for a long time on cats.
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_hub_card_keeps_its_prose_and_its_facts(newline):
    card = model_card(HUB.replace("\n", newline), "cat.md")
    assert (card.id, card.kind, card.title) == ("cat.md", "model", "CatNet")
    assert card.abstract == (
        "CatNet finds cats in street scenes. It has 3.5M parameters. "
        "It suits traffic cameras at night."
    )
    assert (card.licence, card.library, card.datasets) == ("apache-2.0", "timm", ("street-cats",))
    assert (card.tasks, card.parameters) == (("object-detection", "cats"), 3_500_000)
    assert card.arxiv_id == "2101.00001"


@pytest.mark.parametrize("front", ["license: mit", "tags: [image-to-text]", "base_model: a/b"])
def test_little_front_matter_is_enough(front):
    assert model_card(f"---\n{front}\n---\n# A", "a.md").title == "A"


def test_an_openmmlab_card_is_its_abstract():
    card = model_card(OPENMMLAB, "README.md")
    assert (card.title, card.library) == ("CatNet: Finding Cats Quickly", "openmmlab")
    assert (card.abstract, card.arxiv_id) == ("We find cats. Quickly, too.", "2101.00001")


@pytest.mark.parametrize(
    "text",
    [
        "# Lists\n## Abstract data types\nA list is one.",
        "---\ntitle: Trees\ntags: [cs]\nlicense: cc-by-4.0\n---\n# Trees",
        "---\nlicense: mit\ntask_categories: [detection]\n---\n# A data set",
        "---\n: [not yaml\n---\n# Notes",
        "# Notes\n```\n## Abstract\n```",
    ],
)
def test_other_markdown_is_no_card_unless_forced(text):
    assert model_card(text, "a.md") is None
    assert model_card(text, "a.md", force=True).kind == "model"


@pytest.mark.parametrize(
    ("text", "parameters"),
    [
        ("- Params (M): 86.6", 86_600_000),
        ("**Parameters:** 1.2B", 1_200_000_000),
        ("a 7 billion parameter net", 7_000_000_000),
        ("with 5M parameters, or 20M parameters", None),
        ("trained on 14 million images", None),
    ],
)
def test_the_size_is_kept_only_where_it_is_stated(text, parameters):
    assert model_card(text, "a.md", force=True).parameters == parameters


def test_a_card_without_a_title_takes_its_name():
    text = (
        "---\nlicense: other\nlicense_name: cat-1.0\n---\n## Model description\nIt finds all cats."
    )
    card = model_card(text, "org/cat-net")
    assert (card.title, card.abstract, card.licence) == ("cat-net", "It finds all cats.", "cat-1.0")
