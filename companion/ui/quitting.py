"""Closes the window by itself, for `play --quit-when-done`."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from companion.pipeline.snapshot import Sight, Snapshot
from companion.ui.play.celebration import WINNER_SECONDS

_LAST_PAIR_SECONDS = 8.0
"""How long a window that closes itself waits for the last pair to be taken. Some leave it lying."""


class Quitter(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(window.close)
        self.failure: str | None = None
        """Why the game could not be played."""

    def follow(self, snapshot: Snapshot) -> None:
        if snapshot.error and snapshot.game is None:
            self.failure = snapshot.error
        seconds = WINNER_SECONDS if self.failure else seconds_to_quit(snapshot)
        if seconds is None:
            self._timer.stop()
        elif not self._timer.isActive() or self._timer.interval() != round(1000 * seconds):
            self._timer.start(round(1000 * seconds))


def seconds_to_quit(snapshot: Snapshot) -> float | None:
    """None while the game goes on."""
    if snapshot.sight is Sight.ENDED:
        return WINNER_SECONDS
    if snapshot.game is None or not snapshot.game.finished:
        return None
    return WINNER_SECONDS if all(turn.settled for turn in snapshot.game.turns) else _LAST_PAIR_SECONDS
