"""Opens the real window, without sound.

With a film and a number of seconds, it plays them and prints the moments. With neither, it prints the time
of day at which the home page has been painted.
"""

import json
import sys
import time
from collections.abc import Sequence
from typing import Any, NoReturn

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from companion.api import DEFAULT_PLAYERS
from companion.benchmark.live import Moment
from companion.pipeline.snapshot import Sight, Snapshot
from companion.referee.game import Game
from companion.rules.options import GameOptions
from companion.ui.app import build_window, shorten_collections
from companion.ui.play.page import PlayPage
from companion.ui.start import Start
from companion.ui.window import Window

# Of a 1366 × 768 or a 1440 × 900 screen.
WINDOW_SIZE = (1280, 720)
# A block is measured as the time between two beats, so it comes out up to this much too long.
BEAT_MILLISECONDS = 10


class Silence:
    def play(self, sentences: Sequence[object]) -> None: ...
    def stop(self) -> None: ...


class Stopwatch:
    """Notes each snapshot from the deal on, and closes the window when the time is up."""

    def __init__(self, window: Window, seconds: float) -> None:
        self.moments: list[Moment] = []
        self._window, self._seconds = window, seconds
        self._game: Game | None = None
        self._frames_seen = 0
        self._beat, self._block_seconds = time.monotonic(), 0.0
        self._count_frames()
        heart = QTimer(window, interval=BEAT_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        heart.timeout.connect(self._note_beat)
        heart.start()
        assert isinstance(window.page, PlayPage)
        window.page.shown.connect(self._note_snapshot)

    def _count_frames(self) -> None:
        from companion.pipeline.scorekeeper import Scorekeeper  # The home page does without the models.

        def counted(*arguments: Any) -> None:
            self._frames_seen += 1
            see(*arguments)

        see = Scorekeeper.see
        Scorekeeper.see = counted  # type: ignore[method-assign, assignment]

    def _note_beat(self) -> None:
        before, self._beat = self._beat, time.monotonic()
        self._block_seconds = max(self._block_seconds, self._beat - before)

    def _note_snapshot(self, snapshot: Snapshot) -> None:
        if snapshot.error or snapshot.sight is Sight.ENDED or snapshot.time >= self._seconds:
            print(snapshot.error or "", file=sys.stderr)
            QTimer.singleShot(0, self._window.close)
        elif snapshot.game and snapshot.game.rounds[0].layout:
            changed, self._game = snapshot.game != self._game, snapshot.game
            if changed:
                _paint_now()
            now = time.monotonic()
            self.moments.append(
                Moment(
                    film_seconds=snapshot.time,
                    wall_seconds=now,
                    cpu_seconds=time.process_time(),
                    frames_seen=self._frames_seen,
                    age_seconds=now - snapshot.taken_at,
                    block_seconds=self._block_seconds,
                    game_changed=changed,
                    too_slow=snapshot.too_slow,
                )
            )
            self._block_seconds = 0.0


def _paint_now() -> None:
    """What the event loop would do next."""
    for kind in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
        QApplication.sendPostedEvents(None, kind)


def _unused(*_: object) -> NoReturn:
    raise AssertionError("The benchmark presses no button.")


def open_window(app: QApplication, start: Start) -> Window:
    window, _ = build_window(app, start, _unused, _unused, Silence())
    window.resize(*WINDOW_SIZE)
    window.show()
    return window


def main(arguments: list[str]) -> None:
    shorten_collections()
    app = QApplication([])
    if arguments:
        film, seconds = arguments
        stopwatch = Stopwatch(open_window(app, Start(film, GameOptions(DEFAULT_PLAYERS))), float(seconds))
        app.exec()
        print(json.dumps([vars(moment) for moment in stopwatch.moments]))
    else:
        window = open_window(app, Start())
        QTest.qWaitForWindowExposed(window)
        _paint_now()
        print(time.time())
        window.close()


if __name__ == "__main__":
    main(sys.argv[1:])
