"""PDF papers, textbooks and slides."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from legenda.errors import InputError
from legenda.readers.documents import flow
from legenda.readers.documents.blocks import Block, Paragraph, Picture, Place, Title, unrendered
from legenda.readers.documents.pdf import worker
from legenda.readers.documents.pdf.headings import (
    BEFORE,
    Bookmark,
    Headings,
    headings_of_book,
    headings_of_deck,
)
from legenda.readers.documents.pdf.overlays import without_overlays
from legenda.readers.documents.pdf.page_breaks import with_captions_rejoined
from legenda.readers.documents.pdf.pages import Frame, ReadPage
from legenda.readers.documents.unrendered import SCAN_REMEDY
from legenda.readers.limits import MB, open_file, sha256_of
from legenda.readers.options import Item, ReadOptions
from legenda.records import Paper, Problem

MAX_STOPPED_PAGES = 2
_TAIL_BYTES = 1 << 16
_IMAGES_IN_MEMORY = 8 * MB


@dataclass
class _Contents:
    title: str = ""
    is_deck: bool = False
    bookmarks: list[Bookmark] = field(default_factory=list)
    pages: list[ReadPage] = field(default_factory=list)


def read(path: Path, options: ReadOptions) -> Iterator[Item]:
    failure = None
    if not _ends_properly(path):
        cause = "the PDF is truncated, so pages may be missing. Fetch or export it again."
        failure = InputError(cause)
    contents = _Contents()
    with SpooledTemporaryFile(_IMAGES_IN_MEMORY) as spool:
        try:
            yield from _gather(contents, path, options, spool)
        except InputError as error:  # The pages before it are still worth having.
            failure = error
        if contents.pages:
            scans = tuple(page.number for page in contents.pages if "scan" in page.missed)
            yield from flow.items(
                _blocks(contents), path, options, is_deck=contents.is_deck, unread_pages=scans
            )
    if failure:
        raise failure


def begun(path: Path, options: ReadOptions) -> AbstractContextManager[None]:
    """The PDF process starts on the file now, for a `read` within the block."""
    return worker.begun(path, "read", [], **_job(options))


def _gather(
    contents: _Contents, path: Path, options: ReadOptions, spool: IO[bytes]
) -> Iterator[Paper | Problem]:
    """Fills `contents` page by page. The paper and the problems are passed on at once."""
    for message in with_captions_rejoined(_messages(path, options)):
        if isinstance(message, Problem):
            yield message
        elif "paper" in message:
            contents.title = (message["paper"] or {}).get("title", "")
            yield from _paper(message, path, options)
        elif "bookmarks" in message:
            contents.title, contents.is_deck = contents.title or message["title"], message["slides"]
            contents.bookmarks = [Bookmark(*mark) for mark in message["bookmarks"]]
        elif "damaged" in message:
            cause = "the page is damaged. Fetch or export the file again."
            yield Problem(str(path), f"page {message['page']}", cause)
        else:
            contents.pages.append(ReadPage.of(message, spool))


def _blocks(contents: _Contents) -> Iterator[Block]:
    pages = without_overlays(contents.pages) if contents.is_deck else contents.pages
    headings = (headings_of_deck if contents.is_deck else headings_of_book)(
        pages, contents.bookmarks
    )
    yield Title(contents.title)
    for page in pages:
        yield from _page_blocks(page, headings)


def _page_blocks(page: ReadPage, headings: Headings) -> Iterator[Block]:
    place = Place.on_page(page.number)
    if unprinted := headings.get((page.number, BEFORE)):
        yield unprinted
    frames = list(page.frames)
    for at, text in enumerate(page.texts):
        while frames and frames[0].position <= at:
            yield _picture(frames.pop(0), place)
        role = "prose" if text.role == "heading" else text.role
        paragraph = Paragraph(text.text, place, role, emphasised=text.emphasised)
        yield headings.get((page.number, at), paragraph)
    yield from (_picture(frame, place) for frame in frames)
    yield from (unrendered(kind, place) for kind in page.missed)


def _picture(frame: Frame, place: Place) -> Picture:
    if frame.since != place.page:
        place = place._replace(text=f"pages {frame.since} to {place.page}")
    return Picture(
        image=frame.image.load,
        place=place,
        caption=frame.caption,
        number=frame.number,
        words=frame.words,
    )


def _ends_properly(path: Path) -> bool:
    """PDFium makes what it can of half a file, and does not say so."""
    with open_file(path) as file:
        if b"%PDF-" not in file.read(1024):
            raise InputError("this is not a PDF. If it was downloaded, fetch it again.")
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
        tail = file.read()
    return b"%%EOF" in tail and b"endobj" not in tail.rpartition(b"%%EOF")[2]


def _job(options: ReadOptions) -> dict[str, Any]:
    """The arguments of `jobs.read` for a whole file."""
    return {
        "first": 1,
        "papers": options.papers and options.treat_as != "notes",
        "force": options.treat_as is not None,
        "figures": options.figures,
        "scanned": list(options.scanned_lines.items()),
    }


def _messages(path: Path, options: ReadOptions) -> Iterator[dict[str, Any] | Problem]:
    """Starts again after each page that hangs or crashes, without that page."""
    stopped: list[int] = []
    job = _job(options)
    while job["papers"] or job["figures"]:
        try:
            for message in worker.run(path, "read", stopped, **job):
                job |= {"papers": False, "first": message.get("page", job["first"] - 1) + 1}
                yield message
            return
        except worker.StoppedError as error:
            if error.page is None:
                raise
            stopped.append(error.page)
            yield Problem(str(path), f"page {error.page}", str(error))
        if len(stopped) == MAX_STOPPED_PAGES:
            raise InputError(
                f"{len(stopped)} pages failed, so pages from {job['first']} on were not read."
            )


def _paper(message: dict[str, Any], path: Path, options: ReadOptions) -> Iterator[Paper | Problem]:
    found = message["paper"]
    if found and (found["title"] or found["abstract"]):
        parts = ("title", "abstract", "year", "venue", "doi", "arxiv_id")
        paper = Paper(
            **{part: found[part] for part in parts},
            authors=tuple(found["authors"]),
            id=path.name,
            place="page 1",
            file_hash=sha256_of(path),
        )
        yield replace(paper, kind="model") if options.treat_as == "model" else paper
    elif message["textless"] and (options.treat_as or not options.figures):
        yield Problem(str(path), "", f"the PDF has no text. {SCAN_REMEDY}", "warning")
    elif not options.figures:
        cause = (
            "no abstract was found, so this is not read as a paper. Use --as paper if it is one."
        )
        yield Problem(str(path), "", cause, "warning")
