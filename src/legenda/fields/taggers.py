"""The tagging methods, and what they have in common."""

from __future__ import annotations

import hashlib
import importlib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from legenda.errors import ModelError, UsageError

if TYPE_CHECKING:
    from legenda.fields.definitions import Field
    from legenda.fields.model import FieldModel
    from legenda.records import Paper, TaggedPaper

METHODS = {
    "default": ("legenda.fields.linear", "LinearTagger"),
    "keywords": ("legenda.fields.keyword_tagger", "KeywordTagger"),
}
"""Each method's module and class, which is built from a `FieldModel`."""

BUILT_IN = Path(__file__).parent.parent / "data" / "fields" / "vision.safetensors"
MAX_MODEL_BYTES = 512 << 20
_REVISION = 1
"""Raised whenever the same weights come to give other tags."""


class Tagger(Protocol):
    @property
    def fields(self) -> tuple[Field, ...]: ...

    def tag(self, papers: Sequence[Paper], top: int | None = None) -> list[TaggedPaper]:
        """Each paper with the fields that fit it, or with its `top` best regardless."""


def load_tagger(
    model: Path | bytes | None = None, method: str | None = None, stop_words: tuple[str, ...] = ()
) -> Tagger:
    """A tagger for a model file, its content, or by default the built-in fields."""
    return tagger_for(load_model(model), method_name(method), stop_words)


@lru_cache(2)
def tagger_for(model: FieldModel, method: str, stop_words: tuple[str, ...] = ()) -> Tagger:
    if stop_words:
        from legenda.fields.keywords import without_words

        model = replace(model, keywords=without_words(model.keywords, stop_words))
    module, name = METHODS[method]
    tagger: Tagger = getattr(importlib.import_module(module), name)(model)
    return tagger


def tagger_version(model: bytes | None = None, method: str | None = None) -> str:
    """A mark that changes whenever the tags may."""
    digest = hashlib.sha256(BUILT_IN.read_bytes() if model is None else model).hexdigest()
    return f"{method_name(method)}-{_REVISION}-{digest[:12]}"


def method_name(method: str | None) -> str:
    name = method or "default"
    if name not in METHODS:
        raise UsageError(f"There is no tagging method {name!r}. Use {' or '.join(METHODS)}.")
    return name


def load_model(model: Path | bytes | None = None) -> FieldModel:
    """A model, parsed once for as long as its file stays the same."""
    if isinstance(model, bytes):
        return _parse(model, "the field model")
    path = BUILT_IN if model is None else model
    if not path.is_file():
        raise ModelError(f"{path}: there is no such model. Make one with `legenda train fields`.")
    status = path.stat()
    if status.st_size > MAX_MODEL_BYTES:
        raise ModelError(f"{path}: over {MAX_MODEL_BYTES >> 20} MB, the limit for a field model.")
    return _read(path.absolute(), (status.st_ino, status.st_size, status.st_mtime_ns))


@lru_cache(2)
def _read(path: Path, _stamp: tuple[int, ...]) -> FieldModel:
    return _parse(path.read_bytes(), str(path))


@lru_cache(2)
def _parse(content: bytes, name: str) -> FieldModel:
    from legenda.fields.model_file import decode_model

    return decode_model(content, name)
