"""A short shower of the player's symbols. It costs nothing while it is not running."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QElapsedTimer, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QWidget

from companion.ui.painting import Painted, square
from companion.ui.theme import palette, player_colour, player_symbol, scaled

PAIR_SECONDS = 1.0
WINNER_SECONDS = 3.0
_FRAME_MILLISECONDS = 40
_PIECES_PER_SECOND = 18
_SPREAD_SECONDS = 0.3
"""The pieces fly out of the middle this quickly, so that they do not hide the winner's name."""


@dataclass(frozen=True)
class _Piece:
    shape: QPainterPath
    colour: QColor
    bearing: float
    reach: float
    spin_degrees: float


class Celebration(Painted):
    """Lies over its parent."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._under = parent
        self._pieces: list[_Piece] = []
        self._seconds = PAIR_SECONDS
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._timer.timeout.connect(self._step)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def burst(self, looks: Sequence[int], seconds: float) -> None:
        if not looks:
            return
        self._pieces = [_piece(random.choice(looks)) for _ in range(round(_PIECES_PER_SECOND * seconds))]
        self._seconds = seconds
        self._clock.start()
        self._timer.start()
        self.setGeometry(self._under.rect())
        self.raise_()
        self.show()

    def _progress(self) -> float:
        return min(1.0, self._clock.elapsed() / 1000 / self._seconds)

    def _step(self) -> None:
        if self._progress() < 1:
            self.update()
        else:
            self._timer.stop()
            self.hide()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        progress = self._progress()
        flown = (1 - math.exp(-progress * self._seconds / _SPREAD_SECONDS)) * box.width() * 0.6
        fallen = progress**2 * box.height() * 0.25
        painter.setOpacity(min(1.0, 4 * (1 - progress)))
        painter.setPen(QPen(QColor("#FFFFFF"), 1.5))
        for piece in self._pieces:
            painter.save()
            painter.translate(QPointF(box.center().x(), box.height() * 0.36 + fallen))
            painter.translate(
                QPointF(math.cos(piece.bearing), 0.5 * math.sin(piece.bearing)) * flown * piece.reach
            )
            painter.rotate(piece.spin_degrees * progress)
            painter.setBrush(piece.colour)
            painter.drawPath(piece.shape)
            painter.restore()


def _piece(look: int) -> _Piece:
    shape = player_symbol(look, square(QPointF(), scaled(random.uniform(20, 46)))).simplified()
    colour = player_colour(look) if random.random() < 0.7 else QColor(palette().gold)
    return _Piece(
        shape, colour, random.uniform(0, math.tau), random.uniform(0.45, 1), random.uniform(-300, 300)
    )
