import pytest
from hypothesis import given
from hypothesis import strategies as st

from legenda import InputError, Library, UsageError
from legenda.graph import starter_graph
from legenda.search.concepts import ConceptFinder
from legenda.search.query import Query
from legenda.search.wordings import wordings


def ids(hits):
    return [hit.id for hit in hits]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("B+ tree", {"b-plus", "b-plus-joined"}),
        ("B+-tree", {"b-plus", "b-plus-joined"}),
        ("B tree", {"b"}),
        ("C++", {"cpp"}),
        ('"二叉树"', {"zh"}),
        ('"二叉樹"', {"zh"}),
        ('"hide their errors"', {"c", "cpp"}),
        ('"errors hide"', set()),
        ('"C" AND (macros', {"c"}),
    ],
)
def test_signs_count_and_operators_are_text(library, query, expected):
    assert set(ids(library.search(query, only="papers"))) == expected


@pytest.mark.parametrize(
    "query", ["pose, e.g. joints", "3-D pose", "pose+joints", "a climber's pose"]
)
def test_stray_letters_and_a_plus_for_and_are_not_required(library, query):
    assert "climbing-joints" in ids(library.search(query, only="papers"))


def test_a_hyphen_is_no_operator(library):
    assert ids(library.search("super-resolution"))[:2] == [
        "urn:legenda:concept:super-resolution",
        "archive-upscaling",
    ]


def test_the_two_b_trees_are_two_concepts(library):
    plus = [hit.title for hit in library.search("B+ tree", only="concepts")]
    plain = [hit.title for hit in library.search("B tree", only="concepts")]
    assert (plus[0], plain[0]) == ("B+ tree", "B-tree")
    assert "B-tree" not in plus
    assert "B+ tree" not in plain


def test_a_concept_brings_the_figures_of_its_descendants(library):
    concept, figure, *_ = library.search("linear data structures")
    assert (concept.kind, concept.title) == ("concept", "Linear data structure")
    assert figure.why.lower().endswith("linked list, which falls under linear data structure")


def test_a_figure_is_found_by_the_words_around_it(library):
    assert ids(library.search("walking the chain", only="figures"))[0].endswith("list.png")


def test_search_follows_review_and_removal(library, examples):
    (figure,) = library.search("linear data structure", only="figures", top=1)
    library.review.correct(figure.key, concept="Deadlock")
    assert [hit.key for hit in library.search("deadlock", only="figures")] == [figure.key]
    assert library.search("sourdough", only="papers")
    library.remove(examples)
    assert library.search("sourdough", only="papers") == []
    assert library.search("deadlock", only="figures") == []
    assert library.check() == []


def test_an_image_finds_itself_first_and_a_stored_figure_does_not(library, examples):
    hits = library.search(image=examples / "lecture-notes" / "figures" / "halving.png")
    assert (hits[0].title, len(hits)) == ("Flowchart of binary search", 4)
    assert [hit.key for hit in library.search(like=hits[0].key)] == [hit.key for hit in hits[1:]]


def test_what_is_no_image_is_named(library, examples):
    with pytest.raises(InputError, match=r"references\.bib"):
        library.search(image=examples / "references.bib")


def test_nonsense_matches_nothing(library, run):
    outcome = run("search", "zzqx", "--json")
    assert (outcome.status, outcome.stdout, outcome.stderr) == (0, "", "Nothing matches.\n")


def test_unfinished_words_complete_to_concepts():
    graph = starter_graph()
    completed = ConceptFinder(graph).complete("binary se", 2)
    assert [graph.concepts[iri].label for iri in completed] == [
        "Binary search",
        "Binary search tree",
    ]


@given(st.text(st.sampled_from("\"'*^:()+-#{}\\ \0é猫") | st.characters(), max_size=20))
def test_no_query_is_syntax(shelf, text):
    with Library(shelf) as library:
        try:
            hits = library.search(text, only="papers")
        except UsageError as error:
            assert "has no word" in str(error)
        else:
            scores = [hit.score for hit in hits]
            assert scores == sorted(scores, reverse=True)
            assert all(0 < score <= 1 for score in scores)


def test_stray_letters_find_nothing_but_a_misspelt_word_does(tmp_path):
    titles = ["Zixtrauce/BDBot4Epoch", "Zixtrauce/JohnBot", "XQZ", "Segmentation"]
    (tmp_path / "papers.csv").write_text("\n".join(["title", *titles]))
    with Library(tmp_path / "legenda.db") as library:
        library.add(tmp_path / "papers.csv")
        assert not library.search("zxqv")
        assert not library.recommend("zxqv").hits
        assert library.search("xqz")[0].title == "XQZ"
        assert library.search("segmentaton")[0].title == "Segmentation"


@pytest.mark.parametrize(
    ("text", "is_reworded"),
    [("fix a leaking tap", False), ("a benchmark for TAP", True), ("tap benchmark", True)],
)
def test_a_word_in_a_sentence_is_an_abbreviation_only_in_capitals(text, is_reworded):
    defined = {"tap": ["tracking any point"]}
    found = wordings(Query.parse(text), starter_graph(), lambda key: defined.get(key, []))
    assert any("any point" in each.query.text for each in found) == is_reworded
