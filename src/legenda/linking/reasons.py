"""The evidence for a concept, in words."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from legenda.linking.clues import Part
    from legenda.linking.features import Evidence, Features
    from legenda.linking.ranker import Weights

_WORTH_TELLING = 0.8
_PARTS: dict[Part, str] = {
    "caption": "the caption",
    "title": "the heading or file name",
    "paragraph": "the nearby paragraph",
    "words": "the text in the image",
}


def reasons(iri: str, features: Features, weights: Weights, evidence: Evidence) -> tuple[str, ...]:
    """One phrase for each source that speaks for the concept, the weightiest first."""
    support: dict[str, float] = defaultdict(float)
    for name, value in features.items():
        source = name.partition(":")[0].replace("notation", "kind")
        support[source] += weights.features.get(name, 0.0) * value
    told: dict[str, str] = {part: _from_text(part, iri, evidence) for part in evidence.clues.texts}
    told["kind"] = _from_kind(iri, evidence)
    if iri in evidence.similar:
        told["example"] = f"an accepted figure of it looks alike ({evidence.similar[iri]:.2f})"
    ranked = sorted(support.keys() & told.keys(), key=lambda source: (-support[source], source))
    return tuple(told[one] for one in ranked if support[one] >= _WORTH_TELLING or one == ranked[0])


def _from_text(part: Part, iri: str, evidence: Evidence) -> str:
    mentions = evidence.mentions[part].get(iri)
    if not mentions:
        return f"{_PARTS[part]} is close to it in meaning"
    return f"{_PARTS[part]} says “{min(mentions, key=lambda one: (one.nested, one.cue)).text}”"


def _from_kind(iri: str, evidence: Evidence) -> str:
    kinds = evidence.clues.kinds
    fitting = [kind for kind in kinds if evidence.suits(kind, iri)] or list(kinds)
    kind = max(fitting, key=kinds.__getitem__)
    return f"it suits the kind of diagram, {kind} ({kinds[kind]:.2f})"
