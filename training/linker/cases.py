"""Labelled figures as ranking problems."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from benchmarks.link_figures import accepted
from legenda.linking import Example
from legenda.linking.clues import gather
from legenda.linking.examples import ExampleIndex
from legenda.linking.features import Evidence, Features
from legenda.linking.knowledge import Knowledge
from legenda.records import Figure, Recognition

_PICTURE_FOLDERS = frozenset({"img", "images", "figures", "assets", "drawings", "resources"})


@dataclass(frozen=True)
class Sample:
    """A figure that has a concept, as seen by a recogniser that never met its book."""

    figure: Figure
    seen: Recognition
    book: str
    path: str
    """Where the book keeps the image."""


@dataclass(frozen=True)
class Case:
    sample: Sample
    setting: str
    candidates: dict[str, Features]


def cases(samples: Sequence[Sample], known: Knowledge) -> Iterator[Case]:
    """Each figure as listed, bare, under its original file name, and in a reviewed library.

    The lists have no headings, so the image's folder, which is often its chapter, stands in.
    """
    chance = random.Random(0)
    for sample in samples:
        path = PurePosixPath(sample.path)
        titled = replace(sample.figure, name=path.name, heading=_chapter(path))
        others = [one for one in samples if one is not sample]
        reviewed = [
            (one.figure, one.seen) for one in others if chance.random() < _review_rate(one, sample)
        ]
        yield _case(sample, "as listed", sample.figure, [], known)
        yield _case(sample, "image only", Figure(image=sample.figure.image), [], known)
        yield _case(sample, "with titles", titled, [], known)
        yield _case(sample, "after review", sample.figure, accepted(reviewed, known.graph), known)


def _review_rate(other: Sample, sample: Sample) -> float:
    return 0.75 if other.book == sample.book else 0.1


def _chapter(path: PurePosixPath) -> str:
    folders = [name for name in path.parent.parts if name.lower() not in _PICTURE_FOLDERS]
    return folders[-1].replace("_", " ") if folders else ""


def _case(
    sample: Sample, setting: str, figure: Figure, examples: Sequence[Example], known: Knowledge
) -> Case:
    (clues,) = gather([(figure, sample.seen)], known.vectors)
    similar = ExampleIndex(examples, known.graph).closest(clues.image)
    return Case(sample, setting, Evidence(known, clues, similar).candidates())
