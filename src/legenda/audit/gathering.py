"""All the clues to a graph's triples, and examples to learn their weights from."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from legenda.audit.calibration import Examples
from legenda.audit.facts import Clues, Facts, Flags, Floats, Ints
from legenda.audit.meaning_clues import Company, Meanings
from legenda.audit.noise import Corrupter
from legenda.audit.numbering import IS_A, Numbering
from legenda.audit.structure_clues import Structure
from legenda.audit.word_clues import Wording

_CHUNK = 2048
_ROUNDS = 3
_EDGES_A_ROUND = 8000
_REPLACED_SHARE = 0.1
_REPLACEMENTS = 5


@dataclass(frozen=True)
class Lesson:
    """Examples grouped by predicate, and which of them are edges of the hierarchy."""

    examples: Examples
    in_hierarchy: Flags


class Gatherer:
    def __init__(self, numbering: Numbering) -> None:
        self._numbering = numbering
        self._wording, self._meanings = Wording(numbering.concepts), Meanings(numbering.concepts)

    def clues(self, triples: Ints, facts: Facts | None = None) -> Clues:
        """In the whole graph, unless `facts` gives a part of it."""
        facts = facts or self._numbering.facts
        company = Company(facts, self._meanings.whole)
        chunks = np.array_split(triples, 1 + len(triples) // _CHUNK)
        clues: Clues = {}
        for source in (self._wording, self._meanings, company, Structure(facts)):
            parts = [source.clues(chunk) for chunk in chunks]
            for name in parts[0]:
                clues[name] = np.concatenate([part[name] for part in parts], dtype=np.float32)
        return clues

    def lesson(self, seed: int) -> Lesson:
        """The graph's edges as true examples, and a corrupted copy of each as a false one."""
        rounds = list(self._rounds(np.random.default_rng(seed)))
        return Lesson(
            Examples.joined(each.examples for each in rounds),
            np.concatenate([each.in_hierarchy for each in rounds]),
        )

    def _rounds(self, random: np.random.Generator) -> Iterator[Lesson]:
        """A mistake may stand beside the true edge or in its place, so some edges are removed."""
        numbering = self._numbering
        facts, stated = numbering.facts, numbering.stated
        corrupter = Corrupter(facts, numbering.in_starter, random)
        usable = np.flatnonzero(facts.holds(stated))
        for _ in range(_ROUNDS):
            rows = _fair_sample(usable, numbering.predicates[usable], random)
            replaced = rows[: int(_REPLACED_SHARE * len(rows))]
            sources = np.concatenate([rows, np.repeat(replaced, _REPLACEMENTS)])
            made, false = corrupter.corrupt(stated[sources])
            triples = np.concatenate([stated[rows], false])
            examples = Examples(
                as_terms(self.clues(triples, facts.without(stated[replaced]))),
                numbering.predicates[np.concatenate([rows, sources[made]])],
                np.arange(len(triples)) < len(rows),
            )
            yield Lesson(examples, triples[:, 1] == IS_A)


def as_terms(clues: Clues) -> Floats:
    return np.column_stack(list(clues.values()))


def _fair_sample(rows: Ints, predicates: Ints, random: np.random.Generator) -> Ints:
    """In random order. Of too many rows, those of a rare predicate are the likeliest to stay."""
    lots = random.random(len(rows)) * np.bincount(predicates)[predicates]
    return random.permutation(rows[np.argsort(lots)[:_EDGES_A_ROUND]])
