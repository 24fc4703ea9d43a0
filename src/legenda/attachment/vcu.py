"""The VCU system of SemEval-2016 Task 14, in its word-count form."""

from __future__ import annotations

from typing import TYPE_CHECKING

from legenda.attachment.attacher import Attachment

if TYPE_CHECKING:
    from legenda.graph import ConceptGraph

_MERGE_ABOVE = 0.7
_FLOOR = 0.2


class VcuAttacher:
    """Take the concept whose gloss has the highest cosine with the definition, in word counts.

    Stop words do not count. A score over 0.7 merges, and any lower one attaches. Ours: a concept
    without a gloss stands for its label, and a score of 0.2 or less is "not found".
    """

    def __init__(self, graph: ConceptGraph, best_guess: bool = False) -> None:
        from sklearn.feature_extraction.text import HashingVectorizer

        self._floor = 0.0 if best_guess else _FLOOR
        self._concepts = list(graph.concepts.values())
        self._counter = HashingVectorizer(stop_words="english", alternate_sign=False)
        glosses = [concept.definition or concept.label for concept in self._concepts]
        self._glosses = self._counter.transform(glosses or [""])

    def attach(self, term: str, definition: str) -> Attachment | None:
        counts = self._counter.transform([definition.strip() or term])
        cosines = self._glosses @ counts.toarray()[0]
        score = min(float(cosines.max()), 1.0)
        if score <= self._floor:
            return None
        concept = self._concepts[int(cosines.argmax())]
        return Attachment(concept, "merge" if score > _MERGE_ABOVE else "attach", score)
