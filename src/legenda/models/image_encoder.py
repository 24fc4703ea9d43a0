"""Image vectors from SigLIP (base, 16-pixel patches, 224 pixels), in int8.

The hub holds only a PyTorch checkpoint. The package ships the image tower's graph without weights;
the first use binds the checkpoint's tensors to it, quantises them and keeps the result alone.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from legenda.models import hub, runtime
from legenda.models.cache import Pretrained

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

_SHA256 = "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8"
# Without VNNI, x86 adds two products of a byte and a weight in 16 bits: 2 * 255 * 64 just fits.
_LARGEST_STEP = 64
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


def bind(checkpoint: Path, target: Path) -> None:
    """Save the shipped graph with the checkpoint's weights, read one tensor at a time."""
    import onnx
    from safetensors import safe_open

    model = onnx.load(GRAPH)
    for wanted in model.graph.input[1:]:
        name, colon, form = wanted.name.partition(":")
        with safe_open(checkpoint, "numpy") as tensors:  # Closing it releases the mapped pages.
            tensor = tensors.get_tensor(name)
        if form:
            tensor = dict(zip((INT8, SCALE), quantise(tensor), strict=True))[colon + form]
        model.graph.initializer.append(onnx.numpy_helper.from_array(tensor, wanted.name))
    del model.graph.input[1:]
    onnx.save(model, target)


def _install(folder: Path) -> None:
    checkpoint = folder / "model.safetensors"
    hub.download(REPOSITORY, REVISION, checkpoint.name, _SHA256, checkpoint)
    bind(checkpoint, folder / "model.onnx")
    checkpoint.unlink()


MODEL = Pretrained("siglip-base-patch16-224-int8", "image encoder", 813, _install)


def encode_images(pictures: Sequence[Image.Image]) -> Vector:
    """One row of unit length for each RGB picture."""
    if not pictures:
        return np.empty((0, DIMENSIONS), np.float32)
    return np.stack(runtime.run_each(lambda picture: encode(picture).vector, pictures))


def encode(picture: Image.Image) -> Encoding:
    """One pass over an RGB picture, squashed to a square. Threads may call it at once."""
    square = picture.resize((SIDE, SIDE), Image.Resampling.BICUBIC, reducing_gap=3)
    pixels = np.asarray(square, np.float32).transpose(2, 0, 1)[None] / 127.5 - 1
    with _loading:
        session = _load()
    pooled, patches = session.run(["pooled", "middle_patches"], {"pixels": pixels})
    return Encoding(pooled[0, 0] / np.linalg.norm(pooled), patches[0])


@cache
def _load() -> InferenceSession:
    with MODEL.loading() as folder:
        return runtime.open_session(folder / "model.onnx")
