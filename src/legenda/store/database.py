"""Opening the library file, and transactions on it.

Reading never changes the file. One that would have to change first, because its format is older
or it has no write-ahead log, is read through a temporary copy until the first write.
"""

import logging
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from legenda.errors import LibraryError
from legenda.store import migrations, word_index
from legenda.store.library_file import (
    NO_LIBRARY,
    check_sqlite,
    database_uri,
    explained,
    has_log,
    is_writable,
)

log = logging.getLogger(__name__)

_LOCK_WAIT_SECONDS = 120
_MOST_IDLE = 4
"""So many connections wait for the next read, since a new one must parse the schema first."""


class Database:
    """A library file. No two open transactions share a connection, so threads may share this."""

    def __init__(self, path: Path, *, create: bool) -> None:
        check_sqlite()
        self.path = path.absolute()
        if not create and not path.exists():
            raise LibraryError(f"{path}: there is no library here. Make one with `legenda add`.")
        if path.is_file() and path.stat().st_size == 1:  # SQLite would overwrite it as empty.
            raise LibraryError(f"{self.path}: {NO_LIBRARY}")
        self._is_writable = is_writable(path)
        self._is_ready = False  # Whether the file itself can be used, with no copy or migration.
        self._lock = threading.RLock()
        self._copy: tuple[int, Path] | None = None  # After the data version that it was made at.
        self._idle: list[sqlite3.Connection] = []
        self._most_idle, self._idle_lock = _MOST_IDLE, threading.Lock()
        self._opened = ExitStack()
        try:
            self._open(create)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._idle_lock:
            self._most_idle = 0
            while self._idle:
                self._idle.pop().close()
        self._opened.close()

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """A consistent snapshot, which neither waits for a writer nor holds one up."""
        with explained(self.path), ExitStack() as to_close:
            # Any other connection takes its file to be unchanging, and so would go stale.
            is_reusable = self._is_ready and self._is_writable
            connection = self._idle_connection() or self._connect_to_read()
            to_close.callback(connection.close)
            connection.execute("BEGIN")
            yield connection
            connection.execute("ROLLBACK")
            with self._idle_lock:
                if is_reusable and len(self._idle) < self._most_idle:
                    self._idle.append(connection)
                    to_close.pop_all()

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """A transaction that commits unless its block raises. Keep it short."""
        self.prepare_to_write()
        with explained(self.path), _transaction(self._connect("rw")) as connection:
            yield connection

    def prepare_to_write(self) -> None:
        """Start the write-ahead log and migrate, unless that is done."""
        with self._lock, explained(self.path):
            if not self._is_ready:
                self._use_write_ahead_log()
                if self._format() < migrations.current_format():
                    with _transaction(self._connect("rw")) as connection:
                        news = migrations.migrate(connection)
                    for text in news:
                        log.warning(text)
                self._is_ready = True

    def copy_to(self, target: Path, *, shown_as: Path) -> None:
        """A consistent copy of the file in its stored format, even while others write to it."""
        with explained(self.path, written=shown_as):
            with closing(self._connect("rw")) as connection:
                connection.execute("VACUUM INTO ?", (str(target),))
            with closing(_connection(target, "mode=rw")) as copy:
                copy.execute("PRAGMA journal_mode = WAL")  # Then it can be read without a copy.

    def _open(self, create: bool) -> None:
        with explained(self.path):
            # Holding one connection keeps the write-ahead log open between transactions.
            self._anchor = self._opened.enter_context(closing(self._connect("rwc")))
            self._is_ready = self._can_be_used_as_it_is()
            if self._format() == 0:
                if not create:
                    raise LibraryError(f"{self.path}: the file is empty, so it is no library.")
                self.prepare_to_write()

    def _connect(self, mode: str) -> sqlite3.Connection:
        if self._is_writable:
            return _connection(self.path, f"mode={mode}")
        # Unless it is told that nothing changes, SQLite wants to put a log beside the file.
        return _connection(self.path, "mode=ro" if has_log(self.path) else "mode=ro&immutable=1")

    def _idle_connection(self) -> sqlite3.Connection | None:
        with self._idle_lock:
            return self._idle.pop() if self._idle else None

    def _connect_to_read(self) -> sqlite3.Connection:
        if not self._is_ready:
            with self._lock:  # Another process may have migrated or changed the file meanwhile.
                self._is_ready = self._can_be_used_as_it_is()
                if not self._is_ready:
                    version = self._anchor.execute("PRAGMA data_version").fetchone()[0]
                    if self._copy is None or self._copy[0] != version:
                        self._copy = version, self._migrated_copy()
                    return _connection(self._copy[1], "mode=ro&immutable=1")
        return self._connect("rw")

    def _format(self) -> int:
        found, current = migrations.stored_format(self._anchor), migrations.current_format()
        if found is None:
            raise LibraryError(f"{self.path}: {NO_LIBRARY}")
        if found > current:
            raise LibraryError(
                f"{self.path}: a newer Legenda wrote this library (format {found}; this "
                f"release reads up to {current}). Upgrade Legenda. The file is untouched."
            )
        return found

    def _can_be_used_as_it_is(self) -> bool:
        if self._format() < migrations.current_format():
            return False
        # Without the log, a reader would block every writer, this process's own included.
        journal = self._anchor.execute("PRAGMA journal_mode").fetchone()[0]
        return journal == "wal" or not self._is_writable

    def _migrated_copy(self) -> Path:
        if self._is_writable and self._format() < migrations.current_format():
            log.info(
                "%s has an older format, so a temporary copy is read. The first change to it, or "
                "`legenda upgrade`, converts the file itself.",
                self.path.name,
            )
        scratch = tempfile.TemporaryDirectory(prefix="legenda-", ignore_cleanup_errors=True)
        copy = Path(self._opened.enter_context(scratch)) / "copy.db"
        with explained(self.path, written=copy):
            with closing(_connection(copy, "mode=rwc")) as connection:
                self._anchor.backup(connection)
            with _transaction(_connection(copy, "mode=rw")) as connection:
                migrations.migrate(connection)
        return copy

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait for this lock, which two first `add`s may both want.
        deadline = time.monotonic() + _LOCK_WAIT_SECONDS
        while True:
            try:
                self._anchor.execute("PRAGMA journal_mode = WAL").fetchall()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
            else:
                return


def _connection(path: Path, parameters: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        database_uri(path, parameters),
        uri=True,
        timeout=_LOCK_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.row_factory = sqlite3.Row
    return connection


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """Commits unless the block raises, and closes the connection."""
    with closing(connection):
        word_index.add_functions(connection)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("BEGIN IMMEDIATE")
        yield connection
        connection.execute("COMMIT")
