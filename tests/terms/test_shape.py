from legenda.terms.shape import is_shaped


def test_a_verb_after_a_plural_makes_a_clause_but_a_preposition_does_not():
    assert not is_shaped("Deeper trees reduce performance")
    assert is_shaped("Degrees of freedom")


def test_a_heading_over_exercises_is_no_term():
    assert not any(map(is_shaped, ["Practice Problems", "Practice Test"]))
    assert is_shaped("Knapsack problem")
