from collections import Counter
from dataclasses import replace

import pytest

from legenda.fields import load_tagger
from legenda.fields.definition_files import built_in_definitions
from legenda.hub.tasks import tasks
from legenda.records import Paper


def fields_of(**parts):
    return [tag.field for tag in load_tagger().tag([Paper(**parts)])[0].fields]


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("Unlike object detection, we use no boxes; we estimate body joints", "human-pose"),
        ("Rather than tracking objects, we upscale low-resolution video.", "super-resolution"),
        ("We do not generate images. Our codec compresses images losslessly.", "image-compression"),
        ("Instead of depth estimation or segmentation, we compute optical flow.", "optical-flow"),
    ],
)
def test_what_a_paper_sets_itself_apart_from_is_not_its_field(text, field):
    assert fields_of(abstract=text) == [field]


def test_a_paper_in_two_fields_gets_both():
    found = fields_of(title="Joint Depth Estimation and Semantic Segmentation")
    assert sorted(found) == ["depth-estimation", "segmentation"]


@pytest.mark.parametrize(
    "text",
    [
        "We prove a lower bound on the size of any monotone circuit for perfect matching.",
        "Patients in the trial who took the drug had fewer strokes than the control group.",
        "We propose a novel deep learning method that achieves state-of-the-art results.",
    ],
)
def test_text_outside_the_fields_gets_none(text):
    assert fields_of(abstract=text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Our network removes haze and rain from degraded photographs taken outdoors.",
        "A radiance field renders unseen viewpoints from three photographs of a room.",
        "We read curved scene text on shop signs with a character-level decoder.",
    ],
)
def test_deleting_the_evidence_lowers_the_score_more_than_deleting_the_rest(text):
    tagger = load_tagger()
    best = tagger.tag([Paper(abstract=text)])[0].fields[0]
    shown = {at for span in best.evidence for at in range(span.start, span.end)}

    def score(keep_evidence):
        kept = "".join(c if (at in shown) == keep_evidence else " " for at, c in enumerate(text))
        tags = tagger.tag([Paper(abstract=kept)], top=999)[0].fields
        return next(tag.score for tag in tags if tag.field == best.field)

    assert score(keep_evidence=False) < best.score - 0.3
    assert score(keep_evidence=False) < score(keep_evidence=True)


def test_a_task_tag_decides_a_card_that_says_little():
    card = Paper(kind="model", title="acme/tiny-v2", abstract="Trained for ten epochs.")
    bare, tagged = load_tagger().tag([card, replace(card, tasks=("depth-estimation",))])
    assert bare.fields == ()
    assert [tag.field for tag in tagged.fields] == ["depth-estimation"]
    assert tagged.fields[0].evidence


def test_the_shipped_model_was_built_from_the_shipped_definitions():
    for taxonomy, model in load_tagger().models.items():
        assert model.fields == built_in_definitions(taxonomy)


def test_each_task_of_the_hub_names_one_field():
    named = Counter(task for field in load_tagger().fields for task in {field.name, *field.tasks})
    assert {named[task] for task in tasks()} == {1}


@pytest.mark.parametrize(
    ("title", "fields", "area"),
    [
        ("Extractive Question Answering over Clinical Notes", ["question-answering"], "cs.CL"),
        ("Super-fast LiDAR-Inertial Odometry and Mapping", ["slam"], "cs.RO"),
        ("Join Ordering in a Relational Query Optimizer", [], "cs.DB"),
        ("Congestion Control for TCP in Datacenter Networks", [], "cs.NI"),
    ],
)
def test_all_of_computing_has_an_area_even_without_a_field(title, fields, area):
    (tagged,) = load_tagger().tag([Paper(title=title)])
    assert [tag.field for tag in tagged.fields] == fields
    assert tagged.taxonomies["areas"][0].field == area
    for tag in tagged.all_tags:
        assert tag.evidence and all(title[s.start : s.end] == s.text for s in tag.evidence)


def test_a_word_in_another_sense_or_in_a_disclaimer_decides_nothing():
    assert fields_of(title="Customer segmentation in retail banking") == []
    disclaimer = "This is not about segmentation; we track many objects through a video."
    assert fields_of(abstract=disclaimer) == ["object-tracking"]


def test_boilerplate_does_not_cancel_a_clear_title():
    readme = (
        "Install with pip install qai-hub-models. Sign in with your ID and configure your API "
        "token. Run the demo on a sample input, or export it for a hosted device. The licence of "
        "the original implementation is linked here. Join our Slack to ask questions."
    )
    title = "MobileNet-v2: Imagenet classifier"
    assert fields_of(title=title, abstract=readme) == ["image-classification"]


@pytest.mark.parametrize(
    "title",
    [
        "Face masks and the spread of influenza",
        "Tracking salmon migration in a dammed river",
        "Reconstruction of the knee ligament in young athletes",
        "Dialogue and dissent in Renaissance theatre",
    ],
)
def test_a_title_from_another_discipline_gets_no_field(title):
    assert fields_of(title=title) == []


@pytest.mark.parametrize("setting", ["over Electronic Health Records", "for Financial Reports"])
@pytest.mark.parametrize("name", ["Question Answering", "Text Classification", "Model Compression"])
def test_a_title_that_names_its_field_has_it_in_any_setting(name, setting):
    assert fields_of(title=f"{name} {setting}") == [name.lower().replace(" ", "-")]


@pytest.mark.parametrize("genre", ["Extended Abstract", "Poster", "Erratum"])
def test_a_venues_mark_on_a_title_gives_no_field(genre):
    assert fields_of(title=f"{genre}: Rendezvous without Registration") == []


def test_a_field_brings_its_area_though_the_words_suggest_another():
    shelves = Paper(
        title="Counting Stock with a One-Stage Detector for Crowded Shelves",
        abstract="Products are tightly packed, so non-maximum suppression removes true boxes. Our "
        "object detector predicts each bounding box together with the gap to its neighbours.",
    )
    (tagged,) = load_tagger().tag([shelves])
    assert [tag.field for tag in tagged.all_tags] == ["object-detection", "areas:cs.CV"]
