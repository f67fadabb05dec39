"""A plain map of the table, with the card that the robot or a hint points at. It shows no face."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QFrame, QSizePolicy

from companion.language import tr
from companion.ui.painting import Painted, inset, largest, rounded, square
from companion.ui.play.switches import Switch, round_arrow
from companion.ui.pointer import Pointer
from companion.ui.theme import draw_badge, palette, scaled
from companion.ui.widgets import column, label, row

_BACK, _FACE = "#7D9C94", "#FFFFFF"
_WIDEST_CARD = 90


class _Map(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.pointer: Pointer | None = None

    def draw(self, painter: QPainter, box: QRectF) -> None:
        rounded(painter, box, scaled(10), palette().felt)
        if self.pointer is None:
            return
        shapes = _fitted(self.pointer, inset(box, scaled(16)))
        wanted = shapes.pop(self.pointer.card)
        for card, shape in shapes.items():
            _fill(painter, shape, _FACE if card in self.pointer.face_up else _BACK, 2)
        _fill(painter, wanted, palette().gold, 8)
        bounds = wanted.boundingRect()
        side = max(scaled(20), 0.8 * min(bounds.width(), bounds.height()))
        draw_badge(painter, square(bounds.center(), side), self.pointer.look)


def _fitted(pointer: Pointer, box: QRectF) -> dict[int, QPolygonF]:
    shapes = {place.card: QPolygonF([QPointF(*at) for at in place.corners]) for place in pointer.places}
    whole = QPolygonF([QPointF(*at) for place in pointer.places for at in place.corners]).boundingRect()
    card = shapes[pointer.card].boundingRect()
    zoom = min(largest(whole.size(), box).width() / whole.width(), scaled(_WIDEST_CARD) / card.width())
    transform = QTransform().translate(box.center().x(), box.center().y()).scale(zoom, zoom)
    transform.translate(-whole.center().x(), -whole.center().y())
    return {number: transform.map(shape) for number, shape in shapes.items()}


def _fill(painter: QPainter, shape: QPolygonF, colour: str, edge: int) -> None:
    painter.setPen(QPen(QColor(colour), scaled(edge), j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QColor(colour))
    painter.drawPolygon(shape)


class RobotMap(QFrame):
    turn_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._words, self._map = label("", "heading", wrap=True), _Map()
        self._words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        turn = Switch("R", self.turn_wanted.emit)
        turn.show_state(tr("Turn the map until it lies as you see the table"), round_arrow())
        self.turn, top = turn, row(self._words, turn, shares=(1,))
        top.addStrut(scaled(48))  # Room for two lines, so that the map keeps its size.
        self.setLayout(column(top, self._map, margin=10, shares=(0, 1)))

    def show_pointer(self, pointer: Pointer) -> None:
        if pointer != self._map.pointer:
            self._words.setText(pointer.words)
            self._map.pointer = pointer
            self._map.setAccessibleName(tr("Map of the table. {where}", where=pointer.words))
            self._map.update()
