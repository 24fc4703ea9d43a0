"""The read stage: plans become one stream of items, less those that are stored already."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from legenda.errors import InputError
from legenda.library.ingest.planning import Plan
from legenda.models.runtime import thread_count
from legenda.pipeline.items import Item, LastItem, items_of
from legenda.pipeline.parallel import batched
from legenda.pipeline.picture_words import read_scans, scans_of
from legenda.readers import documents
from legenda.readers.options import Item as Record
from legenda.readers.sources import DETACHED, Source, UsedFiles
from legenda.records import Dependency, Document, Figure, Problem, SourceReport, TextLine
from legenda.store.revisions import Recipe
from legenda.store.stamps import Stamp


@dataclass(frozen=True)
class Start:
    """The items up to the next `End` are this source's."""

    name: str
    recipe: Recipe
    stamps: tuple[Stamp, ...] = ()
    resumes: int | None = None
    """The staged revision that holds the source's first items."""


@dataclass(slots=True)
class End:
    name: str
    given: str
    failure: Problem | None = None
    """Why reading stopped short."""
    revision: int | None = None
    """The staged revision, once all the source's items are written to it."""


@dataclass(frozen=True)
class Unread:
    """An unchanged source, or a problem that belongs to no source."""

    outcome: SourceReport | Problem


@dataclass(frozen=True)
class Absorbed:
    """A file that a document uses, and so is no source of its own."""

    name: str


@dataclass(slots=True)
class DependencyItem(Item[Dependency]):
    stamp: Stamp | None = None


def read(plans: Iterable[Plan | Problem], ocr: bool) -> Iterator[Item[Any]]:
    used = UsedFiles()
    for plan in plans:
        if isinstance(plan, Problem):
            yield Item(Unread(plan))
            continue
        source = plan.source
        if source in used:
            yield Item(Absorbed(source.name))
            continue
        for stamp in plan.stored.stamps if plan.stored else ():
            used.add(Dependency(Path(stamp.path), stamp.attached))
        if plan.unchanged:
            yield Item(Unread(as_given(replace(plan.unchanged, outcome="unchanged"), source.given)))
        elif plan.detached:
            yield from _read_detached(plan, used, ocr)
        else:
            yield from _read(plan, used)


def as_given(report: SourceReport, given: str) -> SourceReport:
    """The report with its problems under the name that the user typed."""
    return replace(report, problems=tuple(replace(p, source=given) for p in report.problems))


def _read(plan: Plan, used: UsedFiles) -> Iterator[Item[Any]]:
    """Files are stamped before they are read, so that an edit made meanwhile is seen later."""
    source, name = plan.source, plan.source.name
    stamps = () if source.path is None else (Stamp.of(Path(name)),)
    # A `Start` ends the batch before it, which is linked and written before reading goes on.
    with documents.begun(source.path, source.options) if source.path else nullcontext():
        yield Item(Start(name, plan.recipe, stamps, plan.stored.id if plan.stored else None))
        yield from _unstored(plan, used)


def _unstored(plan: Plan, used: UsedFiles) -> Iterator[Item[Any]]:
    source, name = plan.source, plan.source.name
    end, stored = End(name, source.given), plan.stored.progress if plan.stored else 0
    try:
        for item in islice(items_of(source.read()), stored, None):
            if isinstance(item.record, Dependency):
                used.add(item.record)
                stamp = Stamp.of(item.record.path, item.record.attached)
                yield DependencyItem(item.record, item.position, stamp=stamp)
            else:
                yield item
    except InputError as error:
        end.failure = Problem(source.given, "", str(error))
    yield LastItem(end)


def _read_detached(plan: Plan, used: UsedFiles, ocr: bool) -> Iterator[Item[Any]]:
    """Name it by its content, or each pipe, and each `paper.pdf`, would replace the last."""
    path, root = plan.source.path, plan.source.options.root
    given = path.relative_to(root or path.parent).as_posix() if path else "stdin"
    records, failure, digest = [], None, hashlib.sha256()
    try:
        for record in _with_scans_read(plan.source) if ocr else plan.source.read():
            if isinstance(record, Dependency):
                used.add(record)
                continue
            records.append(replace(record, source=given))
            passages = record.passages if isinstance(record, Document) else ""
            digest.update(f"{records[-1]!r}{passages}".encode(errors="replace"))
            digest.update(record.image if isinstance(record, Figure) else b"")
    except InputError as error:
        failure = Problem(given, "", str(error))
    name = f"{DETACHED}{digest.hexdigest()[:12]}/{given}"
    yield Item(Start(name, plan.recipe))
    yield from items_of(records)
    yield LastItem(End(name, given, failure))


def _with_scans_read(source: Source) -> Iterator[Record]:
    """A detached file is gone after this `add`, so its scanned pages cannot wait until last."""
    records = source.read()
    before = []
    for record in records:
        before.append(record)
        if isinstance(record, Document):
            if record.unread_pages and source.path:
                lines: dict[int, list[TextLine]] = {}
                for pages in batched(scans_of(source.path, record.unread_pages), thread_count()):
                    read_scans([*pages])
                    lines |= {page.position: page.lines for page in pages}
                options = replace(source.options, scanned_lines=lines)
                before, records = [], replace(source, options=options).read()
            break
    yield from before
    yield from records
