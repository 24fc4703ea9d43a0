"""`legenda evaluate fields`."""

from __future__ import annotations

from dataclasses import asdict, astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from legenda.cli import options
from legenda.cli.commands.fields import write_svg
from legenda.cli.commands.tag import MethodOption, ModelOption
from legenda.cli.groups import evaluate
from legenda.cli.output import print_json, print_table, reporting, say

if TYPE_CHECKING:
    from legenda.api.field_evaluation import FieldEvaluation
    from legenda.fields.scoring import Confusion

_MEASURES = ["Precision", "Recall", "F1", "Top-1", "Top-2"]


@evaluate.command("fields")
def evaluate_fields(
    paths: Annotated[list[Path], typer.Argument(help="Labelled files, or folders by field.")],
    method: MethodOption = None,
    model: ModelOption = None,
    baselines: Annotated[
        bool, typer.Option("--baselines", help="Also score four standard classifiers.")
    ] = False,
    train: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="What the baselines learn from; else cross-validated."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save the confusion matrix as SVG."),
    ] = None,
    column: options.ColumnOption = None,
    jobs: options.JobsOption = 1,
    as_json: options.JsonOption = False,
) -> None:
    """Score the fields found for labelled papers."""
    import legenda

    with reporting() as report:
        found = legenda.evaluate_fields(
            paths,
            method=method,
            model=model,
            baselines=baselines,
            train=train or (),
            columns=options.column_map(column),
            jobs=jobs,
            on_problem=report,
        )
        if as_json:
            line = asdict(found)
            print_json(line.pop("scores") | line)
        else:
            _print_evaluation(found)
            if baselines:
                _print_baselines(found, "trained on --train" if train else "cross-validated here")
        if output:
            write_svg(found.confusion_svg(), output)


def _print_evaluation(found: FieldEvaluation) -> None:
    scores = found.scores
    rows = [
        [name, measures.papers, *_rounded(*astuple(measures)[1:])]
        for name, measures in [*scores.fields.items(), ("macro average", scores.macro)]
    ]
    print_table(["Field", "Papers", *_MEASURES], rows)
    say()
    print_confusion(scores.confusion)
    say()
    say(f"Over all papers: top-1 {scores.top1:.3f}, top-2 {scores.top2:.3f}")
    say(f"Calibration error: {found.calibration_error:.3f}")
    say(f"Left without a field: {found.untagged:.3f}")
    if found.outside_untagged is not None:
        say(f"Labelled none, and left without a field: {found.outside_untagged:.3f}")


def print_confusion(confusion: Confusion) -> None:
    from legenda.fields.scoring import confusion_axis

    names = confusion_axis(confusion)
    margin = max(map(len, names))
    width = len(str(max(len(names), *(max(row.values()) for row in confusion.values()))))

    def line(start: str, cells: list[object]) -> None:
        say(" ".join([start.ljust(margin + width + 1), *(f"{cell!s:>{width}}" for cell in cells)]))

    say("Confusion matrix: true labels down, first guesses across")
    line("", [*range(1, len(names) + 1)])
    for number, name in enumerate(names, 1):
        counts = confusion.get(name, {})
        line(f"{number:>{width}} {name}", [counts.get(guess, ".") for guess in names])


def _print_baselines(found: FieldEvaluation, how: str) -> None:
    rows = [
        [name, *_rounded(s.macro.precision, s.macro.recall, s.macro.f1, s.top1, s.top2)]
        for name, s in {"this tagger": found.scores, **found.baselines}.items()
    ]
    say()
    print_table([f"Baselines, {how}", *_MEASURES], rows)


def _rounded(*numbers: float) -> list[str]:
    return [f"{number:.3f}" for number in numbers]
