"""Whose turn it is, large enough to be seen from across the table."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter

from companion.ui.painting import BLUE_BACK, GREEN_BACK, RED_BACK, Painted, draw_back, rounded, square, write
from companion.ui.standing import Headline
from companion.ui.theme import draw_badge, palette, player_colour, player_ink, scaled

_BACKS = {"blue": BLUE_BACK, "green": GREEN_BACK, None: RED_BACK}


class Banner(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.headline = Headline("")

    def sizeHint(self) -> QSize:
        return QSize(scaled(360), scaled(112))

    def show_headline(self, headline: Headline) -> None:
        if headline != self.headline:
            self.headline = headline
            self.setAccessibleName(f"{headline.text}. {headline.detail}")
            self.update()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        look, pad = self.headline.look, scaled(14)
        ink = QColor(palette().ink) if look is None else player_ink(look)
        rounded(painter, box, scaled(16), palette().sunken if look is None else player_colour(look))
        side = box.height() - 2 * pad
        emblem = square(QPointF(pad + side / 2, box.center().y()), side)
        if look is None:
            _draw_fan(painter, emblem, _BACKS[self.headline.deck])
        else:
            draw_badge(painter, emblem, look, inverted=True)
        line = QRectF(emblem.right() + pad, pad, box.width() - side - 3 * pad, side * 0.62)
        write(painter, line, self.headline.text, scaled(38), ink)
        line = QRectF(line.left(), line.bottom(), line.width(), side * 0.34)
        write(painter, line, self.headline.detail, scaled(19), ink, bold=False)


def _draw_fan(painter: QPainter, box: QRectF, colour: str) -> None:
    side = box.height()
    for degrees in (-16, 0, 16):
        painter.save()
        painter.translate(box.center().x(), box.bottom())
        painter.rotate(degrees)
        draw_back(painter, QRectF(-side * 0.27, -side * 0.9, side * 0.54, side * 0.76), colour)
        painter.restore()
