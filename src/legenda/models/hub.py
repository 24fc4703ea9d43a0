"""Pinned downloads from the Hugging Face hub."""

import shutil
import tempfile
from pathlib import Path

from legenda.models import cache


def download(repository: str, revision: str, filename: str, sha256: str, target: Path) -> None:
    """Save one file of a repository as `target`, provided that it has the given hash."""
    from huggingface_hub import hf_hub_download

    # A scratch folder keeps a second copy out of the hub's own cache.
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        path = hf_hub_download(repository, filename, revision=revision, local_dir=scratch)
        shutil.move(str(path), target)
    if cache.sha256(target) != sha256:
        raise ValueError(f"{repository}/{filename} arrived with the wrong checksum")
