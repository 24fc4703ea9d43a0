import json

import pytest
from library_samples import POSE

from legenda import Library


@pytest.fixture
def stocked(tmp_path):
    """`legenda.db` in the working folder, holding one paper that must never be lost."""
    (tmp_path / "kept.jsonl").write_text(json.dumps(POSE) + "\n")
    path = tmp_path / "legenda.db"
    with Library(path) as library:
        library.add(tmp_path / "kept.jsonl")
    yield path
    with Library(path) as library:
        assert library.check() == []
        assert library.get("pose").fields[0].field == "human-pose"


@pytest.fixture
def many_papers(tmp_path):
    def write(count, name="many.jsonl"):
        titles = (f"Tracking objects, part {number} of {name}" for number in range(count))
        records = ({"title": title, "abstract": "We track objects."} for title in titles)
        (tmp_path / name).write_text("".join(json.dumps(record) + "\n" for record in records))
        return tmp_path / name

    return write
