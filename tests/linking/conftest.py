import numpy as np
import pytest
from PIL import Image

from legenda.graph import starter_graph
from legenda.linking import load_linker
from legenda.records import Figure, Recognition, Region


@pytest.fixture(scope="session")
def default_linker():
    return load_linker(None, starter_graph())


@pytest.fixture(scope="session")
def look():
    """A made-up image vector. Those of one seed are alike, the more so the less their noise."""

    def vector(seed, noise=0.0):
        raw = np.random.default_rng(seed).normal(size=64)
        raw += noise * np.random.default_rng(seed + 1000).normal(size=64)
        return (raw / np.linalg.norm(raw)).astype(np.float32)

    return vector


@pytest.fixture(scope="session")
def seen_as():
    """A recognition with one region for each kind, side by side; the first is the main one."""

    def recognition(*kinds, vector=None):
        boxes = [(100 * index, 0, 100 * index + 90, 90) for index in range(len(kinds))]
        regions = [Region(kind, 0.9, box) for kind, box in zip(kinds, boxes, strict=True)]
        return Recognition(
            kind=kinds[0],
            score=0.9,
            regions=() if kinds == ("none",) else tuple(regions),
            size=(100 * len(kinds), 100),
            method="test",
            vector=vector,
        )

    return recognition


@pytest.fixture(scope="session")
def link_one(default_linker, seen_as):
    def link(kind, caption="", *, linker=default_linker, vector=None, **texts):
        kinds = [kind] if isinstance(kind, str) else kind
        figure = Figure(image=b"image", caption=caption, **texts)
        return linker.link([figure], [seen_as(*kinds, vector=vector)])[0]

    return link


@pytest.fixture
def picture(tmp_path):
    path = tmp_path / "picture.png"
    Image.new("RGB", (120, 80), "white").save(path)
    return path
