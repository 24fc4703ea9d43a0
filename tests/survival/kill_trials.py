"""Kills a command at random moments, and checks what each kill leaves behind.

Usage: kill_trials.py START_LIBRARY TRIALS ARGUMENT...

This runs as a process of its own, which loads the models once and forks for each trial. Moments
are counted in steps of SQLite's work, so they repeat from run to run and fall inside transactions.
"""

import io
import os
import random
import shutil
import signal
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from legenda import Library
from legenda.cli import app
from legenda.store.database import Database

LIBRARY = Path("trial.db")


class Fuse:
    """Counts statements and virtual machine steps; the process dies at step `length`."""

    def __init__(self):
        self.steps, self.length = 0, None
        connect = Database._connect

        def watched(database, mode):
            connection = connect(database, mode)
            connection.set_trace_callback(self.step)
            connection.set_progress_handler(self.step, 50)
            return connection

        Database._connect = watched

    def step(self, *_):
        self.steps += 1
        if self.steps == self.length:
            os.kill(os.getpid(), signal.SIGKILL)


def reset(start):
    for path in Path().glob(f"{LIBRARY}*"):
        path.unlink()
    shutil.copy(start, LIBRARY)


def run(arguments):
    with redirect_stdout(io.StringIO()):
        app([*arguments, "--library", str(LIBRARY)], standalone_mode=False)


def state():
    with Library(LIBRARY, create=False) as library:
        assert library.check() == []
        log = [replace(decision, made_at="") for decision in library.review.log()]
        return (
            library.sources(),
            list(library.papers()),
            list(library.figures()),
            log,
            library.graph.vocabularies(),
            [library.graph.find(name) for name in ("oak", "elm", "ash")],
        )


def main(start, trials, *arguments):
    fuse = Fuse()
    reset(start)
    before = state()
    fuse.steps = 0
    run(arguments)
    steps, after = fuse.steps, state()
    assert after != before
    for moment in random.Random(0).choices(range(1, steps), k=int(trials)):
        reset(start)
        if not (child := os.fork()):
            fuse.steps, fuse.length = 0, moment
            run(arguments)
            os._exit(0)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL, moment
        sources = state()[0]
        assert all(source in before[0] or source in after[0] for source in sources), moment
        run(arguments)
        assert state() == after, moment


if __name__ == "__main__":
    main(*sys.argv[1:])
