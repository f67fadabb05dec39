"""What the widgets that paint themselves have in common."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from companion.ui.theme import draw_badge, scaled

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
MIDDLE = Qt.AlignmentFlag.AlignCenter
RED_BACK, BLUE_BACK, GREEN_BACK = "#C9573F", "#2563C9", "#2E9E4F"
_SMALLEST_TEXT = 12
_SMALLEST_TEXT_SHARE = 0.6
"""Long text shrinks to this share of its size. Beyond that it is cut off, to stay readable from afar."""


class Painted(QWidget):
    """A widget that draws itself in `draw`. It tells screen readers the same in its accessible name."""

    def draw(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            self.draw(painter, QRectF(self.rect()))


def inset(box: QRectF, margin: float) -> QRectF:
    return box.adjusted(margin, margin, -margin, -margin)


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def largest(shape: QSizeF, box: QRectF) -> QRectF:
    """The largest rectangle of that shape in the middle of the box."""
    result = QRectF(QPointF(), shape.scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    result.moveCenter(box.center())
    return result


def rounded(
    painter: QPainter,
    box: QRectF,
    radius: float,
    fill: QColor | str | None,
    edge: QColor | str | None = None,
    edge_width: float = 1.0,
) -> None:
    painter.setPen(QPen(QColor(edge), edge_width) if edge else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(inset(box, edge_width / 2) if edge else box, radius, radius)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    pixels: float,
    colour: QColor | str,
    align: Qt.AlignmentFlag = LEFT,
    bold: bool = True,
) -> None:
    """One line of plain text, made to fit the box."""
    font = QFont(painter.font())
    font.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    font.setPixelSize(max(1, round(pixels)))
    share = box.width() / max(1.0, QFontMetricsF(font).horizontalAdvance(text) * 1.04)
    smallest = max(pixels * _SMALLEST_TEXT_SHARE, scaled(_SMALLEST_TEXT))
    font.setPixelSize(max(1, int(min(pixels, max(smallest, pixels * share)))))
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(
        box, align, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    )


def draw_photo(painter: QPainter, box: QRectF, photo: QImage) -> None:
    target = largest(QSizeF(photo.size()), box)
    painter.drawImage(target, photo)


def draw_back(painter: QPainter, box: QRectF, colour: QColor | str) -> None:
    """A card, face down."""
    rounded(painter, box, box.width() * 0.14, "#FFFFFF", "#50000000")
    rounded(painter, inset(box, box.width() * 0.11), box.width() * 0.07, colour)


class Badge(Painted):
    def __init__(self, look: int = 0, pixels: int = 36) -> None:
        super().__init__()
        self._look, self._pixels = look, pixels
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_look(self, look: int) -> None:
        self._look = look
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(scaled(self._pixels), scaled(self._pixels))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        draw_badge(painter, box, self._look)
