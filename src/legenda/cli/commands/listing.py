"""`legenda list`."""

from enum import StrEnum
from typing import Annotated

import typer

from legenda.cli import options, tables
from legenda.cli.groups import app
from legenda.cli.output import notice, print_json


class Listing(StrEnum):
    PAPERS = "papers"
    FIGURES = "figures"
    SOURCES = "sources"


@app.command("list")
def list_items(
    what: Annotated[Listing, typer.Argument(help="What to list.")],
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    source: Annotated[
        str | None, typer.Option(metavar="PATH", help="Only what this source gave.")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """List a library's papers, figures or sources."""
    from legenda import Library
    from legenda.json_forms import source_json, stored_json

    with Library(library, create=False) as opened:
        if not (reports := opened.sources()):
            notice("The library is empty. Fill it with `legenda add PATH`.")
        elif as_json:
            items = opened.papers(source) if what is Listing.PAPERS else opened.figures(source)
            lines = (
                map(source_json, reports) if what is Listing.SOURCES else map(stored_json, items)
            )
            for line in lines:
                print_json(line)
        elif what is Listing.PAPERS:
            tables.print_papers(opened.papers(source))
        elif what is Listing.FIGURES:
            tables.print_figures(opened.figures(source))
        else:
            tables.print_sources(reports, outcomes=False)
