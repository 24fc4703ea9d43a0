"""From evidence to a ranking with calibrated scores."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from legenda.linking.features import Features
    from legenda.linking.knowledge import Knowledge
    from legenda.records import Concept

WEIGHTS_FILE = files("legenda") / "data" / "linking" / "weights.json"
_SURE = 0.999
_CLOSE_ANCESTOR = 0.5  # A cosine. "Heap" may stand for a binary heap; "Computer science" may not.


@dataclass(frozen=True, slots=True)
class Weights:
    features: Mapping[str, float]
    calibration: tuple[float, ...]
    """The intercept, and the weights of `confidence_inputs`."""

    def support(self, features: Features) -> float:
        return sum(self.features.get(name, 0.0) * value for name, value in features.items())


@dataclass(frozen=True, slots=True)
class Choice:
    """A concept in a figure's ranking."""

    concept: Concept
    witness: str
    """The candidate whose evidence it has: itself, or the starter concept that it stands for."""
    features: Features
    share: float
    """The softmax of its weighed features over all choices."""


@cache
def shipped_weights() -> Weights:
    stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return Weights(stored["features"], tuple(stored["calibration"]))


def rank(candidates: Mapping[str, Features], weights: Weights, known: Knowledge) -> list[Choice]:
    """A conditional logit: share(c) = exp(w · f(c)) / Σ exp(w · f(c')). Best first.

    A starter concept that the library leaves out speaks for a close ancestor in the user's
    vocabulary. With none, it keeps its share, so that a poor substitute gets a low score.
    """
    supports = {iri: weights.support(features) for iri, features in candidates.items()}
    best: dict[Concept | None, str] = {}
    for iri in sorted(supports, key=supports.__getitem__, reverse=True):
        best.setdefault(known.answer(iri) or _nearest_answer(iri, known), iri)
    shares = _softmax(supports[iri] for iri in best.values())
    choices = [
        Choice(concept, iri, candidates[iri], share)
        for (concept, iri), share in zip(best.items(), shares, strict=True)
        if concept is not None
    ]
    return _narrowed(choices, known)


def confidence_inputs(choice: Choice) -> tuple[float, ...]:
    """The lead over the rivals, whether a text names the concept, and whether there is no text.

    A lead alone would flatter a figure without text, which has few rivals.
    """
    share = min(max(choice.share, 1e-9), _SURE)
    named = any(name.endswith((":named", ":cued")) for name in choice.features)
    has_text = any(name.endswith(":closest meaning") for name in choice.features)
    return math.log(share / (1 - share)), float(named), float(not has_text)


def confidence(choice: Choice, weights: Weights) -> float:
    """The probability that the choice is right, by a logistic fit on books left out of training."""
    intercept, *slopes = weights.calibration
    inputs = confidence_inputs(choice)
    odds = intercept + sum(slope * value for slope, value in zip(slopes, inputs, strict=True))
    return 1 / (1 + math.exp(-odds))


def _narrowed(choices: list[Choice], known: Knowledge) -> list[Choice]:
    """A narrower concept that the caption names beats the winner, and takes over its share.

    "A wobbly tree is a binary search tree" shows a wobbly tree, however well known the other is.
    """
    for rival in choices[1:]:
        winner = choices[0]
        above = known.ancestors(rival.witness) | known.ancestors(rival.concept.iri)
        is_narrower = winner.witness in above or winner.concept.iri in above
        if is_narrower and "caption:named" in rival.features and not known.is_detail(rival.witness):
            others = (one for one in choices[1:] if one is not rival)
            choices = [replace(rival, share=rival.share + winner.share), *others]
    return choices


def _nearest_answer(iri: str, known: Knowledge) -> Concept | None:
    for ancestor in known.graph.ancestors(iri):
        answer = known.answer(ancestor)
        if answer and known.vector(ancestor) @ known.vector(iri) >= _CLOSE_ANCESTOR:
            return answer
    return None


def _softmax(supports: Iterable[float]) -> list[float]:
    values = list(supports)
    highest = max(values, default=0.0)
    powers = [math.exp(value - highest) for value in values]
    total = sum(powers)
    return [power / total for power in powers]
