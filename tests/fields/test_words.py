import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from legenda.fields.contrast import contrasted
from legenda.fields.features import Vocabulary, find_terms
from legenda.fields.function_words import find_function_words
from legenda.fields.key_index import KeyIndex
from legenda.fields.words import keys_of, split_words
from legenda.records import Paper

texts = st.text("abS3 -.,\n\0éﬁﬂ中😀", max_size=30)


@given(st.lists(st.tuples(texts, texts), max_size=4))
def test_words_are_those_that_a_regular_expression_finds(pairs):
    words = split_words([Paper(title=title, abstract=abstract) for title, abstract in pairs])
    expected = [word for pair in pairs for part in pair for word in re.findall("[abS3éﬁﬂ]+", part)]
    assert [words.text(at) for at in range(len(words.key))] == expected


@pytest.mark.parametrize(
    "pair",
    ["Pose poses", "café CAFE", "classiﬁer classifier", "ﬂow flow", "segmentation segmentations"],
)
def test_forms_of_a_word_share_a_key(pair):
    first, second = keys_of([pair])
    assert first == second


def test_a_final_s_that_is_no_plural_stays():
    assert len(set(keys_of(["loss los gas ga"]))) == 4


@given(st.sets(st.integers(1, 2**64 - 1), max_size=200), st.lists(st.integers(1, 2**64 - 1)))
def test_the_index_agrees_with_a_dictionary(keys, others):
    positions = {key: place for place, key in enumerate(sorted(keys))}
    asked = [*keys, *others]
    found = KeyIndex(np.array(sorted(keys), np.uint64)).find(np.array(asked, np.uint64))
    assert found.tolist() == [positions.get(key, -1) for key in asked]


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        ("Unlike tracking, matting and flow, we fit", "Unlike tracking matting and flow"),
        ("Unlike tracking, depth is dense. We fit it", "Unlike tracking"),
        ("We fit joints instead of boxes, quickly", "instead of boxes"),
        ("It needs no boxes but finds joints", "no boxes"),
        ("It not only tracks objects", ""),
        ("A no-reference metric of rather low contrast", ""),
    ],
)
def test_the_scope_of_a_contrast(text, scope):
    words = split_words([Paper(abstract=text), Paper(title="Another paper")])
    flags = contrasted(words, find_function_words(words))
    assert " ".join(words.text(at) for at in np.flatnonzero(flags)) == scope


def test_the_shares_of_the_occurrences_add_up_to_the_score():
    words = split_words([Paper(title="Deep flow", abstract="Flow and deep flow, not depth.")] * 2)
    terms = find_terms(words, find_function_words(words))
    vocabulary = Vocabulary.learn(terms, 1, keep=terms.key)
    features = vocabulary.features(terms)
    weights = np.arange(1, len(vocabulary.keys) + 1, dtype=np.float32)[:, None]
    by_occurrence = features.share * weights[features.column, 0]
    assert np.bincount(words.paper[features.first], by_occurrence) == pytest.approx(
        (features.matrix @ weights)[:, 0]
    )
