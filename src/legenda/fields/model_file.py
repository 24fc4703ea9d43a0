"""A user's model as one safetensors file: arrays, and a JSON text stored as an array of bytes."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from legenda.errors import ModelError
from legenda.fields.calibration import Calibration, Logistic
from legenda.fields.definitions import Field
from legenda.fields.familiarity import Familiarity
from legenda.fields.features import KnownTerms
from legenda.fields.linear import LinearScorer
from legenda.fields.model import FieldModel, Scorer
from legenda.fields.words import Matrix, stem_key
from legenda.models.text_encoder import DIMENSIONS
from legenda.models.text_encoder import MODEL as ENCODER

FORMAT = 2
HEADER = "legenda.fields"
MODEL_SUFFIX = ".safetensors"
_LIMITS = ("min_scope", "min_first", "min_further", "min_short")


def encode_model(model: FieldModel) -> bytes:
    scorer = model.scorer
    assert isinstance(scorer, LinearScorer)
    header: dict[str, Any] = describe(model) | {"format": FORMAT, "encoder": None}
    numbers = {"idf": scorer.vocabulary.idf, "terms": scorer.terms, "bias": scorer.bias}
    if scorer.vectors is not None and (familiarity := scorer.familiarity):
        numbers |= {
            "vectors": scorer.vectors,
            "prototypes": familiarity.prototypes,
            "term_prototypes": familiarity.term_prototypes,
            "rivals": familiarity.rivals,
        }
        header["encoder"] = ENCODER.name
        header["calibration"]["min_similarity"] = familiarity.floor
    arrays: dict[str, Any] = {
        name: np.ascontiguousarray(array, np.float16) for name, array in numbers.items()
    }
    return save(arrays | {"keys": scorer.vocabulary.keys, HEADER: header_array(header)})


def decode_model(content: bytes, name: str) -> FieldModel:
    """The model in a file, whose `name` is for messages. Nothing in the file is executed."""
    try:
        arrays = load(content)
        header = json.loads(arrays[HEADER].tobytes())
        if header["format"] > FORMAT:
            raise ModelError(f"{name}: a newer Legenda made this model. Upgrade to use it.")
        if header["encoder"] not in (None, ENCODER.name):
            raise ModelError(f"{name}: made for another text encoder. Train it again.")
        return described(header, _scorer(arrays, header))
    except (SafetensorError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(
            f"{name}: this is no field model, or it is damaged. "
            "Make one with `legenda train fields`."
        ) from error


def describe(model: FieldModel) -> dict[str, Any]:
    """All of a model but its scorer, as JSON."""
    return {
        "fields": [asdict(field) for field in model.fields],
        "calibration": asdict(model.calibration),
        "keywords": model.keywords,
    }


def described(header: dict[str, Any], scorer: Scorer) -> FieldModel:
    """The model that `describe` gave this header for."""
    fields = tuple(_field(**entry) for entry in header["fields"])
    keywords = {
        field.name: {word: float(weight) for word, weight in header["keywords"][field.name].items()}
        for field in fields
    }
    stored = header["calibration"]
    limits = {key: stored[key] for key in _LIMITS if key in stored}
    if not np.isfinite([*stored["best"], *stored["further"], *limits.values()]).all():
        raise ValueError("calibration")
    calibration = Calibration(Logistic(*stored["best"]), Logistic(*stored["further"]), **limits)
    return FieldModel(fields, scorer, calibration, keywords)


def header_array(header: dict[str, Any]) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(header).encode(), np.uint8)


def _field(name: str, label: str, description: str, group: str = "", **lists: list[str]) -> Field:
    texts = {key: tuple(map(str, listed)) for key, listed in lists.items()}
    return Field(str(name), str(label), str(description), **texts, group=str(group))


def _scorer(arrays: dict[str, Any], header: dict[str, Any]) -> LinearScorer:
    def matrix(name: str, *shape: int) -> Matrix:
        array: Matrix = arrays[name].astype(np.float32)
        if array.shape != shape or not np.isfinite(array).all():
            raise ValueError(name)
        return array

    keys, fields = arrays["keys"], len(header["fields"])
    if fields < 2 or keys.dtype != np.uint64 or keys.ndim != 1 or (keys[1:] <= keys[:-1]).any():
        raise ValueError("keys")
    is_format_1 = header["format"] == 1
    vocabulary = KnownTerms(
        keys, matrix("idf", len(keys)), _format_1_key if is_format_1 else stem_key
    )
    terms, bias = matrix("terms", len(keys), fields + 1), matrix("bias", fields + 1)
    if not header["encoder"]:
        return LinearScorer(vocabulary, terms, bias)
    if is_format_1:
        arrays["term_prototypes"] = np.zeros((len(keys), fields))
        arrays["rivals"] = np.zeros((0, DIMENSIONS))
    familiarity = Familiarity(
        matrix("prototypes", max(fields, len(arrays["prototypes"])), DIMENSIONS),
        matrix("term_prototypes", len(keys), fields),
        matrix("rivals", len(arrays["rivals"]), DIMENSIONS),
        float(header["calibration"]["min_similarity"]),
    )
    return LinearScorer(
        vocabulary, terms, bias, matrix("vectors", DIMENSIONS, fields + 1), familiarity
    )


def _format_1_key(form: str) -> int:
    """Format 1 knows a word by its first eight letters, without signs or a plural s.

    Stems cannot be recovered from those, so such a model is asked in its own terms.
    """
    letters = form.rstrip("+#*")
    if len(letters) > 3 and not letters.endswith("ss"):
        letters = letters.removesuffix("s")
    return int.from_bytes(letters.encode()[:8], "little")
