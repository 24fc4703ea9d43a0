import csv
import json
import random

import numpy as np
import pytest
from safetensors.numpy import load, save

from legenda import InputError, Library, ModelError, UsageError, tag, train_fields
from legenda.fields import Field, load_tagger
from legenda.fields.definition_files import parse_definitions
from legenda.records import Paper

UNSEEN = {
    "astronomy": "A comet passes Jupiter and brightens in the night sky.",
    "baking": "Croissants need cold butter and a hot oven.",
    "law": "The jury acquitted the accused, and the judge closed the case.",
}


def assert_knows_the_topics(model):
    for name, text in UNSEEN.items():
        best = tag(text=text, model=model)[0].fields[0]
        assert best.field == name
        assert all(text[span.start : span.end] == span.text for span in best.evidence)
        assert best.evidence


def test_a_few_examples_are_enough(own_model):
    assert_knows_the_topics(own_model)
    assert tag(text="The striker scored twice in the cup final.", model=own_model)[0].fields == ()


def test_the_keyword_method_uses_the_same_file(own_model):
    (tagged,) = tag(text="We study a galaxy with a telescope.", model=own_model, method="keywords")
    assert tagged.fields[0].field == "astronomy"


def test_training_twice_gives_the_same_file(labelled, own_model, tmp_path):
    assert train_fields(labelled, output=tmp_path / "m").path.read_bytes() == own_model.read_bytes()


def test_from_a_table_with_its_own_headers_and_spellings(run, topics, tmp_path):
    rows = [[text, name] for name in topics for text in topics[name]]
    rows[1][1] = "Astronomy"
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["Abstract", "Topic"], *rows, ["No label here.", ""]])
    refused = run("train", "fields", "a.csv")
    assert refused.status == 1
    assert "--column fields=HEADER" in refused.stderr
    done = run("train", "fields", "a.csv", "--column", "fields=Topic", "-o", "m", "--json")
    assert done.lines[0]["examples"] == dict.fromkeys(topics, 4)
    assert "a.csv, line 14" in done.stderr
    assert_knows_the_topics(tmp_path / "m")


def test_from_a_folder_for_each_field(topics, tmp_path):
    for name, texts in topics.items():
        (tmp_path / "papers" / name).mkdir(parents=True)
        for number, text in enumerate(texts):
            (tmp_path / "papers" / name / f"{number}.txt").write_text(text)
    whole = train_fields(tmp_path / "papers", output=tmp_path / "m")
    each = train_fields((tmp_path / "papers").iterdir(), output=tmp_path / "n")
    assert whole.examples == each.examples == dict.fromkeys(topics, 4)
    assert_knows_the_topics(whole.path)


def test_from_descriptions_alone(tmp_path):
    (tmp_path / "f.yaml").write_text(
        "astronomy: Stars, planets and galaxies.\n"
        "baking: Making bread, cakes and pastry.\n"
        "law: {label: Law, description: Courts and trials., terms: [contract, crime]}\n"
    )
    assert_knows_the_topics(train_fields(tmp_path / "f.yaml", output=tmp_path / "m").path)


def test_from_a_skos_file_whose_root_is_no_field(tmp_path):
    (tmp_path / "f.ttl").write_text(
        """@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .
        :all a s:Concept; s:prefLabel "Subjects"; s:narrower :a, :b, :c .
        :a a s:Concept; s:prefLabel "Astronomy"; s:definition "Stars, planets and galaxies." .
        :b a s:Concept; s:prefLabel "Baking"; s:altLabel "pastry", "bread making" .
        :c a s:Concept; s:prefLabel "Law"; s:definition "Courts, judges and trials." ."""
    )
    trained = train_fields(tmp_path / "f.ttl", output=tmp_path / "m")
    assert sorted(trained.examples) == sorted(UNSEEN)
    assert_knows_the_topics(trained.path)


def test_from_the_accepted_tags_of_a_library(run, labelled, own_model, tmp_path):
    with Library(tmp_path / "legenda.db", create=True) as library:
        library.retag(model=own_model)
        library.add(labelled)
        assert "no tag has been accepted" in run("train", "fields").stderr
        for stored in library.papers():
            if stored.fields[0].field != "law":
                library.review.accept(stored.key)
    assert run("train", "fields", "--json").lines[0]["examples"] == {"astronomy": 4, "baking": 4}


