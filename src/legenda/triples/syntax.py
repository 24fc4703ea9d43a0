"""Reading phrases, coordination and polarity off a dependency parse."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
OBJECTS = ("dobj", "attr", "acomp", "oprd", "dative")
AUXILIARIES = ("aux", "auxpass", "neg")
NOUNS = ("NOUN", "PROPN")
CONDITIONS = frozenset({"if", "unless", "whether"})

_NEGATIVES = frozenset(
    {"no", "not", "n't", "n’t", "never", "neither", "nor", "none", "nothing", "nobody", "without"}
    | {"hardly", "rarely", "seldom", "scarcely"}
)
_DENIALS = frozenset(
    {"deny", "doubt", "false", "untrue", "unlikely", "impossible", "myth", "pretend", "fail"}
    | {"refuse", "prevent", "avoid", "forbid", "suppose", "imagine", "wish", "instead", "rather"}
)
_MAX_LIST = 12  # Longer lists stay whole, which bounds the number of triples.
_CLAUSES = ("ccomp", "xcomp", "pcomp", "acl", "csubj")
_EDGE_MARKS = frozenset({",", ".", ";", ":", "!", "?", "-", "--", "–", "—", "..."})


def children(token: Token, *labels: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in labels]


def subtree(top: Token, skip: Callable[[Token], bool]) -> list[Token]:
    """The words under `top` in order, less the branches to skip and marks at either end."""
    kept, pending = [], [top]
    while pending:
        token = pending.pop()
        kept.append(token)
        pending.extend(child for child in token.children if not skip(child))
    kept = _without_stray_brackets(in_order(kept))
    inner = [i for i, token in enumerate(kept) if not _is_edge_mark(token)]
    return kept[inner[0] : inner[-1] + 1] if inner else []


def wording(tokens: Sequence[Token]) -> str:
    """The tokens as the text spells and spaces them, with a space at each gap."""
    pieces = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        adjacent = following is not None and following.i == token.i + 1
        pieces.append(token.text_with_ws if adjacent else token.text + " ")
    return " ".join("".join(pieces).split())


def is_aside(token: Token) -> bool:
    """Whether a branch comments on its noun, where others narrow the noun down."""
    if token.dep_ in ("appos", "parataxis"):
        return not _is_symbol(token) and not any(map(is_negative, token.head.rights))
    start = token.left_edge.i
    set_off = start > token.head.i and token.doc[start - 1].text in (",", "(")
    return set_off and token.dep_ in ("relcl", "acl", "advcl") and token.head.pos_ != "VERB"


def conjuncts(first: Token) -> list[Token]:
    """The members of an "and" list, each of which a statement holds for; else just `first`."""
    members = [first]
    for member in members:
        members.extend(children(member, "conj"))
    joints = {word.lower_ for member in members for word in children(member, "cc", "preconj")}
    distributes = joints <= {"and", "&", "as", "both"} and not any(map(is_negated, members))
    collective = first.head.lower_ in ("between", "among")
    return members if distributes and not collective and len(members) <= _MAX_LIST else [first]


def is_relative_pronoun(token: Token) -> bool:
    return token.tag_ in ("WDT", "WP") or token.lower_ == "that"


def is_negative(token: Token) -> bool:
    return token.dep_ == "neg" or token.lower_ in _NEGATIVES


def is_negated(token: Token) -> bool:
    return any(map(is_negative, token.children))


def has_negative(tokens: Iterable[Token]) -> bool:
    return any(map(is_negative, tokens))


def is_condition(token: Token) -> bool:
    return any(word.lower_ in CONDITIONS for word in children(token, "mark"))


def is_asserted(verb: Token) -> bool:
    """False inside a question, a condition, or a clause that is denied or only supposed."""
    if verb.sent[-1].text == "?":
        return False
    for token in (verb, *verb.ancestors):
        if is_condition(token):
            return False
        if token.dep_ == "relcl":  # A relative clause is taken for granted wherever it stands.
            break
        if _is_denied(token):
            return False
    return True


def verb_group(verb: Token) -> list[Token]:
    """A verb with its auxiliaries, negation, particle and preceding adverbs."""
    own = children(verb, *AUXILIARIES, "prt")
    start = min([verb.i, *(word.i for word in own + children(verb, *SUBJECTS))])
    adverbs = [
        word
        for adverb in children(verb, "advmod", "preconj")
        if is_negative(adverb) or (start < adverb.i < verb.i and adverb.tag_ != "WRB")
        for word in adverb.subtree
    ]
    return in_order([verb, *own, *adverbs, *_shared_auxiliaries(verb)])


def in_order(tokens: Iterable[Token]) -> list[Token]:
    return sorted({token.i: token for token in tokens}.values(), key=lambda token: token.i)


def _shared_auxiliaries(verb: Token) -> list[Token]:
    """In "does not sort or merge", the "does not" belongs to both verbs."""
    shared: list[Token] = []
    while verb.dep_ == "conj" and not shared and not children(verb, *SUBJECTS, "aux", "auxpass"):
        joints = children(verb.head, "cc")
        if any(joint.lower_ == "nor" for joint in joints):
            return [joint for joint in joints if joint.lower_ == "nor"]
        contrasted = any(joint.lower_ == "but" for joint in joints)
        if verb.tag_ != verb.head.tag_ and verb.tag_ in ("VBZ", "VBP", "VBD"):
            break
        verb = verb.head
        shared = children(verb, "aux", "auxpass", *(() if contrasted else ("neg",)))
    return shared


def _is_denied(clause: Token) -> bool:
    governor = clause.head
    has_subject = bool(children(clause, *SUBJECTS))
    if clause.dep_ not in _CLAUSES and (clause.dep_ != "advcl" or has_subject):
        return False
    if clause.dep_ == "ccomp" and clause.i < governor.i:  # Two sentences that a comma joins.
        return False
    context = [governor, *children(governor, *OBJECTS, *SUBJECTS, "advmod")]
    if governor.dep_ in ("prep", "attr"):
        context.append(governor.head)
    return any(
        word.lemma_.lower() in _DENIALS or is_negative(word) or is_negated(word) for word in context
    )


def _is_symbol(token: Token) -> bool:
    """The "x" of "node x", which the parser takes for an apposition."""
    return token.i == token.head.i + 1 and token.n_lefts == 0


def _without_stray_brackets(words: list[Token]) -> list[Token]:
    """Cutting a phrase out can leave brackets that are unpaired, empty or around all of it."""
    opened, paired = [], set()
    for place, word in enumerate(words):
        if word.text in ("(", "["):
            opened.append(place)
        elif word.text in (")", "]") and opened:
            start = opened.pop()
            emptied = place == start + 1 and word.i > words[start].i + 1
            if not emptied and place - start < len(words) - 1:
                paired |= {start, place}
    # "O(log" is one token, so a closing bracket may have its mate inside a word.
    inner_mate = any("(" in word.text[1:] for word in words)
    return [
        word
        for place, word in enumerate(words)
        if word.text not in ("(", "[", ")", "]") or place in paired or inner_mate
    ]


def _is_edge_mark(token: Token) -> bool:
    return token.is_space or token.text in _EDGE_MARKS
