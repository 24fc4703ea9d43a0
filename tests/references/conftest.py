from dataclasses import dataclass

import pytest

from legenda.readers.options import ReadOptions
from legenda.readers.sources import read_all
from legenda.records import Figure, Paper, Problem


@dataclass
class Reading:
    items: list

    @property
    def papers(self):
        return [item for item in self.items if isinstance(item, Paper)]

    @property
    def paper(self):
        assert not self.errors
        (paper,) = self.papers
        return paper

    @property
    def titles(self):
        return [paper.title for paper in self.papers]

    @property
    def figures(self):
        return [item for item in self.items if isinstance(item, Figure)]

    @property
    def errors(self):
        return self._problems("error")

    @property
    def warnings(self):
        return self._problems("warning")

    def _problems(self, severity):
        problems = (item for item in self.items if isinstance(item, Problem))
        return [f"{p.place}: {p.cause}" for p in problems if p.severity == severity]


@pytest.fixture(scope="session")
def read_source():
    def read(source, **options):
        return Reading(list(read_all([source], ReadOptions(**options))))

    return read


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """For property tests, which cannot have a folder for each example."""
    return tmp_path_factory.mktemp("references")


@pytest.fixture(scope="session")
def read(folder, read_source):
    """Save text or bytes under a name, and read that file."""

    def save_and_read(name, content, **options):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_source(folder / name, **options)

    return save_and_read