def test_many_examples_need_no_vectors_and_none_teaches_what_to_leave(topics, tmp_path):
    chance = random.Random(0)
    rows = [
        {
            "abstract": " ".join(chance.sample(" ".join(texts).split(), 15)),
            "fields": ["none" if name == "law" else name],
        }
        for name, texts in topics.items()
        for _ in range(110)
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    trained = train_fields(tmp_path / "a.jsonl", output=tmp_path / "m")
    assert not trained.uses_vectors
    found = [tag(text=texts[1], model=trained.path)[0].fields for texts in topics.values()]
    assert [[each.field for each in tags] for tags in found] == [["astronomy"], ["baking"], []]


def test_definitions_without_english_words_are_refused(tmp_path):
    (tmp_path / "f.yaml").write_text("天文: 星\n法律: 法院\n", encoding="utf-8")
    with pytest.raises(InputError, match="English words"):
        train_fields(tmp_path / "f.yaml", output=tmp_path / "m")


def test_one_field_is_too_few_and_an_input_is_never_overwritten(tmp_path):
    (tmp_path / "f.yaml").write_text("law: Courts.\n")
    with pytest.raises(InputError, match="two fields"):
        train_fields(tmp_path / "f.yaml", output=tmp_path / "m")
    with pytest.raises(UsageError):
        train_fields(tmp_path / "f.yaml", output=tmp_path / "f.yaml")
    assert not (tmp_path / "m").exists()


@pytest.mark.parametrize(
    "text",
    [
        "no: Not yes.\n3.10:\n",
        "- no: Not yes.\n- 3.10\n",
        "fields:\n  - {name: no, description: Not yes.}\n  - name: 3.10\n",
    ],
)
def test_the_forms_of_definitions_agree_and_names_stay_text(text):
    assert parse_definitions(text) == [Field("no", "no", "Not yes."), Field("3.10", "3.10")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: x\na: y\n", "line 2: .*'a'"),
        ("a: x\nb: one: two\n", "line 2: this is not YAML"),
        ("a:\n  descripton: x\n", "line 2: a field has no 'descripton'"),
        ("a: &x [*x]\n", "text is expected"),
        ("just words", "neither a mapping nor a list"),
        ("# nothing\n", "defines no field"),
        ("[" * 5000, "not YAML"),
    ],
)
def test_faulty_definitions_are_refused_with_their_place(text, message):
    with pytest.raises(InputError, match=message):
        parse_definitions(text)


def test_a_damaged_foreign_or_newer_model_is_refused(own_model):
    content = own_model.read_bytes()
    arrays = load(content)
    damaged = [
        b"",
        content[:-9],
        save({"other": np.zeros(3)}),
        save(arrays | {"bias": arrays["bias"][1:]}),
        save(arrays | {"terms": arrays["terms"] * np.float16("nan")}),
    ]
    for each in damaged:
        with pytest.raises(ModelError, match="no field model, or it is damaged"):
            load_tagger(each)
    with pytest.raises(ModelError, match="newer"):
        load_tagger(content.replace(b'"format": 2', b'"format": 3'))


def test_a_folder_that_came_from_a_mac_still_names_its_field(tmp_path):
    texts = {"astronomy": "We observe a galaxy.", "law": "The court heard the appeal."}
    for field, text in texts.items():
        (tmp_path / field / "__MACOSX").mkdir(parents=True)
        (tmp_path / field / "a.txt").write_text(text)
    trained = train_fields([tmp_path / field for field in texts], output=tmp_path / "model")
    assert trained.examples == {"astronomy": 1, "law": 1}


def test_described_fields_leave_bare_names_untagged(tmp_path):
    topics = tmp_path / "topics.yaml"
    topics.write_text(
        "machine-translation: Translating text from one language to another.\n"
        "robot-manipulation: Robots that grasp and move objects.\n"
        "program-repair: Fixing the bugs of a program automatically.\n"
    )
    tagger = load_tagger(train_fields(topics, output=tmp_path / "topics.safetensors").path)
    titles = ["MinIO", "Docker", "Preface", "Lessons learned", "Grasping cups with a robot arm"]
    found = tagger.tag([Paper(title=title) for title in titles])
    assert [[tag.field for tag in each.fields] for each in found] == [
        *([[]] * 4),
        ["robot-manipulation"],
    ]
