"""Where a stage runs on this machine: in the caller's thread, in another, or in processes."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from legenda.models.runtime import thread_count

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Result = TypeVar("Result")

_THREAD_SETTINGS = ("LEGENDA_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS")


class Inline(Executor):
    def submit(self, task: Callable[..., Result], /, *given: Any, **named: Any) -> Future[Result]:
        future: Future[Result] = Future()
        try:
            future.set_result(task(*given, **named))
        except Exception as error:
            future.set_exception(error)
        return future


class BackgroundThread(ThreadPoolExecutor):
    """One thread. While a model is missing, the first task runs inline: only there can Ctrl-C
    stop its download."""

    def __init__(self) -> None:
        from legenda.models import image_encoder, text_encoder

        super().__init__(max_workers=1)
        self._is_warm = all(each.MODEL.folder.is_dir() for each in (image_encoder, text_encoder))

    def submit(self, task: Callable[..., Result], /, *given: Any, **named: Any) -> Future[Result]:
        submit = super().submit if self._is_warm else Inline().submit
        self._is_warm = True
        return submit(task, *given, **named)


class Processes(Executor):
    """loky's pool, which starts afresh once one of its workers has died."""

    def __init__(self, jobs: int) -> None:
        from multiprocessing import Pipe

        from loky import get_reusable_executor

        threads = str(max(1, thread_count() // jobs))
        lifeline, self._held_end = Pipe(duplex=False)
        self._pool = partial(
            get_reusable_executor,
            jobs,
            timeout=None,
            initializer=_start_worker,
            initargs=(lifeline,),
            env=dict.fromkeys(_THREAD_SETTINGS, threads),
        )

    def submit(self, task: Callable[..., Result], /, *given: Any, **named: Any) -> Future[Result]:
        try:
            return cast(Future[Result], self._pool().submit(task, *given, **named))
        except BrokenExecutor:  # A worker died at this very moment.
            return self.submit(task, *given, **named)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool().shutdown(wait, kill_workers=cancel_futures)


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: Connection) -> None:
    """A pool's worker would otherwise wait for ever once its parent is killed."""
    with suppress(EOFError):
        lifeline.recv()
    os._exit(1)
