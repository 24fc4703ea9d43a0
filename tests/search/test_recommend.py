import pytest

from legenda import Library
from legenda.fields import Field
from legenda.models.text_encoder import encode_texts
from legenda.recommend.fields import FieldFinder

DISTANCE = "how far away is the next tree"


def titles(found):
    return {hit.title for hit in found.hits}


def test_everyday_words_find_the_field_and_a_sentence_of_the_paper(library):
    found = library.recommend("copy out what is printed on a till slip")
    best = found.hits[0]
    assert (found.fields[0][0], best.id) == ("ocr", "receipt_reader")
    abstract = library.get(best.key).paper.abstract
    assert best.why in abstract
    assert best.why.endswith(".")
    assert best.why != abstract


def test_a_paper_without_a_field_is_still_ranked(library):
    found = library.recommend("keep a sourdough starter from turning too sour")
    assert (found.fields, found.hits[0].id, found.hits[0].fields) == ((), "sourdough", ())


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"kind": "paper", "fields": ["depth-estimation"]}, {"Monocular Depth for Orchard Robots"}),
        ({"since": 2026, "fields": ["depth-estimation"]}, {"Monocular Depth for Orchard Robots"}),
        ({"until": 2025, "fields": ["depth-estimation"]}, set()),
        (
            {"kind": "model", "fields": ["depth-estimation"]},
            {"Depth s", "Depth large", "Depth odd"},
        ),
        ({"licences": ["apache 2.0"]}, {"Depth s"}),
        ({"licences": "MIT", "fields": "depth-estimation"}, {"Depth large"}),
        ({"licences": [""]}, set()),
        ({"max_parameters": 30_000_000}, {"Depth s", "Depth odd"}),
    ],
)
def test_filters_and_what_is_unknown_passes_none(library, filters, expected):
    assert titles(library.recommend(DISTANCE, **filters)) == expected


def test_like_finds_the_same_field_but_not_the_item_itself(library):
    found = library.recommend(like="orchard_depth", top=3)
    assert titles(found) == {"Depth s", "Depth large", "Depth odd"}


def test_a_corrected_field_counts_at_once(library):
    assert titles(library.recommend(DISTANCE, fields=["depth-estimation"], kind="paper"))
    library.review.correct("orchard_depth", fields=["ocr"])
    assert not titles(library.recommend(DISTANCE, fields=["depth-estimation"], kind="paper"))


def test_a_users_fields_are_matched_by_their_descriptions():
    fields = [
        Field("baking", "Baking", "Bread, dough and ovens."),
        Field("brewing", "Brewing", "Beer, hops and malt."),
    ]
    finder = FieldFinder(fields, built_in=False)
    problems = encode_texts(["my bread will not rise", "file a tax return"])
    loaf, tax = (finder.chances(problem, {}) for problem in problems)
    assert loaf["baking"] > 0.9
    assert sum(tax.values()) < 0.1


def test_the_command_prints_hits_and_says_when_there_are_none(library, run):
    outcome = run("recommend", DISTANCE, "--json", "--licence", "MIT", "--max-size", "0.1B")
    assert [line["title"] for line in outcome.lines] == ["Depth large"]
    assert {"id", "title", "score", "why"} <= outcome.lines[0].keys()
    assert "depth-estimation" in outcome.stderr
    assert "Nothing in the library fits" in run("recommend", "renew a dog licence").stderr
    assert "passes no filter" in run("recommend", DISTANCE, "--year", "-1990").stderr


@pytest.mark.parametrize(
    "wrong",
    [["--year", "soon"], ["--year", "2024-2020"], ["--max-size", "big"], ["--field", "cats"]],
)
def test_a_wrong_filter_is_wrong_usage(library, run, wrong):
    assert run("recommend", DISTANCE, *wrong).status == 2


@pytest.mark.parametrize("command", ["recommend", "search"])
def test_an_empty_library_says_how_to_fill_it(run, command):
    Library().close()
    outcome = run(command, "count sheep")
    assert (outcome.status, "legenda add" in outcome.stderr) == (0, True)


def test_a_quoted_chinese_sample_does_not_hide_an_english_problem(library):
    found = library.recommend('read this sentence aloud in a natural voice: "你好"')
    assert found.tasks[0][0] == "text-to-speech"


def test_one_field_is_announced_for_one_problem(library):
    """Many fields share a task of the hub, and text to speech shares this problem's words."""
    for problem, field in {
        "speech to text for phone calls": "speech-recognition",
        "enlarge old low-resolution photos": "super-resolution",
    }.items():
        assert [name for name, _ in library.recommend(problem).fields] == [field]


def test_conditions_alone_give_the_models_that_meet_them(library):
    hits = library.recommend("MIT licensed").hits
    assert "Depth large" in [hit.title for hit in hits]
    assert {(hit.licence, hit.reasons[0]) for hit in hits} == {("mit", "it passes the filters")}


def test_a_licence_that_nothing_has_is_named(run, library):
    outcome = run("recommend", DISTANCE, "--licence", "mitt", "--licence", "GPL")
    assert "nothing here has the licence 'mitt'" in outcome.stdout
    assert library.recommend(DISTANCE, licences="MIT").filters == ("licence: MIT",)
