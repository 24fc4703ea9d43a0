"""`legenda train diagrams`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from legenda.cli import options
from legenda.cli.groups import train
from legenda.cli.output import print_json, print_table, progress, reporting, say


@train.command("diagrams")
def train_diagrams(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Folders by kind, figure lists, YOLO data sets; else the library."),
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The model file.")
    ] = Path("diagrams.safetensors"),
    extend: Annotated[
        bool, typer.Option("--extend", help="Keep the built-in kinds beside the new ones.")
    ] = False,
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    as_json: options.JsonOption = False,
) -> None:
    """Learn your own kinds of diagram from examples or a library's accepted figures."""
    import legenda

    with reporting() as report:
        with progress("Encoding") as advance:
            trained = legenda.train_diagrams(
                paths or (),
                output=output,
                library=options.library_to_learn_from(context, library, paths),
                extend=extend,
                on_problem=report,
                on_progress=advance,
            )
        if as_json:
            print_json(asdict(trained) | {"path": str(trained.path)})
            return
        print_table(["Kind", "Examples"], trained.examples.items())
        if trained.held_out_accuracy is not None:
            say(f"Accuracy under cross-validation: {trained.held_out_accuracy:.3f}")
        say(f"Wrote {output}. Use it with `legenda link --model` or `legenda relink --model`.")
