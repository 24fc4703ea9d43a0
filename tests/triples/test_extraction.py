import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legenda.triples import EXTRACTORS, analyse, candidates, extract

each_extractor = pytest.mark.parametrize("extractor", EXTRACTORS)


def parts(triples):
    return [(triple.head, triple.relation, triple.tail) for triple in triples]


def found_by(extractor, text):
    return parts(one.triple(0) for one in candidates(extractor, next(analyse([text]))))


@each_extractor
@pytest.mark.parametrize(
    "statement",
    [
        "An AVL tree | is | a self-balancing binary search tree",
        "An ordered sequence | is stored in | an array",
        "A stack | is used to implement | recursion",
        "A heap | is not | a search tree",
        "A mutex | can't be held by | two threads",
        "The scheduler | never preempts | a kernel thread",
        "No node | has | more than two children",
        "A graph | contains | neither cycles nor loops",
        "A heap | is | a tree, not a list",
        "A node | is | red or black",
    ],
)
def test_a_plain_statement_comes_back_in_its_own_words(extractor, statement):
    expected = tuple(statement.split(" | "))
    assert found_by(extractor, " ".join(expected) + ".") == [expected]


@each_extractor
def test_a_relative_clause_takes_its_noun_as_the_head(extractor):
    found = found_by(extractor, "The kernel has a scheduler that chooses the next process.")
    assert ("a scheduler", "chooses", "the next process") in found


@each_extractor
def test_a_list_gives_a_triple_for_each_member(extractor):
    found = found_by(extractor, "A packet contains a header and a payload.")
    assert {("A packet", "contains", "a header"), ("A packet", "contains", "a payload")} <= {*found}


@each_extractor
def test_negation_reaches_a_conjoined_verb(extractor):
    found = found_by(extractor, "The parser does not read the file or modify the tree.")
    assert ("The parser", "does not modify", "the tree") in found
    assert all("not" in relation for _, relation, _ in found)


@each_extractor
@pytest.mark.parametrize(
    ("text", "unasserted"),
    [
        ("It is not true that a heap is a sorted array.", "a heap"),
        ("If the tree is a path, the search takes linear time.", "the tree"),
        ("Is a heap a sorted array?", "a heap"),
        ("Nobody claims that the protocol provides secrecy.", "the protocol"),
    ],
)
def test_what_is_denied_supposed_or_asked_is_not_asserted(extractor, text, unasserted):
    assert unasserted not in [head for head, _, _ in found_by(extractor, text)]


@each_extractor
def test_a_condition_stays_with_its_consequence(extractor):
    found = found_by(extractor, "The search takes linear time if the tree is a path.")
    assert found == [("The search", "takes", "linear time if the tree is a path")]


def test_clauses_are_shortened_unless_they_are_negated():
    short = ("A compiler", "translates", "source code")
    assert short in found_by("clauses", "A compiler translates source code into machine code.")
    negated = found_by("clauses", "A linker does not translate source code into machine code.")
    assert negated == [("A linker", "does not translate", "source code into machine code")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "A deque (double-ended queue) allows insertion at both ends.",
            ("A deque", "is", "double-ended queue"),
        ),
        ("A heap is a kind of binary tree.", ("A heap", "is a kind of", "binary tree")),
        (
            "We compare balanced trees such as AVL trees.",
            ("AVL trees", "are among", "balanced trees"),
        ),
        ("We remove the tree's root.", ("the tree", "has", "root")),
    ],
)
def test_patterns_find_relations_that_nouns_carry(text, expected):
    assert expected in found_by("patterns", text)


@pytest.mark.parametrize(
    "statement",
    [
        "A stack | stores | items in LIFO order",
        "A semaphore | controls | access to a shared resource",
        "Binary search | halves | the interval at each step",
    ],
)
def test_a_verb_that_looks_like_a_plural_is_found(statement):
    expected = tuple(statement.split(" | "))
    assert parts(extract([" ".join(expected) + "."])[0]) == [expected]


def test_fragments_and_blank_texts_give_nothing():
    fragments = ["Left rotation operation", "Cache blocks in memory", "fig_3.png", "", " \n"]
    assert extract(fragments, 0) == [()] * len(fragments)


def test_the_default_cut_keeps_one_wording_of_a_fact():
    text = "A compiler translates source code into machine code."
    [kept], [everything] = extract([text]), extract([text], 0)
    assert len(kept) == 1 < len(everything)
    assert kept[0] == everything[0]


VOCABULARY = """the a no tree stack keys it which that stores is are has not never sorted
    to of in by and or , . ( ) 's ? if such as B+ O(log n) é"""


@given(st.lists(st.sampled_from(VOCABULARY.split()), max_size=25).map(" ".join) | st.text())
def test_any_text_gives_ranked_triples_of_its_own_words(text):
    [triples] = extract([text], 0)
    confidences = [triple.confidence for triple in triples]
    assert confidences == sorted(confidences, reverse=True)
    assert all(0 <= confidence <= 1 for confidence in confidences)
    assert len(set(parts(triples))) == len(triples)
    for head, relation, tail in parts(triples):
        assert head and relation and tail
        assert all(word in text for word in re.findall(r"\w+", f"{head} {tail}"))
