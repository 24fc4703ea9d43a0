"""The linear classifier of kinds, and its file."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors import SafetensorError
from safetensors import numpy as tensor_file

from legenda.diagrams import features
from legenda.errors import InputError, ModelError
from legenda.readers.limits import read_bytes

if TYPE_CHECKING:
    from legenda.records import Vector

_REMEDY = "Make one with `legenda train diagrams`."


@dataclass(frozen=True)
class Probe:
    """Multinomial logistic regression on a picture's features. Its softmax is calibrated."""

    kinds: tuple[str, ...]
    weights: Vector
    bias: Vector

    def logits(self, described: Vector) -> Vector:
        return described @ self.weights + self.bias

    def scaled(self, factor: float) -> Probe:
        return Probe(self.kinds, self.weights * factor, self.bias * factor)

    def to_bytes(self) -> bytes:
        """A safetensors file: numbers and names, and nothing that could run."""
        about = json.dumps({"features": features.VERSION, "kinds": self.kinds})
        return tensor_file.save(
            {
                "weights": np.ascontiguousarray(self.weights, np.float32),
                "bias": np.ascontiguousarray(self.bias, np.float32),
                "about": np.frombuffer(about.encode(), np.uint8),
            }
        )


def read_probe(model: Path | bytes) -> Probe:
    """The probe in a file, or in a file's content. Raises `ModelError` with the cause."""
    name = model if isinstance(model, Path) else "The library's diagram model"
    try:
        tensors = tensor_file.load(read_bytes(model) if isinstance(model, Path) else model)
        about = json.loads(tensors["about"].tobytes())
        probe = Probe(tuple(about["kinds"]), tensors["weights"], tensors["bias"])
        version = about["features"]
    except InputError as error:
        raise ModelError(f"{name}: {error}") from error
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise ModelError(f"{name}: this is no model of diagram kinds. {_REMEDY}") from error
    if version != features.VERSION:
        raise ModelError(f"{name}: another version of Legenda made this model. Train it again.")
    if not _is_sound(probe):
        raise ModelError(f"{name}: the model is damaged. {_REMEDY}")
    return probe


def _is_sound(probe: Probe) -> bool:
    count = len(probe.kinds)
    return (
        all(isinstance(kind, str) and kind for kind in probe.kinds)
        and len(set(probe.kinds)) == count >= 2
        and (probe.weights.shape, probe.bias.shape) == ((features.FEATURES, count), (count,))
        and bool(np.isfinite(probe.weights).all() and np.isfinite(probe.bias).all())
    )
