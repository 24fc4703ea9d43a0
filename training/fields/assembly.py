"""From the lessons to the two models: the network, its calibration, and the keywords."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from safetensors.numpy import save

from legenda.fields.built_in import BUILT_IN, network_of
from legenda.fields.calibration import Calibration
from legenda.fields.keywords.weights import learn_keywords
from legenda.fields.learning.calibration_fit import fit_calibration
from legenda.fields.model import FieldModel
from legenda.fields.model_file import HEADER, describe, header_array
from legenda.fields.network import (
    NetworkScorer,
    outside_computing,
    upheld_by_title,
    with_implied_areas,
    with_length,
)
from legenda.fields.words import Flags, Matrix
from training.fields import variants
from training.fields.corpus import FOLDS, Corpus
from training.fields.hidden_layer import fit_hidden
from training.fields.labels import AREAS, FIELDS, NO_AREA, NO_FIELD, OF_AREAS, OF_FIELDS
from training.fields.lessons import ALWAYS_SEEN, WHOLE, Lessons
from training.fields.linear_layer import fit_linear

CALIBRATION_FOLD = 0
_RANKED = slice(NO_FIELD), slice(OF_AREAS.start, NO_AREA)
_STRAY_WEIGHT = 10
_FIELD_STRESS, _AREA_STRESS, _OUTSIDE_STRESS = 3.0, 1.5, 5.0
"""What a yes weighs beside each of the many noes."""
_LEVELS = 63
_TURNED_AWAY = 0.945
"""The share of the training papers from outside computing that are to be turned away."""


@dataclass(frozen=True)
class CrossFit:
    """The mean of the folds' linear layers, and each lesson's margins from one that lacked it."""

    weights: Matrix
    bias: Matrix
    margins: Matrix


def cross_fit(lessons: Lessons) -> CrossFit:
    fits, margins = [], np.zeros_like(lessons.labels)
    for number in range(FOLDS):
        is_held = lessons.fold == number
        fit = _fit_terms(lessons, ~is_held, number)
        margins[is_held] = lessons.features[is_held] @ fit[0] + fit[1]
        fits.append(fit)
    weights, bias = (np.mean(arrays, axis=0) for arrays in zip(*fits, strict=True))
    defining = lessons.fold == ALWAYS_SEEN
    margins[defining] = lessons.features[defining] @ weights + bias
    return CrossFit(weights, bias, margins)


def _fit_terms(lessons: Lessons, seen: Flags, seed: int) -> tuple[Matrix, Matrix]:
    """The mean of a fit on all rows and a fit on the originals that their sources labelled.

    The first learns when to give no tag, and the second ranks the tags better.
    """

    def fit(rows: Flags, labels: Matrix, columns: slice) -> tuple[Matrix, Matrix]:
        own = labels[rows, columns]
        return fit_linear(lessons.features[rows], own, lessons.term_meanings, seed)

    is_certain = lessons.labels == 1
    stress = np.where(np.arange(is_certain.shape[1]) < NO_FIELD, _FIELD_STRESS, _AREA_STRESS)
    stress[NO_AREA] = _OUTSIDE_STRESS
    labels = np.where(is_certain, stress, lessons.labels).astype(np.float32)
    weights, bias = fit(seen, labels * lessons.row_weights[:, None], slice(None))
    originals = seen & lessons.is_original
    for columns in slice(NO_FIELD), OF_AREAS:
        sharp = fit(originals & is_certain[:, columns].any(axis=1), labels, columns)
        weights[:, columns] = (weights[:, columns] + sharp[0]) / 2
        bias[columns] = (bias[columns] + sharp[1]) / 2
    return weights, bias


def fit_network(lessons: Lessons, linear: CrossFit) -> tuple[dict[str, np.ndarray], Matrix]:
    """The arrays of a `Network`, and logits that are held out in the `CALIBRATION_FOLD`."""
    seen = lessons.fold != CALIBRATION_FOLD
    labels = lessons.labels.copy()
    labels[lessons.form == variants.with_stray_word.__name__, :NO_FIELD] *= _STRAY_WEIGHT
    inputs = with_length(linear.margins, np.diff(lessons.features.indptr))
    layer = fit_hidden(inputs[seen], labels[seen], lessons.row_weights[seen], _RANKED)
    gain, inward, thresholds = layer["gain"], layer["inward"], layer["thresholds"]
    hidden = np.maximum(inputs @ inward + thresholds, 0)
    logits = gain * linear.margins + hidden @ layer["outward"] + layer["offsets"]
    logits = with_implied_areas(logits, lessons.area_rates)
    # Move the last column so that 0 is the edge of computing.
    is_outside = (lessons.form == WHOLE) & (lessons.labels[:, NO_AREA] == 1)
    edge = np.quantile(outside_computing(logits, len(FIELDS))[is_outside], 1 - _TURNED_AWAY)
    logits[:, NO_AREA] -= edge
    layer["offsets"][NO_AREA] -= edge
    scales = (np.abs(gain * linear.weights).max(axis=1) / _LEVELS).clip(min=1e-4)
    numbers = {
        "idf": lessons.vocabulary.idf,
        "scales": scales,
        "inward": np.vstack([inward[:-1] / gain, inward[-1:]]),
        "thresholds": thresholds + linear.bias @ inward[:-1],
        "outward": layer["outward"],
        "area_rates": lessons.area_rates,
        "offsets": layer["offsets"] + gain * linear.bias,
    }
    arrays = {name: array.astype(np.float16) for name, array in numbers.items()}
    terms = np.round(gain * linear.weights / scales[:, None]).astype(np.int8)
    return arrays | {"keys": lessons.vocabulary.keys, "terms": terms}, logits


def calibrate(lessons: Lessons, logits: Matrix) -> dict[str, Calibration]:
    """On papers whole and on their titles alone, which are both common input."""
    whole, titles = lessons.rows_of(WHOLE), lessons.rows_of(variants.title_alone.__name__)
    labels = lessons.labels[np.append(whole, titles)]
    held = np.tile(lessons.fold[whole] == CALIBRATION_FOLD, 2)

    def fit(columns: slice, rows: Flags) -> Calibration:
        of_titles = logits[titles, columns]
        scores = np.vstack([upheld_by_title(logits[whole, columns], of_titles), of_titles])
        return fit_calibration(scores[rows], labels[rows, columns] > 0, has_scope=False)

    # A guess is often wrong, so only some of the guessed papers have a say.
    is_drawn = np.random.default_rng(0).random(len(labels)) < labels[:, OF_FIELDS].max(axis=1)
    fields = fit(OF_FIELDS, held & is_drawn)
    areas = fit(OF_AREAS, held & (labels[:, OF_AREAS] == 1).any(axis=1))
    # Editors seldom file a paper twice, so a second field is likelier than its score says.
    return {
        "fields": replace(fields, min_first=0.35, min_short=0.45),
        "areas": replace(areas, min_further=0.5, min_short=0.4),
    }


def write_models(
    arrays: Mapping[str, np.ndarray], calibrations: Mapping[str, Calibration], corpus: Corpus
) -> None:
    network, header = network_of(arrays), {}
    for name, fields, papers, first_column in [
        ("fields", FIELDS, corpus.with_fields, 0),
        ("areas", AREAS, corpus.with_areas, OF_AREAS.start),
    ]:
        scorer = NetworkScorer(network, first_column, len(fields) + 1)
        keywords = learn_keywords(papers, fields)
        header[name] = describe(FieldModel(fields, scorer, calibrations[name], keywords))
    BUILT_IN.write_bytes(save({**arrays, HEADER: header_array(header)}))
