"""DOIs, arXiv ids and years in their one normal form."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_DOI_URL = re.compile(r"\bdoi\.org/|/doi/", re.IGNORECASE)
_ARXIV_ID = r"(\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]{2,16}(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_BARE_ARXIV = re.compile(rf"{_ARXIV_ID}(?!\S)", re.IGNORECASE)
_NAMED_ARXIV = re.compile(
    rf"(?:arxiv\.org/(?:abs|pdf|html)/|arxiv[:. ] ?|(?<!\S)abs/){_ARXIV_ID}", re.IGNORECASE
)
_SUBJECT_CLASS = re.compile(r"\.[a-z]{2}/")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?=(?:[01]\d[0-3]\d)?(?!\d))")


def find_doi(doi: str, url: str = "") -> str | None:
    """The DOI in a DOI field, else in the link to a resolver or a publisher's /doi/ page."""
    if not doi and not url:
        return None
    if found := _DOI.search(unquote(doi) if "://" in doi else doi):
        return found[0].rstrip(".,;").lower()
    if _DOI_URL.search(url):
        return find_doi(unquote(re.split("[?#]", url)[0]))
    return None


def find_arxiv_id(bare: str, *mentions: str) -> str | None:
    """The id in a field that may hold a bare one, else where a URL, DOI or note names arXiv."""
    found = _BARE_ARXIV.match(bare)
    for text in (bare, *mentions):
        if text and not found:
            found = _NAMED_ARXIV.search(text)
    return _SUBJECT_CLASS.sub("/", found[1].lower()) if found else None


def find_year(date: str) -> int | None:
    """The year of a date in any spelling that has all four of its digits."""
    found = _YEAR.search(date)
    return int(found[0]) if found else None
