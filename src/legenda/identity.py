"""When two things are the same thing, and the short keys that name them."""

import hashlib
import re
import unicodedata

from legenda.records import Edge, Paper

_NOT_IN_TITLES = re.compile(r"[^\w+#]|_")  # "PointNet++" is not "PointNet".


def make_key(prefix: str, *parts: object) -> str:
    """A prefix that tells what it names, then 56 bits of the parts' hash."""
    digest = hashlib.sha256("\0".join(map(str, parts)).encode())
    return prefix + digest.hexdigest()[:14]


def edge_key(edge: Edge) -> str:
    return make_key("t", edge.head, edge.relation, edge.tail)


def normalised_title(title: str) -> str:
    """The title without case, accents, spaces or punctuation."""
    return _NOT_IN_TITLES.sub("", unicodedata.normalize("NFKD", title).casefold())


def paper_identities(paper: Paper) -> list[str]:
    """Two papers that share any of these are the same paper. The surest comes first."""
    title = normalised_title(paper.title)
    text = make_key("", paper.title, paper.abstract)
    if paper.kind == "model":
        # Many models share a title, and cite one paper's DOI or arXiv id.
        return [f"model:{paper.url or make_key('', paper.id, text)}"]
    identities = [
        paper.doi and f"doi:{paper.doi}",
        paper.arxiv_id and f"arxiv:{paper.arxiv_id}",
        title and f"title:{paper.year or ''}:{title}",
    ]
    return [identity for identity in identities if identity] or [f"text:{text}"]
