"""Buttons that show a sign in place of words, and so have one width in every language."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton

from companion.language import tr
from companion.ui.symbols import polygon
from companion.ui.theme import palette, scaled

_SIDE = 20
"""Signs are lines in a square of this size."""


class Switch(QPushButton):
    def __init__(self, key: str, on_click: Callable[[], object]) -> None:
        super().__init__()
        self._key, self._sign = key, QPainterPath()
        self.setProperty("role", "quiet")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: on_click())

    def sizeHint(self) -> QSize:
        return QSize(scaled(38), scaled(34))

    def show_state(self, name: str, sign: QPainterPath) -> None:
        self._sign = sign
        self.setAccessibleName(name)
        self.setToolTip(f"{name}\n{tr('Key: {key}', key=self._key)}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(scaled(_SIDE) / _SIDE, scaled(_SIDE) / _SIDE)
            painter.translate(-_SIDE / 2, -_SIDE / 2)
            pen = QPen(QColor(palette().ink), 2, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(self._sign, pen)


def loudspeaker(is_on: bool) -> QPainterPath:
    sign = polygon([(0, 7), (4, 7), (9, 2), (9, 18), (4, 13), (0, 13)])
    if is_on:
        for reach in (3, 7):
            sign.moveTo(11 + reach / 2, 10 - reach)
            sign.quadTo(13 + reach * 1.2, 10, 11 + reach / 2, 10 + reach)
    else:
        for rise in (-3, 3):
            sign.moveTo(14, 10 - rise)
            sign.lineTo(20, 10 + rise)
    return sign


def corners(outwards: bool) -> QPainterPath:
    sign, (tip, end) = QPainterPath(), (8, 3) if outwards else (3, 8)
    for x in (-1, 1):
        for y in (-1, 1):
            sign.moveTo(10 + x * end, 10 + y * tip)
            sign.lineTo(10 + x * tip, 10 + y * tip)
            sign.lineTo(10 + x * tip, 10 + y * end)
    return sign


def round_arrow() -> QPainterPath:
    sign, ring = QPainterPath(), QRectF(2, 2, 16, 16)
    sign.arcMoveTo(ring, -20)
    sign.arcTo(ring, -20, -310)
    tip = sign.currentPosition()
    sign.moveTo(tip.x() - 6, tip.y() + 1)
    sign.lineTo(tip.x() + 1, tip.y() + 1)
    sign.lineTo(tip.x() + 1, tip.y() - 6)
    return sign
