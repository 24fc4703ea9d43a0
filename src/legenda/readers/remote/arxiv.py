"""One paper from arXiv's query API (https://info.arxiv.org/help/api/user-manual.html)."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from legenda.errors import InputError
from legenda.readers.options import Item
from legenda.readers.references.atom import read_feed
from legenda.readers.references.identifiers import find_arxiv_id
from legenda.readers.remote.service import Service
from legenda.records import Problem

ENDPOINT = "https://export.arxiv.org/api/query"
PAUSE = 3.0
"""Seconds between requests, as arXiv's terms of use ask."""


def read(name: str) -> Iterator[Item]:
    arxiv_id = find_arxiv_id(name)
    if arxiv_id is None:
        raise InputError("this is no arXiv id. Write it as arxiv:1504.08083 or arxiv:cs/0112017.")
    version = re.search(r"(?<=\d)v\d+", name)
    with closing(Service("arXiv", PAUSE)) as service:
        endpoint = os.environ.get("LEGENDA_ARXIV_ENDPOINT") or ENDPOINT
        reply = service.get(endpoint, {"id_list": arxiv_id + (version[0] if version else "")})
    # With 400 comes a feed too, whose one entry explains the error.
    if reply.status not in (200, 400):
        raise InputError(f"arXiv answered with HTTP {reply.status}. Try again later.")
    try:
        found = next(read_feed(io.BytesIO(reply.body), name), None)
    except InputError as error:
        raise InputError(
            "arXiv's reply is no Atom feed. Is a proxy or a login page in the way?"
        ) from error
    if isinstance(found, Problem):
        raise InputError(found.cause)
    if found is None or found.arxiv_id != arxiv_id:
        raise InputError("arXiv has no paper with this id. Check it.")
    yield replace(found, place="")
