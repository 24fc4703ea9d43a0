"""`legenda export yolo`."""

from pathlib import Path
from typing import Annotated

import typer

from legenda.cli.groups import export
from legenda.cli.options import DEFAULT_LIBRARY, LibraryOption
from legenda.cli.output import notice


@export.command()
def yolo(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Write the reviewed figures, with their boxes, as a YOLO data set."""
    from legenda.library.yolo_export import export_yolo

    count = export_yolo(library, folder)
    notice(f"Wrote {count:,} {'image' if count == 1 else 'images'} and {folder / 'data.yaml'}.")
