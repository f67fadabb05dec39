"""A recording from its first frame to its last: the log that it gets, and what its viewer should be told."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Protocol

from companion.errors import CompanionError
from companion.log.game_log import GameLog
from companion.log.library import delete_game
from companion.pipeline.recorded import referee_frames
from companion.pipeline.scorekeeper import Scorekeeper
from companion.referee.doubts import UNREADABLE_DECK
from companion.referee.game import Game
from companion.rules.options import GameOptions
from companion.video.frame import Frame


class Footage(Protocol):
    """A video file or a rendered film. One that can be cut short also has a `warning`."""

    @property
    def seconds(self) -> float | None: ...

    def frames(self, wanted: Callable[[float], bool], /) -> Iterator[Frame]: ...


@dataclass(frozen=True)
class Logging:
    path: Path
    keep_photos: bool = True


@dataclass(frozen=True)
class Outcome:
    game: Game
    warnings: tuple[str, ...]


def referee_footage(
    footage: Footage,
    name: str,
    options: GameOptions,
    logging: Logging | None = None,
    deck_name: str | None = None,
    on_frame: Callable[[Scorekeeper], None] | None = None,
    stopped: Callable[[], bool] = lambda: False,
) -> Outcome:
    """Once `stopped` says so, it ends between two frames with the game so far."""

    def frames(wanted: Callable[[float], bool]) -> Iterator[Frame]:
        return takewhile(lambda _: not stopped(), footage.frames(wanted))

    with _new_log(logging, options, name) as log:
        keeper = referee_frames(frames, options, log, on_frame, deck_name)
    warnings = (
        getattr(footage, "warning", None),
        *keeper.warnings,
        None if keeper.game.unreadable_since is None else UNREADABLE_DECK,
        f"Stopped at {keeper.time:.0f} s of {name}." if stopped() else _shortfall(keeper, name),
        log.warning if log else None,
    )
    return Outcome(keeper.game, tuple(filter(None, warnings)))


@contextmanager
def _new_log(logging: Logging | None, options: GameOptions, source: str) -> Iterator[GameLog | None]:
    if logging is None:
        yield None
        return
    # A recording can be refereed again, so its log need not wait for the disk at every event.
    log = GameLog.create(logging.path, options, source, logging.keep_photos, sync=False)
    try:
        with log:
            yield log
    except CompanionError:
        # Bad input leaves no file behind, or the same command would be refused once the cause is mended.
        delete_game(log.path)
        raise


def _shortfall(keeper: Scorekeeper, name: str) -> str | None:
    if keeper.view.too_many_cards:
        return f"{name} shows more cards than the referee can follow."
    if not keeper.saw_cards:
        return f"No cards were found in {name}."
    if not any(round_.layout for round_ in keeper.game.rounds):
        return f"No game started in {name}: its cards never lay still and face down."
    if not keeper.game.finished:
        return f"{name} ends before the game does. This is the game so far, with its provisional calls."
    return None
