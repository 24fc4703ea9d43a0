"""Dependency parses from spaCy's small English model."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from legenda.models.cache import Pretrained

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

MAX_CHARACTERS = 20_000
"""Only this much of a text is parsed, which bounds the time and memory that one text takes."""

_PACKAGE = "en_core_web_sm"
_ARCHIVE = "noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def _install(folder: Path) -> None:
    # The model is not on PyPI, so it comes from conda-forge.
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Channel, Client
    from rattler.package_streaming import download_and_extract

    url = Channel("conda-forge").base_url + _ARCHIVE
    download = download_and_extract(Client(), url, folder, bytes.fromhex(_SHA256))
    with ThreadPoolExecutor(1) as thread:  # A notebook's own thread already runs an event loop.
        thread.submit(asyncio.run, download).result()


MODEL = Pretrained("en_core_web_sm-3.8.0", "parser", 13, _install)


def is_installed_as_package() -> bool:
    return find_spec(_PACKAGE) is not None


def parse(texts: Iterable[str]) -> Iterator[Doc]:
    """Tags, lemmas, sentences and dependencies for each text; no named entities."""
    return _load().pipe((text[:MAX_CHARACTERS] for text in texts), batch_size=32)


@cache
def _load() -> Language:
    import spacy

    if is_installed_as_package():
        return spacy.load(_PACKAGE, exclude=["ner"])
    with MODEL.loading() as folder:
        return spacy.load(folder / "site-packages" / _PACKAGE / MODEL.name, exclude=["ner"])
