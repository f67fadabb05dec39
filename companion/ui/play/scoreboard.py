"""Each player's colour, symbol and stack of cards."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPen

from companion.language import tr
from companion.ui import symbols
from companion.ui.painting import RIGHT, Painted, draw_back, rounded, square, write
from companion.ui.standing import Seat
from companion.ui.theme import draw_badge, palette, player_colour, scaled

_TWO_COLUMNS = 460
_TWO_LINE_ROW = 58
"""From this height on, the stack lies under the name and not beside it."""


class Scoreboard(Painted):
    seat_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.seats: tuple[Seat, ...] = ()

    def show_seats(self, seats: Sequence[Seat]) -> None:
        if tuple(seats) != self.seats:
            self.seats = tuple(seats)
            self.setAccessibleName(tr("Scores. {scores}", scores=". ".join(seat.text for seat in seats)))
            self.update()

    def row_of(self, seat: int) -> QRectF:
        is_crowded = self.height() < len(self.seats) * scaled(_TWO_LINE_ROW + 8)
        columns = 2 if is_crowded and len(self.seats) > 3 and self.width() > scaled(_TWO_COLUMNS) else 1
        rows = math.ceil(len(self.seats) / columns)
        gap, (side, line) = scaled(8 if rows < 5 else 3), divmod(seat, rows)
        across = (self.width() + gap) / columns
        down = (self.height() + gap) / rows
        return QRectF(side * across, line * down, across - gap, down - gap)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        for seat in self.seats:
            _draw_seat(painter, self.row_of(seat.index), seat)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for seat in self.seats:
            if self.row_of(seat.index).contains(event.position()):
                self.seat_clicked.emit(seat.index)


def _draw_seat(painter: QPainter, box: QRectF, seat: Seat) -> None:
    colours = palette()
    edge = (player_colour(seat.look), scaled(4)) if seat.to_play else (QColor(colours.line), 1)
    rounded(painter, box, min(scaled(14), box.height() / 3), colours.panel, *edge)
    pad = scaled(12)
    side = min(box.height() * 0.72, max(scaled(60), box.height() * 0.46), box.width() * 0.2)
    badge = square(QPointF(box.left() + pad + side / 2, box.center().y()), side)
    draw_badge(painter, badge, seat.look)
    if seat.leads:
        _draw_crown(painter, badge)
    digits = min(box.height() * 0.68, box.width() * 0.15)
    score = QRectF(box.right() - pad - digits * 1.3, box.top(), digits * 1.3, box.height())
    write(painter, score, str(seat.score), digits, colours.ink, RIGHT)
    middle = QRectF(QPointF(badge.right() + pad, box.top()), QPointF(score.left() - pad / 2, box.bottom()))
    name, stack = _split(middle)
    name.setRight(_draw_bags(painter, name, seat.bags or 0))
    write(painter, name, seat.name, min(name.height() * 0.72, scaled(36)), colours.ink)
    _draw_stack(painter, stack, seat)


def _split(box: QRectF) -> tuple[QRectF, QRectF]:
    left, width = box.left(), box.width()
    if box.height() < scaled(_TWO_LINE_ROW):
        name = QRectF(left, box.top() + box.height() * 0.15, width * 0.5, box.height() * 0.7)
        return name, name.translated(width * 0.5, 0)
    height = min(box.height() * 0.82, scaled(116))
    top = box.center().y() - height / 2
    return QRectF(left, top, width, height * 0.46), QRectF(left, top + height * 0.5, width, height * 0.46)


def _gild(painter: QPainter, shape: QPainterPath) -> None:
    painter.setPen(QPen(QColor("#8A6100"), 1.2))
    painter.setBrush(QColor(palette().gold))
    painter.drawPath(shape)


def _draw_crown(painter: QPainter, badge: QRectF) -> None:
    painter.save()
    painter.translate(badge.left() + badge.width() * 0.78, badge.top() + badge.height() * 0.02)
    painter.rotate(28)
    crown = symbols.fitted(symbols.crown(), square(QPointF(), badge.width() * 0.46))
    halo = QPen(QColor(palette().panel), badge.width() * 0.09, j=Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(crown, halo)  # Sets it off from an orange or yellow badge.
    _gild(painter, crown)
    painter.restore()


def _draw_bags(painter: QPainter, line: QRectF, bags: int) -> float:
    """Draws them at the right of the line, and returns where they begin."""
    side = line.height() * 0.9
    for bag in range(bags):
        centre = QPointF(line.right() - (bag + 0.5) * side, line.center().y())
        _gild(painter, symbols.fitted(symbols.bag(), square(centre, side)))
    return line.right() - bags * side


def _draw_stack(painter: QPainter, box: QRectF, seat: Seat) -> None:
    card = QRectF(box.left(), box.top(), box.height() * 0.7, box.height())
    if not seat.score:
        rounded(painter, card, card.width() * 0.14, palette().sunken)
        return
    offsets = (0.0, card.width() * 0.28) if seat.bags is None else (0.0,)
    width = card.width() + offsets[-1]
    step = min(width * 1.15, (box.width() - width) / max(1, seat.score - 1))
    for position in range(seat.score):
        for offset in offsets:
            draw_back(painter, card.translated(position * step + offset, 0), player_colour(seat.look))
