"""The folder of past games."""

import re
from collections.abc import Iterable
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
RECORDING_SUFFIX = ".mkv"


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
    return _free_path(folder, datetime.now().strftime("%Y-%m-%d_%H-%M-%S"), SUFFIX)


def new_recording_path(log: Path) -> Path:
    return _free_path(log.parent, log.stem, RECORDING_SUFFIX)


def _free_path(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}{f'_{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())


def recordings_of(log: Path) -> list[Path]:
    """Only in the folder of past games. Elsewhere a video of that name may be the user's own."""
    name = re.compile(rf"{re.escape(log.stem)}(_\d+)?")
    videos = games_folder().glob(f"*{RECORDING_SUFFIX}") if log.parent == games_folder() else ()
    return [
        video
        for video in videos
        if name.fullmatch(video.stem) and (video.stem == log.stem or not video.with_suffix(SUFFIX).exists())
    ]


def past_games(*others: Path) -> list[PastGame]:
    """The newest first. The `others` are logs that may lie outside the folder."""
    paths = {path.resolve(): path for path in (*others, *games_folder().glob(f"*{SUFFIX}"))}
    games = [_past_game(path) for path in paths.values() if path.is_file()]
    return sorted(games, key=lambda past: past.started, reverse=True)


def delete_game(path: Path, recordings: Iterable[Path] = ()) -> None:
    check_unused(path)
    try:
        for video in recordings:
            video.unlink(missing_ok=True)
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
