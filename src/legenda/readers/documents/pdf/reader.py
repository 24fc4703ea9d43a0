"""PDF papers, textbooks and slides."""

import base64
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from legenda.errors import InputError
from legenda.readers.documents.captions import FigureIds, shortened
from legenda.readers.documents.pdf import worker
from legenda.readers.documents.pdf.page_breaks import with_captions_rejoined
from legenda.readers.documents.unrendered import Unrendered
from legenda.readers.limits import open_file
from legenda.readers.options import Item, ReadOptions
from legenda.records import Figure, Paper, Problem

MAX_STOPPED_PAGES = 2
_TAIL_BYTES = 1 << 16
_KEPT_BY_NEXT_FRAME = 0.9


@dataclass(frozen=True)
class Frame:
    """A figure as one page shows it, before overlay frames are folded."""

    figure: Figure
    number: str
    strokes: frozenset[int]
    since: int
    """The first page of the run of frames that this one stands for."""


def read(path: Path, options: ReadOptions) -> Iterator[Item]:
    ids = FigureIds(path.name)
    for item in _folded(frames(path, options)):
        if isinstance(item, Frame):
            page = item.figure.page
            place = f"page {page}" if item.since == page else f"pages {item.since} to {page}"
            yield replace(item.figure, id=ids.next(item.number, f"page {page}"), place=place)
        else:
            yield item


def frames(path: Path, options: ReadOptions) -> Iterator[Frame | Paper | Problem]:
    """The paper, and the figures of every page."""
    whole = _ends_properly(path)
    skipped = Unrendered()
    for message in with_captions_rejoined(_messages(path, options)):
        if isinstance(message, Problem):
            yield message
        elif "paper" in message:
            yield from _paper(message, path, options)
        elif "damaged" in message:
            cause = "the page is damaged. Fetch or export the file again."
            yield Problem(str(path), f"page {message['page']}", cause)
        else:
            for kind in ["scan"] if message["scan"] else ["lone caption" for _ in message["lone"]]:
                skipped.add(kind, f"page {message['page']}")
            yield from (_frame(figure, message["page"]) for figure in message["figures"])
    yield from skipped.warnings(str(path))
    if not whole:
        raise InputError("the PDF is truncated, so pages may be missing. Fetch or export it again.")


def _ends_properly(path: Path) -> bool:
    """PDFium makes what it can of half a file, and does not say so."""
    with open_file(path) as file:
        if b"%PDF-" not in file.read(1024):
            raise InputError("this is not a PDF. If it was downloaded, fetch it again.")
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
        tail = file.read()
    return b"%%EOF" in tail and b"endobj" not in tail.rpartition(b"%%EOF")[2]


def _messages(path: Path, options: ReadOptions) -> Iterator[dict[str, Any] | Problem]:
    """Starts again after each page that hangs or crashes, without that page."""
    stopped: list[int] = []
    first = 1
    papers = options.papers and options.treat_as != "notes"
    force = options.treat_as is not None
    while papers or options.figures:
        job = {"first": first, "papers": papers, "force": force, "figures": options.figures}
        try:
            for message in worker.run(path, "read", stopped, **job):
                papers, first = False, message.get("page", first - 1) + 1
                yield message
            return
        except worker.StoppedError as error:
            if error.page is None:
                raise
            stopped.append(error.page)
            yield Problem(str(path), f"page {error.page}", str(error))
        if len(stopped) == MAX_STOPPED_PAGES:
            raise InputError(
                f"{len(stopped)} pages failed, so pages from {first} on were not read."
            )


def _paper(message: dict[str, Any], path: Path, options: ReadOptions) -> Iterator[Paper | Problem]:
    found = message["paper"]
    if found and (found["title"] or found["abstract"]):
        known = {key: found[key] for key in ("title", "abstract", "doi", "arxiv_id", "year")}
        paper = Paper(**known, id=path.name, place="page 1")
        yield replace(paper, kind="model") if options.treat_as == "model" else paper
    elif message["textless"] and (options.treat_as or not options.figures):
        cause = (
            "the PDF has no text. If it is a scan, add a text layer, for instance with `ocrmypdf`."
        )
        yield Problem(str(path), "", cause, "warning")
    elif not options.figures:
        cause = (
            "no abstract was found, so this is not read as a paper. Use --as paper if it is one."
        )
        yield Problem(str(path), "", cause, "warning")


def _frame(found: dict[str, Any], page: int) -> Frame:
    figure = Figure(
        image=base64.b64decode(found["image"]),
        caption=found["caption"],
        heading=found["heading"],
        context=shortened(found["context"]),
        words=found["words"],
        page=page,
    )
    return Frame(figure, found["number"], frozenset(found["strokes"]), page)


def _folded(items: Iterable[Frame | Paper | Problem]) -> Iterator[Frame | Paper | Problem]:
    """Drops each frame that the next slide repeats or builds on."""
    held: list[Frame] = []
    for item in items:
        if not isinstance(item, Frame):
            yield item
            continue
        page = item.since
        for earlier in [frame for frame in held if _builds_on(item, frame)]:
            held.remove(earlier)
            item = replace(item, since=min(item.since, earlier.since))
        while held and (held[0].figure.page or 0) < page - 1:
            yield held.pop(0)
        held.append(item)
    yield from held


def _builds_on(frame: Frame, earlier: Frame) -> bool:
    new, old = frame.figure, earlier.figure
    if not earlier.strokes or new.caption != old.caption or new.page != (old.page or 0) + 1:
        return False
    if len(earlier.strokes) < 3:  # Two photos in one place have the same outline.
        return new.image == old.image or earlier.strokes < frame.strokes
    return len(earlier.strokes & frame.strokes) >= _KEPT_BY_NEXT_FRAME * len(earlier.strokes)
