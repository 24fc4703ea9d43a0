"""`legenda add` and `legenda remove`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from legenda.cli import options, tables
from legenda.cli.groups import app
from legenda.cli.output import print_json, progress, reporting, say
from legenda.errors import UsageError

if TYPE_CHECKING:
    from legenda import Library, SourceReport


@app.command()
def add(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH...", help="Files, folders, hf:ORG/NAME, arxiv:ID, or -."),
    ] = None,
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    treat_as: options.AsOption = None,
    column: options.ColumnOption = None,
    limit: options.LimitOption = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Also remove every source whose file is gone.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Read sources again even if they are unchanged.")
    ] = False,
    jobs: options.JobsOption = 1,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Store papers with their fields, and figures with their concepts."""
    from legenda import Library

    if not sources and not prune:
        raise UsageError("Name a file or folder to add, as in `legenda add notes/`.")
    columns = options.column_map(column)
    with reporting() as report, Library(library, create=bool(sources)) as opened:
        with progress("Adding") as advance:
            reports = opened.add(
                sources or [],
                treat_as=treat_as.value if treat_as else None,
                columns=columns,
                limit=limit,
                prune=prune,
                force=force,
                jobs=jobs,
                cluster=cluster,
                on_problem=report,
                on_progress=advance,
            )
        if not as_json:
            _print_new_items(opened, reports)
        _print_reports(reports, as_json)


@app.command()
def remove(
    sources: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Sources, or folders that hold them.")
    ],
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    as_json: options.JsonOption = False,
) -> None:
    """Take away what came from these sources. The files themselves stay."""
    from legenda import Library

    with reporting() as report, Library(library, create=False) as opened:
        _print_reports(opened.remove(sources, on_problem=report), as_json)


def _print_new_items(library: Library, reports: list[SourceReport]) -> None:
    fresh = [report for report in reports if report.outcome in ("added", "replaced")]
    if with_papers := [report.source for report in fresh if report.papers]:
        tables.print_papers(paper for source in with_papers for paper in library.papers(source))
        say()
    if with_figures := [report.source for report in fresh if report.figures]:
        tables.print_figures(each for source in with_figures for each in library.figures(source))
        say()


def _print_reports(reports: list[SourceReport], as_json: bool) -> None:
    from legenda.json_forms import source_json

    if as_json:
        for report in reports:
            print_json(source_json(report))
    else:
        tables.print_sources(reports)
