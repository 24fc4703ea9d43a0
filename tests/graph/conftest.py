import json
import shutil

import pytest
from library_samples import POSE

from legenda import Library


@pytest.fixture(scope="module")
def filled(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("sources")
    shutil.copy(examples / "lecture-notes" / "figures" / "balanced.png", folder)
    (folder / "notes.md").write_text("![An AVL tree](balanced.png)\n")
    (folder / "papers.jsonl").write_text(json.dumps(POSE))
    with Library(folder / "filled.db") as library:
        library.add([folder / "notes.md", folder / "papers.jsonl"])
    return folder / "filled.db"


@pytest.fixture
def library(filled, tmp_path):
    with Library(shutil.copy(filled, tmp_path / "legenda.db")) as opened:
        yield opened
