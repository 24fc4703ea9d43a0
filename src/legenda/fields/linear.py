"""The default tagger: a linear model over words, word pairs and, at times, sentence vectors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from legenda.fields.calibration import scope
from legenda.fields.definitions import Field, name_key
from legenda.fields.evidence import strongest_spans
from legenda.fields.features import Features, find_terms
from legenda.fields.function_words import find_function_words
from legenda.fields.language import caveats, not_english
from legenda.fields.model import FieldModel, Matrix
from legenda.fields.ranking import Ranking, rank, tagged_papers
from legenda.fields.vectors import best_sentence, paper_vectors
from legenda.fields.words import Flags, Indices, Words, split_words
from legenda.records import Evidence, Paper, TaggedPaper

MIN_FURTHER_SCORE = 0.25
"""The probability that a field needs in order to be given beside a better one."""
_TASK_BONUS = 1.0
"""What a model card's own task tag adds to its field's score: one margin of the SVM."""
# A title or a sentence is less like its field than a whole abstract is.
_SHORT_CHARACTERS, _SHORT_LENIENCE = 300, 0.7


class LinearTagger:
    def __init__(self, model: FieldModel) -> None:
        self._model = model
        self._task_columns = {
            name_key(task): column
            for column, field in enumerate(model.fields)
            for task in (field.name, field.label, *field.tasks)
        }

    @property
    def fields(self) -> tuple[Field, ...]:
        return self._model.fields

    def tag(self, papers: Sequence[Paper], top: int | None = None) -> list[TaggedPaper]:
        words = split_words(papers)
        function_words = find_function_words(words)
        features = self._model.weights.vocabulary.features(find_terms(words, function_words))
        scores, fits = self._score(papers, features)
        foreign = not_english(words, function_words)
        fits &= ~foreign
        probabilities = self._model.calibration.probabilities(scores)
        ranking = rank(probabilities, fits, MIN_FURTHER_SCORE, top)
        evidence = [self._spans(words, features, columns) for columns in ranking.columns.T]
        self._fill_gaps(papers, ranking, evidence)
        warnings = list(map(caveats, papers, foreign.tolist()))
        return tagged_papers(papers, self.fields, "default", ranking, evidence, warnings)

    def _score(self, papers: Sequence[Paper], features: Features) -> tuple[Matrix, Flags]:
        weights, calibration = self._model.weights, self._model.calibration
        scores = features.matrix @ weights.terms + weights.bias
        for row, paper in enumerate(papers):
            if paper.tasks:
                named = {self._task_columns.get(name_key(task)) for task in paper.tasks}
                scores[row, [column for column in named if column is not None]] += _TASK_BONUS
        if weights.vectors is None:
            plausible = np.diff(features.matrix.starts) > 0
        else:
            vectors = paper_vectors(papers)
            scores += vectors @ weights.vectors.weights
            is_short = [len(paper.abstract) < _SHORT_CHARACTERS for paper in papers]
            floor = calibration.min_similarity * np.where(is_short, _SHORT_LENIENCE, 1)
            plausible = weights.vectors.similarity(vectors) >= floor
        return scores, plausible & (scope(scores) >= calibration.min_scope)

    def _spans(
        self, words: Words, features: Features, columns: Indices
    ) -> list[tuple[Evidence, ...]]:
        """The evidence for one field of each paper, or for none where its column is -1."""
        column = columns[words.paper[features.first]]
        wanted = np.flatnonzero(column >= 0)
        weights = self._model.weights.terms[features.column[wanted], column[wanted]]
        # A pair's gain is split between its words; a single word gets both halves.
        half = weights * features.share[wanted] / 2
        gain: NDArray[np.float64] = np.zeros(len(words.key))
        for ends in (features.first, features.last):
            gain += np.bincount(ends[wanted], half, len(gain))
        return strongest_spans(words, gain)

    def _fill_gaps(
        self, papers: Sequence[Paper], ranking: Ranking, evidence: list[list[tuple[Evidence, ...]]]
    ) -> None:
        """Where no word spoke for a field that fits, show the sentence that did."""
        vectors = self._model.weights.vectors
        for row, place in np.argwhere(ranking.fitting).tolist():
            if not evidence[place][row]:
                direction = vectors.weights[:, ranking.columns[row, place]] if vectors else None
                evidence[place][row] = best_sentence(papers[row], direction)
