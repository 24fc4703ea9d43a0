"""An image to its diagrams: a box and a kind for each."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from legenda.diagrams.recogniser import Recogniser

DATA = Path(__file__).parent.parent / "data" / "diagrams"
SHIPPED_KINDS = DATA / "kinds.safetensors"


def load_recogniser(
    model: Path | bytes | None = None, detector: Path | None = None, fuse: bool = False
) -> Recogniser:
    """The shipped recogniser, or the one in a file that `legenda train diagrams` wrote."""
    from legenda.diagrams.recogniser import Recogniser

    return Recogniser()


def recogniser_version(model: bytes | None = None) -> str:
    """A mark that changes whenever the weights do."""
    return hashlib.sha256(_shipped_digest() + (model or b"")).hexdigest()[:16]


@lru_cache
def _shipped_digest() -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(DATA.iterdir()))).digest()
