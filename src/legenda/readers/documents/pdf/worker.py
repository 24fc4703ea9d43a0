"""Running PDF jobs in a child process, so that a hang or a crash costs only one page.

The child is a plain subprocess. Unlike one of `multiprocessing`, it does not import the user's
script, and a pool's worker may start it.
"""

import atexit
import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from legenda.errors import InputError

SECONDS_A_PAGE = 20.0
_SECONDS_TO_START = 60.0

_idle: list["_Child"] = []
_begun: dict[tuple[int, bytes], "_Child"] = {}
"""By thread and job, the children at work on a job whose messages nobody has asked for yet."""


class StoppedError(InputError):
    """The child hung or crashed, on `page` or else while it opened the file."""

    def __init__(self, page: int | None, timed_out: bool) -> None:
        what = "the page" if page else "opening the PDF"
        hung = f"{what} took longer than the time limit of {SECONDS_A_PAGE:g} s"
        cause = hung if timed_out else f"{what} crashed the PDF reader or ran it out of memory"
        super().__init__(f"{cause}. Print the file to a new PDF and add that.")
        self.page = page


class _Child:
    def __init__(self) -> None:
        # The child finds this very package, and nothing in the working folder.
        paths = os.pathsep.join(os.path.abspath(entry) for entry in sys.path if entry)  # noqa: PTH100
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.jobs"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
        )
        self.parent = os.getpid()
        self.timed_out = False
        if self.receive(_SECONDS_TO_START) is None:
            self.stop()
            raise InputError("the PDF reader did not start. Check that pypdfium2 is installed.")

    @property
    def usable(self) -> bool:
        return self.parent == os.getpid() and self._process.poll() is None

    def send(self, job: bytes) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # The next `receive` reports it.
            self._process.stdin.write(job)
            self._process.stdin.flush()

    def receive(self, seconds: float) -> dict[str, Any] | None:
        """The next message, or None if the child died or was killed for taking too long."""
        assert self._process.stdout
        timer = threading.Timer(seconds, self._time_out)
        timer.start()
        try:
            line = self._process.stdout.readline()
        finally:
            timer.cancel()
        return json.loads(line) if line.endswith(b"\n") else None

    def _time_out(self) -> None:
        self.timed_out = True
        self._process.kill()

    def stop(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


@contextmanager
def begun(path: Path, do: str, skip: list[int], **settings: object) -> Iterator[None]:
    """A child starts on a job at once. Within the block, `run` of the same job takes it over."""
    job = _job(path, do, skip, settings)
    key = threading.get_ident(), job
    with suppress(InputError):  # `run` reports it.
        _begun[key] = _working_on(job)
    try:
        yield
    finally:
        if unasked := _begun.pop(key, None):
            unasked.stop()


def run(path: Path, do: str, skip: list[int], **settings: object) -> Iterator[dict[str, Any]]:
    """The messages of a function in `jobs`. The clock runs only while the caller waits."""
    job = _job(path, do, skip, settings)
    child = _begun.pop((threading.get_ident(), job), None) or _working_on(job)
    page = None
    finished = False
    refusal = None
    try:
        while not finished:
            message = child.receive(SECONDS_A_PAGE)
            if message is None:
                raise StoppedError(page, child.timed_out)
            page = message.get("at", page)
            refusal = message.get("refused", refusal)
            finished = "done" in message
            if not message.keys() & {"at", "refused", "done"}:
                yield message
    finally:
        if finished:
            _idle.append(child)
        else:
            child.stop()
    if refusal:
        raise InputError(refusal)


def _job(path: Path, do: str, skip: list[int], settings: dict[str, object]) -> bytes:
    job = {"path": str(path.absolute()), "do": do, "skip": skip, **settings}
    return json.dumps(job).encode() + b"\n"


def _working_on(job: bytes) -> _Child:
    child = _available()
    child.send(job)
    return child


def _available() -> _Child:
    with suppress(IndexError):
        while not (child := _idle.pop()).usable:
            pass
        return child
    return _Child()


@atexit.register
def _stop_all() -> None:
    for child in (*_idle, *_begun.values()):
        if child.usable:
            child.stop()
