"""The command and its groups of subcommands."""

import inspect
import re
from typing import Annotated

import typer

from legenda import __version__

app = typer.Typer(
    help="Turn papers, model cards and teaching material into one knowledge graph.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="To begin: `legenda add FILE...`, then `legenda serve`.",
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"legenda {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def keep_summaries_whole(commands: typer.Typer) -> None:
    """Have `--help` wrap each command's first sentence; by itself it cuts it off."""
    for command in commands.registered_commands:
        command.short_help = re.split(r"(?<=\.)\s", inspect.getdoc(command.callback) or "")[0]
    for inner in commands.registered_groups:
        if inner.typer_instance:
            keep_summaries_whole(inner.typer_instance)


def group(name: str, summary: str, *, runs_alone: bool = False) -> typer.Typer:
    """Add a group. One that `runs_alone` has a callback that acts when no subcommand is given."""
    commands = typer.Typer(
        help=summary,
        short_help=summary,
        no_args_is_help=not runs_alone,
        invoke_without_command=runs_alone,
    )
    app.add_typer(commands, name=name)
    return commands


evaluate = group("evaluate", "Score a method on labelled data.")
export = group("export", "Write a library's papers and figures in other formats.")
graph = group("graph", "Import, export, query and check the concept graph.")
train = group("train", "Train a model for your own fields or diagram kinds.")
