"""The built-in tagger on the 28 fields, beside Annif (see --annif) and a linear SVM."""

import csv
import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks import annif_peer
from benchmarks.report import arguments, publish, table
from legenda import tag
from legenda.fields import load_tagger
from legenda.fields.baselines import baseline_rankings
from legenda.fields.scoring import calibration_error, score_rankings
from legenda.records import Evidence, Paper, TaggedPaper
from training.fields import load_papers


def names(tagged: Sequence[TaggedPaper]) -> list[list[str]]:
    return [[each.field for each in paper.fields] for paper in tagged]


def rankings(data: Path, venv: Path | None) -> Iterator[tuple[str, str, list[list[str]]]]:
    train, test, tagger = load_papers(data, "train"), load_papers(data, "test"), load_tagger()
    yield "Legenda", ".91 / .98", names(tagger.tag(test, 2))
    yield "Legenda, titles alone", "", names(tagger.tag([replace(p, abstract="") for p in test], 2))
    yield "Legenda, abstracts alone", "", names(tagger.tag([replace(p, title="") for p in test], 2))
    yield "Legenda, keywords", "", names(load_tagger(method="keywords").tag(test, 2))
    for name, ranked in baseline_rankings(train, test).items():
        yield name, "", ranked
    if venv:
        with tempfile.TemporaryDirectory() as folder:
            annif = annif_peer.Annif(venv, Path(folder), train)
            for backend in ("svc", "omikuji"):
                annif.train(backend)
                lines = annif.output(annif.command(backend, data / "papers/test.jsonl"))
                ranked = [json.loads(line) for line in lines.splitlines() if line.startswith("[")]
                yield f"Annif {backend}", "", [fields or [""] for fields in ranked]


def without(paper: Paper, spans: Sequence[Evidence]) -> Paper:
    for span in sorted(spans, key=lambda span: -span.start):
        text = getattr(paper, span.part)
        paper = replace(paper, **{span.part: text[: span.start] + text[span.end :]})
    return paper


def behaviour(data: Path) -> Iterator[tuple[str, str, float]]:
    tagger, test = load_tagger(), load_papers(data, "test")
    for name, target in [
        ("test", "at most .03"),
        ("out_of_scope_test", ".95"),
        ("other_vision", ".70"),
    ]:
        tagged = tagger.tag(load_papers(data, name))
        yield f"no field given, `{name}`", target, fmean(not each.fields for each in tagged)

    best = [each.fields[0] for each in tagger.tag(test, 1)]
    right = [first.field in paper.labels for first, paper in zip(best, test, strict=True)]
    yield "calibration error", "", calibration_error([first.score for first in best], right)
    given = list(zip(test, names(tagger.tag(test)), strict=True))
    both = [set(paper.labels) <= set(fields) for paper, fields in given if len(paper.labels) > 1]
    several = [len(fields) > 1 for paper, fields in given if len(paper.labels) == 1]
    yield f"both fields given, of the {len(both)} papers with two labels", "", fmean(both)
    yield "several fields given, of the papers with one label", "", fmean(several)

    cut = [without(paper, first.evidence) for paper, first in zip(test, best, strict=True)]
    drops = [
        first.score - next(each.score for each in after.fields if each.field == first.field)
        for first, after in zip(best, tagger.tag(cut, len(tagger.fields)), strict=True)
    ]
    yield "deleting the evidence lowers the score", "", fmean(drop > 0 for drop in drops)
    yield "by how much, on average", "", fmean(drops)


def model_cards(data: Path) -> Iterator[tuple[str, str, float]]:
    with (data / "model-cards/labels.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["abstract_in_papers_jsonl"] == "no"]
    read = tag([data / "model-cards" / row["file"] for row in rows], on_problem=print)
    cards = [each.paper for each in read]
    bare = [replace(card, tasks=()) for card in cards]
    for how, target, papers in [("with", ".90", cards), ("without", "", bare)]:
        ranked = names(load_tagger().tag(papers, 1))
        right = [fields == [row["field"]] for fields, row in zip(ranked, rows, strict=True)]
        yield f"top-1 on {len(rows)} model cards, {how} their task tags", target, fmean(right)


def main() -> None:
    parser = arguments(__doc__)
    annif_peer.add_option(parser)
    given = parser.parse_args()
    truths = [paper.labels for paper in load_papers(given.data, "test")]
    rows = []
    for name, target, ranked in rankings(given.data, given.annif):
        scores = score_rankings(truths, ranked)
        rows.append([name, target, scores.top1, scores.top2, scores.macro.f1])
    publish(
        "fields",
        "Tagging: 28 fields",
        f"Trained on `train.jsonl` and tested on the {len(truths):,} papers of `test.jsonl`. "
        "Annif's rows need `--annif VENV`.",
        table(["method", "target", "top-1", "top-2", "macro-F1"], rows),
        table(["measure", "target", "figure"], [*behaviour(given.data), *model_cards(given.data)]),
        "No weight is fitted on `other_vision`, but it is a development set: it guided the "
        "settings, and its section names informed the list of outside topics. Expect less on "
        "subjects that the list lacks.",
    )


if __name__ == "__main__":
    main()
