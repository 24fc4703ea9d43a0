"""Which fields a problem calls for, when it is put in a few everyday words."""

from collections.abc import Callable, Sequence

import numpy as np

from legenda.fields.definitions import Field
from legenda.fields.model import Matrix
from legenda.fields.vectors import unit_rows
from legenda.models.text_encoder import encode_texts

_TEMPERATURE = 0.08


class QueryScorer:
    """Compares a query with each field's description, terms and uses. The method is ours.

    A field's score is the query's cosine to the nearest of those texts, plus that to their mean.
    The tagger's word weights would add nothing: abstracts do not use such words.
    """

    def __init__(
        self, fields: Sequence[Field], encode: Callable[[Sequence[str]], Matrix] = encode_texts
    ) -> None:
        self._names = [field.name for field in fields]
        texts = [(field.summary, *field.terms, *field.uses) for field in fields]
        self._vectors = encode([text for own in texts for text in own])
        self._starts = np.cumsum([0, *map(len, texts[:-1])])
        self._means = unit_rows(np.add.reduceat(self._vectors, self._starts))

    def shares(self, query: Matrix) -> dict[str, float]:
        """Each field's share of a query's sentence vector, best first. They add up to 1."""
        scores = np.maximum.reduceat(self._vectors @ query, self._starts) + self._means @ query
        odds = np.exp((scores - scores.max()) / _TEMPERATURE)
        order = np.argsort(-scores, kind="stable")
        return {self._names[column]: float(odds[column] / odds.sum()) for column in order}
