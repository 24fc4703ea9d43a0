"""Cutting a text into runs, to mark evidence and phrases, which may overlap, or a query's words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from legenda.records import TaggedPaper
from legenda.text import FUNCTION_WORDS, stem, word_forms, words
from legenda.text.tex import shown_characters


@dataclass(frozen=True)
class Run:
    text: str
    rank: int | None
    """The rank, from 0, of the best field for which this is evidence."""
    is_phrase: bool


def runs(tagged: TaggedPaper, part: str, only: str = "") -> Iterator[Run]:
    """The whole of the `title` or `abstract`, with the evidence of all fields or of `only` one."""
    text = shown_characters(getattr(tagged.paper, part))
    ranks: dict[int, int] = {}
    for rank, tag in enumerate(tag for tag in tagged.all_tags if only in ("", tag.field)):
        for span in tag.evidence:
            if span.part == part:
                ranks = dict.fromkeys(range(span.start, span.end), rank) | ranks
    spans = (phrase.span for phrase in tagged.phrases or () if phrase.span.part == part)
    in_phrase = {index for span in spans for index in range(span.start, span.end)}
    for marks, indexes in groupby(range(len(text)), lambda i: (ranks.get(i), i in in_phrase)):
        if shown := "".join(text[index] for index in indexes):
            yield Run(shown, *marks)


def matches(text: str, query: str) -> Iterator[tuple[str, bool]]:
    """The whole text in runs, each with whether it is a word of the query."""
    asked = {stem(form) for form in word_forms(query) if form not in FUNCTION_WORDS}
    end = 0
    for word in words(text):
        if stem(word.form) in asked:
            yield from ((text[end : word.start], False), (text[word.start : word.end], True))
            end = word.end
    yield text[end:], False
