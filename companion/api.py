"""The public functions. Each returns the document that its command prints with `--json`.

They import what they need when called, so that reading a log does not load OpenCV.
"""

import os
import warnings
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from companion.errors import CompanionError
from companion.rules.options import GameKind, GameOptions, Match, OptionsError
from companion.table.events import DeckKind

FilePath: TypeAlias = str | os.PathLike[str]
Choice = TypeVar("Choice", bound=StrEnum)

DEFAULT_PLAYERS = ("Player 1", "Player 2")


def referee_video(
    video: FilePath,
    players: Iterable[str] = DEFAULT_PLAYERS,
    *,
    game: str = "memory",
    match: str = "rank",
    no_extra_turn: Iterable[str] = (),
    success_plays_again: bool = False,
    deck: str | None = None,
    log: FilePath | None = None,
    keep_photos: bool = True,
) -> dict[str, Any]:
    """Referees a recorded game, as `companion referee` does. Its warnings are raised as `UserWarning`."""
    from companion.pipeline.batch import Logging, referee_footage
    from companion.referee.document import game_document
    from companion.video.recording import Recording

    try:
        options = GameOptions(
            _names(players, "players"),
            _choose(GameKind, game, "game"),
            _choose(Match, match, "match"),
            frozenset(_names(no_extra_turn, "no_extra_turn")),
            success_plays_again,
        )
    except OptionsError as error:
        raise CompanionError(str(error)) from error
    logging = None if log is None else Logging(Path(log), keep_photos)
    outcome = referee_footage(Recording(Path(video)), Path(video).name, options, logging, deck)
    for warning in outcome.warnings:
        warnings.warn(warning, stacklevel=2)
    return game_document(outcome.game)


def scan_photos(photos: Iterable[FilePath], *, deck: str = "standard") -> dict[str, Any]:
    """Finds and reads the cards in photos, as `companion scan` does."""
    from companion.pipeline.scanning import scan_document, scan_files

    if isinstance(photos, str | os.PathLike):
        raise CompanionError("photos: give a list of files, also for one photo.")
    files = [os.fspath(photo) for photo in photos]
    return scan_document(files, list(scan_files(files, _choose(DeckKind, deck, "deck"))))


def read_log(log: FilePath) -> dict[str, Any]:
    """A logged game with its analysis, as `companion review --json` gives it."""
    from companion.log.game_log import GameLog
    from companion.review.document import review_document

    with GameLog.open(Path(log)) as opened:
        return review_document(opened.game)


def _choose(choices: type[Choice], value: str, argument: str) -> Choice:
    try:
        return choices(value)
    except ValueError:
        raise CompanionError(f"{argument}: {value!r} is none of {', '.join(choices)}.") from None


def _names(names: Iterable[str], argument: str) -> tuple[str, ...]:
    if isinstance(names, str):
        raise CompanionError(f"{argument}: give a list of names, not one string.")
    return tuple(names)
