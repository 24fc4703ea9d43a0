"""Running a stage over batches: in this process, in a pool of others, or on a cluster."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from legenda.errors import LegendaError, UsageError
from legenda.models.runtime import one_blas_thread
from legenda.pipeline import executors
from legenda.pipeline.cluster import connected
from legenda.pipeline.items import Batch

Element = TypeVar("Element")
Result = TypeVar("Result")

_ATTEMPTS = 4
_SECONDS_A_TURN = 0.0002
_MOST_CRASHES_IN_A_ROW = 32  # Halving finds one bad item in fewer; beyond, no item is to blame.


def batched(elements: Iterable[Element], size: int) -> Iterator[list[Element]]:
    iterator = iter(elements)
    while batch := list(islice(iterator, size)):
        yield batch


class CrashError(LegendaError):
    """The work on one item raised an unforeseen error, or killed its process."""


class Workers:
    """Maps a stage over batches, in order, with a bounded amount of work in flight."""

    def __init__(self, executor: Executor, in_flight: int) -> None:
        self._executor = executor
        self._in_flight = in_flight
        self._crashes_in_a_row = 0

    def map(self, stage: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
        """Each batch's result. An item that crashes the stage is sent again with a `CrashError`."""
        pending: deque[tuple[Batch, Future[Result]]] = deque()

        def finish() -> Result:
            batch, future = pending.popleft()
            for _ in range(_ATTEMPTS):
                if not (cause := self._crash(future)):
                    return future.result()
                wait([other for _, other in pending])  # Alone, a batch cannot be blamed wrongly.
                self._blame(stage, [item for item in batch if item.error is None])
                future = self._executor.submit(stage, batch)
            raise _hopeless(cause)

        for batch in batches:
            pending.append((batch, self._executor.submit(stage, batch)))
            if len(pending) >= self._in_flight:
                yield finish()
        while pending:
            yield finish()

    def _blame(self, stage: Callable[[Batch], Result], suspects: Batch) -> None:
        """Find by halving the items that crash the stage by themselves, and mark them."""
        cause = self._crash(self._executor.submit(stage, suspects))
        if cause and len(suspects) == 1:
            suspects[0].error = CrashError(f"the work on it crashed ({cause}), so it is left out.")
        elif cause:
            middle = len(suspects) // 2
            self._blame(stage, suspects[:middle])
            self._blame(stage, suspects[middle:])

    def _crash(self, future: Future[Result]) -> str | None:
        """Why the task crashed, if it did. An error that is meant for the user is raised."""
        error = future.exception()
        if error is None:
            self._crashes_in_a_row = 0
            return None
        if isinstance(error, LegendaError | OSError):
            raise error
        cause = f"{type(error).__name__}: {error}".partition("\n")[0].rstrip(": .")
        if isinstance(error, BrokenExecutor):
            cause = "its process died, perhaps for lack of memory"
        self._crashes_in_a_row += 1
        if self._crashes_in_a_row > _MOST_CRASHES_IN_A_ROW:
            raise _hopeless(cause) from error
        return cause


def _hopeless(cause: str | None) -> LegendaError:
    return LegendaError(
        f"The work keeps crashing ({cause}), and no one item is to blame. "
        "Try fewer jobs, or more memory."
    )


@contextmanager
def _quick_turns() -> Iterator[None]:
    """A survey gives up the GIL at each of its thousand steps in NumPy. At Python's default, it
    would wait 5 ms each time for the thread that links."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SECONDS_A_TURN)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


@contextmanager
def workers(jobs: int, cluster: str | None = None, *, ahead: bool = False) -> Iterator[Workers]:
    """This process for one job, that many processes for more, or a Dask scheduler's workers.

    With `ahead`, one job works on the next batches while the caller takes the last. That pays for
    a stage that is mostly outside Python.
    """
    if jobs < 1:
        raise UsageError(f"jobs must be 1 or more, not {jobs}.")
    if cluster is not None:
        if jobs > 1:
            raise UsageError("A cluster brings its own workers. Give either jobs or a cluster.")
        with connected(cluster) as (remote, in_flight):
            yield Workers(remote, in_flight)
        return
    if jobs == 1 and not ahead:
        with one_blas_thread():
            yield Workers(executors.Inline(), in_flight=1)
        return
    local = executors.BackgroundThread() if jobs == 1 else executors.Processes(jobs)
    try:
        with one_blas_thread(), _quick_turns():
            yield Workers(local, in_flight=2 * jobs + 3)
    finally:
        local.shutdown(cancel_futures=True)
