"""Pointing at the live picture, with the mouse or the arrow keys: at a card, or around the play area."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QWidget

from companion.language import tr
from companion.table.events import Point
from companion.ui.picture import TablePicture
from companion.ui.theme import palette, scaled
from companion.ui.widgets import button, column, label, panel, row

_ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
_ARROW_STEP = 12
_SHORTEST_DRAG = 24
"""A shorter drag is a click with a shaky hand."""
_OFFER_SECONDS = 15


def clockwise(points: Sequence[Point]) -> tuple[Point, ...]:
    """So that corners may be clicked in any order."""
    middle_x, middle_y = (sum(values) / len(points) for values in zip(*points, strict=True))
    return tuple(sorted(points, key=lambda point: math.atan2(point[1] - middle_y, point[0] - middle_x)))


class _Pointable(TablePicture):
    pointed = Signal()
    """All the points that were wanted are there."""

    def __init__(self) -> None:
        super().__init__()
        self.points: list[Point] = []
        self._wanted = 0
        self._pressed: QPointF | None = None
        self._cursor: QPointF | None = None

    def want(self, count: int) -> None:
        self._wanted, self.points, self._pressed, self._cursor = count, [], None, None
        self.setCursor(Qt.CursorShape.CrossCursor if count else Qt.CursorShape.ArrowCursor)
        if count:
            self.setFocus()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position() if self._wanted and self.image else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._wanted == 4 and (box := self._dragged(event.position())):
            self.points = box
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        if self._wanted == 4 and (box := self._dragged(event.position())):
            self.points = box[:3]
            self._add(box[3])
        else:
            self._add(self.in_frame(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.picture_box().center() if self._cursor is None else self._cursor
        if self._wanted and event.key() in _ARROWS:
            moved = self.in_frame(cursor + _ARROWS[event.key()] * scaled(_ARROW_STEP))
            self._cursor = self.on_screen([moved]).at(0)
            self.update()
        elif self._wanted and self.image and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Space):
            self._add(self.in_frame(cursor))
        else:
            event.ignore()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        super().draw(painter, box)
        painter.setPen(QPen(QColor(palette().gold), scaled(3)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self.points:
            painter.drawPolygon(self.on_screen(clockwise(self.points)))
        for point in (*self.on_screen(self.points).toList(), *filter(None, [self._cursor])):
            painter.drawEllipse(point, scaled(7), scaled(7))

    def _dragged(self, to: QPointF) -> list[Point] | None:
        if self._pressed is None:
            return None
        box = QRectF(self._pressed, to).normalized()
        if min(box.width(), box.height()) < scaled(_SHORTEST_DRAG):
            return None
        return [
            self.in_frame(each)
            for each in (box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft())
        ]

    def _add(self, point: Point) -> None:
        self.points = [*self.points[: self._wanted - 1], point]
        self.update()
        if len(self.points) == self._wanted:
            self.pointed.emit()


class PointingBoard(QWidget):
    """The live picture, under a line that says what to point at while something is asked for."""

    asking_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.picture = _Pointable()
        self.picture.pointed.connect(self._finish)
        self._use: Callable[[list[Point]], object] = list
        self._hint = label("", "strong", wrap=True)
        self._cancel, self._undo = button(tr("Cancel"), self.cancel), button(tr("Undo"), self._finish)
        self._strip = panel(row(self._hint, self._undo, self._cancel, margin=8, shares=(1,)), "notice")
        self._offer_timer = QTimer(self, singleShot=True, interval=1000 * _OFFER_SECONDS)
        self._offer_timer.timeout.connect(self.cancel)
        self.setLayout(column(self._strip, self.picture, shares=(0, 1)))
        self._strip.hide()

    @property
    def is_asking(self) -> bool:
        return not self._strip.isHidden()

    def ask_for_point(self, hint: str, use: Callable[[Point], object]) -> None:
        self._ask(hint, 1, lambda points: use(points[0]))

    def ask_for_area(self, use: Callable[[tuple[Point, ...]], object]) -> None:
        hint = tr("Drag a box around the cards, or click its four corners.")
        self._ask(hint, 4, lambda points: use(clockwise(points)))

    def offer_undo(self, done: str, undo: Callable[[], object]) -> None:
        """For a short while, since the picture stays large."""
        self._ask(done, 0, lambda _: undo())
        self._offer_timer.start()

    def cancel(self) -> None:
        self._offer_timer.stop()
        self._strip.hide()
        self.picture.want(0)
        self.asking_changed.emit()

    def _ask(self, hint: str, count: int, use: Callable[[list[Point]], object]) -> None:
        self._use = use
        self._hint.setText(hint)
        self._cancel.setVisible(count > 0)
        self._undo.setVisible(count == 0)
        self._strip.show()
        self.asking_changed.emit()
        self.picture.want(count)

    def _finish(self) -> None:
        points = self.picture.points
        self.cancel()
        self._use(points)
