"""The built-in taxonomies, whose models share one file and most of their weights."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from legenda.fields.features import KnownTerms
from legenda.fields.model import FieldModel
from legenda.fields.model_file import HEADER, described
from legenda.fields.network import TITLE_WEIGHT, Network, NetworkScorer

BUILT_IN = Path(__file__).parent.parent / "data" / "fields" / "computing.safetensors"


@cache
def built_in_models() -> Mapping[str, FieldModel]:
    """The models of `fields` and `areas`."""
    stored = load_file(BUILT_IN)
    headers = json.loads(stored.pop(HEADER).tobytes())
    network = network_of(stored)
    first_column, models = 0, {}
    for name, header in headers.items():
        columns = len(header["fields"]) + 1
        models[name] = described(header, NetworkScorer(network, first_column, columns))
        first_column += columns
    return models


def network_of(stored: Mapping[str, Any]) -> Network:
    arrays = {
        name: array.astype(np.float32) if array.dtype == np.float16 else array
        for name, array in stored.items()
    }
    vocabulary = KnownTerms(arrays.pop("keys"), arrays.pop("idf"), title_weight=TITLE_WEIGHT)
    return Network(vocabulary, **arrays)
