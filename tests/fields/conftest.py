import json

import pytest

from legenda import train_fields

TOPICS = {
    "astronomy": [
        "We observe a distant galaxy with a radio telescope and measure its redshift.",
        "A survey of stars reveals planets that orbit within the habitable zone.",
        "The telescope resolves gas falling into the black hole at the centre of a galaxy.",
        "Spectra of old stars date the formation of the galaxy.",
    ],
    "baking": [
        "Sourdough bread rises more slowly when the dough is kept cold before it enters the oven.",
        "We vary the flour and the yeast in a dough and weigh each loaf of bread.",
        "Butter and sugar decide how crisp a pastry is when it leaves the oven.",
        "Kneading the dough develops gluten, which gives bread its crumb.",
    ],
    "law": [
        "The court held that the contract was void and awarded damages to the plaintiff.",
        "We review how judges interpret the statute in appeals before the supreme court.",
        "A defendant's right to counsel shapes the verdict of a criminal trial.",
        "Liability for negligence in contract and tort has widened in the court of appeal.",
    ],
}


@pytest.fixture(scope="session")
def topics():
    return TOPICS


@pytest.fixture(scope="session")
def labelled(tmp_path_factory):
    path = tmp_path_factory.mktemp("labelled") / "topics.jsonl"
    rows = [{"abstract": text, "fields": [name]} for name in TOPICS for text in TOPICS[name]]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="session")
def own_model(labelled):
    return train_fields(labelled, output=labelled.with_name("topics.safetensors")).path
