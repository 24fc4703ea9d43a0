"""The immutable records that stages exchange. Importing this module loads no dependency."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vector: TypeAlias = NDArray[np.float32]

Status: TypeAlias = Literal["proposed", "accepted", "rejected"]
Box: TypeAlias = tuple[int, int, int, int]
"""x0, y0, x1, y1 in pixels of the upright image."""

NO_DIAGRAM = "none"
"""The kind of a photo, logo, plot or screenshot."""


# What readers yield


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper:
    """A paper or a model card."""

    title: str = ""
    abstract: str = ""
    id: str = ""
    """The source's own id; readers fall back on the file's name and the place."""
    kind: Literal["paper", "model"] = "paper"
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    """Bare and in lower case, as in `10.1000/xyz`."""
    arxiv_id: str | None = None
    """Bare and without its version, as in `1504.08083`."""
    url: str | None = None
    tasks: tuple[str, ...] = ()
    """A model card's own task tags."""
    licence: str | None = None
    library: str | None = None
    datasets: tuple[str, ...] = ()
    parameters: int | None = None
    """A model's size."""
    source: str = ""
    place: str = ""
    """Where it stands in its source, as in `line 12`."""
    labels: tuple[str, ...] = ()
    """Its true fields, where the input gives them. Only training and evaluation read these."""


@dataclass(frozen=True, slots=True)
class FigureLabels:
    """What a figure truly shows. Only training and evaluation read these."""

    kind: str | None = None
    concept: str | None = None
    also_ok: tuple[str, ...] = ()
    regions: tuple[Region, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Figure:
    """One occurrence of an image, with the text around it."""

    image: bytes = field(repr=False)
    """The encoded file: PNG, JPEG, GIF, WebP, TIFF or SVG."""
    id: str = ""
    caption: str = ""
    heading: str = ""
    context: str = ""
    """The nearby paragraph."""
    words: str = ""
    """Text inside the picture that its document gave away, as a PDF does."""
    name: str = ""
    """The image's file name, without folders."""
    page: int | None = None
    """The page or slide, from 1."""
    source: str = ""
    place: str = ""
    labels: FigureLabels = FigureLabels()

    @property
    def image_hash(self) -> str:
        """The image's identity: the SHA-256 of its bytes."""
        return hashlib.sha256(self.image).hexdigest()


@dataclass(frozen=True, slots=True)
class Problem:
    """Input that failed (an error), or that was used with a caveat (a warning)."""

    source: str
    place: str
    cause: str
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.source, self.place) if part)
        return f"{where}: {self.cause}" if where else self.cause


@dataclass(frozen=True, slots=True)
class Dependency:
    """Another file that a source uses, or names but lacks. A change to it changes the source."""

    path: Path


# Fields


@dataclass(frozen=True, slots=True)
class Evidence:
    """A span of a paper: `getattr(paper, part)[start:end] == text`."""

    part: Literal["title", "abstract"]
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Phrase:
    """A span that one of the dependency patterns picked."""

    pattern: str
    span: Evidence


@dataclass(frozen=True, slots=True)
class Tag:
    """A field of a paper, with the spans that earned it."""

    field: str
    score: float
    evidence: tuple[Evidence, ...] = ()
    status: Status = "proposed"


@dataclass(frozen=True, slots=True)
class TaggedPaper:
    """A paper with its fields, best first."""

    paper: Paper
    fields: tuple[Tag, ...]
    method: str
    phrases: tuple[Phrase, ...] | None = None
    """None unless asked for, because they need a parse."""
    warnings: tuple[str, ...] = ()


# Diagrams


@dataclass(frozen=True, slots=True)
class Region:
    """One diagram inside an image."""

    kind: str
    score: float
    box: Box


@dataclass(frozen=True, slots=True, kw_only=True)
class Recognition:
    """What was seen in a figure's image."""

    kind: str
    score: float
    regions: tuple[Region, ...]
    """The main one first; none when the image is no diagram."""
    size: tuple[int, int]
    method: str
    kind_scores: tuple[tuple[str, float], ...] = ()
    """The probability of each kind, best first."""
    words: str = ""
    """All the text found inside the image."""
    vector: Vector | None = field(default=None, repr=False, compare=False)
    """The whole image's embedding, of unit length."""


# The graph


