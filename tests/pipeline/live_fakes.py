"""Stand-ins for the window and for the scorekeeper, so that live play is tested without models."""

import threading
from collections.abc import Callable

from companion.log.game_log import GameLog
from companion.pipeline.snapshot import Snapshot
from companion.referee.corrections import Correction
from companion.referee.replay import call_game, check_correction
from companion.rules.options import GameOptions
from companion.table.view import Phase, TableView
from companion.video.frame import Frame
from tests.video.waiting import until


class Screen:
    def __init__(self) -> None:
        self.snapshots: list[Snapshot] = []

    def __call__(self, snapshot: Snapshot) -> None:
        self.snapshots.append(snapshot)

    def shows(self, condition: Callable[[Snapshot], object]) -> Snapshot:
        """Waits until the latest snapshot meets the condition."""
        return until(lambda: next((last for last in self.snapshots[-1:] if condition(last)), None))


class FakeKeeper:
    """Sees no cards, but keeps corrections as the real one does."""

    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self.told: list[tuple[str, object]] = []
        self.on_frame: Callable[[Frame], None] = lambda _: None
        self.view = TableView(Phase.PLAYING)
        self.time = 0.0
        self.warnings: tuple[str, ...] = ()

    def made_with(self, options: GameOptions, log: GameLog | None, deck_name: str | None) -> "FakeKeeper":
        self.thread, self.log = threading.current_thread(), log
        self.corrections = list(log.corrections) if log else []
        self.game = call_game(options, (), self.corrections)
        return self

    def wants(self, time: float) -> bool:
        return True

    def see(self, frame: Frame) -> None:
        self.on_frame(frame)
        self.frames.append(frame)
        self.time = frame.time

    def finish(self) -> None:
        """It has no photos to store."""

    def correct(self, correction: Correction) -> None:
        check_correction(self.game, correction)
        self.corrections.append(correction)
        game = call_game(self.game.options, (), self.corrections)
        if self.log:
            self.log.append((), (correction,), game)
        self.game = game

    def add_card(self, point) -> None:
        self.told.append(("add", point))

    def remove_card(self, point) -> None:
        self.told.append(("remove", point))

    def set_play_area(self, points) -> None:
        self.told.append(("area", points))

    def card_photo(self, card: int):
        return self.frames[0].image

    def table_photo(self, since: float, until: float):
        return self.frames[-1].image
