"""Scoring a tagger on labelled papers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from legenda.api.tagging import tag_papers
from legenda.arguments import Sources, listed
from legenda.errors import InputError, UsageError
from legenda.fields.confusion import draw_confusion
from legenda.fields.definitions import OUTSIDE, Field, name_key
from legenda.fields.language import NO_FIT
from legenda.fields.scoring import FieldScores, calibration_error, score_rankings
from legenda.fields.sources import read_labelled
from legenda.pipeline.papers import Tagging
from legenda.problems import OnProblem, raise_errors
from legenda.records import Paper, Problem, TaggedPaper


@dataclass(frozen=True, slots=True)
class FieldEvaluation:
    """How a tagger did. `scores` judges its best guess, also where it would give no field."""

    scores: FieldScores
    calibration_error: float
    """The mean gap between the best field's score and how often such a field is right."""
    untagged: float
    """The share of the papers with a field that were given none."""
    outside_untagged: float | None
    """The same for the papers labelled `none`, if there are any."""
    baselines: Mapping[str, FieldScores]

    def confusion_svg(self) -> str:
        """The confusion matrix as a picture."""
        return draw_confusion(self.scores.confusion)


def evaluate_fields(
    sources: Sources,
    *,
    method: str | None = None,
    model: str | Path | None = None,
    baselines: bool = False,
    train: Sources = (),
    columns: Mapping[str, str] | None = None,
    jobs: int = 1,
    on_problem: OnProblem = raise_errors,
) -> FieldEvaluation:
    """Tag labelled files or folders, and compare the result with the labels.

    Args:
        baselines: also score naive Bayes, logistic regression, LinearSVC and a decision tree.
            They need the extra `legenda[baselines]`.
        train: what the baselines learn from. Without it they are cross-validated on `sources`.

    The other arguments are those of `tag`.
    """
    if train and not baselines:
        raise UsageError("Training papers are for the baselines alone. Add --baselines.")
    if baselines:  # A missing extra is reported before any work is done.
        from legenda.fields.baselines import baseline_rankings
    tagging = Tagging(Path(model) if model else None, method, top=2)
    fields = tagging.tagger().fields

    def read(names: Sources) -> list[Paper]:
        return _known(read_labelled(listed(names), columns, on_problem), fields, on_problem)

    papers = read(sources)
    inside = [paper for paper in papers if OUTSIDE not in paper.labels]
    outside = [paper for paper in papers if OUTSIDE in paper.labels]
    tagged = list(tag_papers(inside, tagging, jobs))
    truths = [paper.labels for paper in inside]
    rivals = {}
    if baselines:
        examples = (
            [paper for paper in read(train) if OUTSIDE not in paper.labels] if train else None
        )
        rivals = baseline_rankings(examples, inside)
    return FieldEvaluation(
        scores=score_rankings(truths, [[tag.field for tag in each.fields] for each in tagged]),
        calibration_error=calibration_error(
            [each.fields[0].score for each in tagged],
            [each.fields[0].field in each.paper.labels for each in tagged],
        ),
        untagged=_untagged_share(tagged),
        outside_untagged=_untagged_share(list(tag_papers(outside, tagging, jobs)))
        if outside
        else None,
        baselines={name: score_rankings(truths, ranked) for name, ranked in rivals.items()},
    )


def _known(papers: Iterable[Paper], fields: Sequence[Field], on_problem: OnProblem) -> list[Paper]:
    """The papers that have a label which the model knows, in the model's spelling."""
    names = {name_key(text): field.name for field in fields for text in (field.label, field.name)}
    names[OUTSIDE] = OUTSIDE
    unknown: Counter[str] = Counter()
    kept = []
    for paper in papers:
        unknown.update(label for label in paper.labels if name_key(label) not in names)
        if labels := tuple(filter(None, (names.get(name_key(label)) for label in paper.labels))):
            kept.append(replace(paper, labels=labels))
    if all(OUTSIDE in paper.labels for paper in kept):
        raise InputError(
            "No paper is labelled with a field of this model. `legenda fields` lists its fields, "
            "and --model chooses another."
        )
    for label, count in unknown.items():
        cause = f"the model has no field {label!r}, so that label is ignored on {count} papers."
        on_problem(Problem("", "", cause, "warning"))
    return kept


def _untagged_share(tagged: Sequence[TaggedPaper]) -> float:
    return sum(NO_FIT in each.warnings for each in tagged) / len(tagged)
