"""`legenda serve`."""

import os
from contextlib import suppress
from typing import Annotated

import typer

from legenda.cli.groups import app
from legenda.cli.options import DEFAULT_LIBRARY, LibraryOption
from legenda.cli.output import notice


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but this machine's own needs --token.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")
    ] = 8000,
    token: Annotated[
        str | None,
        typer.Option(envvar="LEGENDA_TOKEN", metavar="SECRET", help="Let in only who has this."),
    ] = None,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Allow no upload and no review.")
    ] = False,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Search, read and review the library in a web browser."""
    from legenda.web import server

    if token is None:
        token = os.environ.get("LEGENDA_TOKEN")  # Typer takes an empty variable for an unset one.
    state = "read-only" if read_only else "" if library.exists() else "new and empty"

    def announce(address: str) -> None:
        notice(f"Serving {library}{state and f' ({state})'} at {address}")
        notice("Press Ctrl+C to stop.")

    with suppress(KeyboardInterrupt):
        server.serve(
            library, host=host, port=port, token=token, read_only=read_only, on_ready=announce
        )
