"""Writing a report to disk: whole or not at all, and never over a game log."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.errors import CompanionError
from companion.language import tr

SQLITE_HEADER = b"SQLite format 3\0"
SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")


def check_report_path(path: Path, log_path: Path) -> None:
    """Refuses what `write_report` would, so that several reports can be checked before any is written."""
    with _explained(path):
        _check_target(path, path.resolve(), log_path.resolve())


def write_report(path: Path, content: bytes, log_path: Path) -> None:
    check_report_path(path, log_path)
    with _explained(path):
        _replace(path.resolve(), content)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CompanionError(
            tr("Cannot write {path}: {cause}.", path=path, cause=error.strerror or error)
        ) from error


def _check_target(path: Path, target: Path, log: Path) -> None:
    if not target.parent.is_dir():
        raise CompanionError(
            tr("Cannot write {path}: the folder {folder} does not exist.", path=path, folder=path.parent)
        )
    if target.is_dir():
        raise CompanionError(tr("Cannot write {path}: it is a folder.", path=path))
    if target.exists() and not target.is_file():
        raise CompanionError(tr("Cannot write {path}: it is not a file.", path=path))
    if not all(os.access(part, os.W_OK) for part in (target.parent, target) if part.exists()):
        raise CompanionError(tr("Cannot write {path}: it or its folder is read-only.", path=path))
    side_files = [log.with_name(log.name + ending) for ending in SQLITE_SIDE_FILES]
    if target in side_files or (target.exists() and (target.samefile(log) or _is_database(target))):
        raise CompanionError(tr("Cannot write {path}: that is a game log. Choose another name.", path=path))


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
