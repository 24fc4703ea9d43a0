"""The default credibility: clues from words, meanings and structure, weighed together.

The method is ours. The shipped weights were learnt from mistakes planted in the starter graph.
An audit plants mistakes in the user's graph too, and moves the weights towards its customs.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from legenda.audit.calibration import Calibration, Examples, Prior, calibrate
from legenda.audit.facts import Clues, Floats, Ints
from legenda.audit.gathering import Lesson, as_terms
from legenda.audit.numbering import IS_A

WEIGHTS_FILE = Path(__file__).parent.parent / "data" / "audit" / "weights.json"
FAMILIES = {"hierarchy": True, "cross-reference": False}
"""Each has weights of its own."""
INTERCEPT = "intercept"

_SPREAD = 0.25
_INTERCEPT_SPREAD = 1.0
_SUSPICION = 0.15  # The chance, before any clue, that a stated edge is wrong.


def credibility(clues: Clues, triples: Ints, groups: Ints, lesson: Lesson | None) -> Floats:
    """By the shipped weights, adapted to the lesson if there is one."""
    terms, scores = as_terms(clues), np.zeros(len(triples))
    for family, in_hierarchy in FAMILIES.items():
        weights = shipped_weights()[family]
        model = Calibration(np.array([weights[name] for name in (*clues, INTERCEPT)]))
        if lesson and (taught := lesson.in_hierarchy == in_hierarchy).any():
            model = _adapted(model, lesson.examples.only(taught))
        chosen = (triples[:, 1] == IS_A) == in_hierarchy
        scores[chosen] = model.credibility(terms[chosen], groups[chosen])
    return scores


@cache
def shipped_weights() -> Mapping[str, Mapping[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


def _adapted(shipped: Calibration, examples: Examples) -> Calibration:
    """Some stated edges are the very mistakes sought, so a second fit trusts doubtful ones less."""
    spread = np.append(np.full(len(shipped.shared) - 1, _SPREAD), _INTERCEPT_SPREAD)
    prior, balance = Prior(shipped.shared, spread, spread), examples.balance()
    credible = calibrate(examples, balance, prior).credibility(examples.terms, examples.groups)
    true, false = (1 - _SUSPICION) * credible, _SUSPICION * (1 - credible)
    return calibrate(examples, balance * np.where(examples.truth, true / (true + false), 1), prior)
