import numpy as np
import pytest

from legenda.diagrams.candidates import Candidate, fused, main_first

LEFT, RIGHT = (0, 0, 100, 100), (200, 0, 260, 60)


def candidate(box, presence, *chances):
    return Candidate(box, presence, np.array(chances, np.float32))


def test_ruling_out_a_kind_keeps_the_other_kinds_scores():
    narrowed = candidate(LEFT, 0.5, 0.3, 0.3, 0.4).among(np.array([True, True, False]))
    assert narrowed.presence == pytest.approx(0.3)
    assert narrowed.chances == pytest.approx([0.5, 0.5, 0])


def test_text_picks_the_main_one_and_tells_only_its_kind():
    large, small = candidate(LEFT, 1, 0.9, 0.1), candidate(RIGHT, 1, 0.2, 0.8)
    assert main_first([small, large], np.zeros(2))[0].box == LEFT
    main, other = main_first([large, small], np.log([1, 6]))
    assert (main.box, other) == (RIGHT, large)
    assert main.chances == pytest.approx([0.04, 0.96])


def test_a_detector_s_certain_kind_survives_any_text():
    (main,) = main_first([candidate(LEFT, 1, 1, 0)], np.array([0, 500], np.float32))
    assert main.chances.tolist() == [1, 0]


def test_matching_boxes_become_one_surer_box():
    own, detected = candidate(LEFT, 0.8, 0.55, 0.45), candidate((0, 0, 130, 100), 0.8, 0, 1)
    (one,) = fused([own], [detected], known=2)
    assert (one.box, one.presence) == ((0, 0, 110, 100), pytest.approx(0.96))
    assert one.chances == pytest.approx([0.55 / 1.4, 0.85 / 1.4])


def test_a_detector_adds_what_was_missed_but_cuts_nothing_up():
    detected = [candidate((10, 10, 40, 40), 0.9, 1, 0), candidate(RIGHT, 0.6, 0, 1)]
    found = fused([candidate(LEFT, 1, 1, 0)], detected, known=2)
    assert [(one.box, one.presence) for one in found] == [(LEFT, 1), (RIGHT, 0.3)]


def test_a_kind_that_only_the_detector_knows_is_its_to_call():
    detected = candidate(LEFT, 0.4, 0, 0, 1)
    assert fused([candidate(LEFT, 1, 1, 0, 0)], [detected], known=2) == [detected]
