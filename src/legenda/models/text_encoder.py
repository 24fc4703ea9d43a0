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
    from numpy.typing import NDArray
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
_TOKENS, _TOKEN_TABLE_START = 30_522, 288_599
"""The model's file has a byte for each dimension of each token, from this offset on."""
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


def spells_out(word: str) -> bool:
    """Whether the encoder sees only its letters, one or two at a time, as it does in "zxqv"."""
    with _loading:
        tokenizer, _ = _load()
    pieces = len(tokenizer.encode(word).ids) - 2  # Without the marks of start and end.
    return pieces > 1 and len(word) <= 2 * pieces


def mean_token_vectors(texts: Sequence[str]) -> Vector:
    """The unit mean of each text's token vectors: the encoder's input, at a 100th of its cost."""
    with _loading:
        (tokenizer, _), table = _load(), _token_table()
    sums = np.empty((len(texts), DIMENSIONS), np.float32)
    for row, text in enumerate(texts):
        ids = tokenizer.encode(text[:_MAX_CHARACTERS]).ids
        sums[row] = table[ids[1:-1] or ids].sum(axis=0)  # Without the marks of start and end.
    sums /= np.linalg.norm(sums, axis=1, keepdims=True)
    return sums


@cache
def _token_table() -> NDArray[np.int16]:
    with MODEL.loading() as folder:
        file = folder / "model_quantized.onnx"
        stored = np.fromfile(file, np.uint8, _TOKENS * DIMENSIONS, offset=_TOKEN_TABLE_START)
    table = stored.reshape(_TOKENS, DIMENSIONS).astype(np.int16)
    table -= table.mean(axis=0).round().astype(np.int16)
    return table


@cache
def _load() -> tuple[CompiledTokenizer, InferenceSession]:
    from tokenizers import Tokenizer, Truncation

    with MODEL.loading() as folder:
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        session = runtime.open_session(folder / "model_quantized.onnx")
    tokenizer.padding = None
    tokenizer.truncation = Truncation(_MAX_TOKENS)
    return tokenizer.compile(), session
