import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from legenda.fields.scoring import calibration_error, score_rankings


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcd")), min_size=1))
def test_macro_scores_agree_with_scikit_learn(pairs):
    truths, guesses = zip(*pairs, strict=True)
    macro = score_rankings(truths, guesses).macro
    expected = precision_recall_fscore_support(
        truths, guesses, labels=sorted(set(truths)), average="macro", zero_division=0
    )
    assert (macro.precision, macro.recall, macro.f1) == pytest.approx(expected[:3])


def test_any_of_several_labels_is_right():
    scores = score_rankings(["ab", "ab", "c"], ["bc", "ca", "ab"])
    assert (scores.top1, scores.top2) == (1 / 3, 2 / 3)
    assert scores.confusion == {"a": {"c": 1}, "b": {"b": 1}, "c": {"a": 1}}


def test_calibration_error_weighs_each_bin_by_its_size():
    error = calibration_error([1.0, 0.9, 0.25, 0.25], [True, False, True, False])
    assert error == pytest.approx((0.9 + 0.5) / 4)
