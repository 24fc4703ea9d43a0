"""Stored papers, figures and sources, as tables for people."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from legenda.cli.output import print_table

if TYPE_CHECKING:
    from legenda.records import (
        Figure,
        GlossaryEntry,
        Lesson,
        SourceReport,
        Status,
        StoredFigure,
        StoredPaper,
    )

_HEADLINE_LENGTH = 100


def print_papers(papers: Iterable[StoredPaper]) -> None:
    def row(stored: StoredPaper) -> list[str]:
        tags = [f"{tag.field} {certainty(tag.score, tag.status)}" for tag in stored.all_tags]
        paper = stored.paper
        headline = shortened(paper.title or paper.abstract)
        if paper.kind == "model" and paper.url and paper.id != paper.title:
            headline += f"\n  {paper.id}"  # The cards of a family of models share one title.
        return [stored.key, headline, "\n".join(tags if stored.fields else ["no field", *tags])]

    print_table(["Key", "Paper", "Fields"], map(row, papers))


def print_figures(figures: Iterable[StoredFigure], *, places: bool = False) -> None:
    def row(stored: StoredFigure) -> list[str]:
        figure, link = stored.figure, stored.link
        concept = link.concept and f"{link.concept.label} {certainty(link.score, link.status)}"
        headline = shortened(figure.title)
        if places:
            headline += f"\n  {origin(figure)}"
        return [stored.key, headline, stored.recognition.kind, concept or "no concept"]

    print_table(["Key", "Figure", "Kind", "Concept"], map(row, figures))


def print_sources(reports: Iterable[SourceReport], *, outcomes: bool = True) -> None:
    headers = ["Source", "Papers", "Figures", "Errors", "Outcome"][: 5 if outcomes else 4]
    rows = (
        [short_path(each.source), each.papers, each.figures, len(each.errors), _outcome(each)]
        for each in reports
    )
    print_table(headers, (row[: len(headers)] for row in rows))


def _outcome(report: SourceReport) -> str:
    gave_nothing = report.outcome == "added" and not (
        report.papers or report.figures or report.passages
    )
    return "nothing found" if gave_nothing else report.outcome


def print_glossary(entries: Iterable[GlossaryEntry]) -> None:
    def row(entry: GlossaryEntry) -> list[str]:
        first, *others = entry.lessons
        return [
            entry.concept.label + (" (proposed)" if entry.is_proposed else ""),
            ", ".join(parent.label for parent in entry.parents),
            without_tex(entry.definition),
            origin(first) + (f", and {len(others)} more" if others else ""),
        ]

    print_table(["Concept", "Under", "Definition", "Taught in"], map(row, entries))


def origin(figure: Figure | Lesson) -> str:
    """Where a reader would find the figure or the lesson."""
    place = figure.place or (f"page {figure.page}" if figure.page else "")
    return ", ".join(filter(None, (Path(figure.source).name, place)))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def certainty(score: float, status: Status) -> str:
    return f"({score:.2f})" if status == "proposed" else f"({status})"


def without_tex(text: str) -> str:
    from legenda.text.tex import readable  # `--help` need not wait for the word lists.

    return readable(text)


def shortened(text: str) -> str:
    text = without_tex(text)
    return text if len(text) <= _HEADLINE_LENGTH else text[: _HEADLINE_LENGTH - 1] + "…"


def short_path(source: str) -> str:
    """The source relative to the working folder, if it lies under that."""
    path, here = Path(source), Path.cwd()
    return str(path.relative_to(here)) if path.is_relative_to(here) else source
