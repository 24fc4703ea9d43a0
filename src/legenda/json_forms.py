"""The JSON form of each record. Outside scripts rely on these keys: add, never rename."""

from dataclasses import asdict
from typing import Any, TypeAlias

from legenda.records import (
    Addition,
    Concept,
    Evidence,
    LinkedFigure,
    SourceReport,
    StoredFigure,
    StoredPaper,
    Tag,
    TaggedPaper,
)

Json: TypeAlias = dict[str, Any]

_DIGITS = 4


def paper_json(tagged: TaggedPaper) -> Json:
    paper = tagged.paper
    line: Json = {
        "id": paper.id,
        "title": paper.title,
        "abstract": paper.abstract,
        "fields": [_tag_json(tag) for tag in tagged.fields],
        "method": tagged.method,
        "warnings": list(tagged.warnings),
        "kind": paper.kind,
        "authors": list(paper.authors),
        "year": paper.year,
        "doi": paper.doi,
        "arxiv_id": paper.arxiv_id,
        "url": paper.url,
    }
    if paper.kind == "model":
        line |= {
            "tasks": list(paper.tasks),
            "licence": paper.licence,
            "library": paper.library,
            "datasets": list(paper.datasets),
            "parameters": paper.parameters,
        }
    if tagged.phrases is not None:
        line["phrases"] = [
            {"pattern": phrase.pattern, **_span_json(phrase.span)} for phrase in tagged.phrases
        ]
    return line


def figure_json(linked: LinkedFigure) -> Json:
    figure, seen, link = linked.figure, linked.recognition, linked.link
    concepts = dict(enumerate(link.region_concepts))
    return {
        "id": figure.id,
        "caption": figure.caption,
        "heading": figure.heading,
        "page": figure.page,
        "place": figure.place,
        "kind": seen.kind,
        "kind_score": round(seen.score, _DIGITS),
        "regions": [
            {
                "kind": region.kind,
                "score": round(region.score, _DIGITS),
                "box": list(region.box),
                "concept": concept_json(concepts.get(index)),
            }
            for index, region in enumerate(seen.regions)
        ],
        "concept": concept_json(link.concept),
        "score": round(link.score, _DIGITS),
        "method": link.method,
        "rule": link.rule,
        "reasons": list(link.reasons),
        "status": link.status,
        "added": [_addition_json(addition) for addition in link.added],
        "new_concepts": [concept_json(concept) for concept in link.new_concepts],
        "triples": [
            asdict(triple) | {"relevance": round(relevance, _DIGITS)}
            for triple, relevance in link.triples
        ],
        "runners_up": [
            {"iri": concept.iri, "label": concept.label, "score": round(score, _DIGITS)}
            for concept, score in link.runners_up
        ],
    }


def stored_json(item: StoredPaper | StoredFigure) -> Json:
    if isinstance(item, StoredPaper):
        return {"key": item.key, **paper_json(item), "sources": list(item.sources)}
    return {
        "key": item.key,
        **figure_json(item),
        "kind_status": item.kind_status,
        "image": item.figure.image_hash,
        "sources": [item.figure.source],
    }


def source_json(report: SourceReport) -> Json:
    return {
        "source": report.source,
        "outcome": report.outcome,
        "papers": report.papers,
        "figures": report.figures,
        "errors": [str(problem) for problem in report.errors],
        "warnings": [str(p) for p in report.problems if p.severity == "warning"],
    }


def concept_json(concept: Concept | None) -> Json | None:
    if concept is None:
        return None
    return {"iri": concept.iri, "label": concept.label, "aliases": list(concept.aliases)}


def _tag_json(tag: Tag) -> Json:
    return {
        "field": tag.field,
        "score": round(tag.score, _DIGITS),
        "evidence": [_span_json(span) for span in tag.evidence],
        "status": tag.status,
    }


def _span_json(span: Evidence) -> Json:
    return {"in": span.part, "start": span.start, "end": span.end, "text": span.text}


def _addition_json(addition: Addition) -> Json:
    wording = asdict(addition.wording) if addition.wording else None
    return asdict(addition.edge) | {
        "score": round(addition.score, _DIGITS),
        "wording": wording,
        "status": addition.status,
    }
