"""`legenda search` and `legenda recommend`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from legenda.cli.groups import app
from legenda.cli.options import DEFAULT_LIBRARY, JsonOption, LibraryOption
from legenda.cli.output import notice, print_json, print_table, say
from legenda.cli.tables import origin, shortened
from legenda.errors import UsageError

if TYPE_CHECKING:
    from legenda import Hit, Library

_MAGNITUDES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_EMPTY = (
    "The library has nothing of this sort yet. Fill it with `legenda add refs.bib notes/`, or "
    "with models: `legenda add hf:task/object-detection --limit 50`."
)


TextArgument = Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="In any words.")]
TopOption = Annotated[int, typer.Option(min=1, metavar="K", help="How many hits.")]
LikeOption = Annotated[str | None, typer.Option(metavar="ID", help="Items like this key or id.")]


@app.command()
def search(
    text: TextArgument = None,
    image: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Find diagrams like this image.")
    ] = None,
    like: LikeOption = None,
    only: Annotated[
        Literal["papers", "figures", "concepts"] | None,
        typer.Option(help="Only hits of this sort."),
    ] = None,
    top: TopOption = 10,
    library: LibraryOption = DEFAULT_LIBRARY,
    as_json: JsonOption = False,
) -> None:
    """Search papers, figures and concepts."""
    from legenda import Library

    if (image or like) and only not in (None, "figures"):
        raise UsageError(f"--image and --like find figures, not {only}.")
    with Library(library, create=False) as opened:
        hits = opened.search(_joined(text), image=image, like=like, only=only, top=top)
        if not opened.sources():
            notice(_EMPTY)
        elif not hits:
            notice("Nothing matches.")
        _print(opened, hits, as_json)


@app.command()
def recommend(
    text: TextArgument = None,
    like: LikeOption = None,
    field: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this field; repeatable.")
    ] = None,
    year: Annotated[
        str | None, typer.Option(metavar="YEARS", help="2022, 2020-2023, 2022- or -2020.")
    ] = None,
    kind: Annotated[
        Literal["paper", "model"] | None, typer.Option(help="Only papers, or only models.")
    ] = None,
    licence: Annotated[
        list[str] | None,
        typer.Option(
            "--licence", "--license", metavar="NAME", help="Only this licence; repeatable."
        ),
    ] = None,
    max_size: Annotated[
        str | None, typer.Option(metavar="SIZE", help="Parameters at most: 50M, 1.5B.")
    ] = None,
    top: TopOption = 10,
    library: LibraryOption = DEFAULT_LIBRARY,
    as_json: JsonOption = False,
) -> None:
    """Name the fields that a problem needs, and the papers and models for it."""
    from legenda import Library

    since, until = _years(year)
    with Library(library, create=False) as opened:
        found = opened.recommend(
            _joined(text),
            like=like,
            fields=field or (),
            since=since,
            until=until,
            kind=kind,
            licences=licence or (),
            max_parameters=_count(max_size),
            top=top,
        )
        needs = ", ".join(f"{name} ({share:.2f})" for name, share in found.fields)
        (notice if as_json else say)(f"Fields: {needs or 'none fits'}")
        if not found.hits:
            notice(_why_nothing(opened, is_filtered=any((field, year, kind, licence, max_size))))
        _print(opened, found.hits, as_json)


def _why_nothing(library: Library, is_filtered: bool) -> str:
    if not any(source.papers for source in library.sources()):
        return _EMPTY
    hint = " An unknown year, licence or size passes no filter on it." if is_filtered else ""
    return f"Nothing in the library fits.{hint}"


def _print(library: Library, hits: Sequence[Hit], as_json: bool) -> None:
    from legenda import StoredFigure

    if as_json:
        for hit in hits:
            print_json(asdict(hit) | {"score": round(hit.score, 4)})
        return

    def row(hit: Hit) -> list[str]:
        size = hit.parameters and f"{hit.parameters / 10**6:,.0f}M parameters"
        stored = library.get(hit.key) if hit.kind == "figure" else None
        place = origin(stored.figure) if isinstance(stored, StoredFigure) else None
        facts = filter(None, (hit.kind, place, hit.year, *hit.fields, hit.licence, size))
        about = f"{shortened(hit.title)}\n{', '.join(map(str, facts))}\n{hit.key}"
        return [f"{hit.score:.2f}", about, hit.why]

    print_table(["Score", "Hit", "Why"], map(row, hits), spaced=True)


def _joined(words: list[str] | None) -> str | None:
    return " ".join(words) if words else None


def _years(text: str | None) -> tuple[int | None, int | None]:
    if text is None:
        return None, None
    match = re.fullmatch(r"(\d{4})?(-)?(\d{4})?", text)
    if not match or not (match[1] or match[3]) or (match[3] and not match[2]):
        raise UsageError(f"--year {text}: write 2022, 2020-2023, 2022- or -2020.")
    since, until = match[1], match[3] if match[2] else match[1]
    return int(since) if since else None, int(until) if until else None


def _count(text: str | None) -> int | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?)\s*([kmb]?)", text.lower())
    if not match:
        raise UsageError(f"--max-size {text}: give a number of parameters, as in 50M or 1.5B.")
    return round(float(match[1]) * _MAGNITUDES[match[2]])
