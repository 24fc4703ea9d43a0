"""Which concept a name means in one document."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate

from legenda import iris
from legenda.graph import ConceptGraph
from legenda.records import Concept
from legenda.terms.shape import is_everyday
from legenda.terms.signs import heading_names
from legenda.text import FUNCTION_WORDS, bare_name, name_key, words
from legenda.text.plain_words import PICTORIAL_WORDS

_LONGEST_NAME = 6  # In words.
_LEAST_SUPPORT = 0.15
_LEAST_EVIDENCE = 3


class Senses:
    """Settles a doubtful name by the subjects of the document's sure ones.

    "Block" is a concept of the graph, but not the one that a chapter on ciphers means.
    """

    def __init__(
        self, graph: ConceptGraph, names: Iterable[str], learned: Mapping[str, Concept]
    ) -> None:
        """`learned` holds the concepts that the graph lacks, by the keys of their names."""
        self._graph = graph
        self._learned = learned
        self._supports: dict[str, tuple[int, int]] = {}
        self._mentions: dict[tuple[str, int], list[Concept]] = {}
        names = set(names)
        self._own = set(map(name_key, names))
        named = (graph.named(name) for name in names if not _is_doubtful(name))
        sure = {concepts[0].iri for concepts in named if len(concepts) == 1}
        self._sure = len(sure)
        self._subjects = Counter(above for iri in sure for above in self._lineage(iri))

    def concept(self, name: str, *, in_passing: bool = False) -> Concept | None:
        """A name that is only `in_passing` must fit the document, however clear it seems."""
        key = name_key(name)
        known = self._graph.with_key(key)
        if not known:
            return self._learned.get(key)
        if not known[0].iri.startswith(iris.CONCEPT):  # The user's own, or one accepted in review.
            return known[0]
        best = max(known, key=self._support)
        if self._support(best)[0] >= max(2, _LEAST_SUPPORT * self._sure):
            return best
        if len(known) > 1 or (_is_doubtful(name) and best.label != bare_name(best.label)):
            return None
        is_clear = not in_passing and not _is_doubtful(name)
        return best if is_clear or self._sure < _LEAST_EVIDENCE else None

    def mentions(self, text: str) -> list[Concept]:
        """The concepts that a heading or caption names, the longest name first.

        An everyday word counts only where it is a whole heading.
        """
        asked = text, len(self._learned)  # More may have been learned since.
        if asked not in self._mentions:
            self._mentions[asked] = self._find_mentions(text)
        return self._mentions[asked]

    def _find_mentions(self, text: str) -> list[Concept]:
        whole = {name_key(name) for name in heading_names(text)}
        found, taken = [], set[int]()
        for key, first, last, name in _runs(text):
            is_known = key in self._learned or self._graph.with_key(key)
            if not is_known or key in PICTORIAL_WORDS or not taken.isdisjoint(range(first, last)):
                continue
            if key in whole or not is_everyday(name):
                if concept := self.concept(name, in_passing=key not in whole):
                    found.append(concept)
                taken.update(range(first, last))
        return found

    def endings(self, name: str) -> Iterator[Concept]:
        """The concepts that a noun phrase ends in, longest first: a "skew heap" is a heap.

        A doubtful word counts only if the document teaches it: a "page directory" is no folder.
        """
        for word in words(name):
            ending = name[word.start :]
            is_whole = name[: word.start][-1:] != "-"
            is_clear = not _is_doubtful(ending) or name_key(ending) in self._own
            if is_whole and is_clear and (concept := self.concept(ending)):
                yield concept

    def beginnings(self, name: str) -> Iterator[Concept]:
        """The concepts that a noun phrase starts with, longest first, as DHCP in "DHCP lease"."""
        for word in reversed(words(name)[:-1]):
            start = name[: word.end]
            is_clear = not _is_doubtful(start) or start.isupper()
            if is_clear and (concept := self.concept(start, in_passing=True)):
                yield concept

    def covers(self, iri: str) -> bool:
        """Whether the document names a concept, or one under it."""
        return iri in self._subjects

    def subject(self) -> Concept | None:
        """The narrowest concept that covers most of what the document names in its main field."""
        least = max(_LEAST_EVIDENCE, self._sure / 4, 0.6 * max(self._subjects.values(), default=0))
        wide = [iri for iri, count in self._subjects.items() if count >= least]
        narrowest = max(wide, key=lambda iri: (len(self._lineage(iri)), iri), default="")
        return self._graph.concepts.get(narrowest)

    def _support(self, concept: Concept) -> tuple[int, int]:
        """The most sure names that one of its subjects holds, and the sum over its subjects."""
        if concept.iri not in self._supports:
            counts = [self._subjects[above] for above in self._lineage(concept.iri)]
            self._supports[concept.iri] = max(counts), sum(counts)
        return self._supports[concept.iri]

    def _lineage(self, iri: str) -> list[str]:
        """The concept and those above it, less the root, which is above everything."""
        return [iri, *filter(self._graph.parents, self._graph.ancestors(iri))]


def _is_doubtful(name: str) -> bool:
    """One English word, or two Chinese characters, may mean something else in each subject."""
    return len(words(name)) == 1 if name.isascii() else len(name) <= 2


@lru_cache(maxsize=1 << 12)
def _runs(text: str) -> list[tuple[str, int, int, str]]:
    """The key, the range of words and the spelling of each run of words, longest first."""
    row = words(text)
    keys = [name_key(text[word.start : word.end]) for word in row]
    runs = [
        (key, first, last, text[row[first].start : row[last - 1].end])
        for first in range(len(row))
        for last, key in enumerate(accumulate(keys[first : first + _LONGEST_NAME]), first + 1)
        # Run together, "is a" would spell ISA.
        if last == first + 1 or not FUNCTION_WORDS.issuperset(w.form for w in row[first:last])
    ]
    return sorted(runs, key=lambda run: (-len(run[0]), -run[1]))
