import pytest

from legenda.records import Triple
from legenda.triples.fusion import demote_restatements, fuse


def test_a_shared_triple_takes_the_mean_and_the_rest_are_pooled():
    one = [Triple("A stack", "is", "a list", 0.9), Triple("A stack", "has", "a top", 0.5)]
    other = [Triple("a stack", "is", "a list.", 0.7)]
    assert fuse([one, other]) == [Triple("A stack", "is", "a list", pytest.approx(0.8)), one[1]]


def test_an_extractor_that_repeats_itself_votes_once_with_its_best():
    one = [Triple("a", "is", "b", 0.8), Triple("a", "is", "b", 0.1)]
    assert fuse([one, [Triple("a", "is", "b", 0.4)]])[0].confidence == pytest.approx(0.6)


def test_signs_tell_names_apart():
    assert len(fuse([[Triple("B+ tree", "is", "x", 1)], [Triple("B tree", "is", "x", 1)]])) == 2


def test_only_a_restatement_is_demoted():
    full = Triple("A table", "maps", "keys to values", 0.8)
    again = Triple("A table", "maps keys to", "values", 0.7)
    new = Triple("A table", "maps", "names", 0.6)
    ranked = demote_restatements([again, new, full])
    assert ranked == [full, new, Triple("A table", "maps keys to", "values", 0.35)]
