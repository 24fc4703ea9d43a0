"""What the classifier of kinds is told about a picture."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from legenda.diagrams.views import square_view
from legenda.images import dark_on_light
from legenda.models import image_encoder

if TYPE_CHECKING:
    from legenda.records import Vector

FEATURES = 3 * image_encoder.DIMENSIONS
VERSION = f"{image_encoder.MODEL.name}/1"
"""Marks a model file. Change it whenever the features change."""


@dataclass(frozen=True, slots=True)
class Description:
    vector: Vector
    """The picture's embedding, of unit length."""
    features: Vector
    """The embedding, then the mean and the spread of the middle layer's patches."""


def describe(picture: Image.Image) -> Description:
    """One pass of the encoder.

    The embedding says what a picture is about. The patches say what it is made of: arrowheads,
    cells, forks. Each is scaled to unit length, or a few huge ones would drown the rest.
    """
    encoding = image_encoder.encode(square_view(dark_on_light(picture)))
    patches = encoding.patches - encoding.patches.mean(axis=1, keepdims=True)
    patches /= np.linalg.norm(patches, axis=1, keepdims=True)
    features = np.concatenate([encoding.vector, patches.mean(axis=0), patches.std(axis=0)])
    return Description(encoding.vector, features)
