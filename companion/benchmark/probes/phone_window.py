"""Plays so many seconds of a film through a phone's page into the real window, and prints what it took.

The browser is a process of its own, and its cost is not counted: it stands for the phones.
"""

import json
import subprocess
import sys
import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from companion.api import DEFAULT_PLAYERS
from companion.benchmark.phone import Timed
from companion.benchmark.probes.window import open_window
from companion.phone.camera import CameraDoor
from companion.phone.link import Link
from companion.phone.network import Listen
from companion.pipeline.snapshot import Snapshot
from companion.rules.options import GameOptions
from companion.ui.app import shorten_collections
from companion.ui.phone.board import board_of
from companion.ui.play.page import PlayPage
from companion.ui.start import Start
from companion.video.phone import PHONE

# The film must not start over, and the browser may need a while to start.
_EARLY_SECONDS = 3.0
_SPARE_SECONDS = 180.0


class Stopwatch:
    """From the deal on."""

    def __init__(self) -> None:
        self.calls: list[Timed] = []
        self.marks: list[tuple[float, float, int]] = []
        """Wall seconds, CPU seconds and frames received."""
        self._phone_times: dict[float, float] = {}
        self._snapshot, self._text = Snapshot(), ""
        plain = CameraDoor._taken_at

        def noted(door: CameraDoor, phone_seconds: float, now: float) -> float:
            """The browser's own time of day, so that encoding and sending count too."""
            taken_at = plain(door, phone_seconds, now)
            self._phone_times[taken_at] = phone_seconds
            return taken_at

        CameraDoor._taken_at = noted  # type: ignore[method-assign, assignment]

    @property
    def film_seconds(self) -> float:
        return time.monotonic() - next(iter(self._phone_times), time.monotonic())

    def note(self, snapshot: Snapshot) -> None:
        before, self._snapshot = self._snapshot, snapshot
        if snapshot.game is None or not snapshot.game.rounds[0].layout:
            return
        self.marks.append((time.monotonic(), time.process_time(), len(self._phone_times)))
        if snapshot.game is not before.game:
            board, _ = board_of(snapshot.game, snapshot, 0)
            text = "|".join([board.headline, board.call, *(str(seat.score) for seat in board.seats)])
            if text != self._text and self._text:
                self.calls.append((self._phone_times[snapshot.taken_at], text))
            self._text = text


def main(film: str, seconds: float) -> None:
    shorten_collections()
    app, link, stopwatch = QApplication([]), Link(Listen("127.0.0.1", 0)), Stopwatch()
    links = link.open()
    window = open_window(app, Start(PHONE, GameOptions(DEFAULT_PLAYERS), link=link))
    assert isinstance(window.page, PlayPage)
    window.page.shown.connect(stopwatch.note)
    command = [sys.executable, "-m", "companion.benchmark.probes.phone_browser", film]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as browser:
        print(links.camera, links.scoreboard, file=browser.stdin, flush=True)
        deadline = time.monotonic() + seconds + _SPARE_SECONDS

        def end_in_time() -> None:
            is_over = stopwatch.film_seconds > seconds - _EARLY_SECONDS or time.monotonic() > deadline
            if is_over or browser.poll() is not None:
                window.close()

        timer = QTimer(window, interval=500)
        timer.timeout.connect(end_in_time)
        timer.start()
        app.exec()
        painted = json.loads(browser.communicate()[0])
    run: dict[str, object] = {"calls": stopwatch.calls, "painted": painted}
    if stopwatch.calls:
        wall, cpu, frames = (
            last - first for first, last in zip(stopwatch.marks[0], stopwatch.marks[-1], strict=True)
        )
        run |= {"core": cpu / wall, "frames_a_second": frames / wall}
    print(json.dumps(run))


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
