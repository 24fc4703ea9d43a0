"""`legenda search` and `legenda recommend`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import legenda
from legenda.cli.groups import app
from legenda.cli.options import DEFAULT_LIBRARY, JsonOption, LibraryOption
from legenda.cli.output import notice, print_json, print_table, say
from legenda.cli.tables import short_path, shortened, without_tex
from legenda.errors import UsageError
from legenda.json_forms import to_json
from legenda.search.filters import short_count

if TYPE_CHECKING:
    from legenda import Hit, Recommendation

_MAGNITUDES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_MOST_LANGUAGES = 4
_EMPTY = "The library is empty. Fill it with `legenda add refs.bib notes/`."
_NO_MODELS = "The library has no models. `legenda add hf:popular` adds the most used of each task."

TextArgument = Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="In any words.")]
TopOption = Annotated[int, typer.Option(min=1, metavar="K", help="How many hits on a page.")]
PageOption = Annotated[int, typer.Option(min=1, metavar="N", help="Which page of hits.")]
LikeOption = Annotated[str | None, typer.Option(metavar="ID", help="Items like this key or id.")]
SourceOption = Annotated[
    str | None, typer.Option(metavar="PATH", help="Only from this source or folder.")
]
FieldOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Only this field, group or TAXONOMY:FIELD; repeatable."),
]
YearOption = Annotated[
    str | None, typer.Option(metavar="YEARS", help="2022, 2020-2023, 2022- or -2020.")
]


@app.command()
def search(
    text: TextArgument = None,
    image: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Find diagrams like this image.")
    ] = None,
    like: LikeOption = None,
    only: Annotated[
        Literal["papers", "passages", "figures", "concepts"] | None,
        typer.Option(help="Only hits of this sort."),
    ] = None,
    source: SourceOption = None,
    field: FieldOption = None,
    year: YearOption = None,
    kind: Annotated[
        str | None, typer.Option(metavar="NAME", help="paper, model, or a kind of diagram.")
    ] = None,
    top: TopOption = 10,
    page: PageOption = 1,
    library: LibraryOption = DEFAULT_LIBRARY,
    as_json: JsonOption = False,
) -> None:
    """Search papers, passages, figures and concepts."""
    if (image or like) and only not in (None, "figures"):
        raise UsageError(f"--image and --like find figures, not {only}.")
    since, until = _years(year)
    with legenda.Library(library, create=False) as opened:
        hits = opened.search(
            _joined(text),
            image=image,
            like=like,
            only=only,
            source=source,
            fields=field or (),
            since=since,
            until=until,
            kind=kind,
            top=top,
            page=page,
        )
        if not opened.sources():
            notice(_EMPTY)
        elif not hits.total:
            notice("Nothing matches.")
    _print(hits, as_json)
    _tell_count(hits.total, page, top)


@app.command()
def recommend(
    text: TextArgument = None,
    like: LikeOption = None,
    source: SourceOption = None,
    field: FieldOption = None,
    year: YearOption = None,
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
    page: PageOption = 1,
    library: LibraryOption = DEFAULT_LIBRARY,
    as_json: JsonOption = False,
) -> None:
    """Name what a problem needs, and the models and papers for it.

    Conditions may be part of the text: "for commercial use", "under 100M", "in German", "as ONNX".
    """
    from legenda.library.queries.library_queries import LibraryQueries

    since, until = _years(year)
    with LibraryQueries(library, create=False) as opened:
        found = opened.recommend(
            _joined(text),
            like=like,
            source=source,
            fields=field or (),
            since=since,
            until=until,
            kind=kind,
            licences=licence or (),
            max_parameters=_count(max_size),
            top=top,
            page=page,
        )
        has_models = bool(opened.paper_queries.count("model"))
    _tell_understanding(found, notice if as_json else say)
    if not found.total:
        hint = " What is unknown of an item passes no filter on it." if found.filters else ""
        notice(f"Nothing in the library fits.{hint}")
    _print(found.hits, as_json)
    _tell_count(found.total, page, top)
    if not has_models and kind != "paper":
        notice(_NO_MODELS)


def _tell_understanding(found: Recommendation, tell: Callable[[str], None]) -> None:
    for title, needs in (("Task", found.tasks), ("Fields", found.fields)):
        if needs:
            tell(f"{title}: " + ", ".join(f"{name} ({chance:.2f})" for name, chance in needs))
    if found.filters:
        tell(f"Filters: {'; '.join(found.filters)}")
    if found.not_understood:
        tell(f"Not understood, so not checked: {'; '.join(found.not_understood)}")


def _tell_count(total: int, page: int, size: int) -> None:
    first, last = (page - 1) * size + 1, min(total, page * size)
    if first > total > 0:
        notice(f"There is no page {page}. The last is page {-(-total // size)}.")
    elif total > size:
        more = f" `--page {page + 1}` shows the next." if last < total else ""
        notice(f"Hits {first:,} to {last:,} of {total:,}.{more}")


def _print(hits: Sequence[Hit], as_json: bool) -> None:
    if as_json:
        for hit in hits:
            print_json(to_json(hit))
    else:
        print_table(["Score", "Hit", "Why"], map(_row, hits), spaced=True)


def _row(hit: Hit) -> list[str]:
    is_model = hit.kind == "model"
    languages = hit.languages
    facts = (
        hit.kind,
        hit.source and short_path(hit.source),
        hit.place,
        hit.year,
        *(hit.tasks[:1] if is_model and hit.tasks else hit.fields),
        hit.licence,
        hit.parameters and f"{short_count(hit.parameters)} parameters",
        " ".join(languages) if len(languages) <= _MOST_LANGUAGES else f"{len(languages)} languages",
    )
    about = (
        shortened(hit.title),
        ", ".join(str(fact) for fact in facts if fact),
        " > ".join(hit.headings),
        hit.url if is_model else "",
        hit.key,
    )
    why = (
        without_tex(hit.why) if hit.why != hit.title else "",
        "; ".join(hit.reasons),
        hit.copies and f"copies: {shortened(', '.join(hit.copies))}",
        is_model and hit.paper and f"its paper is {hit.paper}",
    )
    return [f"{hit.score:.2f}", *("\n".join(str(x) for x in cell if x) for cell in (about, why))]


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
