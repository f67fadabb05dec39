"""The charts: scores through one game, and a player's recall through many."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPolygonF
from PySide6.QtWidgets import QSizePolicy

from companion.language import tr
from companion.review.chart import Chart, score_chart, spread
from companion.review.praise import comparison_labels
from companion.table.events import Point
from companion.ui.painting import MIDDLE, RIGHT, Painted, rounded, square, write
from companion.ui.review.opened import OpenedGame
from companion.ui.review.painting import pen
from companion.ui.theme import draw_badge, palette, player_colour, scaled

RECENT_GAMES = 30
"""More points than this would merge into a smear."""


class _Plot(Painted):
    def __init__(self, pixels: int) -> None:
        super().__init__()
        self._pixels = pixels
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(scaled(200), scaled(self._pixels))


class ScoreChart(_Plot):
    """A click on it chooses that step."""

    picked = Signal(int)

    def __init__(self, opened: OpenedGame, pixels: int) -> None:
        super().__init__(pixels)
        self._opened = opened
        self.setAccessibleName(tr("Chart of the scores"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        area, last = self._area(), len(self._opened.steps) - 1
        index = round((event.position().x() - area.left()) / area.width() * last)
        self.picked.emit(min(max(index, 0), last))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        steps, players, area = self._opened.steps, self._opened.game.options.players, self._area()
        chart = score_chart(steps, players)
        _draw_axes(painter, area, chart)
        for line in chart.lines:
            painter.setPen(pen(player_colour(self._opened.look(players[line.seat])), scaled(3)))
            painter.drawPolyline(_polygon(area, line.points))
        size = min(scaled(20), area.height() / max(1, len(players) - 1))
        ends = [line.points[-1][1] for line in chart.lines[-len(players) :]]
        for seat, height in enumerate(spread(ends, size / area.height())):
            badge = square(_at(area, (1, height)) + QPointF(scaled(17), 0), size)
            draw_badge(painter, badge, self._opened.look(players[seat]))

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(scaled(26), scaled(12), -scaled(30), -scaled(26))


class RecallChart(_Plot):
    def __init__(self, recall: Sequence[float], look: int) -> None:
        super().__init__(62)
        self._recall, self._look = recall[-RECENT_GAMES:], look
        self.setAccessibleName(tr("Partners remembered, game by game"))
        self.setAccessibleDescription(", ".join(f"{share:.0%}" for share in self._recall))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        area = box.adjusted(scaled(42), scaled(8), -scaled(8), -scaled(8))
        count, colour = len(self._recall), player_colour(self._look)
        points = _polygon(
            area, [((game + 0.5) / count, 1 - share) for game, share in enumerate(self._recall)]
        )
        _draw_level(painter, area, 0, "100%")
        _draw_level(painter, area, 0.5, "50%")
        _draw_level(painter, area, 1, "")
        painter.setPen(pen(colour, scaled(2)))
        painter.drawPolyline(points)
        painter.setPen(pen(colour, scaled(7)))
        painter.drawPoints(points)


class TurnBars(_Plot):
    """The turns that were played, beside those of a player who forgets nothing."""

    def __init__(self, turns: int, perfect: float) -> None:
        super().__init__(92)
        self._turns, self._perfect = turns, perfect
        self._labels = comparison_labels(turns, perfect)
        self.setAccessibleName(". ".join(self._labels))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, longest = palette(), max(self._turns, self._perfect, 1)
        bars = (
            (self._labels[0], self._turns, colours.accent),
            (self._labels[1], self._perfect, colours.muted),
        )
        for index, (text, turns, colour) in enumerate(bars):
            line = QRectF(0, index * scaled(44), self.width(), scaled(22))
            write(painter, line, text, scaled(14), colours.muted, bold=False)
            bar = QRectF(0, line.bottom(), self.width() * turns / longest, scaled(14))
            rounded(painter, bar, scaled(7), colour)


def _draw_axes(painter: QPainter, area: QRectF, chart: Chart) -> None:
    for tick in chart.score_ticks:
        _draw_level(painter, area, tick.position, tick.text)
    for tick in chart.turn_ticks:
        place = square(_at(area, (tick.position, 1)) + QPointF(0, scaled(17)), scaled(40))
        write(painter, place, tick.text, scaled(12), palette().muted, MIDDLE, bold=False)
    painter.setPen(pen(palette().line, 1))
    for across in chart.later_deals:
        painter.drawLine(QLineF(_at(area, (across, 0)), _at(area, (across, 1))))


def _draw_level(painter: QPainter, area: QRectF, height: float, text: str) -> None:
    level = QLineF(_at(area, (0, height)), _at(area, (1, height)))
    painter.setPen(pen(palette().line, 1))
    painter.drawLine(level)
    place = QRectF(0, level.y1() - scaled(8), area.left() - scaled(6), scaled(16))
    write(painter, place, text, scaled(12), palette().muted, RIGHT, bold=False)


def _at(area: QRectF, point: Point) -> QPointF:
    return area.topLeft() + QPointF(point[0] * area.width(), point[1] * area.height())


def _polygon(area: QRectF, points: Sequence[Point]) -> QPolygonF:
    return QPolygonF([_at(area, point) for point in points])
