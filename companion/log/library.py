"""The folder of past games."""

from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from companion.errors import CompanionError
from companion.home.folders import games_folder
from companion.language import tr
from companion.log.database import check_unused, journal_of, open_database
from companion.log.storage import Storage
from companion.referee.game import Game

SUFFIX = ".companion"


@dataclass(frozen=True)
class PastGame:
    path: Path
    started: datetime
    """Local time with its offset. For a log that cannot be read, when the file was last changed."""
    game: Game | None
    error: str | None = None


def new_log_path() -> Path:
    """A name by date and time that no file has."""
    folder = games_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CompanionError(
            tr("The folder {path} cannot be created: {cause}.", path=folder, cause=error.strerror)
        ) from error
    stem = datetime.now().strftime("%Y-%m-%d_%H-%M-%S")
    paths = (folder / f"{stem}{f'_{number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())


def past_games(*others: Path) -> list[PastGame]:
    """The newest first. The `others` are logs that may lie outside the folder."""
    paths = {path.resolve(): path for path in (*others, *games_folder().glob(f"*{SUFFIX}"))}
    games = [_past_game(path) for path in paths.values() if path.is_file()]
    return sorted(games, key=lambda past: past.started, reverse=True)


def delete_game(path: Path) -> None:
    check_unused(path)
    try:
        path.unlink(missing_ok=True)
        journal_of(path).unlink(missing_ok=True)
    except OSError as error:
        raise CompanionError(
            tr("The log {path} cannot be deleted: {cause}.", path=path, cause=error.strerror)
        ) from error


def _past_game(path: Path) -> PastGame:
    """Reads the calls only: the events of a long list of games would take seconds."""
    try:
        with closing(Storage(path, open_database(path, writable=False))) as storage:
            return PastGame(path, storage.read_heading().started_at, storage.read_calls())
    except CompanionError as error:
        return PastGame(path, datetime.fromtimestamp(path.stat().st_mtime).astimezone(), None, str(error))
