"""Linking figures to concepts, without storing anything."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from legenda.arguments import Sources, listed
from legenda.errors import InputError, UsageError
from legenda.graph import starter_graph
from legenda.graph.slugs import slug
from legenda.images import draw_regions, embedded_words, open_image
from legenda.library.contents import opened
from legenda.linking import check_method, load_linker
from legenda.linking.base import given_entity
from legenda.models import image_encoder
from legenda.models.ocr import is_available as ocr_is_available
from legenda.pipeline import stages
from legenda.pipeline.figures import Linking, Recognising
from legenda.pipeline.items import Batch, FigureItem, items_of, report_errors, sound
from legenda.pipeline.parallel import workers
from legenda.pipeline.picture_words import ReadingWhereInDoubt
from legenda.problems import OnProblem, raise_errors
from legenda.readers.options import ReadOptions, Role
from legenda.readers.sources import read_all
from legenda.readers.text import encodable
from legenda.records import Document, Figure, LinkedFigure, Problem
from legenda.store.settings import Settings

_LONGEST_ENTITY = 200
_LONGEST_FILE_NAME = 60


def link(
    sources: str | Path | Iterable[str | Path],
    *,
    caption: str | None = None,
    entity: str | None = None,
    image_only: bool = False,
    method: str | None = None,
    model: str | Path | None = None,
    detector: str | Path | None = None,
    fuse: bool = False,
    library: str | Path | None = None,
    treat_as: Role | None = None,
    draw: str | Path | None = None,
    ocr: bool = True,
    triples: bool = True,
    jobs: int = 1,
    on_problem: OnProblem = raise_errors,
) -> list[LinkedFigure]:
    """Find the kind and the concept of each figure in images, documents and folders.

    Args:
        caption: replaces each figure's own.
        entity: what the image shows, in place of the recogniser's answer.
        image_only: ignore the caption, heading, paragraph and file name.
        method: `default`, `velr` or `v2vel`.
        model: a file from `legenda train diagrams`.
        detector: a YOLOv5 export, used alone or, with `fuse`, beside the recogniser.
        library: an existing library, whose graph, models and accepted figures are then used.
        treat_as: what the documents are, in place of a guess.
        draw: a folder that receives each image with its regions drawn on it.
        ocr: with the `ocr` extra, read the words in a picture whose text leaves doubt.
        triples: False is quicker. It finds the same concepts, but may leave out their triples.
        jobs: worker processes.
        on_problem: is told of input that fails; by default that raises `InputError`.
    """
    return list(
        iter_links(
            sources,
            caption=caption,
            entity=entity,
            image_only=image_only,
            method=method,
            model=model,
            detector=detector,
            fuse=fuse,
            library=library,
            treat_as=treat_as,
            draw=draw,
            ocr=ocr,
            triples=triples,
            jobs=jobs,
            on_problem=on_problem,
        )
    )


def iter_links(
    sources: str | Path | Iterable[str | Path],
    *,
    caption: str | None = None,
    entity: str | None = None,
    image_only: bool = False,
    method: str | None = None,
    model: str | Path | None = None,
    detector: str | Path | None = None,
    fuse: bool = False,
    library: str | Path | None = None,
    treat_as: Role | None = None,
    draw: str | Path | None = None,
    ocr: bool = True,
    triples: bool = True,
    jobs: int = 1,
    on_problem: OnProblem = raise_errors,
) -> Iterator[LinkedFigure]:
    """As `link`, but yields each figure when it is ready, so memory does not grow with input."""
    recognising = Recognising(
        model=Path(model) if model else None,
        detector=Path(detector) if detector else None,
        fuse=fuse,
        image_only=image_only,
    )
    given = None if entity is None else _GivenEntity(encodable(entity))
    if given and (model or detector or fuse):
        raise UsageError("An entity takes the place of the model and the detector. Give one.")
    records = read_figures(sources, treat_as, on_problem)
    if caption is not None:
        records = (
            replace(each, caption=encodable(caption), passage=None)
            if isinstance(each, Figure)
            else each
            for each in records
        )
    linked = link_figures(
        records, recognising, method, library, jobs, on_problem, given, ocr and not given, triples
    )
    return _drawn(linked, Path(draw)) if draw else linked


def read_figures(
    sources: Sources, treat_as: Role | None, on_problem: OnProblem
) -> Iterator[Document | Figure]:
    """The figures under some names, each after its document."""
    found = False
    for record in read_all(listed(sources), ReadOptions(treat_as=treat_as, papers=False)):
        if isinstance(record, Problem):
            found |= record.severity == "error"
            on_problem(record)
        elif isinstance(record, Document | Figure):
            found |= isinstance(record, Figure)
            yield record
    if not found:
        on_problem(Problem("", "", "The input holds no figure.", "warning"))


def link_figures(
    records: Iterable[Document | Figure],
    recognising: Recognising,
    method: str | None,
    library: str | Path | None,
    jobs: int,
    on_problem: OnProblem,
    entity: _GivenEntity | None = None,
    ocr: bool = False,
    triples: bool = True,
) -> Iterator[LinkedFigure]:
    if jobs == 1 and not entity:
        image_encoder.load_meanwhile()
    if library is None:
        settings, graph, examples = Settings(), None, []
    else:
        with opened(library) as held:
            settings, graph, examples = held.settings(), held.concept_graph(), held.examples()
    method = check_method(method or settings.link_method)
    if method == "v2vel" and entity:
        raise UsageError("v2vel compares images, and cannot use an entity.")
    if method == "v2vel" and not examples:
        cause = "v2vel needs a library with accepted figures, so nothing will be linked."
        on_problem(Problem("", "", cause, "warning"))
    step = entity or replace(recognising, model=recognising.model or settings.diagram_model)
    linking = Linking(
        lambda: load_linker(
            method, graph or starter_graph(), examples, settings.base_iri, triples=triples
        ),
        image_only=recognising.image_only,
    )
    reads_words = ocr and method == "default" and ocr_is_available()
    last = ReadingWhereInDoubt(step, linking) if reads_words else linking
    batches = linking.loading_behind(stages.batches(items_of(records)))
    with workers(jobs, ahead=True) as pool:
        for batch in stages.run(batches, pool, [step], last):
            report_errors(batch, on_problem)
            yield from (item.linked for item in sound(batch, FigureItem) if item.linked)


@dataclass(frozen=True)
class _GivenEntity:
    """The step that stands in for the recogniser when the user names what the image shows."""

    name: str

    def __post_init__(self) -> None:
        if not slug(self.name) or len(self.name) > _LONGEST_ENTITY:
            raise UsageError(f"The entity must be a name of up to {_LONGEST_ENTITY} characters.")

    def __call__(self, batch: Batch) -> None:
        for item in sound(batch, FigureItem):
            figure = item.record
            try:
                seen = given_entity(self.name, open_image(figure.image).size)
                item.recognition = replace(seen, words=figure.words or embedded_words(figure.image))
            except InputError as error:
                item.error = error


def _drawn(figures: Iterable[LinkedFigure], folder: Path) -> Iterator[LinkedFigure]:
    """Pass the figures on, saving each with its boxes. The suffix spares the original images."""
    folder.mkdir(parents=True, exist_ok=True)
    taken: set[str] = set()
    for linked in figures:
        figure = linked.figure
        stem = slug(figure.id.rpartition("/")[2])[-_LONGEST_FILE_NAME:] or "figure"
        names = (f"{stem}-{copy}" if copy > 1 else stem for copy in count(1))
        name = next(name for name in names if name not in taken)
        taken.add(name)
        picture = draw_regions(open_image(figure.image), linked.recognition.regions)
        picture.save(folder / f"{name}.regions.png")
        yield linked
