"""From what each word adds to a field's score, to a few readable spans."""

import numpy as np
from numpy.typing import NDArray

from legenda.fields.words import PARTS, TASKS, TITLE, Indices, Words
from legenda.records import Evidence

MAX_SPANS = 3
_WORD_FLOOR = 0.15
"""The share of its paper's best gain that a word needs in order to be shown."""


def strongest_spans(words: Words, gain: NDArray[np.float64]) -> list[tuple[Evidence, ...]]:
    """For each paper, the runs of words that gain the most, best first."""
    shown = _shown_words(words, gain)
    opens = np.flatnonzero((np.diff(shown, prepend=-2) > 1) | words.opens_clause[shown])
    first, last = shown[opens], shown[np.roll(opens, -1) - 1]
    paper = words.paper[first]
    order = np.lexsort((-np.add.reduceat(gain[shown], opens), paper))
    order = order[np.arange(len(order)) - np.searchsorted(paper, paper) < MAX_SPANS]
    first, last = first[order], last[order]

    spans: list[tuple[Evidence, ...]] = [()] * len(words.papers)
    columns = words.paper[first], words.part[first] % PARTS, words.start[first], words.end[last]
    for index, part, start, end in zip(*(column.tolist() for column in columns), strict=True):
        source = words.papers[index]
        if part == TITLE:
            spans[index] += (Evidence("title", start, end, source.title[start:end]),)
        else:
            spans[index] += (Evidence("abstract", start, end, source.abstract[start:end]),)
    return spans


def _shown_words(words: Words, gain: NDArray[np.float64]) -> Indices:
    helpful = np.flatnonzero(gain > 0)
    helpful = helpful[words.part[helpful] % PARTS != TASKS]
    best = np.zeros(len(words.papers))
    np.maximum.at(best, words.paper[helpful], gain[helpful])
    strong = helpful[gain[helpful] >= _WORD_FLOOR * best[words.paper[helpful]]]
    # Each brings the rest of its hyphenated word, whose halves mean little apart.
    compound = np.cumsum(~words.after_hyphen)
    is_shown = np.zeros(len(gain) + 1, bool)
    is_shown[compound[strong]] = True
    return np.flatnonzero(is_shown[compound])
