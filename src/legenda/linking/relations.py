"""The small vocabulary of relations that the default linker adds, and the wordings of each."""

import re
from typing import NamedTuple

from legenda import iris

HAS_PART = iris.TERM + "hasPart"
USES = iris.TERM + "uses"
IMPLEMENTS = iris.TERM + "implements"
"""From the means to the end: an array implements a stack."""
OPERATES_ON = iris.TERM + "operatesOn"
"""From an algorithm or operation to a data structure."""
SOLVES = iris.TERM + "solves"
COMPUTES = iris.TERM + "computes"


class Relation(NamedTuple):
    iri: str
    inverse: bool = False
    """Whether the wording runs from the relation's tail to its head."""


_BE = r"(?:(?:is|are|can be) )"
_KIND_OF = r"(?:(?:an? |one )?(?:\w+ )?(?:kind|type|form|variant|specialization|case|example)s? of)"
_WORDINGS = (
    (rf"(?:is|are)(?: {_KIND_OF})?", Relation(iris.BROADER)),
    (r"has|have|contains?|(?:consists?|consisting) of", Relation(HAS_PART)),
    (rf"{_BE}?(?:composed|made|made up) of", Relation(HAS_PART)),
    (rf"{_BE}(?:an? )?(?:part|component)s? of", Relation(HAS_PART, inverse=True)),
    (r"uses?|using|employs?|maintains?|(?:relies|rely) on", Relation(USES)),
    (rf"{_BE}?(?:based|built) (?:on|upon)", Relation(USES)),
    (rf"{_BE}used (?:in|for|by)", Relation(USES, inverse=True)),
    (r"(?:can )?implements?", Relation(IMPLEMENTS)),
    (rf"{_BE}used to (?:implement|represent|build)", Relation(IMPLEMENTS)),
    (
        rf"{_BE}?(?:implemented|represented|stored) (?:with|as|by|using|in)",
        Relation(IMPLEMENTS, inverse=True),
    ),
    (r"(?:operates?|works?) on", Relation(OPERATES_ON)),
    (rf"(?:can )?(?:re)?solves?|{_BE}used to solve", Relation(SOLVES)),
    (rf"{_BE}(?:re)?solved (?:with|by|using)", Relation(SOLVES, inverse=True)),
    (rf"computes?|finds?|{_BE}used to (?:compute|find)", Relation(COMPUTES)),
    (rf"{_BE}(?:similar|related) to", Relation(iris.RELATED)),
)
_PATTERNS = [(re.compile(wording), relation) for wording, relation in _WORDINGS]
# Only adverbs that leave a statement standing; "hardly" and "possibly" do not.
_ADVERB = re.compile(
    r" ?\b(?:also|always|often|just|then|thus"
    r"|(?:actual|basical|common|easi|essential|frequent|general|simp|typical|usual|wide)ly)\b"
)

NEGATION = re.compile(r"\b(?:not|no|never|cannot)\b|n['’]t\b")
KIND_OF = re.compile(rf"^{_KIND_OF} ", re.IGNORECASE)
"""What may stand between "is" and the broader term."""
MAY_STATE = re.compile(
    r"\b(?:is|are|be|has|have|contains?|consist\w*|composed|use[sd]?|using|employs?|rel(?:y|ies)"
    r"|implement\w*|represented|stored|operates?|works?|maintains?|(?:re)?solves?"
    r"|computes?|finds?)\b"
)
"""A sentence without any of these states no relation of the vocabulary, so it is not parsed."""


def relation_of(wording: str) -> Relation | None:
    """The relation that a wording states. A negated or unknown wording states none."""
    plain = _ADVERB.sub("", wording.lower()).strip()
    return next((relation for pattern, relation in _PATTERNS if pattern.fullmatch(plain)), None)
