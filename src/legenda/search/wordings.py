"""The other ways to put a query: by an abbreviation, its long form, a synonym or a translation."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from legenda.graph import ConceptGraph
from legenda.search.query import Query
from legenda.text import (
    FUNCTION_WORDS,
    bare_name,
    has_chinese,
    index_terms,
    name_key,
    word_forms,
    words,
)

_MOST_WORDINGS = 6
_LONGEST_NAME = 6
_LONGEST_QUERY = 5
"""A longer one has enough other words to go by, and each wording costs a search of its own."""
_MOST_KEYWORDS = 3
"""A longer one is a sentence, in which "tap" is a word and only "TAP" an abbreviation."""
_BY_THE_DOCUMENTS, BY_THE_GRAPH = 0.95, 0.9
_BY_INITIALS = 0.7
"""The graph's short forms are a guess at the documents': MAC has several meanings."""
_ABBREVIATION = re.compile(r"[A-Z][A-Za-z]?[A-Z\d]{1,4}s?")


@dataclass(frozen=True)
class Wording:
    query: Query
    weight: float = 1.0
    """How surely it means what was asked."""


def wordings(
    query: Query, graph: ConceptGraph, defined: Callable[[str], Iterable[str]]
) -> list[Wording]:
    """The query itself, then the surest of its rewordings. A quoted phrase is meant as written.

    `defined` gives the other forms that the documents give a name, by its `name_key`.
    """
    found = {tuple(index_terms(query.text)): Wording(query)}
    if not query.has_quotes:
        for start, end, other, weight in sorted(
            _replacements(query.text, graph, defined), key=lambda each: -each[3]
        ):
            if set(word_forms(other)) <= FUNCTION_WORDS:
                continue
            reworded = Query.parse(f'{query.text[:start]} "{other}" {query.text[end:]}'.strip())
            found.setdefault(tuple(index_terms(reworded.text)), Wording(reworded, weight))
    return list(found.values())[:_MOST_WORDINGS]


def _replacements(
    text: str, graph: ConceptGraph, defined: Callable[[str], Iterable[str]]
) -> Iterator[tuple[int, int, str, float]]:
    """A whole query may be put in any of its concept's names; a part only as it is abbreviated."""
    found = words(text)
    if len(found) > _LONGEST_QUERY:
        return
    is_sentence = len(found) > _MOST_KEYWORDS and not has_chinese(text)
    for first in range(len(found)):
        for last in range(first, min(len(found), first + _LONGEST_NAME)):
            start, end = found[first].start, found[last].end
            name, is_whole = text[start:end], last - first + 1 == len(found)
            is_a_word = name.lower() in FUNCTION_WORDS or (is_sentence and first == last)
            if is_a_word and not any(map(str.isupper, name[1:] or name)):
                continue
            yield from ((start, end, form, _BY_THE_DOCUMENTS) for form in defined(name_key(name)))
            for concept in graph.named(name):
                for other in map(bare_name, (concept.label, *concept.aliases)):
                    if _ABBREVIATION.fullmatch(other):
                        yield start, end, other, _BY_INITIALS
                    elif is_whole or _ABBREVIATION.fullmatch(name):
                        yield start, end, other, BY_THE_GRAPH
