"""The slider and its buttons. The slider shows who won cards in which turn, and where there is a note."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QWidget

from companion.language import tr, tr_in
from companion.referee.game import SUCCESSES
from companion.review.captions import step_call, step_title
from companion.review.steps import Step
from companion.ui.painting import rounded, square
from companion.ui.review.opened import OpenedGame
from companion.ui.theme import palette, player_colour, scaled
from companion.ui.widgets import button, retitle, row

STEP_MILLISECONDS = 1600
"""Long enough to take in two cards and a short sentence."""


class TurnSlider(QSlider):
    def __init__(self, opened: OpenedGame) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._opened = opened
        self.setAccessibleName(tr_in("noun", "Turn"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(scaled(200), scaled(44))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.sliderPressed.emit()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.setValue(int((event.position().x() - self._cell(0).left()) // self._cell(0).width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, step in enumerate(self._opened.steps):
                cell = self._cell(index)
                gap, won = min(cell.width() / 6, scaled(2)), step.turn and step.turn.result in SUCCESSES
                inset = scaled(1 if won else 10)
                colour = player_colour(self._opened.look(step.turn.player)) if step.turn else colours.muted
                rounded(painter, cell.adjusted(gap, inset, -gap, -inset), scaled(3), colour)
                if _has_note(step):
                    dot = square(QPointF(cell.center().x(), scaled(4)), scaled(6))
                    rounded(painter, dot, dot.width() / 2, colours.warning)
            handle = self._cell(self.value()).adjusted(-scaled(3), -scaled(4), scaled(3), scaled(4))
            ink = colours.ink if self.hasFocus() else colours.muted
            rounded(painter, handle, scaled(6), None, ink, scaled(3 if self.hasFocus() else 2))

    def _cell(self, index: int) -> QRectF:
        width = (self.width() - scaled(8)) / (self.maximum() + 1)
        return QRectF(scaled(4) + index * width, self.height() / 2 - scaled(11), width, scaled(26))


def _has_note(step: Step) -> bool:
    return bool(step.fouls or step.removed or (step.turn and (step.turn.first_call or step.turn.question)))


class Timeline(QWidget):
    moved = Signal(int)

    def __init__(self, opened: OpenedGame) -> None:
        super().__init__()
        self._opened = opened
        self._timer = QTimer(self, interval=STEP_MILLISECONDS)
        self._timer.timeout.connect(self._advance)
        self._back = button("←", lambda: self.step_by(-1))
        self._back.setAccessibleName(tr("Previous turn"))
        self._play = button(tr_in("a replay", "Play"), self.toggle_play, "primary")
        self._play.setMinimumWidth(scaled(80))
        self._next = button("→", lambda: self.step_by(1))
        self._next.setAccessibleName(tr("Next turn"))
        self.slider = TurnSlider(opened)
        self.slider.valueChanged.connect(self._announce)
        self.slider.sliderPressed.connect(self.pause)
        self.setLayout(row(self._back, self._play, self._next, self.slider, spacing=6))

    @property
    def index(self) -> int:
        return self.slider.value()

    def go_to(self, index: int) -> None:
        """Also takes in a game that has changed its number of steps."""
        self.pause()
        self.slider.blockSignals(True)
        self.slider.setMaximum(len(self._opened.steps) - 1)
        self.slider.setValue(index)
        self.slider.blockSignals(False)
        self.slider.update()
        self._announce()

    def step_by(self, steps: int) -> None:
        self.go_to(self.index + steps)

    def toggle_play(self) -> None:
        if self._timer.isActive():
            self.pause()
        elif self.slider.maximum():
            if self.index == self.slider.maximum():
                self.go_to(0)
            retitle(self._play, tr("Pause"))
            self._timer.start()

    def pause(self) -> None:
        self._timer.stop()
        retitle(self._play, tr_in("a replay", "Play"))

    def _advance(self) -> None:
        self.slider.setValue(self.index + 1)
        if self.index == self.slider.maximum():
            self.pause()

    def _announce(self) -> None:
        step = self._opened.steps[self.index]
        self.slider.setAccessibleDescription(f"{step_title(self._opened.game, step)}. {step_call(step)}")
        self._play.setEnabled(self.slider.maximum() > 0)
        self.moved.emit(self.index)
