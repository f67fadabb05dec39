"""The SQLite file itself: its tables, and opening it without harm.

It uses a rollback journal and not a write-ahead log. That keeps every finished transaction in the one file,
which can so be copied after a crash, or read from a folder that cannot be written.

A log has one writer. It always has a transaction open, whose "reserved" lock lets readers in and keeps other
writers out, and which the system releases if the program is killed. Nothing but SQLite may open the file:
on Linux and macOS, closing it would release all of this program's locks on it.
"""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.errors import CompanionError
from companion.language import tr

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"TCmp")
BUSY_SECONDS = 3.0
"""Long enough for another program's transaction on a slow disk."""
BETWEEN_TRANSACTIONS_SECONDS = 0.03
"""Far longer than a writer needs to begin its next transaction."""

UPGRADE = (
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE IF NOT EXISTS scored (body TEXT NOT NULL)",
)
SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    "CREATE TABLE heading (body TEXT NOT NULL)",
    "CREATE TABLE events (position INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL)",
    "CREATE TABLE corrections (position INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL)",
    "CREATE TABLE calls (part TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE card_photos (card INTEGER PRIMARY KEY, content BLOB NOT NULL)",
    "CREATE TABLE table_photos (time REAL PRIMARY KEY, content BLOB NOT NULL)",
    *UPGRADE,
)


def check_new_log(path: Path) -> None:
    """Raises now what creating the log would raise later."""
    _claim(path)
    path.unlink()


def create_database(path: Path, sync: bool) -> sqlite3.Connection:
    """A new file, as yet without tables."""
    _claim(path)
    with reading(path):
        return _connect_to_write(path, sync)


def open_database(path: Path, writable: bool) -> sqlite3.Connection:
    """Checks the file first, and has not written to it if that fails."""
    with reading(path):
        _check_header(path)
        connection = _checked(path)
        if not writable:
            return connection
        connection.close()
        connection = _connect_to_write(path, sync=True)
        _become_writer(connection, path)
        return connection


def check_unused(path: Path) -> None:
    """Raises if the log has a writer. Any other fault of the file is left to the caller."""
    with suppress(sqlite3.Error), closing(_connect(path, "rw")) as connection:
        _become_writer(connection, path)


@contextmanager
def snapshot(connection: sqlite3.Connection) -> Iterator[None]:
    """All that is read inside is of one moment."""
    if connection.in_transaction:
        yield
        return
    with connection:
        connection.execute("BEGIN")
        yield


@contextmanager
def writing(connection: sqlite3.Connection) -> Iterator[None]:
    """Commits all that is written inside or nothing, and stays the log's writer either way."""
    try:
        with connection:
            if not connection.in_transaction:
                connection.execute("BEGIN IMMEDIATE")
            yield
    finally:
        with suppress(sqlite3.Error):  # The next write tries again, and reports it.
            connection.execute("BEGIN IMMEDIATE")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong with the file into a message."""
    try:
        yield
    except OSError as error:
        raise CompanionError(
            tr("The log {path} cannot be read: {cause}.", path=path, cause=error.strerror)
        ) from error
    except (sqlite3.Error, ValueError, KeyError, TypeError) as error:
        if _cause(error).startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_IOERR")):
            text = tr("The log {path} cannot be read just now: {cause}.", path=path, cause=error)
            raise CompanionError(text) from error
        raise CompanionError(tr("The log {path} is damaged. It was left as it is.", path=path)) from error


def journal_of(path: Path) -> Path:
    """Exists only during a write, or after a crash in one."""
    return path.with_name(f"{path.name}-journal")


def _claim(path: Path) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise CompanionError(
            tr("{path} exists already, and a log never overwrites a file.", path=path)
        ) from None
    except OSError as error:
        raise CompanionError(
            tr("The log {path} cannot be created: {cause}.", path=path, cause=error.strerror)
        ) from error


def _cause(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")


def _check_header(path: Path) -> None:
    """Reads it as an immutable file, because SQLite would put files of its own beside a foreign database."""
    if path.is_dir():
        raise CompanionError(tr("The log {path} cannot be read: it is a folder.", path=path))
    if not path.stat().st_size:
        raise CompanionError(tr("The log {path} is empty.", path=path))
    with closing(_connect(path, "ro&immutable=1")) as connection:
        try:
            # Without this, a file that is shorter than its header says is refused, as it is during a write.
            connection.execute("PRAGMA writable_schema = ON")
            (application,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
        except sqlite3.Error as error:
            if _cause(error) != "SQLITE_NOTADB":
                raise
            application = version = 0
    if application != APPLICATION_ID:
        raise CompanionError(tr("{path} is not a Table Companion log, or its start is damaged.", path=path))
    if version > FORMAT_VERSION:
        raise CompanionError(
            tr(
                "The log {path} is from a newer version of Table Companion (format {version}; this one reads "
                "up to {known}). Update the program to open it.",
                path=path,
                version=version,
                known=FORMAT_VERSION,
            )
        )


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    # SQLite takes a Windows share only with an empty host: file:////server/share.
    address = path.absolute().as_uri().removeprefix("file://")
    address = address if address.startswith("/") else f"//{address}"
    return sqlite3.connect(
        f"file://{address}?mode={mode}",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )


def _become_writer(connection: sqlite3.Connection, path: Path) -> None:
    """Asks twice, because the first try may fall between two transactions of the log's writer."""
    try:
        connection.execute("PRAGMA busy_timeout = 0")
        connection.execute("BEGIN IMMEDIATE")
        connection.rollback()
        time.sleep(BETWEEN_TRANSACTIONS_SECONDS)
        connection.execute("BEGIN IMMEDIATE")
        connection.execute(f"PRAGMA busy_timeout = {round(1000 * BUSY_SECONDS)}")
    except sqlite3.Error as error:
        connection.close()
        if not _cause(error).startswith("SQLITE_BUSY"):
            raise
        raise CompanionError(
            tr(
                "The log {path} is in use: its game is being played or corrected in another window. "
                "Make the change there, or close that window first.",
                path=path,
            )
        ) from error


def _connect_to_write(path: Path, sync: bool) -> sqlite3.Connection:
    connection = _connect(path, "rw")
    # Below EXTRA, a power cut can bring the deleted journal back and so undo the last call.
    connection.execute(f"PRAGMA synchronous = {'EXTRA' if sync else 'OFF'}")
    return connection


def _checked(path: Path) -> sqlite3.Connection:
    connection = _connect(path, "ro")
    try:
        _check_pages(connection)
    except sqlite3.Error as error:
        connection.close()
        if _cause(error) != "SQLITE_READONLY_ROLLBACK":
            raise
        return _rolled_back_copy(path)
    return connection


def _check_pages(connection: sqlite3.Connection) -> None:
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


def _rolled_back_copy(path: Path) -> sqlite3.Connection:
    """The log as it was before a write that a crash cut short. Reading must not need to change the file."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "log"
        shutil.copyfile(journal_of(path.resolve()), journal_of(copy))
        shutil.copyfile(path, copy)
        with closing(_connect(copy, "rw")) as restored:
            _check_pages(restored)
            memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            restored.backup(memory)
    return memory
