"""Writing fields back into the file that the papers came from."""

from collections.abc import Iterable
from pathlib import Path

from legenda.errors import InputError
from legenda.records import TaggedPaper


def write_back(source: str | Path, target: str | Path, tagged: Iterable[TaggedPaper]) -> None:
    """Copy a BibTeX, RIS, CSL-JSON or CSV file, with each paper's fields among its keywords.

    `tagged` is what `tag` returned for `source`. Nothing else in the file changes, no keyword
    is added twice, and `target` may be `source` itself. The formats are checked before `tagged`
    is consumed, so a wrong name fails before any tagging is done.
    """
    from legenda.writers.keywords import write_keywords

    try:
        write_keywords(Path(source), Path(target), tagged)
    except InputError as error:
        raise InputError(f"{target} is not written: {error}") from error
