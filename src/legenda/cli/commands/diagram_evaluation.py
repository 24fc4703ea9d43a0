"""`legenda evaluate diagrams`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from legenda.cli.commands.fields import write_svg
from legenda.cli.commands.fields_evaluation import print_confusion
from legenda.cli.commands.link import ImageOnlyOption, ModelOption
from legenda.cli.groups import evaluate
from legenda.cli.options import DetectorOption, FuseOption, JobsOption, JsonOption
from legenda.cli.output import print_json, print_table, progress, reporting, say

if TYPE_CHECKING:
    from legenda.api.diagram_evaluation import DiagramEvaluation


@evaluate.command("diagrams")
def evaluate_diagrams(
    paths: Annotated[
        list[Path], typer.Argument(help="Figure lists, folders by kind, or YOLO data sets.")
    ],
    model: ModelOption = None,
    detector: DetectorOption = None,
    fuse: FuseOption = False,
    image_only: ImageOnlyOption = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save the confusion matrix as SVG."),
    ] = None,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Score the kinds and boxes found for labelled figures."""
    import legenda

    with reporting() as report:
        with progress("Recognising") as advance:
            found = legenda.evaluate_diagrams(
                paths,
                model=model,
                detector=detector,
                fuse=fuse,
                image_only=image_only,
                jobs=jobs,
                on_problem=report,
                on_progress=advance,
            )
        if as_json:
            print_json(asdict(found))
        else:
            _print_evaluation(found)
        if output:
            write_svg(found.confusion_svg(), output)


def _print_evaluation(found: DiagramEvaluation) -> None:
    rows = [
        [kind, each.figures, *(f"{share:.3f}" for share in (each.precision, each.recall, each.f1))]
        for kind, each in [*found.kinds.items(), ("macro average", found.macro)]
    ]
    print_table(["Kind", "Figures", "Precision", "Recall", "F1"], rows)
    say()
    print_confusion(found.confusion)
    say()
    say(f"Accuracy: {found.accuracy:.3f}")
    say(f"Calibration error: {found.calibration_error:.3f}")
    if found.boxes and found.boxes_of_any_kind:
        averages = {
            **found.boxes.kinds,
            "mean over kinds": (found.boxes.at_50, found.boxes.at_50_95),
            "regardless of kind": (found.boxes_of_any_kind.at_50, found.boxes_of_any_kind.at_50_95),
        }
        say()
        print_table(
            ["Boxes", "mAP@0.5", "mAP@0.5:.95"],
            ([name, f"{loose:.3f}", f"{strict:.3f}"] for name, (loose, strict) in averages.items()),
        )
