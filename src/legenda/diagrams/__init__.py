"""An image to its diagrams: a box and a kind for each."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from legenda.errors import UsageError

if TYPE_CHECKING:
    from legenda.diagrams.recogniser import Recogniser

DATA = Path(__file__).parent.parent / "data" / "diagrams"
SHIPPED_KINDS = DATA / "kinds.safetensors"
SHIPPED_ANCHORS = DATA / "anchors.safetensors"
SHIPPED_WORDING = DATA / "wording.safetensors"
SHIPPED_LOCATOR = DATA / "locator.onnx"


def load_recogniser(
    model: Path | bytes | None = None, detector: Path | None = None, fuse: bool = False
) -> Recogniser:
    """The shipped recogniser, unless the arguments name another.

    Args:
        model: a file that `legenda train diagrams` wrote, or its content.
        detector: a YOLOv5 export, which replaces the built-in detector.
        fuse: run both, and merge what they find.
    """
    from legenda.diagrams.probe import read_probe
    from legenda.diagrams.recogniser import Recogniser
    from legenda.diagrams.survey import Surveyor
    from legenda.diagrams.yolo import YoloDetector

    if fuse and detector is None:
        raise UsageError("--fuse joins a detector to the built-in one. Name it with --detector.")
    is_alone = detector is not None and not fuse
    if is_alone and isinstance(model, Path):
        raise UsageError("A detector alone has no use for --model. Add --fuse to use both.")
    surveyor = None if is_alone else Surveyor(read_probe(SHIPPED_KINDS if model is None else model))
    return Recogniser(surveyor, YoloDetector(detector) if detector else None)


def recogniser_version(model: bytes | None = None) -> str:
    """A mark that changes whenever the weights do."""
    return hashlib.sha256(_shipped_digest() + (model or b"")).hexdigest()[:16]


@cache
def _shipped_digest() -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(DATA.iterdir()))).digest()
