"""Writing a report to disk: whole or not at all, and never over a game log."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from companion.errors import CompanionError

SQLITE_HEADER = b"SQLite format 3\0"
SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")


def write_report(path: Path, content: bytes, log_path: Path) -> None:
    try:
        target = path.resolve()
        _check_target(path, target, log_path.resolve())
        _replace(target, content)
    except OSError as error:
        raise CompanionError(f"Cannot write {path}: {error.strerror or error}.") from error


def _check_target(path: Path, target: Path, log: Path) -> None:
    if not target.parent.is_dir():
        raise CompanionError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if target.exists() and not target.is_file():
        raise CompanionError(f"Cannot write {path}: it is {'a folder' if target.is_dir() else 'not a file'}.")
    side_files = [log.with_name(log.name + ending) for ending in SQLITE_SIDE_FILES]
    if target in side_files or (target.exists() and (target.samefile(log) or _is_database(target))):
        raise CompanionError(f"Cannot write {path}: that is a game log. Choose another name.")


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER


def _replace(target: Path, content: bytes) -> None:
    # Not `tempfile`, whose files only their owner may read: a report is made to be passed on.
    draft = target.with_name(f".report-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
