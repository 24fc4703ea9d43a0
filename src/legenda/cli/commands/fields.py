"""`legenda fields`, `legenda fields map` and `legenda train fields`."""

from dataclasses import asdict
from itertools import groupby, islice
from pathlib import Path
from typing import Annotated

import typer

import legenda
from legenda.cli import options
from legenda.cli.commands.tag import ModelOption, StopWordsOption
from legenda.cli.groups import group, train
from legenda.cli.output import notice, print_json, print_table, reporting, say
from legenda.errors import UsageError
from legenda.records.papers import FIELDS

_KEYWORDS_SHOWN = 8
TaxonomyOption = Annotated[
    str, typer.Option(metavar="NAME", help="fields, areas, or one of the library's own.")
]

fields = group("fields", "List the fields and their keywords, or draw them.", runs_alone=True)


@fields.callback()
def list_all(
    context: typer.Context,
    taxonomy: TaxonomyOption = FIELDS,
    model: ModelOption = None,
    stop_words: StopWordsOption = None,
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    as_json: options.JsonOption = False,
) -> None:
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"library": library}}
        if model or stop_words or as_json or taxonomy != FIELDS:
            raise UsageError(f"Put the options after `{context.invoked_subcommand}`.")
        return
    summaries = legenda.list_fields(
        model, library=_if_present(library), stop_words=stop_words, taxonomy=taxonomy
    )
    if as_json:
        for summary in summaries:
            print_json({"field": summary.name} | asdict(summary))
        return
    for group_name, members in groupby(summaries, lambda each: each.group):
        if group_name:
            say(f"\nGroup {group_name}")
        rows = (
            (each.name, each.description, ", ".join(islice(each.keywords, _KEYWORDS_SHOWN)))
            for each in members
        )
        print_table(["Field", "Description", "Keywords"], rows)


@fields.command("map")
def draw_map(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The SVG file; else stdout."),
    ] = None,
    taxonomy: TaxonomyOption = FIELDS,
    model: ModelOption = None,
    stop_words: StopWordsOption = None,
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
) -> None:
    """Draw the field map: the root, the fields, their keywords and the top five weights."""
    svg = legenda.field_map(
        model, library=_if_present(library), stop_words=stop_words, taxonomy=taxonomy
    )
    if output:
        write_svg(svg, output, library if library.exists() else None)
    else:
        say(svg.rstrip())


@train.command("fields")
def train_fields(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Labelled files, folders by field, YAML or SKOS; else the library."),
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The model file.")
    ] = Path("fields.safetensors"),
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    column: options.ColumnOption = None,
    stop_words: StopWordsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Learn your own fields from examples, descriptions or a library's accepted tags."""
    import legenda

    with reporting() as report:
        trained = legenda.train_fields(
            paths or (),
            output=output,
            library=options.library_to_learn_from(context, library, paths),
            columns=options.column_map(column),
            stop_words=stop_words,
            on_problem=report,
        )
        if as_json:
            print_json(asdict(trained) | {"path": str(trained.path)})
        else:
            print_table(["Field", "Examples"], trained.examples.items())
            say(f"Wrote {output}. Use it with `legenda tag --model` or `legenda taxonomy add`.")


def _if_present(library: Path) -> Path | None:
    return options.library_if_present(library, "the built-in fields are used")


def write_svg(svg: str, target: Path, library: Path | None = None) -> None:
    from legenda.library.export.output_paths import check_target
    from legenda.readers.own_output import Output
    from legenda.writers.files import replacing

    if target.suffix.lower() not in {".svg", ""}:
        raise UsageError(f"{target}: the picture is an SVG. Give it a name that ends in .svg.")
    check_target(target, Output.CHART, library=library)
    with replacing(target) as file:
        file.write(svg.encode())
    notice(f"Wrote {target}")
