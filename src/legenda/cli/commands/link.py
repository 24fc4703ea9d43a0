"""`legenda link` and `legenda evaluate links`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import legenda
from legenda.cli.groups import app, evaluate
from legenda.cli.options import (
    DEFAULT_LIBRARY,
    AsOption,
    DetectorOption,
    FuseOption,
    JobsOption,
    JsonOption,
    LibraryOption,
    NoOcrOption,
    library_if_present,
)
from legenda.cli.output import print_json, print_table, progress, reporting, say

if TYPE_CHECKING:
    from legenda.linking.scoring import LinkScores
    from legenda.records import LinkedFigure

MethodOption = Annotated[
    str | None, typer.Option("--method", metavar="NAME", help="default, velr or v2vel.")
]
ImageOnlyOption = Annotated[
    bool, typer.Option("--image-only", help="Ignore all text beside the image.")
]
ModelOption = Annotated[
    Path | None, typer.Option("--model", metavar="FILE", help="A model from `train diagrams`.")
]


@app.command()
def link(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Images, documents, figure lists, folders."),
    ],
    caption: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The image's caption.")
    ] = None,
    entity: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="What the image shows, in place of the detector."),
    ] = None,
    image_only: ImageOnlyOption = False,
    method: MethodOption = None,
    model: ModelOption = None,
    detector: DetectorOption = None,
    fuse: FuseOption = False,
    draw: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each image with its boxes there.")
    ] = None,
    treat_as: AsOption = None,
    no_ocr: NoOcrOption = False,
    jobs: JobsOption = 1,
    library: LibraryOption = DEFAULT_LIBRARY,
    as_json: JsonOption = False,
) -> None:
    """Find each figure's kind and concept, without storing anything."""
    from legenda.json_forms import to_json
    from legenda.models import image_encoder

    if jobs == 1 and not entity:
        image_encoder.load_meanwhile()  # Before the API, which takes a while to import.
    with reporting() as report, progress("Linking") as advance:
        figures = legenda.iter_links(
            paths,
            caption=caption,
            entity=entity,
            image_only=image_only,
            method=method,
            model=model,
            detector=detector,
            fuse=fuse,
            library=library_if_present(library),
            treat_as=treat_as,
            draw=draw,
            ocr=not no_ocr,
            triples=as_json,  # The table shows none.
            jobs=jobs,
            on_problem=report,
        )
        if as_json:
            for linked in _counted(figures, advance):
                print_json(to_json(linked))
        else:
            headers = ("Figure", "Caption", "Kind", "Concept", "Score")
            print_table(headers, map(_row, _counted(figures, advance)))


@evaluate.command("links")
def evaluate_links(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Figure lists with a `concept` column.")
    ],
    method: MethodOption = None,
    image_only: ImageOnlyOption = False,
    model: ModelOption = None,
    jobs: JobsOption = 1,
    library: LibraryOption = DEFAULT_LIBRARY,
    as_json: JsonOption = False,
) -> None:
    """Score the concepts found for a labelled list of figures."""
    import legenda

    with reporting() as report:
        scores = legenda.evaluate_links(
            paths,
            method=method,
            image_only=image_only,
            model=model,
            library=library_if_present(library),
            jobs=jobs,
            on_problem=report,
        )
        if as_json:
            shares = {"right_share": scores.right_share, "unlinked_share": scores.unlinked_share}
            print_json(shares | asdict(scores))
        else:
            _print_scores(scores)


def _counted(
    figures: Iterable[LinkedFigure], advance: Callable[[int], None]
) -> Iterator[LinkedFigure]:
    for linked in figures:
        advance(1)
        yield linked


def _row(linked: LinkedFigure) -> tuple[str, ...]:
    figure, found = linked.figure, linked.link
    caption = figure.caption if len(figure.caption) <= 60 else f"{figure.caption[:57]}..."
    start = (figure.id, caption, linked.recognition.kind)
    if found.concept is None:
        return (*start, "-", "")
    mark = " (new)" if found.concept in found.new_concepts else ""
    return (*start, found.concept.label + mark, f"{found.score:.2f}")


def _print_scores(scores: LinkScores) -> None:
    rows = ((one.id, one.expected or "-", one.found or "-") for one in scores.mistakes)
    print_table(("Mistake", "Expected", "Found"), rows)
    if scores.with_concept:
        say(f"Right concept: {scores.right} of {scores.with_concept} ({scores.right_share:.3f})")
    if scores.without_concept:
        count = f"{scores.left_unlinked} of {scores.without_concept}"
        say(f"No diagram, left unlinked: {count} ({scores.unlinked_share:.3f})")
