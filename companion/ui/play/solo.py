"""What someone who plays alone is up against: the turns, the clock and the record."""

from PySide6.QtCore import QElapsedTimer, QTimer
from PySide6.QtWidgets import QFrame

from companion.language import tr
from companion.referee.game import Game
from companion.review.records import SoloResult
from companion.review.wording import clock, solo_seconds, turns_text
from companion.ui.widgets import column, label, row

_TICK_MILLISECONDS = 250


class SoloPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._turns, self._clock, self._record = label("", "title"), label("", "title"), label("", "heading")
        self._record.setWordWrap(True)
        figures = {tr("Turns"): self._turns, tr("Time"): self._clock, tr("Record to beat"): self._record}
        parts = (column(label(name, "muted"), figure, None, spacing=0) for name, figure in figures.items())
        self.setLayout(row(*parts, spacing=14, margin=12, shares=(1, 1, 2)))
        self._seconds = 0.0
        # A game that is kept by hand sends no snapshots while nothing happens.
        self._since, self._timer = QElapsedTimer(), QTimer(self, interval=_TICK_MILLISECONDS)
        self._timer.timeout.connect(self._tick)
        self.hide()

    def show_game(self, game: Game, record: SoloResult | None) -> None:
        self.setVisible(len(game.options.players) == 1)
        self._turns.setText(str(len(game.turns)))
        self._record.setText(
            f"{turns_text(record.turns)}, {clock(record.seconds)}" if record else tr("None yet")
        )

    def show_time(self, game: Game, time: float, has_begun: bool, runs_on: bool) -> None:
        is_running = has_begun and not game.finished
        self._seconds = game.rounds[0].seconds_played(time) if is_running else solo_seconds(game)
        self._since.start()
        self._clock.setText(clock(self._seconds))
        if is_running and runs_on and not (game.paused or self.isHidden()):
            self._timer.start()
        else:
            self._timer.stop()

    def _tick(self) -> None:
        self._clock.setText(clock(self._seconds + self._since.elapsed() / 1000))
