"""Filling templates. Everything is escaped; no template or filter marks text as safe."""

from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from legenda.library.queries.library_queries import LibraryQueries
from legenda.records import NO_DIAGRAM, Figure, Lesson, Paper
from legenda.records.figures import pinned_figure
from legenda.store.browse import Origin
from legenda.store.figures import Outline
from legenda.text.tex import readable
from legenda.web.field_labels import FieldLabels
from legenda.web.glossary_page import initial, other_names
from legenda.web.highlights import matches, runs
from legenda.web.links import Links, address, with_query
from legenda.web.neighbourhood import narrow_drawing, wide_drawing

STATIC = Path(__file__).parent / "static"
PUBLISHED_CONTEXT = 1500
"""The most characters of a figure's paragraph that the static site has."""

_KIND_LABELS = {
    NO_DIAGRAM: "No diagram",
    "er-diagram": "ER diagram",
    "uml-class": "UML class diagram",
    "non-binary-tree": "Non-binary tree",
}


def render(template: str, library: LibraryQueries, links: Links, /, **values: Any) -> str:
    # Functions, so that the page for a failure need not read the library.
    helpers = {
        "links": links,
        "sources": cache(lambda: library.source_queries),
        "origins": library.figure_queries.origins,
        "pinned_concept": library.review_queue.pinned_concept,
        "fields": FieldLabels(library.paper_queries),
        "concepts": cache(lambda: library.concept_queries),
    }
    return _environment().get_template(template).render(helpers | values)


def web_address(url: str | None) -> str | None:
    """The address if it is on the web. `javascript:` would run, and `file:` shows a path."""
    return url if url and url.lower().startswith(("http://", "https://")) else None


def _outside_links(paper: Paper) -> dict[str, str]:
    found = {
        "DOI": paper.doi and f"https://doi.org/{quote(paper.doi)}",
        "arXiv": paper.arxiv_id and f"https://arxiv.org/abs/{quote(paper.arxiv_id)}",
    }
    if paper.url not in found.values():
        found["Web page"] = web_address(paper.url)
    return {name: url for name, url in found.items() if url}


def place_of(item: Figure | Origin | Lesson) -> str:
    return f"page {item.page}" if item.page else item.place


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _parameters(count: int) -> str:
    unit, size = next(
        (u, s) for u, s in (("B", 1e9), ("M", 1e6), ("k", 1e3), ("", 0)) if count >= s
    )
    return f"{round(count / (size or 1), 1):g}{unit} parameters"


def _pinned(figure: Outline) -> str:
    return pinned_figure(figure.key, figure.image_hash, figure.recognition, figure.link)


def kind_label(kind: str) -> str:
    return _KIND_LABELS.get(kind) or kind.replace("-", " ").capitalize()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "web_address": web_address,
        "counted": counted,
        "initial": initial,
        "kind_label": kind_label,
        "number": "{:,}".format,
        "other_names": other_names,
        "outside_links": _outside_links,
        "parameters": _parameters,
        "pinned": _pinned,
        "place": place_of,
        "readable": readable,
        "score": "{:.2f}".format,
        "sentence": lambda text: text[:1].upper() + text[1:],
    }
    environment.globals |= {
        "PUBLISHED_CONTEXT": PUBLISHED_CONTEXT,
        "address": address,
        "matches": matches,
        "narrow_drawing": narrow_drawing,
        "runs": runs,
        "wide_drawing": wide_drawing,
        "with_query": with_query,
    }
    return environment
