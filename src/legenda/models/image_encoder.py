"""Image vectors from SigLIP (base, 16-pixel patches, 224 pixels), in int8.

The hub holds only a PyTorch checkpoint. The package ships the image tower's graph without weights;
the first use downloads the checkpoint's tensors, quantises them and keeps the result alone.
"""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PIL import Image
from safetensors.numpy import load_file, save_file

from legenda.errors import ModelError
from legenda.models import hub, runtime
from legenda.models.cache import Pretrained
from legenda.models.onnx_file import weights_in

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from onnxruntime import InferenceSession

    from legenda.records import Vector

DIMENSIONS = 768
SIDE = 224
GRID = 14
"""Patches along a side."""
REPOSITORY = "google/siglip-base-patch16-224"
REVISION = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
GRAPH = Path(__file__).parent.parent / "data" / "models" / "siglip_graph.onnx"
INT8, SCALE = ":int8", ":scale"
"""The graph asks for a tensor's quantised form by its name with these endings."""


class _Bytes(NamedTuple):
    sha256: str
    start: int
    size: int


# Of the checkpoint's 813 MB, only these two runs are downloaded. The rest is the text tower.
_HEADER = _Bytes("e5616e023b256b912f3fd3fb2bf6f62aba5edabd74f333f57e315b6af47aba05", 0, 48_440)
_TOWER = _Bytes(
    "89850951e5b57d1446b847d41cc1bbb5290aa0cf75d58d6df26b9ad3245cb632", 441_135_424, 371_536_896
)
# Without VNNI, x86 adds two products of a byte and a weight in 16 bits: 2 * 255 * 64 just fits.
_LARGEST_STEP = 64
_WEIGHTS = "weights.safetensors"
_FAINTEST_INK = 4
_REGISTERS = [2, 16, 25, 41, 55, 56, 139, 140, 153, 167, 170, 184]
"""The patches in which the model gathers what it knows of the whole picture. They never merge."""
_loading = Lock()


@dataclass(frozen=True, slots=True)
class Encoding:
    """What the encoder sees in one picture."""

    vector: Vector
    """The whole picture's embedding, of unit length."""
    patches: Vector
    """A row for each patch, from a middle layer, which keeps more of the strokes than the last."""


def quantise(weight: Vector) -> tuple[NDArray[np.int8], Vector]:
    """A linear layer's weight, transposed, as whole steps and a step size for each output."""
    scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / _LARGEST_STEP
    return np.rint(weight.T / scale).astype(np.int8), scale


def _tensors(header: Path, tower: Path) -> Iterator[tuple[str, NDArray[Any]]]:
    """The tower's weights as the graph wants them, read one tensor at a time."""
    # A safetensors file is 8 bytes of length, a table of its tensors in JSON, and their bytes.
    for name, entry in json.loads(header.read_bytes()[8:]).items():
        if name.startswith("vision_model."):
            offset = _HEADER.size + entry["data_offsets"][0] - _TOWER.start
            tensor = np.fromfile(tower, "<f4", math.prod(entry["shape"]), offset=offset)
            tensor = tensor.reshape(entry["shape"])
            if ".encoder." in name and tensor.ndim == 2:
                yield from zip((name + INT8, name + SCALE), quantise(tensor), strict=True)
            else:
                yield name, tensor


def _install(folder: Path) -> None:
    header, tower = (
        hub.pinned(REPOSITORY, REVISION, "model.safetensors", *part).fetch(folder)
        for part in (_HEADER, _TOWER)
    )
    tensors = {name: np.ascontiguousarray(each) for name, each in _tensors(header, tower)}
    save_file(tensors, folder / _WEIGHTS)


MODEL = Pretrained("siglip-base-patch16-224-int8", "image encoder", 372, _install)


def encode(picture: Image.Image) -> Encoding:
    """One pass over an RGB picture, squashed to a square. Threads may call it at once."""
    square = np.asarray(picture.resize((SIDE, SIDE), Image.Resampling.BICUBIC, reducing_gap=3))
    token_of = tokens_of_patches(square)
    sizes = np.bincount(token_of).astype(np.float32)
    feed = {
        "pixels": square.astype(np.float32).transpose(2, 0, 1)[None] / 127.5 - 1,
        "shares": (token_of == np.arange(len(sizes))[:, None]) / sizes[:, None],
        "log_sizes": np.log(sizes),
    }
    with _loading:
        session = _load()
    pooled, tokens = session.run(["pooled", "middle_tokens"], feed)
    return Encoding(pooled[0] / np.linalg.norm(pooled), tokens[token_of])


def tokens_of_patches(square: NDArray[np.uint8]) -> NDArray[np.intp]:
    """The token of each patch. Two blank patches side by side share one.

    Half of a diagram's patches are blank. A merged token draws the attention of both its patches,
    as in Token Merging (Bolya et al., 2023). Merging more, or leaving out a layer, costs accuracy.
    """
    paper, side = square[0, 0], SIDE // GRID
    contrast = np.maximum(square, paper) - np.minimum(square, paper)
    is_blank = contrast.reshape(GRID, side, GRID, -1).max(axis=(1, 3)) <= _FAINTEST_INK
    is_blank.flat[_REGISTERS] = False
    patches = np.arange(GRID * GRID)
    groups = np.where(is_blank.ravel(), GRID * GRID + patches // 2, patches)
    return np.unique(groups, return_inverse=True)[1]


def load_meanwhile() -> None:
    """Start loading an installed model on another core. Its first use reports any failure."""
    import onnxruntime  # noqa: F401  Two threads that import can deadlock.

    def load() -> None:
        with _loading, suppress(ModelError):
            _load()

    if MODEL.folder.is_dir():
        Thread(target=load).start()


@cache
def _load() -> InferenceSession:
    with MODEL.loading() as folder:
        older = folder / "model.onnx"
        weights = weights_in(older) if older.exists() else load_file(folder / _WEIGHTS)
        tower = {name: each for name, each in weights.items() if name.startswith("vision_model.")}
        return runtime.open_session(GRAPH, tower)
