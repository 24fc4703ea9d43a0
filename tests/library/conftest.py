import json
import shutil

import pytest

from legenda import Library


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "legenda.db") as opened:
        yield opened
        assert opened.check() == []


@pytest.fixture
def write_papers(tmp_path):
    def write(name, *records):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    return write


@pytest.fixture
def notes(tmp_path, examples):
    """A folder with one document, which uses two images."""
    folder = tmp_path / "notes"
    folder.mkdir()
    for name in ("balanced.png", "list.png"):
        shutil.copy(examples / "lecture-notes" / "figures" / name, folder)
    (folder / "notes.md").write_text(
        "# Notes\n\n![An AVL tree](balanced.png)\n\n![A singly linked list](list.png)\n"
    )
    return folder
