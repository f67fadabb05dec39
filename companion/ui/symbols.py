"""Shapes that a child who cannot read can tell apart. They are drawn, since emoji fonts differ or lack."""

import math
from collections.abc import Callable, Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform


def fitted(path: QPainterPath, box: QRectF) -> QPainterPath:
    """The shape as large as fits into the middle of the box."""
    bounds = path.boundingRect()
    zoom = min(box.width() / bounds.width(), box.height() / bounds.height())
    transform = QTransform().translate(box.center().x(), box.center().y()).scale(zoom, zoom)
    return transform.translate(-bounds.center().x(), -bounds.center().y()).map(path)


def polygon(points: Iterable[tuple[float, float]]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
    path.closeSubpath()
    return path


def _around(turns: float, radius: float) -> tuple[float, float]:
    return radius * math.sin(math.tau * turns), -radius * math.cos(math.tau * turns)


def _disc(x: float, y: float, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), radius, radius)
    return path


def star() -> QPainterPath:
    return polygon(_around(point / 10, 46 if point % 2 else 100) for point in range(10))


def moon() -> QPainterPath:
    return _disc(0, 0, 100).subtracted(_disc(52, -36, 84))


def triangle() -> QPainterPath:
    path = polygon([(50, 0), (96, 80), (4, 80)])
    path.moveTo(50, 98)
    path.lineTo(50, 99)  # Lifts the triangle to where the eye sees its middle.
    return path


def flower() -> QPainterPath:
    path = _disc(0, 0, 50)
    for petal in range(5):
        path = path.united(_disc(*_around(petal / 5, 62), 38))
    return path.subtracted(_disc(0, 0, 24))


def fish() -> QPainterPath:
    body = QPainterPath()
    body.addEllipse(QRectF(0, 0, 150, 104))
    return body.united(polygon([(125, 52), (196, 2), (196, 102)])).subtracted(_disc(42, 42, 11))


def bolt() -> QPainterPath:
    return polygon([(62, 0), (12, 58), (44, 58), (34, 100), (88, 38), (54, 38)])


def house() -> QPainterPath:
    roof_and_wall = [(50, 0), (100, 46), (86, 46), (86, 92), (60, 92), (60, 60)]
    return polygon(roof_and_wall + [(100 - x, y) for x, y in reversed(roof_and_wall)])


def heart() -> QPainterPath:
    path = QPainterPath(QPointF(50, 92))
    path.cubicTo(-40, 30, 20, -22, 50, 22)
    path.cubicTo(80, -22, 140, 30, 50, 92)
    return path


def crown() -> QPainterPath:
    return polygon([(10, 72), (0, 12), (29, 38), (50, 0), (71, 38), (100, 12), (90, 72)])


def bag() -> QPainterPath:
    path = polygon([(30, 2), (44, 8), (56, 0), (72, 4), (61, 22), (39, 22)])
    path.setFillRule(Qt.FillRule.WindingFill)
    path.moveTo(38, 28)
    path.cubicTo(0, 55, -6, 100, 34, 100)
    path.lineTo(66, 100)
    path.cubicTo(106, 100, 100, 55, 62, 28)
    path.closeSubpath()
    return path


def robot() -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(8, 30, 84, 66), 16, 16)
    path = path.united(polygon([(46, 12), (54, 12), (54, 34), (46, 34)]))
    path = path.united(polygon([(0, 52), (100, 52), (100, 74), (0, 74)]))
    mouth = polygon([(32, 76), (68, 76), (64, 85), (36, 85)])
    return path.united(_disc(50, 9, 9)).subtracted(_disc(33, 55, 10) + _disc(67, 55, 10) + mouth)


SYMBOLS: tuple[Callable[[], QPainterPath], ...] = (star, moon, triangle, flower, fish, bolt, house, heart)
"""In the order of `home.people.SYMBOLS`."""
