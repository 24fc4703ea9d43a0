"""The one place where the parts of a reference become a `Paper`."""

import re

from legenda.readers.references.identifiers import find_arxiv_id, find_doi, find_year
from legenda.records import Paper, Problem

_NO_ABSTRACT = re.compile(
    r"\[?(no abstract( available)?|abstract not available|#?n/?a|nan|null|none|-+)\.?\]?",
    re.IGNORECASE,
)


def make_paper(
    *,
    id: str,
    place: str,
    title: str,
    abstract: str,
    authors: tuple[str, ...] = (),
    date: str = "",
    doi: str = "",
    url: str = "",
    eprint: str = "",
    notes: str = "",
    labels: tuple[str, ...] = (),
) -> Paper | Problem:
    """A paper with normal identifiers. `notes` is text that may name its arXiv id."""
    if abstract.isspace() or _NO_ABSTRACT.fullmatch(abstract):
        abstract = ""
    if not abstract and not title.strip():
        return Problem("", place, "the record has neither a title nor an abstract. Add one.")
    return Paper(
        id=id,
        place=place,
        title=title,
        abstract=abstract,
        authors=authors,
        year=find_year(date),
        doi=find_doi(doi, url),
        arxiv_id=find_arxiv_id(eprint, doi, url, notes),
        url=url or None,
        labels=labels,
    )
