"""A stored paper or figure as a flat row. Scripts rely on these columns: add, never rename."""

from typing import Any, Literal, TypeAlias

from legenda.records import StoredFigure, StoredPaper

ColumnType: TypeAlias = Literal["text", "integer", "number", "texts", "numbers"]
Row: TypeAlias = dict[str, Any]

PAPER_COLUMNS: dict[str, ColumnType] = {
    "key": "text",
    "id": "text",
    "kind": "text",
    "title": "text",
    "fields": "texts",
    "scores": "numbers",
    "evidence": "texts",
    "abstract": "text",
    "authors": "texts",
    "year": "integer",
    "doi": "text",
    "arxiv_id": "text",
    "url": "text",
    "tasks": "texts",
    "licence": "text",
    "library": "text",
    "datasets": "texts",
    "parameters": "integer",
    "sources": "texts",
}
FIGURE_COLUMNS: dict[str, ColumnType] = {
    "key": "text",
    "id": "text",
    "caption": "text",
    "heading": "text",
    "kind": "text",
    "kind_score": "number",
    "concept": "text",
    "concept_iri": "text",
    "score": "number",
    "status": "text",
    "page": "integer",
    "place": "text",
    "image_sha256": "text",
    "sources": "texts",
}

_DIGITS = 4


def paper_row(stored: StoredPaper) -> Row:
    """`scores` and `evidence` run parallel to `fields`; the evidence is each field's first span."""
    own = {name: getattr(stored.paper, name, None) for name in PAPER_COLUMNS}
    return own | {
        "key": stored.key,
        "fields": [tag.field for tag in stored.fields],
        "scores": [round(tag.score, _DIGITS) for tag in stored.fields],
        "evidence": [tag.evidence[0].text if tag.evidence else "" for tag in stored.fields],
        "sources": stored.sources,
    }


def figure_row(stored: StoredFigure) -> Row:
    figure, concept = stored.figure, stored.link.concept
    return {
        "key": stored.key,
        "id": figure.id,
        "caption": figure.caption,
        "heading": figure.heading,
        "kind": stored.recognition.kind,
        "kind_score": round(stored.recognition.score, _DIGITS),
        "concept": concept.label if concept else None,
        "concept_iri": concept.iri if concept else None,
        "score": round(stored.link.score, _DIGITS),
        "status": stored.link.status,
        "page": figure.page,
        "place": figure.place,
        "image_sha256": figure.image_hash,
        "sources": [figure.source],
    }
