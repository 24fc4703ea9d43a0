"""What is done to figures: recognising them, and linking them to concepts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID, uuid4

from legenda.diagrams import load_recogniser
from legenda.errors import InputError, ModelError
from legenda.linking import Linker
from legenda.pipeline.items import Batch, FigureItem, sound
from legenda.records import Figure, LinkedFigure

if TYPE_CHECKING:
    from legenda.diagrams.recogniser import Recogniser


@dataclass(frozen=True, kw_only=True)
class Recognising:
    """The step that finds each figure's diagrams and their kinds."""

    model: Path | bytes | None = None
    detector: Path | None = None
    fuse: bool = False
    image_only: bool = False
    run: UUID = field(default_factory=uuid4)
    """Keeps a later run from reusing a model whose file has changed since."""

    def recogniser(self) -> Recogniser:
        """Loaded once in each process."""
        return _recogniser(self)

    def __call__(self, batch: Batch) -> None:
        with _models_of(self.run).needed_by(sound(batch, FigureItem)) as items:
            if unseen := [item for item in items if item.survey is None]:
                surveys = self.recogniser().survey([item.record for item in unseen])
                for item, survey in zip(unseen, surveys, strict=True):
                    if isinstance(survey, InputError):
                        item.error = survey
                    else:
                        item.survey = survey
            for item in items:
                if item.survey:
                    seen = self.recogniser().decide(item.evidence, item.survey, self.image_only)
                    item.recognition = seen


class Linking:
    """The step that gives each recognised figure its concept. The linker loads at the first."""

    def __init__(self, load: Callable[[], Linker], *, image_only: bool = False) -> None:
        self.linker = cache(load)
        self._image_only = image_only
        self._models = _Models()

    def loading_behind(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """The batches. The linker loads while the workers have the first one with figures."""
        for batch in batches:
            yield batch
            if sound(batch, FigureItem):
                with suppress(ModelError):  # The step itself reports it, for each figure.
                    self.linker()

    def __call__(self, batch: Batch) -> None:
        with self._models.needed_by(sound(batch, FigureItem)) as items:
            ready = [(item, item.recognition) for item in items if item.recognition]
            if not ready:
                return
            links = self.linker().link(
                [_bare(item.evidence) if self._image_only else item.evidence for item, _ in ready],
                [seen for _, seen in ready],
                [None if self._image_only else item.document for item, _ in ready],
            )
            for (item, seen), link in zip(ready, links, strict=True):
                item.linked = LinkedFigure(item.record, seen, link)


class _Models:
    """A model that fails to load fails only the figures, and is not tried again in the run."""

    def __init__(self) -> None:
        self._error: ModelError | None = None

    @contextmanager
    def needed_by(self, items: list[FigureItem]) -> Iterator[list[FigureItem]]:
        """The items to work on: none, once a model has failed."""
        try:
            yield [] if self._error else items
        except ModelError as error:
            self._error = error
        for item in items:
            item.error = item.error or self._error


@lru_cache(maxsize=1)
def _models_of(_run: UUID) -> _Models:
    return _Models()


@lru_cache(maxsize=1)
def _recogniser(step: Recognising) -> Recogniser:
    return load_recogniser(step.model, step.detector, step.fuse)


def _bare(figure: Figure) -> Figure:
    return replace(figure, caption="", heading="", context="", name="", passage=None)
