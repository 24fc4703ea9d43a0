"""Telling that a paper is not in English, and what else its tags should be read with."""

import re

import numpy as np

from legenda.fields.function_words import FunctionWords
from legenda.fields.words import MAX_CHARACTERS, Flags, Words
from legenda.records import Paper

NOT_ENGLISH = "the text does not seem to be English, the only language that the tagger knows."
TITLE_ONLY = "there is no abstract, so it was tagged from its title alone."
NO_TEXT = "there is neither a title nor an abstract to tag."
NO_FIT = "no field fits it; those given are only the nearest."
TOO_LONG = f"only the first {MAX_CHARACTERS:,} characters of its text were read."

_MIN_FOREIGN_WORDS = 2  # One may be part of a name, or of "de novo".
_MAX_FOREIGN_LETTERS = 0.3
_OTHER_SCRIPT = re.compile(r"[^\W\x00-\u024f\u2070-\u218f\ufb00-\ufb06\U0001d400-\U0001d7ff]")
_ACCENTED_WORD = re.compile(r"\w[\u00df-\u00f6\u00f8-\u024f]")
_LETTER = re.compile(r"[^\W\d]")


def not_english(words: Words, function_words: FunctionWords) -> Flags:
    """Whether another script, or another language's function words, outweigh English."""
    papers = len(words.papers)
    english = np.bincount(words.paper[function_words.among("english")], minlength=papers)
    suspects = np.flatnonzero(function_words.among("foreign") & ~words.after_hyphen)
    foreign = np.zeros(papers, np.intp)
    for at in suspects.tolist():
        foreign[words.paper[at]] += not words.text(at).isupper()  # MIT and SE are acronyms.
    verdict: Flags = (foreign >= _MIN_FOREIGN_WORDS) & (foreign > english)
    for index, paper in enumerate(words.papers):
        if not (paper.title.isascii() and paper.abstract.isascii()):
            text = f"{paper.title} {paper.abstract}"[:MAX_CHARACTERS]
            # A title may have one function word only, but its accents give it away.
            accented = foreign[index] > english[index] and bool(_ACCENTED_WORD.search(text))
            verdict[index] |= accented or _in_other_script(text)
    return verdict


def caveats(paper: Paper, is_foreign: bool) -> tuple[str, ...]:
    if is_foreign:
        return (NOT_ENGLISH,)
    if not paper.abstract or paper.abstract.isspace():
        return (TITLE_ONLY if paper.title.strip() else NO_TEXT,)
    return (TOO_LONG,) if max(len(paper.title), len(paper.abstract)) > MAX_CHARACTERS else ()


def _in_other_script(text: str) -> bool:
    extra_bytes = len(text.encode(errors="replace")) - len(text)
    if extra_bytes < len(text) / 10:  # Spares the count for a few dashes and Greek symbols.
        return False
    return len(_OTHER_SCRIPT.findall(text)) > _MAX_FOREIGN_LETTERS * len(_LETTER.findall(text))
