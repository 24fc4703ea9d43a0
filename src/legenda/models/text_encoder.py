"""Sentence vectors from all-MiniLM-L6-v2, in int8."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from legenda.models import hub, runtime
from legenda.models.cache import Pretrained

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

    from legenda.records import Vector

DIMENSIONS = 384
_MAX_TOKENS = 256  # The length that the model was trained to.
_MAX_CHARACTERS = 16 * _MAX_TOKENS  # Spares tokenising text that truncation would drop.
_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_loading = Lock()


def _install(folder: Path) -> None:
    for filename, sha256 in _FILES.items():
        hub.download(_REPOSITORY, _REVISION, filename, sha256, folder / Path(filename).name)


MODEL = Pretrained("all-MiniLM-L6-v2-int8", "text encoder", 24, _install)


def encode_texts(texts: Sequence[str]) -> Vector:
    """One row of unit length for each text. Only a text's first 256 tokens count."""
    if not texts:
        return np.empty((0, DIMENSIONS), np.float32)
    with _loading:
        tokenizer, session = _load()

    def encode(text: str) -> Vector:
        ids = np.array([tokenizer.encode(text[:_MAX_CHARACTERS]).ids], np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: Vector = session.run(None, feed)[0][0].mean(axis=0)
        return mean

    vectors = np.stack(runtime.run_each(encode, texts))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


@cache
def _load() -> tuple[CompiledTokenizer, InferenceSession]:
    from tokenizers import Tokenizer, Truncation

    with MODEL.loading() as folder:
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        session = runtime.open_session(folder / "model_quantized.onnx")
    tokenizer.padding = None
    tokenizer.truncation = Truncation(_MAX_TOKENS)
    return tokenizer.compile(), session
