"""Items are cut into batches, analysed by the workers, and linked in this process."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from legenda.pipeline.items import Batch, DocumentItem, FigureItem, Item, LastItem
from legenda.pipeline.parallel import Workers
from legenda.records import Dependency, Problem

Step: TypeAlias = Callable[[Batch], None]
"""Fills in results on the items that it is for. It travels to the workers, so keep it small."""

# A batch is about two seconds of work, and an interruption loses only the few in flight.
BATCH_WEIGHT = 256
_FIGURE_WEIGHT = 16
_FIGURES_LINKED_TOGETHER = 32


def run(
    batches: Iterable[Batch], workers: Workers, analysis: Sequence[Step], link: Step | None = None
) -> Iterator[Batch]:
    """The batches in order, with their results. Linking stays here, so the graph loads once."""
    for batch in workers.map(_Analysis(analysis), batches):
        if link:
            link(batch)
        yield batch


def batches(items: Iterable[Item[Any]]) -> Iterator[Batch]:
    """Batches span sources, so that small files also fill the cores.

    A document's figures inform each other's links. So they are parted only after every 32, and
    get the same links whatever is read before them. A paper's figures end their batch: a PDF is
    slow to read, and the workers would wait for several.
    """
    batch: Batch = []
    weight = 0
    document, figures_before = None, 0
    paper = None
    for item in items:
        if isinstance(item, FigureItem) and item.document is not None:
            figures_before = figures_before + 1 if item.document is document else 0
            document = item.document
            may_cut = figures_before % _FIGURES_LINKED_TOGETHER == 0
        else:  # A problem or a used file may stand between two figures.
            is_aside = isinstance(item.record, Problem | Dependency)
            may_cut = document is None or not is_aside
            document = document if is_aside else None
        if may_cut and weight >= BATCH_WEIGHT and not isinstance(item, LastItem):
            yield batch
            batch, weight = [], 0
        batch.append(item)
        if isinstance(item, DocumentItem) and item.is_paper:
            paper = item.record
        if isinstance(item, FigureItem):
            weight += BATCH_WEIGHT if paper and item.document is paper else _FIGURE_WEIGHT
        else:
            weight += 1
    if batch:
        yield batch


@dataclass(frozen=True)
class _Analysis:
    steps: Sequence[Step]

    def __call__(self, batch: Batch) -> Batch:
        for step in self.steps:
            step(batch)
        return batch
