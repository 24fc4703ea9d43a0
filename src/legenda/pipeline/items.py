"""Records on their way through the pipeline. Each carries its own results, or its error."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from legenda.errors import LegendaError, ModelError
from legenda.problems import OnProblem
from legenda.records import (
    Document,
    Figure,
    LinkedFigure,
    Paper,
    PictureText,
    Problem,
    Recognition,
    TaggedPaper,
    Term,
    TextLine,
)

if TYPE_CHECKING:
    from legenda.diagrams.survey import Survey
    from legenda.records import Vector

Record = TypeVar("Record")
Kind = TypeVar("Kind", bound="Item[Any]")


@dataclass(slots=True)
class Item(Generic[Record]):
    """A plain `Item`, such as a reader's `Problem`, passes every stage untouched."""

    record: Record
    position: int = 0
    """Where its result belongs: its index in its source, or its row in the library."""
    error: LegendaError | None = None
    """Why a stage gave up on it. Later stages pass it over."""

    def problem(self: Item[Paper] | Item[Document] | Item[Figure]) -> Problem:
        """The error, at the record's place."""
        return Problem(self.record.source, getattr(self.record, "place", ""), str(self.error))


@dataclass(slots=True)
class PaperItem(Item[Paper]):
    tagged: TaggedPaper | None = None
    vector: Vector | None = None


@dataclass(slots=True)
class DocumentItem(Item[Document]):
    is_paper: bool = False
    terms: Sequence[Term] = ()


@dataclass(slots=True)
class FigureItem(Item[Figure]):
    document: Document | None = None
    survey: Survey | None = None
    """What the pixels alone say. It is costly, and the same wherever an image recurs."""
    picture_text: PictureText | None = None
    recognition: Recognition | None = None
    linked: LinkedFigure | None = None

    @property
    def evidence(self) -> Figure:
        """The figure with what OCR found. Where no text is beside it, its title is its caption."""
        figure, found = self.record, self.picture_text
        if found is None or figure.words:
            return figure
        caption = figure.caption if figure.has_text_beside else found.title
        return replace(figure, words=found.words, caption=caption)


@dataclass(slots=True)
class ScanItem(Item[Figure]):
    """The picture of a scanned page. Its position is the page's number."""

    lines: list[TextLine] = field(default_factory=list)


@dataclass(slots=True)
class LastItem(Item[Record]):
    """Closes a source, and so stays in the batch of the item before it."""


Batch: TypeAlias = list[Item[Any]]


def items_of(records: Iterable[object]) -> Iterator[Item[Any]]:
    """A source's records as numbered items, each figure with the document that it stands in."""
    document, has_paper = None, False
    for position, record in enumerate(records):
        if isinstance(record, Paper):
            has_paper = True
            yield PaperItem(record, position)
        elif isinstance(record, Document):
            document = record
            yield DocumentItem(record, position, is_paper=has_paper)
        elif isinstance(record, Figure):
            yield FigureItem(
                record, position, document=None if record.passage is None else document
            )
        else:
            yield Item(record, position)


def sound(batch: Batch, kind: type[Kind]) -> list[Kind]:
    """The items of a kind that no stage has given up on."""
    return [item for item in batch if isinstance(item, kind) and item.error is None]


def report_errors(batch: Batch, on_problem: OnProblem) -> None:
    """Tell of each item that failed. A missing model is no fault of an item, and is raised."""
    for item in batch:
        if isinstance(item.error, ModelError):
            raise item.error
        if item.error:
            on_problem(item.problem())
