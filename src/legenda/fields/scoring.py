"""Precision, recall and accuracy of ranked fields."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TypeAlias

Confusion: TypeAlias = Mapping[str, Mapping[str, int]]
"""For each true label, how often each label came first."""

_CALIBRATION_BINS = 10


@dataclass(frozen=True, slots=True)
class Measures:
    """For one field, or the unweighted mean over the fields that have papers."""

    papers: int
    precision: float
    recall: float
    f1: float
    top1: float
    top2: float


@dataclass(frozen=True, slots=True)
class FieldScores:
    """A paper with several labels counts once: under the one found, else under its first."""

    top1: float
    """The share of papers with a true field in first place."""
    top2: float
    macro: Measures
    fields: Mapping[str, Measures]
    confusion: Confusion


def confusion_axis(confusion: Confusion) -> list[str]:
    """The labels that were true or came first."""
    return sorted({*confusion, *(name for row in confusion.values() for name in row)})


def score_rankings(
    truths: Sequence[Sequence[str]], rankings: Sequence[Sequence[str]]
) -> FieldScores:
    confusion: dict[str, Counter[str]] = {}
    within_two: Counter[str] = Counter()
    for labels, ranked in zip(truths, rankings, strict=True):
        truth = ranked[0] if ranked[0] in labels else labels[0]
        confusion.setdefault(truth, Counter())[ranked[0]] += 1
        within_two[truth] += any(field in labels for field in ranked[:2])
    guesses = Counter(ranked[0] for ranked in rankings)

    def measures(name: str) -> Measures:
        right, papers, guessed = confusion[name][name], confusion[name].total(), guesses[name]
        precision, recall = right / max(guessed, 1), right / papers
        f1 = 2 * right / (papers + guessed)
        return Measures(papers, precision, recall, f1, recall, within_two[name] / papers)

    fields = {name: measures(name) for name in sorted(confusion)}
    means = (
        fmean(getattr(each, measure) for each in fields.values())
        for measure in ("precision", "recall", "f1", "top1", "top2")
    )
    return FieldScores(
        top1=sum(row[name] for name, row in confusion.items()) / len(truths),
        top2=within_two.total() / len(truths),
        macro=Measures(len(truths), *means),
        fields=fields,
        confusion={name: dict(confusion[name]) for name in fields},
    )


def calibration_error(scores: Sequence[float], right: Sequence[bool]) -> float:
    """Expected calibration error: over ten bins of score, Σ |scores - hits| / papers."""
    gaps = [0.0] * _CALIBRATION_BINS
    for score, is_right in zip(scores, right, strict=True):
        gaps[min(int(score * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)] += score - is_right
    return sum(map(abs, gaps)) / len(scores)
