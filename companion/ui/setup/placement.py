"""A drawing of where to put a laptop, a webcam or a phone, seen from the side."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from companion.ui.painting import Painted, largest, rounded, write
from companion.ui.symbols import polygon
from companion.ui.theme import palette, scaled

_SCENE = QSizeF(160, 96)
_TABLE_TOP = 86
_CARDS = (74, 94, 114, 134)
_BOOKS = ("#D55E00", "#56B4E9", "#E69F00", "#CC79A7")


def _stroke(painter: QPainter, colour: str, width: float, *points: tuple[float, float]) -> None:
    pen = QPen(
        QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )
    painter.setPen(pen)
    painter.drawPolyline(QPolygonF([QPointF(x, y) for x, y in points]))


def _table(painter: QPainter, lens: tuple[float, float]) -> None:
    light = QColor(palette().gold)
    light.setAlphaF(0.3)
    painter.fillPath(polygon([lens, (_CARDS[0] - 6, _TABLE_TOP), (_CARDS[-1] + 22, _TABLE_TOP)]), light)
    rounded(painter, QRectF(0, _TABLE_TOP, _SCENE.width(), 7), 3, "#B98A5A")
    for left in _CARDS:
        rounded(painter, QRectF(left, _TABLE_TOP - 4, 15, 4), 1.5, palette().accent)


def _books(painter: QPainter, left: float, width: float, count: int) -> None:
    for book in range(count):
        spine = QRectF(left + 3 * (book % 2), _TABLE_TOP - 9 * (book + 1), width, 8.4)
        rounded(painter, spine, 2, _BOOKS[book % len(_BOOKS)])


def _laptop(painter: QPainter) -> None:
    _table(painter, (40, 14))
    _books(painter, 8, 42, 3)
    _stroke(painter, palette().ink, 4.5, (54, 56), (12, 56), (40, 13))


def _webcam(painter: QPainter) -> None:
    _table(painter, (108, 20))
    _stroke(painter, palette().muted, 3.5, (16, 84), (44, 84), (30, 84), (22, 40), (58, 6), (106, 8))
    rounded(painter, QRectF(96, 4, 24, 13), 6, palette().ink)
    rounded(painter, QRectF(104, 14, 8, 7), 2, palette().ink)


def _phone(painter: QPainter) -> None:
    _table(painter, (70, 12))
    _books(painter, 18, 36, 8)
    _stroke(painter, palette().ink, 4.5, (30, 11), (74, 11))


_WAYS: tuple[tuple[str, str, str, Callable[[QPainter], None]], ...] = (
    ("Laptop", "On books or a box,", "its lid tilted down", _laptop),
    ("Webcam", "On a lamp or tripod,", "looking down", _webcam),
    ("Phone", "Up high, with a", "webcam app", _phone),
)


class Placement(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(" ".join(f"{name}: {first} {second}." for name, first, second, _ in _WAYS))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        height, line = box.height() / len(_WAYS), scaled(20)
        for position, (name, first, second, draw_scene) in enumerate(_WAYS):
            half = QRectF(0, position * height, box.width() * 0.46, height)
            scene = largest(_SCENE, half.adjusted(0, scaled(4), 0, -scaled(4)))
            painter.save()
            painter.translate(scene.topLeft())
            painter.scale(scene.width() / _SCENE.width(), scene.width() / _SCENE.width())
            draw_scene(painter)
            painter.restore()
            text = QRectF(box.width() * 0.5, half.center().y() - line * 1.5, box.width() * 0.5, line)
            write(painter, text, name, scaled(16), palette().ink)
            for number, words in enumerate((first, second), 1):
                write(
                    painter, text.translated(0, number * line), words, scaled(14), palette().muted, bold=False
                )
