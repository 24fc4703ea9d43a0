"""The default method: a model's scores, calibrated, with the words that earned them."""

from collections.abc import Sequence

import numpy as np

from legenda.fields.batch import Batch
from legenda.fields.definitions import name_key
from legenda.fields.evidence import strongest_spans
from legenda.fields.model import FieldModel
from legenda.fields.ranking import Verdict, rank, verdicts
from legenda.fields.words import Flags, Indices
from legenda.records import Evidence, Paper

_LEAST_CHANCE = 0.01  # Above 0, so that the fields of a strange paper keep their order.


class ScoreClassifier:
    def __init__(self, model: FieldModel) -> None:
        self.model = model
        self._task_columns = {
            name_key(task): column
            for column, field in enumerate(model.fields)
            for task in (field.name, field.label, *field.tasks)
        }
        # One word can have another sense, so only longer names count.
        self._names = [
            {name for name in map(name_key, (field.label, *field.terms[:1])) if " " in name}
            for field in model.fields
        ]

    def classify(self, batch: Batch, top: int | None) -> list[Verdict]:
        scorer, calibration = self.model.scorer, self.model.calibration
        named = self._named(batch.papers)
        scores = scorer.score(batch, named)
        best = scores[:, :-1].argmax(axis=1)
        is_declared = named.any(axis=1) | self._title_names(batch.papers, best)
        inside = np.maximum(scorer.chances_inside(batch), is_declared)
        probabilities = calibration.probabilities(scores) * inside.clip(min=_LEAST_CHANCE)[:, None]
        fits = (inside >= 0.5) & calibration.in_scope(scores) & ~batch.foreign
        needed = np.maximum(
            calibration.min_first, calibration.min_short * (batch.is_short & ~is_declared)
        )
        fits &= probabilities.max(axis=1) >= needed
        ranking = rank(probabilities, fits, calibration.min_further, top)
        evidence = [self._evidence(batch, columns) for columns in ranking.columns.T]
        for row, place in np.argwhere(ranking.fitting).tolist():
            if not evidence[place][row]:
                column = ranking.columns[row, place]
                evidence[place][row] = scorer.telling_sentence(batch.papers[row], column)
        return verdicts(self.model.fields, ranking, evidence)

    def _named(self, papers: Sequence[Paper]) -> Flags:
        named = np.zeros((len(papers), len(self.model.fields) + 1), bool)
        for row, paper in enumerate(papers):
            for task in paper.tasks:
                if (column := self._task_columns.get(name_key(task))) is not None:
                    named[row, column] = True
        return named

    def _title_names(self, papers: Sequence[Paper], best: Indices) -> Flags:
        """Whether each title spells out the name of its best field, which settles the sense."""
        pairs = zip((f" {name_key(paper.title)}" for paper in papers), best.tolist(), strict=True)
        found = (any(f" {name}" in title for name in self._names[at]) for title, at in pairs)
        return np.fromiter(found, bool, len(papers))

    def _evidence(self, batch: Batch, columns: Indices) -> list[tuple[Evidence, ...]]:
        """The evidence for one field of each paper, or for none where its column is -1."""
        scorer = self.model.scorer
        words, features = batch.words(scorer.vocabulary.word_key), batch.features(scorer.vocabulary)
        # A pair's gain is split between its words; a single word gets both halves.
        half = scorer.slopes(batch, columns)[features.entry] * features.share / 2
        first, last = (
            np.bincount(at, half, len(words.key)) for at in (features.first, features.last)
        )
        return strongest_spans(words, np.add(first, last, dtype=np.float64))
