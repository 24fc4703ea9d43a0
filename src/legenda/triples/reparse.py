"""A second parse for short sentences whose verb the parser took for a plural noun.

It reads "A stack stores items" as one noun phrase, and teaching captions are full of such verbs.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from legenda.models.parser import parse
from legenda.triples.syntax import SUBJECTS, children

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_HOMOGRAPHS = """
    accesses addresses balances blocks buffers caches calls changes checks controls copies counts
    covers decodes displays doubles exchanges fetches filters forms forwards groups guards halves
    handles hashes holds increases indexes issues limits links lists loads locks maps marks matches
    merges models monitors moves needs offers orders outputs pairs partitions passes places points
    pops processes records references releases requests results returns routes runs samples scans
    schedules searches sets shares shifts shows signals sorts splits stores supports swaps switches
    tests tracks transfers triggers updates uses visits wraps yields
"""
_NOUN_OR_VERB = frozenset(_HOMOGRAPHS.split())


def with_verbs_restored(doc: Doc) -> Doc:
    """The same words, parsed with a sure verb in the place of each doubtful one."""
    from spacy.tokens import Doc

    doubtful = {verb.i: verb for verb in map(_missed_verb, doc.sents) if verb is not None}
    if not doubtful:
        return doc
    pieces = (
        _stand_in(token) + token.whitespace_ if token.i in doubtful else token.text_with_ws
        for token in doc
    )
    again = next(parse(["".join(pieces)]))
    if len(again) != len(doc):
        return doc
    return Doc(
        doc.vocab,
        words=[token.text for token in doc],
        spaces=[bool(token.whitespace_) for token in doc],
        tags=[token.tag_ for token in again],
        pos=[token.pos_ for token in again],
        lemmas=[token.lemma_ for token in again],
        heads=[token.head.i for token in again],
        deps=[token.dep_ for token in again],
    )


def _missed_verb(sentence: Span) -> Token | None:
    if children(sentence.root, *SUBJECTS):
        return None
    for token in sentence[1:-1]:
        before, after = token.nbor(-1), token.nbor()
        if token.text not in _NOUN_OR_VERB or after.is_punct or after.lower_ in ("of", "and", "or"):
            continue
        # Titles such as "Cache blocks in memory" have neither of these marks of a sentence.
        is_sentence = after.pos_ == "DET" or _opens_singular(sentence, token)
        if before.tag_ in ("NN", "NNP", "JJ", "VB") and is_sentence:
            return token
    return None


def _opens_singular(sentence: Span, word: Token) -> bool:
    """Whether the phrase cannot end at `word` as a plural, or an object seems to follow it."""
    determiners = [one.lower_ for one in sentence.doc[sentence.start : word.i] if one.pos_ == "DET"]
    if determiners and determiners[-1] in ("a", "an", "each", "every", "this"):
        return True
    return word.nbor().pos_ != "ADP" and (bool(determiners) or sentence[-1].text == ".")


def _stand_in(verb: Token) -> str:
    return "belongs" if verb.nbor().tag_ in ("IN", "TO") else "contains"