@dataclass(frozen=True, slots=True)
class Triple:
    """A statement in a sentence's own words."""

    head: str
    relation: str
    tail: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Concept:
    """A node of the concept graph."""

    iri: str
    label: str
    aliases: tuple[str, ...] = ()
    definition: str = ""


@dataclass(frozen=True, slots=True)
class Edge:
    """A statement of the graph, as three IRIs."""

    head: str
    relation: str
    tail: str


@dataclass(frozen=True, slots=True)
class Addition:
    """An edge that a figure brings to the graph, with the wording that supports it."""

    edge: Edge
    score: float
    wording: Triple | None = None
    status: Status = "proposed"


@dataclass(frozen=True, slots=True, kw_only=True)
class Link:
    """The concept that a figure shows, and why."""

    concept: Concept | None
    score: float
    method: str
    rule: str | None = None
    reasons: tuple[str, ...] = ()
    """What spoke for the concept, in words."""
    region_concepts: tuple[Concept | None, ...] = ()
    """One for each region, in the regions' order."""
    triples: tuple[tuple[Triple, float], ...] = ()
    """The candidate triples with their relevance, best first."""
    runners_up: tuple[tuple[Concept, float], ...] = ()
    added: tuple[Addition, ...] = ()
    new_concepts: tuple[Concept, ...] = ()
    """The concepts in `added` that the graph lacks."""
    status: Status = "proposed"


@dataclass(frozen=True, slots=True)
class LinkedFigure:
    """A figure with its kind and its concept."""

    figure: Figure
    recognition: Recognition
    link: Link


# What a library holds


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredPaper(TaggedPaper):
    """A paper of a library, as review has left it: rejected fields are not among `fields`."""

    key: str
    sources: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredFigure(LinkedFigure):
    """A figure of a library, as review has left it.

    A rejected link has no concept, `link.added` holds nothing rejected, and `link.new_concepts`
    holds only concepts that still await review.
    """

    key: str
    kind_status: Status = "proposed"


@dataclass(frozen=True, slots=True, kw_only=True)
class SourceReport:
    """What a library holds from one file or remote id, or what `add` did with it."""

    source: str
    outcome: Literal["added", "replaced", "unchanged", "removed", "failed", "stored"]
    """`stored` in a listing, where nothing was done."""
    papers: int = 0
    figures: int = 0
    problems: tuple[Problem, ...] = ()

    @property
    def errors(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.problems if problem.severity == "error")


# Review

Aspect: TypeAlias = Literal["tag", "link", "kind", "concept", "triple", "rename", "merge"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """One entry of the review log.

    | aspect | item | value |
    |---|---|---|
    | tag | a paper's key | a field |
    | link | a figure's key | a concept's IRI, or "" for no concept |
    | kind | a figure's key | a kind of diagram |
    | concept | a new concept's IRI | "" |
    | triple | the edge's key | "" |
    | rename | a concept's IRI | its new label |
    | merge | a concept's IRI | the IRI that replaces it |
    """

    aspect: Aspect
    item: str
    value: str = ""
    status: Status = "accepted"
    concept: Concept | None = None
    """The concept decided on, which thus outlives the source that proposed it."""
    edge: Edge | None = None
    step: int = 0
    """Shared by the decisions of one action, which one undo takes back."""
    made_at: str = ""
    undone: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Proposal:
    """A statement that awaits review."""

    key: str
    """What `accept`, `reject` and `correct` take."""
    aspect: Literal["tag", "link", "concept", "triple"]
    subject: str
    """The title, caption or sentence that it was found in."""
    claim: str
    score: float
    item: str
    """The key of the paper or figure that it comes from."""
    credibility: float | None = None
    """How well a triple fits the rest of the graph, where that can be judged."""


# Finding


@dataclass(frozen=True, slots=True, kw_only=True)
class Hit:
    """A result of searching or recommending."""

    kind: Literal["paper", "model", "figure", "concept"]
    key: str
    """What `Library.get` takes; a concept's IRI."""
    id: str
    title: str
    score: float
    """From 0 to 1; it orders the hits of one query, and is no probability."""
    why: str
    """For a paper or model, a sentence of its own."""
    fields: tuple[str, ...] = ()
    year: int | None = None
    licence: str | None = None
    parameters: int | None = None


@dataclass(frozen=True, slots=True)
class Recommendation:
    """The fields that a problem needs, each with its share, and the papers and models for it."""

    fields: tuple[tuple[str, float], ...]
    hits: tuple[Hit, ...]
