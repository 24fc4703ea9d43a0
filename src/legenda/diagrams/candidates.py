"""Possible diagrams in an image: fusing two detectors' findings, and choosing the main one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from legenda.diagrams.scoring import overlaps
from legenda.records import Box

if TYPE_CHECKING:
    from legenda.records import Vector

_SAME_BOX = 0.5
_DETECTOR_VOTE = 0.5
"""What a detector that is sure of a kind weighs, beside 1 for the built-in classifier."""


@dataclass(frozen=True)
class Candidate:
    """A box that may hold a diagram."""

    box: Box
    presence: float
    """The probability that the box is right."""
    chances: Vector
    """The probability of each kind, if it is."""

    def told(self, evidence: Vector) -> Candidate:
        """After Bayes' rule, with the text's log-likelihood of each kind."""
        odds = self.chances * _likelihoods(evidence)
        return replace(self, chances=odds / odds.sum())

    def among(self, kinds: NDArray[np.bool_]) -> Candidate:
        """Taken to be of one of these kinds. The chance that it is not lowers its presence."""
        chance = float(self.chances @ kinds)
        return Candidate(self.box, self.presence * chance, self.chances * kinds / chance)


def area(box: Box) -> int:
    x0, y0, x1, y1 = box
    return (x1 - x0) * (y1 - y0)


def main_first(candidates: Sequence[Candidate], evidence: Vector) -> list[Candidate]:
    """The diagram that the text is about, with its kind told by that text; then the others.

    A candidate's claim is presence * sqrt(area) * sum over kinds of P(kind) * P(text | kind).
    Without text, that picks a large, sure one. The others keep the kind that their pixels gave.
    """
    likelihoods = _likelihoods(evidence)

    def claim(one: Candidate) -> float:
        return one.presence * float(np.sqrt(area(one.box)) * (one.chances @ likelihoods))

    ranked = sorted(candidates, key=claim, reverse=True)
    return [one.told(evidence) for one in ranked[:1]] + ranked[1:]


def fused(own: Sequence[Candidate], detected: Sequence[Candidate], known: int) -> list[Candidate]:
    """Weighted box fusion (after Solovyev et al., 2021) of the built-in and a detector's findings.

    The built-in classifier knows the first `known` kinds, and has no vote against the others.
    A detected box of a known kind that matches nothing is kept, at half its score, only where it
    overlaps no other box.
    """
    merged, unmatched = list(own), set(range(len(own)))
    for found in sorted(detected, key=lambda one: -one.presence):
        is_foreign = int(found.chances.argmax()) >= known
        shares = overlaps(found.box, [one.box for one in merged])[0]
        match = max(unmatched, key=lambda index: shares[index], default=None)
        if match is not None and shares[match] >= _SAME_BOX:
            merged[match] = _joined(merged[match], found, is_foreign)
            unmatched.remove(match)
        elif is_foreign:
            merged.append(found)
        elif not any(shares > 0.05):
            merged.append(replace(found, presence=found.presence / 2))
    return merged


def _joined(own: Candidate, found: Candidate, is_foreign: bool) -> Candidate:
    if is_foreign:
        return found
    vote = _DETECTOR_VOTE * found.presence
    x0, y0, x1, y1 = (
        round((ours * own.presence + theirs * vote) / (own.presence + vote))
        for ours, theirs in zip(own.box, found.box, strict=True)
    )
    presence = 1 - (1 - own.presence) * (1 - found.presence)
    chances = (own.chances + vote * found.chances) / (1 + vote)
    return Candidate((x0, y0, x1, y1), presence, chances.astype(np.float32))


def _likelihoods(evidence: Vector) -> Vector:
    return np.asarray(np.exp(np.maximum(evidence - evidence.max(), -30)))
