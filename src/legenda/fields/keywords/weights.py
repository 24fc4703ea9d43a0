"""Keyword weights, after Li, Guo and Chen, "Automatic annotation of visual deep neural network"."""

from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.resources import files
from itertools import compress

import numpy as np

from legenda.fields.definitions import Field
from legenda.fields.keywords.pruning import name_keys, prune
from legenda.fields.model import Keywords
from legenda.fields.word_roles import WordRole
from legenda.fields.words import compound_keys, split_words
from legenda.records import Paper

MIN_PROPORTION = 0.2
_CONTRAST_RANGE, _SHARERS = (1.5, 4.0), 4
"""How many times likelier a keyword must be in its field's abstracts than in another's. Among
few fields the bar is lower, so that several can share a word, as detection and tracking do."""


def learn_keywords(examples: Sequence[Paper], fields: Sequence[Field]) -> Keywords:
    """For a word in a field of `size` abstracts, the paper (2020) gives

        frequency  = occurrences / (2.5 * size)
        proportion = abstracts that hold the word / size      (dropped below 0.2)
        weight     = 0.4 * frequency + 0.6 * proportion       (to one significant digit)

    and then prunes by hand. In its place we drop a word that is about as common in the other
    fields (unless this field alone has it in its name), is on the stop list, or misleads on the
    examples. A field without examples, or too broad for any word to mark, has its definition
    for one.
    """
    tallies = {field.name: _Tally(_abstracts(examples, field)) for field in fields}
    summed: Counter[int] = Counter()
    for tally in tallies.values():
        summed.update(tally.proportions)

    contrast = float(np.clip(len(fields) / _SHARERS, *_CONTRAST_RANGE))

    def distinctive(key: int, proportion: float) -> bool:
        elsewhere = (summed[key] - proportion) / max(1, len(fields) - 1)
        return proportion >= contrast * elsewhere

    namers = Counter(key for name in tallies for key in name_keys(name))
    keywords = {}
    for name, tally in tallies.items():
        in_name = {key for key in name_keys(name) if namers[key] == 1}
        weights = {
            tally.spelling(key): float(f"{0.4 * tally.frequency(key) + 0.6 * proportion:.1g}")
            for key, proportion in tally.proportions.items()
            if proportion >= MIN_PROPORTION and (key in in_name or distinctive(key, proportion))
        }
        keywords[name] = dict(sorted(weights.items(), key=lambda pair: (-pair[1], pair[0])))
    built_in = files("legenda").joinpath("data/fields/stop_words.txt").read_text()
    kept = prune(without_words(keywords, parse_stop_list(built_in)), examples)
    if examples and not all(kept.values()):
        defined = learn_keywords([], fields)
        return {name: weights or defined[name] for name, weights in kept.items()}
    return kept


def parse_stop_list(text: str) -> list[str]:
    """The words of a stop list, in which `#` starts a comment."""
    return [word for line in text.splitlines() for word in line.partition("#")[0].split()]


def without_words(keywords: Keywords, stop_words: Iterable[str]) -> Keywords:
    stopped = compound_keys(stop_words)
    return {
        name: dict(compress(weights.items(), ~np.isin(compound_keys(weights), stopped)))
        for name, weights in keywords.items()
    }


def _abstracts(examples: Sequence[Paper], field: Field) -> list[str]:
    own = [paper.abstract or paper.title for paper in examples if field.name in paper.labels]
    return own or [field.summary]


class _Tally:
    """The counts of the content words in one field's abstracts."""

    def __init__(self, abstracts: Sequence[str]) -> None:
        papers = [Paper(abstract=text) for text in abstracts]
        self._words = words = split_words(papers).compounds()
        self._size = len(abstracts)
        counted = ~words.having(WordRole.FUNCTION | WordRole.CHINESE)
        counted &= words.end - words.start > 1
        keys = words.key[counted].tolist()
        self._occurrences = Counter(keys)
        held = dict.fromkeys(zip(keys, words.paper[counted].tolist(), strict=True))
        holders = Counter(key for key, _ in held)
        self.proportions = {key: count / self._size for key, count in holders.items()}

    def frequency(self, key: int) -> float:
        return self._occurrences[key] / (2.5 * self._size)

    def spelling(self, key: int) -> str:
        """The commonest of the forms that share a key."""
        places = np.flatnonzero(self._words.key == key).tolist()
        return Counter(self._words.text(at).lower() for at in places).most_common(1)[0][0]
