"""CoDEx-S (Safavi and Koutra 2020) as numbered triples."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from scipy import sparse

from legenda.audit.facts import Facts, Flags, Ints, counts


@dataclass(frozen=True)
class Split:
    """True triples, and then as many hard negatives."""

    triples: Ints
    truth: Flags


class Codex:
    def __init__(self, data: Path) -> None:
        self._folder = data / "codex-s"
        self._entities: dict[str, int] = defaultdict(count().__next__)
        self._relations: dict[str, int] = defaultdict(count().__next__)
        train = self._read("train")
        self.facts = Facts(train, len(self._entities), len(self._relations), self._types())

    def split(self, name: str) -> Split:
        true, false = self._read(name), self._read(f"{name}_negatives")
        triples = np.concatenate([true, false])
        return Split(triples, np.arange(len(triples)) < len(true))

    def _read(self, name: str) -> Ints:
        lines = (self._folder / f"{name}.txt").read_text(encoding="utf-8").splitlines()
        return np.array(
            [
                (self._entities[head], self._relations[relation], self._entities[tail])
                for head, relation, tail in map(str.split, lines)
            ]
        )

    def _types(self) -> sparse.csr_array:
        with (self._folder / "entity_types.csv").open(encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file) if row["entity"] in self._entities]
        names, types = np.unique([row["type"] for row in rows], return_inverse=True)
        entities = np.array([self._entities[row["entity"]] for row in rows])
        return counts(entities, types, (len(self._entities), len(names))).sign()
