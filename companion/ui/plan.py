"""Everything that starts one live game. No Qt."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from companion.home.decks import deck_path
from companion.log.game_log import GameLog
from companion.pipeline.live import LiveGame
from companion.pipeline.snapshot import Snapshot
from companion.rules.options import GameOptions
from companion.video.source import Source

_BY_HAND = "by hand"
"""What a log has for its source when there was no camera."""


@dataclass(frozen=True)
class Plan:
    options: GameOptions
    camera: str | Source | None = None
    deck_name: str | None = None
    log: Path | None = None
    """None for a new one among the past games."""
    resume: bool = False
    record: Path | None = None
    follows: tuple[Path, ...] = ()
    """The log of this evening's first game, if the user chose where it lies."""

    @property
    def is_demo(self) -> bool:
        return self.camera is not None and not isinstance(self.camera, str)

    def live_game(self, keep_photos: bool, on_snapshot: Callable[[Snapshot], None]) -> LiveGame:
        return LiveGame(
            self.camera,
            self.options,
            self.log,
            on_snapshot,
            self.resume,
            keep_photos,
            self.deck_name,
            record=self.record,
        )


def plan_to_resume(path: Path) -> tuple[Plan, bool]:
    """The plan, still without a camera, and whether the game had one.

    Opening it for writing refuses a game that is being played elsewhere, before a camera is chosen.
    """
    with GameLog.open(path, writable=True) as log:
        # A game goes on without the names of a deck that has been deleted since.
        deck_name = log.deck_name if log.deck_name and deck_path(log.deck_name).exists() else None
        return Plan(log.options, deck_name=deck_name, log=path, resume=True), log.source != _BY_HAND
