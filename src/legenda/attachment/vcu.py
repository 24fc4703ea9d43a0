"""The VCU system of SemEval-2016 Task 14, in its word-count form."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from legenda.attachment.attacher import Attachment
from legenda.text import FUNCTION_WORDS, word_forms

if TYPE_CHECKING:
    from legenda.graph import ConceptGraph

_MERGE_ABOVE = 0.7
_FLOOR = 0.2


class VcuAttacher:
    """Take the concept whose gloss has the highest cosine with the definition, in word counts.

    Function words do not count. A score over 0.7 merges, and any lower one attaches. Ours: a
    concept without a gloss stands for its label, and a score of 0.2 or less is "not found".
    """

    def __init__(self, graph: ConceptGraph, best_guess: bool = False) -> None:
        self._floor = 0.0 if best_guess else _FLOOR
        self._concepts = list(graph.concepts.values())
        self._glosses_with: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for row, concept in enumerate(self._concepts):
            for word, weight in _unit_counts(concept.definition or concept.label).items():
                self._glosses_with[word][row] = weight

    def attach(self, term: str, definition: str) -> Attachment | None:
        cosines: defaultdict[int, float] = defaultdict(float)
        for word, weight in _unit_counts(definition.strip() or term).items():
            for row, other in self._glosses_with.get(word, {}).items():
                cosines[row] += weight * other
        best = max(sorted(cosines), key=cosines.__getitem__, default=0)
        score = min(cosines[best], 1.0)
        if score <= self._floor:
            return None
        return Attachment(
            self._concepts[best], "merge" if score > _MERGE_ABOVE else "attach", score
        )


def _unit_counts(text: str) -> dict[str, float]:
    counts = Counter(word for word in word_forms(text) if word not in FUNCTION_WORDS)
    length = math.hypot(*counts.values())
    return {word: count / length for word, count in counts.items()}
