"""The linking paper's relatedness of two phrases: shared links plus shared spelling."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from legenda.linking.words import without_determiner
from legenda.records import Triple

if TYPE_CHECKING:
    from legenda.graph import ConceptGraph

_SHORTEST_SUBSTRING = 3
_SEPARATORS = re.compile(r"[\s._]+")


def wlm(a: Collection[str], b: Collection[str], pages: int) -> float:
    """The Wikipedia Link-based Measure (Milne and Witten, 2008), from two pages' in-links.

        d = (ln max(|A|, |B|) - ln |A ∩ B|) / (ln N - ln min(|A|, |B|));   r = 1 - clip(d, 0, 1)

    r is 0 when the two share no link. Ours: r is 1 when all N pages link to both.
    """
    shared = len(set(a).intersection(b))
    if not shared:
        return 0.0
    fewer, more = sorted((len(a), len(b)))
    if fewer >= pages:
        return 1.0
    return max(0.0, 1 - math.log(more / shared) / math.log(pages / fewer))


def comm(a: str, b: str) -> float:
    """The commonality term of SMOA (Stoilos et al., 2005): 2c / (|a| + |b|).

    c sums the longest common substrings of 3 characters or more, each cut out before the next
    is sought. Case, spaces, dots and underscores do not count.
    """
    # A fixed order makes the measure symmetric when substrings tie.
    a, b = sorted(_SEPARATORS.sub("", text.lower()) for text in (a, b))
    length, common = len(a) + len(b), 0
    while True:
        i, j, size = SequenceMatcher(None, a, b, autojunk=False).find_longest_match()
        if size < _SHORTEST_SUBSTRING:
            return 2 * common / length if common else 0.0
        common += size
        a, b = a[:i] + a[i + size :], b[:j] + b[j + size :]


@dataclass(frozen=True, slots=True)
class RankedTriple:
    """A triple as seen from the visual entity. Its near end is the one more like the entity."""

    triple: Triple
    relevance: float
    head_is_near: bool

    @property
    def near(self) -> str:
        return self.triple.head if self.head_is_near else self.triple.tail

    @property
    def far(self) -> str:
        return self.triple.tail if self.head_is_near else self.triple.head


class Relatedness:
    """Compares phrases, taking the concepts that they name for pages."""

    def __init__(self, graph: ConceptGraph) -> None:
        self._graph = graph

    def similarity(self, a: str, b: str) -> float:
        """Sim(a, b) = WLM + Comm, in [0, 2].

        Ours: WLM is 1 for one page and 0 for a phrase with none; of homonyms the closest counts.
        """
        a, b = without_determiner(a), without_determiner(b)
        links = (
            self._link_measure(one.iri, other.iri)
            for one in self._graph.named(a)
            for other in self._graph.named(b)
        )
        return max(links, default=0.0) + comm(a, b)

    def rank(self, entity: str, triples: Iterable[Triple]) -> list[RankedTriple]:
        """Best first by Rel(e, (h, r, t)) = Sim(e, h) + Sim(e, t). Ours: confidence breaks ties."""
        ranked = []
        for triple in triples:
            head, tail = self.similarity(entity, triple.head), self.similarity(entity, triple.tail)
            ranked.append(RankedTriple(triple, head + tail, head_is_near=head >= tail))
        return sorted(ranked, key=lambda one: (-one.relevance, -one.triple.confidence))

    def _link_measure(self, a: str, b: str) -> float:
        if a == b:
            return 1.0
        return wlm(self._graph.in_links(a), self._graph.in_links(b), self._graph.page_count)
