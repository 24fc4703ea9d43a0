"""What the API takes and gives, beyond the library's own records."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from legenda.records import Box, Concept, Status

Name = Annotated[str, Field(min_length=1, max_length=2000)]
Title = Annotated[str, Field(max_length=2000)]
Abstract = Annotated[str, Field(max_length=50_000)]


class Failure(BaseModel):
    detail: str = Field(description="The cause, and the remedy.")


class _Line(BaseModel):
    """Declares the main keys of a line of `--json`; the others pass through."""

    model_config = ConfigDict(extra="allow")


class Span(_Line):
    part: Literal["title", "abstract"] = Field(alias="in")
    start: int
    end: int
    text: str


class FieldTag(_Line):
    field: str
    score: float
    evidence: list[Span]
    status: Status


class TaggedText(_Line):
    """As a line of `legenda tag --json`."""

    title: str
    abstract: str
    fields: list[FieldTag] = Field(description="Best first; empty when nothing fits.")


class Paper(TaggedText):
    """As a line of `legenda list papers --json`."""

    key: str
    id: str
    kind: Literal["paper", "model"]
    year: int | None
    sources: list[str] = Field(description="Without their folders on the server.")


class Region(_Line):
    kind: str
    score: float
    box: Box = Field(description="x0, y0, x1, y1 in pixels of the original image.")


class ConceptName(_Line):
    iri: str
    label: str
    aliases: list[str]


class Figure(_Line):
    """As a line of `legenda list figures --json`."""

    key: str
    id: str
    caption: str
    page: int | None
    kind: str
    regions: list[Region]
    concept: ConceptName | None
    reasons: list[str]
    status: Status
    image: str = Field(description="Its hash. The picture is at /images/HASH.png.")
    sources: list[str] = Field(description="Without their folders on the server.")


class Papers(BaseModel):
    total: int = Field(description="On all pages.")
    items: list[Paper]


class Figures(BaseModel):
    total: int = Field(description="On all pages.")
    items: list[Figure]


class ConceptDetail(BaseModel):
    concept: Concept
    broader: list[str] = Field(description="IRIs, as are narrower and related.")
    narrower: list[str]
    related: list[str]
    figures: list[str] = Field(description="Keys: its own, then those of narrower concepts.")


class FieldCount(BaseModel):
    name: str
    label: str
    description: str
    keywords: dict[str, float]
    papers: int
    by_year: dict[str, int]


class Upload(BaseModel):
    id: str
    state: Literal["waiting", "running", "done"] = "waiting"
    items: int = Field(default=0, description="Papers and figures stored so far.")
    papers: int = Field(default=0, description="Set when done, as are figures and first_key.")
    figures: int = 0
    first_key: str | None = None
    errors: list[str] = []
    warnings: list[str] = []
    unlisted_problems: int = Field(default=0, description="Those past the first 200 of a sort.")


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Text(_Request):
    title: Title = ""
    abstract: Abstract


class Keys(_Request):
    keys: list[Name] = Field(min_length=1, max_length=1000, description="Those of proposals.")


class Correction(_Request):
    key: Name
    fields: list[Name] = Field(default=[], max_length=100, description="For a paper or a tag.")
    kind: Name | None = Field(default=None, description="For a figure.")
    concept: Name | None = Field(default=None, description="A label, alias or IRI, or `none`.")
    new: bool = Field(default=False, description="Make a concept of that label.")


class Merger(_Request):
    concept: Name
    into: Name


class Renaming(_Request):
    concept: Name
    label: Name
