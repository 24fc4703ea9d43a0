"""Figure lists with their features, which are cached because they take minutes to compute."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from legenda.diagrams import features
from legenda.diagrams.kinds import KINDS
from legenda.diagrams.wording import Texts
from legenda.images import embedded_words, open_image
from legenda.models.cache import models_folder
from legenda.models.runtime import run_each
from legenda.records import Figure

CACHE = models_folder().parent / "features" / features.VERSION


@dataclass(frozen=True)
class Described:
    """The figures of one list, a row each."""

    ids: list[str]
    features: np.ndarray
    labels: np.ndarray
    """Places in `KINDS`."""
    sources: np.ndarray
    """The book that each comes from."""
    texts: list[Texts]


def read_described(figure_list: Path) -> Described:
    rows = [json.loads(line) for line in figure_list.read_text(encoding="utf-8").splitlines()]
    images = [(figure_list.parent / row["image"]).read_bytes() for row in rows]
    CACHE.mkdir(parents=True, exist_ok=True)
    return Described(
        [row.get("id", "") for row in rows],
        np.stack(run_each(_features, images)),
        np.array([KINDS.index(row["kind"]) for row in rows]),
        np.array([row.get("source", "") for row in rows]),
        [
            Texts(
                caption=row.get("caption", ""),
                context=row.get("context", ""),
                words=embedded_words(image),
            )
            for row, image in zip(rows, images, strict=True)
        ],
    )


def _features(image: bytes) -> np.ndarray:
    path = CACHE / f"{Figure(image=image).image_hash}.npy"
    if not path.exists():
        np.save(path, features.describe(open_image(image)).features)
    return np.load(path)
