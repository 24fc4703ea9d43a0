"""The linking paper's two rules, with its own examples."""

import pytest

from legenda import iris

AVL = iris.CONCEPT + "avl-tree"
ARRAY = iris.CONCEPT + "array"
BOTH = pytest.mark.parametrize("method", ["velr", "default"])


@pytest.fixture
def link(run, picture):
    def link_entity(method, entity, caption):
        options = ("--method", method, "--entity", entity, "--caption", caption, "--json")
        outcome = run("link", picture, *options)
        assert outcome.status == 0, outcome.stderr
        return outcome.lines[0]

    return link_entity


@BOTH
@pytest.mark.parametrize("subject", ["An AVL tree", "This bintree"])
def test_rule_1_links_the_avl_tree_and_brings_in_balancing_search_tree(link, method, subject):
    line = link(method, "AVL tree", f"{subject} is a balancing search tree. Routers drop packets.")
    assert (line["concept"]["iri"], line["rule"]) == (AVL, "rule-1")
    (new,) = line["new_concepts"]
    depiction, triple = line["added"]
    assert new["label"] == "balancing search tree"
    assert (depiction["head"], depiction["relation"]) == (AVL, iris.DEPICTION)
    # The paper puts the image in the entity's place; the default states it of the concept.
    assert triple["head"] == (depiction["tail"] if method == "velr" else AVL)
    assert (triple["tail"], triple["wording"]["head"]) == (new["iri"], subject)


@BOTH
@pytest.mark.parametrize(
    "caption",
    ["An ordered sequence is stored in an array.", "An array is an ordered sequence of elements."],
)
def test_rule_2_attaches_the_ordered_sequence_to_array(link, method, caption):
    line = link(method, "ordered sequence", caption)
    new = line["concept"]
    depiction, triple = line["added"]
    assert (new["label"], line["rule"], line["new_concepts"]) == (
        "ordered sequence",
        "rule-2",
        [new],
    )
    assert (depiction["head"], depiction["relation"]) == (new["iri"], iris.DEPICTION)
    assert {triple["head"], triple["tail"]} == {new["iri"], ARRAY}


@BOTH
def test_rule_1_needs_no_triple(link, method):
    line = link(method, "AVL trees", "")
    assert (line["concept"]["iri"], len(line["added"])) == (AVL, 1)


@BOTH
def test_when_both_rules_fail_nothing_is_linked(link, method):
    line = link(method, "zorp", "Zorp is quite good.")
    assert (line["concept"], line["rule"], line["added"]) == (None, None, [])


def test_velr_stays_with_the_entity_where_the_default_goes_further(link):
    caption = "An AVL tree after insertion"
    assert link("velr", "binary tree", caption)["concept"]["label"] == "Binary tree"
    assert link("default", "binary tree", caption)["concept"]["label"] == "AVL tree"


def test_the_default_places_an_unknown_entity_by_its_name(link):
    line = link("default", "zorp heap", "The smallest key is at the root")
    assert line["added"][1]["relation"] == iris.BROADER
    assert line["added"][1]["tail"] == iris.CONCEPT + "heap-data-structure"
