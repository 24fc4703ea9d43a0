"""Finding concepts' names in running text, whole or in part."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from legenda.linking.phrases import NamePhrase, Token, phrases, tokens
from legenda.linking.subjects import CUES
from legenda.linking.words import topical_stems
from legenda.terms.shape import CLASSIFIERS, without_classifier
from legenda.text import bare_name, name_words, stem
from legenda.text.lexicon import habits
from legenda.text.plain_words import EVERYDAY_WORDS, FUNCTION_KEYS, PICTORIAL_WORDS

if TYPE_CHECKING:
    from legenda.graph import ConceptGraph

_COMMON_STEM = 60  # A stem in more names than this suggests none of them.
_NUMBERS = ("zero", "one", "two", "three", "four", "five")
_NUMBER = re.compile(rf"\b(?:{'|'.join(_NUMBERS)})(?=-)", re.IGNORECASE)
_VAGUE = EVERYDAY_WORDS | PICTORIAL_WORDS
_VAGUE_STEMS = frozenset(map(stem, _VAGUE))


class Mention(NamedTuple):
    """A concept's name in a text."""

    iri: str
    text: str
    start: int
    nested: bool
    """Whether it lies inside a longer name, as `tree` does in `AVL tree`."""
    vague: bool
    """Whether it is one everyday word, such as `node`."""
    cue: bool
    """Whether it only points to the concept, as `pivot` does to Quicksort."""


class IndexedName(NamedTuple):
    iri: str
    words: tuple[str, ...]
    capitals: bool
    cue: bool


