"""Running a stage over batches: in this process, in a pool of others, or on a cluster."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from legenda.errors import LegendaError, UsageError

Batch = TypeVar("Batch")
Result = TypeVar("Result")
Element = TypeVar("Element")


def batched(elements: Iterable[Element], size: int) -> Iterator[list[Element]]:
    iterator = iter(elements)
    while batch := list(islice(iterator, size)):
        yield batch


class Workers:
    """Maps stages over batches, in order, with a bounded amount of work in flight."""

    def __init__(self, executor: Executor | None = None, in_flight: int = 1) -> None:
        self._executor = executor
        self._in_flight = in_flight

    def map(self, stage: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
        """`stage` travels with each batch, so keep it small and let it cache its models."""
        if self._executor is None:
            yield from map(stage, batches)
            return
        pending: deque[Future[Result]] = deque()
        try:
            for batch in batches:
                pending.append(self._executor.submit(stage, batch))
                if len(pending) >= self._in_flight:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor as error:
            raise LegendaError(
                "A worker process died, perhaps for lack of memory. Run again with --jobs 1."
            ) from error

    def pair(
        self,
        stage: Callable[[Batch], Result],
        elements: Iterable[Element],
        prepare: Callable[[Element], Batch],
    ) -> Iterator[tuple[Element, Result]]:
        """Each element with the stage's result for it. Only what `prepare` makes of it travels."""
        waiting: deque[Element] = deque()

        def batches() -> Iterator[Batch]:
            for element in elements:
                waiting.append(element)
                yield prepare(element)

        for result in self.map(stage, batches()):
            yield waiting.popleft(), result


@contextmanager
def workers(jobs: int, cluster: str | None = None) -> Iterator[Workers]:
    """This process for one job, that many processes for more, or a Dask scheduler's workers."""
    if jobs < 1:
        raise UsageError(f"jobs must be 1 or more, not {jobs}.")
    if cluster is not None:
        if jobs > 1:
            raise UsageError("A cluster brings its own workers. Give either jobs or a cluster.")
        from legenda.library.cluster import connected

        with connected(cluster) as (executor, slots):
            yield Workers(executor, in_flight=2 * slots)
        return
    if jobs == 1:
        yield Workers()
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    threads = max(1, (os.cpu_count() or 1) // jobs)
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, (threads,))
    try:
        yield Workers(pool, in_flight=2 * jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(threads: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    for setting in ("LEGENDA_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ[setting] = str(threads)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A pool's worker would otherwise wait for ever once its parent is killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
