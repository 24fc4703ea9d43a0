"""Rebuild data/linking/weights.json from figures/train.jsonl.

    python -m training.linker DATA HELD_OUT

HELD_OUT has a JSON line for each figure, with its `id` and the `kind_scores` of a recogniser that
was trained without the figure's book; training/diagram_kinds writes it. The shipped recogniser
knows these figures, and would teach the linker to trust it too much.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from benchmarks.link_figures import recognised, rows_by_id
from legenda.graph import starter_graph
from legenda.linking.knowledge import Knowledge
from legenda.linking.ranker import WEIGHTS_FILE, Choice, Weights, rank
from legenda.linking.scoring import is_right
from training.linker.cases import Case, Sample, cases
from training.linker.fit import fit_calibration, fit_weights

_FOLDS = 5


def samples(figure_list: Path, held_out: Path) -> Iterator[Sample]:
    rows, answers = rows_by_id(figure_list), rows_by_id(held_out)
    for figure, seen in recognised([figure_list]):
        if figure.labels.concept:
            scores = sorted(answers[figure.id]["kind_scores"].items(), key=lambda one: -one[1])
            seen = replace(seen, kind=scores[0][0], score=scores[0][1], kind_scores=tuple(scores))
            yield Sample(figure, seen, rows[figure.id]["source"], rows[figure.id]["source_path"])


def cross_validate(all_cases: Sequence[Case], known: Knowledge) -> Iterator[tuple[Case, Choice]]:
    """Each case with its best choice, by weights fitted without its book."""
    books = [book for book, _ in Counter(case.sample.book for case in all_cases).most_common()]
    for fold in range(_FOLDS):
        left_out = books[fold::_FOLDS]
        others = [case for case in all_cases if case.sample.book not in left_out]
        weights = Weights(fit_weights(others, known), calibration=())
        for case in all_cases:
            if case.sample.book in left_out:
                yield case, rank(case.candidates, weights, known)[0]


def train(figures: Sequence[Sample]) -> Weights:
    known = Knowledge(starter_graph())
    all_cases = list(cases(figures, known))
    outcomes = [
        (case.setting, choice, is_right(choice.concept, case.sample.figure.labels))
        for case, choice in cross_validate(all_cases, known)
    ]
    for setting, count in Counter(setting for setting, _, _ in outcomes).items():
        right = sum(right for each, _, right in outcomes if each == setting)
        print(f"{setting}: {right / count:.3f} right, on books left out")
    calibration = fit_calibration([(choice, right) for _, choice, right in outcomes])
    return Weights(fit_weights(all_cases, known), calibration)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("held_out", type=Path)
    options = parser.parse_args()
    weights = train(list(samples(options.data / "figures" / "train.jsonl", options.held_out)))
    Path(str(WEIGHTS_FILE)).write_text(json.dumps(asdict(weights), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
