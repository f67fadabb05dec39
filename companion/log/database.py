"""The SQLite file itself: its tables, and opening it without harm.

It uses a rollback journal and not a write-ahead log. That keeps every finished transaction in the one file,
which can so be copied after a crash, or read from a folder that cannot be written.
"""

import shutil
import sqlite3
import struct
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.errors import CompanionError

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"TCmp")
BUSY_SECONDS = 3.0
"""Long enough for another program's transaction on a slow disk."""

SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE heading (body TEXT NOT NULL)",
    "CREATE TABLE events (position INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL)",
    "CREATE TABLE corrections (position INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL)",
    "CREATE TABLE calls (part TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE card_photos (card INTEGER PRIMARY KEY, content BLOB NOT NULL)",
    "CREATE TABLE table_photos (time REAL PRIMARY KEY, content BLOB NOT NULL)",
)
_HEADER = struct.Struct(">16s44xi4xi")
"""SQLite's signature, user_version and application_id, at the start of the file."""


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
        return _connect_to_write(path, sync=True)


@contextmanager
def transaction(connection: sqlite3.Connection, write: bool = False) -> Iterator[None]:
    with connection:
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong with the file into a message."""
    try:
        yield
    except OSError as error:
        raise CompanionError(f"The log {path} cannot be read: {error.strerror}.") from error
    except (sqlite3.Error, ValueError, KeyError, TypeError) as error:
        if _cause(error).startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_IOERR")):
            raise CompanionError(f"The log {path} cannot be read just now: {error}.") from error
        raise CompanionError(f"The log {path} is damaged. It was left as it is.") from error


def journal_of(path: Path) -> Path:
    """Exists only during a write, or after a crash in one."""
    return path.with_name(f"{path.name}-journal")


def _claim(path: Path) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise CompanionError(f"{path} exists already, and a log never overwrites a file.") from None
    except OSError as error:
        raise CompanionError(f"The log {path} cannot be created: {error.strerror}.") from error


def _cause(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")


def _check_header(path: Path) -> None:
    """Reads the bytes itself, because SQLite would put files of its own beside a foreign database."""
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if not header:
        raise CompanionError(f"The log {path} is empty.")
    signature, version, application = _HEADER.unpack(header.ljust(_HEADER.size, b"\0"))
    if signature != b"SQLite format 3\0" or application != APPLICATION_ID:
        raise CompanionError(f"{path} is not a Table Companion log, or its start is damaged.")
    if version > FORMAT_VERSION:
        raise CompanionError(
            f"The log {path} is from a newer version of Table Companion (format {version}; this one reads "
            f"up to {FORMAT_VERSION}). Update the program to open it."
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