class NameIndex:
    """The labels and aliases of a graph, and the cues to its concepts."""

    def __init__(self, graph: ConceptGraph) -> None:
        self._by_key: dict[str, list[IndexedName]] = defaultdict(list)
        self._beginnings: set[str] = set()
        self._heads: Counter[str] = Counter()
        self._stems: dict[str, list[frozenset[str]]] = defaultdict(list)
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        self._by_stems: dict[frozenset[str], list[str]] = defaultdict(list)
        for iri, concept in graph.concepts.items():
            for name in map(bare_name, (concept.label, *concept.aliases)):
                key = self._add(iri, name, cue=False)
                if "-" in name and (with_digits := _with_digits(name)) != name:
                    self._add(iri, with_digits, cue=False)
                if key.endswith(CLASSIFIERS):
                    short = without_classifier(name)
                    if short != name and _is_distinctive(short):
                        self._add(iri, short, cue=True)
                self._stems[iri].append(topical_stems(name))
            for part in frozenset().union(*self._stems[iri]):
                self._by_stem[part].append(iri)
            for name_stems in dict.fromkeys(self._stems[iri]):
                self._by_stems[name_stems].append(iri)
        for starter, cues in CUES.items():
            for cue in cues if graph.preferred(starter) in graph.concepts else ():
                self._add(graph.preferred(starter), cue, cue=True)

    def phrases(self, row: list[Token]) -> Iterator[NamePhrase]:
        """Each run of words that is a name, or is shaped like one."""
        return phrases(row, self._by_key, self._beginnings)

    def senses(self, key: str, written: str) -> dict[str, bool]:
        """The concepts that these words name, each with whether they are only a cue to it."""
        names = self._by_key.get(key, ())
        return {name.iri: name.cue for name in reversed(names) if _reads_as(name, written)}

    def has(self, key: str) -> bool:
        return any(not name.cue for name in self._by_key.get(key, ()))

    def mentions(self, text: str) -> list[Mention]:
        """Every name in the text, in order. Spacing is free: `hashtable` is `hash table`."""
        found: list[Mention] = []
        covered = 0
        for phrase in sorted(self.phrases(tokens(text)), key=lambda one: (one.start, -one.end)):
            written = text[phrase.start : phrase.end]
            if senses := self.senses(phrase.key, written):
                nested, vague = phrase.end <= covered, is_vague(phrase)
                found += (
                    Mention(iri, written, phrase.start, nested, vague, cue)
                    for iri, cue in senses.items()
                )
                covered = max(covered, phrase.end)
        return found

    def stems_of(self, iri: str) -> list[frozenset[str]]:
        """Those of each of the concept's names."""
        return self._stems[iri]

    def coverage(self, name: frozenset[str], present: frozenset[str]) -> float:
        """The share of a name's stems that are present; rare stems count more.

        This is what finds Dijkstra's algorithm in `Dijkstra, step 3`.
        """
        shared = name & present
        if not shared or not self._points_to(name, shared):
            return 0.0
        return sum(map(self._rarity, shared)) / sum(map(self._rarity, name))

    def suggestions(self, present: frozenset[str], count: int) -> list[str]:
        """The concepts whose names are best covered by the rarer of these stems."""
        shared: Counter[str] = Counter()
        for part in sorted(present - _VAGUE_STEMS):
            if len(iris := self._by_stem.get(part, ())) <= _COMMON_STEM:
                shared.update(iris)
        covered = {
            iri: max(self.coverage(name, present) for name in self._stems[iri])
            for iri, _ in shared.most_common(10 * count)
        }
        return sorted(filter(covered.get, covered), key=lambda iri: -covered[iri])[:count]

    def synonyms(self, name: frozenset[str]) -> list[str]:
        """The concepts with a name of just these stems. One stem alone is too little to go by."""
        return self._by_stems.get(name, []) if len(name) > 1 else []

    def names_ending_in(self, name: str) -> int:
        """How many longer names end in the last word, as many do in `tree` and `protocol`."""
        return sum(self._heads[key] for key in name_words(name)[-1:])

    def concepts_with(self, part: str) -> int:
        """How many concepts have this stem in a name."""
        return len(self._by_stem.get(part, ()))

    def _add(self, iri: str, name: str, *, cue: bool) -> str:
        """Returns the name's key."""
        words = tuple(name_words(name))
        key = "".join(words)
        self._by_key[key].append(IndexedName(iri, words, name.isupper(), cue))
        self._beginnings.update(accumulate(words))
        if len(words) > 1 and not cue:
            self._heads[words[-1]] += 1
        return key

    def _points_to(self, name: frozenset[str], shared: frozenset[str]) -> bool:
        """Not by a digit or an everyday word alone, nor by what is another concept's whole name."""
        words = frozenset(part for part in shared if len(part) > 1 and not part.isdigit())
        if len(shared) > 1 and shared == name:
            return True
        return bool(words - _VAGUE_STEMS) and (words == name or words not in self._by_stems)

    def _rarity(self, part: str) -> float:
        if part in _VAGUE_STEMS:
            return 1.0
        return math.log(2 + len(self._stems) / (self.concepts_with(part) or 1))


def _with_digits(name: str) -> str:
    """As "three-way handshake" is also written "3-way handshake"."""
    return _NUMBER.sub(lambda found: str(_NUMBERS.index(found[0].lower())), name)


def _is_distinctive(name: str) -> bool:
    """Whether it can stand for a longer name, as "client-server" and "Dijkstra's" do."""
    keys = name_words(name)
    return len(keys) > 1 or (name.isascii() and not habits(keys[0]).commonness)


def is_vague(phrase: NamePhrase) -> bool:
    return phrase.first == phrase.last and phrase.key in _VAGUE


def _reads_as(name: IndexedName, written: str) -> bool:
    """Refuses look-alikes: `as` and `AS`, `for k` and `fork`, `a B-tree` and `(a,b)-tree`."""
    if not written.isascii():
        return True
    if len(written) < 2 or written.isdigit() or written.lower().startswith(("a ", "an ", "the ")):
        return False
    words = tuple(name_words(written))
    if FUNCTION_KEYS.issuperset(words) or (name.capitals and len(written) == 2):
        return written.isupper()
    if words == name.words or " " not in written:
        return True
    return not name.capitals and FUNCTION_KEYS.isdisjoint((words[0], words[-1]))
