"""`legenda list`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import Annotated, Literal, TypeVar

import typer

import legenda
from legenda.cli import options, tables
from legenda.cli.groups import app
from legenda.cli.output import notice, print_json
from legenda.errors import UsageError

Item = TypeVar("Item")


@app.command("list")
def list_items(
    what: Annotated[
        Literal["papers", "figures", "terms", "sources"],
        typer.Argument(help="papers (with models), figures, terms (the glossary) or sources."),
    ],
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    source: Annotated[
        str | None, typer.Option(metavar="PATH", help="Only what this source or folder gave.")
    ] = None,
    field: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only this field or group, TAXONOMY:FIELD, or none."),
    ] = None,
    concept: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Only the figures that show this concept or are taught under it."
        ),
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """List a library's papers, figures, terms or sources."""
    from legenda.json_forms import stored_json, to_json

    if field is not None and what != "papers":
        raise UsageError("--field goes with `list papers`.")
    if concept is not None and what != "figures":
        raise UsageError("--concept goes with `list figures`.")

    def show(
        items: Iterable[Item],
        as_line: Callable[[Item], dict[str, object]],
        print_table: Callable[[Iterable[Item]], None],
    ) -> None:
        rest = iter(items)
        if (first := next(rest, None)) is None:
            is_filtered = source or field or concept
            hint = " of that sort." if is_filtered else ". Add some with `legenda add PATH`."
            notice(f"The library has no {what}{hint}")
        elif as_json:
            for item in chain([first], rest):
                print_json(as_line(item))
        else:
            print_table(chain([first], rest))

    with legenda.Library(library, create=False) as opened:
        if what == "papers":
            show(opened.papers(source, field=field), stored_json, tables.print_papers)
        elif what == "figures":
            figures = opened.figures(source, concept=concept)
            show(figures, stored_json, partial(tables.print_figures, places=True))
        elif what == "terms":
            show(opened.glossary(source), to_json, tables.print_glossary)
        else:
            show(opened.sources(source), to_json, partial(tables.print_sources, outcomes=False))
