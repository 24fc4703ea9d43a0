"""Writing a file so that a failure leaves the old one whole."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from legenda.errors import LegendaError


@contextmanager
def replacing(target: Path) -> Iterator[IO[bytes]]:
    """A draft beside `target`, which takes its place once the block has ended well."""
    if target.exists() and not target.is_file():  # A pipe or a device is written, not replaced.
        with target.open("wb") as file:
            yield file
        return
    real = target.resolve()
    draft = real.with_name(f".legenda-{secrets.token_hex(6)}")
    try:
        with draft.open("xb") as file:
            yield file
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        raise LegendaError(f"{target} cannot be written: {error.strerror or error}.") from error
    finally:
        draft.unlink(missing_ok=True)
