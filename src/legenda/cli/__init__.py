"""The `legenda` command: a thin caller of the public API."""

import atexit
import gc
import importlib
import io
import logging
import pkgutil
import sys

from legenda.cli import commands
from legenda.cli.groups import app, keep_summaries_whole
from legenda.cli.output import NoticeHandler, notice
from legenda.errors import LegendaError, UsageError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""At Python's default, a tenth of a short command goes to searching fresh imports for garbage."""

# Importing a module of `commands` registers its commands.
for _module in pkgutil.iter_modules(commands.__path__):
    importlib.import_module(f"{commands.__name__}.{_module.name}")
keep_summaries_whole(app)


def main() -> None:
    """Run the command line. Bad input ends in a message and a status, never a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The console may not be UTF-8.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Taking the graph and the models apart would take another tenth.
    log = logging.getLogger("legenda")
    log.setLevel(logging.INFO)
    log.handlers = [NoticeHandler()]
    try:
        app(prog_name="legenda")
    except LegendaError as error:
        notice(f"error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        notice(f"error: {place}{error.strerror or error}")
        sys.exit(1)
