"""Searching and recommending in the JSON API."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, File, Query, Response

from legenda.records import Hit, Recommendation
from legenda.web.context import PageNumber, Reading, Size, Year
from legenda.web.rendering import web_address

router = APIRouter(tags=["Find"])

Top = Annotated[int, Query(ge=1, le=200, description="How many on a page.")]
Like = Annotated[str | None, Query(description="A key or id, in place of q.")]
Names = Annotated[list[str], Query(default_factory=list)]


def _source_key(
    served: Reading,
    source: Annotated[str | None, Query(description="The key of a source or folder.")] = None,
) -> str | None:
    """Only a key is taken: an answer to a path would tell which paths the server has."""
    return served.library.source_queries.entry(source).key if source else None


SourceKey = Annotated[str | None, Depends(_source_key)]


@router.get("/search")
def search(
    served: Reading,
    response: Response,
    *,
    q: Annotated[str | None, Query(examples=["balanced tree"])] = None,
    like: Like = None,
    only: Literal["papers", "passages", "figures", "concepts"] | None = None,
    source: SourceKey,
    field: Names,
    since: Year | None = None,
    until: Year | None = None,
    kind: Annotated[str | None, Query(description="paper, model, or a kind of diagram.")] = None,
    top: Top = 10,
    page: PageNumber = 1,
) -> list[Hit]:
    """The best papers, passages, figures and concepts for a text, or the figures like a stored one.

    The header `X-Total-Count` counts the hits on all pages.
    """
    hits = served.library.search(
        q,
        like=like,
        only=only,
        source=source,
        fields=field,
        since=since,
        until=until,
        kind=kind,
        top=top,
        page=page,
    )
    response.headers["X-Total-Count"] = str(hits.total)
    return _without_paths(served, hits)


@router.post("/search/image")
def search_by_image(served: Reading, image: Annotated[bytes, File()], top: Top = 10) -> list[Hit]:
    """The figures that look most like an image, which is not stored."""
    return _without_paths(served, served.library.search(image=image, top=top))


@router.get("/recommend")
def recommend(
    served: Reading,
    *,
    q: Annotated[str | None, Query(examples=["count people in CCTV footage"])] = None,
    like: Like = None,
    source: SourceKey,
    field: Names,
    since: Year | None = None,
    until: Year | None = None,
    kind: Literal["paper", "model"] | None = None,
    licence: Names,
    max_parameters: Size | None = None,
    top: Top = 10,
    page: PageNumber = 1,
) -> Recommendation:
    """What a problem needs, and the models and papers for it.

    An unknown year, licence or size passes no filter on it.
    """
    found = served.library.recommend(
        q,
        like=like,
        source=source,
        fields=field,
        since=since,
        until=until,
        kind=kind,
        licences=licence,
        max_parameters=max_parameters,
        top=top,
        page=page,
    )
    return replace(found, hits=tuple(_without_paths(served, found.hits)))


def _without_paths(served: Reading, hits: Iterable[Hit]) -> list[Hit]:
    def label(source: str) -> str:  # Listing the sources counts every paper, so it waits for need.
        return served.library.source_queries.label(source)

    return [
        replace(hit, source=hit.source and label(hit.source), url=web_address(hit.url))
        for hit in hits
    ]
