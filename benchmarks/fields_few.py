"""`train fields` from a few examples of each of the 28 fields, or from none."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from statistics import fmean
from unittest.mock import patch

import numpy as np

from benchmarks.fields import names
from benchmarks.report import arguments, publish, table
from legenda.fields import Field, load_tagger
from legenda.fields.linear import LinearTagger
from legenda.fields.model import Matrix
from legenda.fields.scoring import calibration_error, score_rankings
from legenda.fields.training import train_model
from legenda.models.text_encoder import DIMENSIONS, encode_texts
from legenda.records import Paper
from training.fields import load_papers

DRAWS = 3


@contextmanager
def encoding_once() -> Iterator[None]:
    """Spare encoding the same test papers for every draw. The vectors are unchanged."""
    known: dict[str, Matrix] = {}

    def encode(texts: Sequence[str]) -> Matrix:
        new = [text for text in texts if text not in known]
        known.update(zip(new, encode_texts(new), strict=True))
        return np.array([known[text] for text in texts], np.float32).reshape(-1, DIMENSIONS)

    with patch("legenda.fields.vectors.encode_texts", encode):
        yield


def draw(papers: Sequence[Paper], sizes: Mapping[str, int], seed: int) -> list[Paper]:
    """So many single-field papers of each field."""
    chance = random.Random(seed)
    return [
        paper
        for name, size in sizes.items()
        for paper in chance.sample([each for each in papers if each.labels == (name,)], size)
    ]


def main() -> None:
    data = arguments(__doc__).parse_args().data
    train, test = load_papers(data, "train"), load_papers(data, "test")
    outside = load_papers(data, "out_of_scope_test")
    full = load_tagger().fields
    named = [Field.named(field.name) for field in full]
    described = [Field(field.name, field.label, field.description) for field in full]
    eights = [draw(train, {field.name: 8 for field in full}, seed) for seed in range(DRAWS)]

    def measure(examples: Sequence[Paper], fields: Sequence[Field]) -> list[float]:
        tagger = LinearTagger(train_model(examples, fields))
        tagged = tagger.tag(test, 2)
        scores = score_rankings([paper.labels for paper in test], names(tagged))
        right = [each.fields[0].field in each.paper.labels for each in tagged]
        error = calibration_error([each.fields[0].score for each in tagged], right)
        none = [fmean(not each.fields for each in tagger.tag(papers)) for papers in (test, outside)]
        return [scores.top1, scores.top2, error, *none]

    with encoding_once():
        few = np.mean([measure(examples, named) for examples in eights], axis=0).tolist()
        rows = [
            [f"8 examples each, and names (mean of {DRAWS} draws)", ".80", *few],
            ["names alone", "", *measure([], named)],
            ["names and one-sentence descriptions", ".70", *measure([], described)],
            ["those, with terms and uses", "", *measure([], full)],
        ]
    headers = ["trained from", "target", "top-1", "top-2", "calibration error"]
    publish(
        "fields_few",
        "Tagging: fields with few examples or none",
        "The 28 fields, tested on `test.jsonl`. The definitions are the built-in ones.",
        table([*headers, "no field, test", "no field, out of scope"], rows),
    )


if __name__ == "__main__":
    main()
