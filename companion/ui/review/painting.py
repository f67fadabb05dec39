"""What the review's own widgets paint with, and the small ones among them."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy

from companion.language import tr
from companion.review.table_map import legend
from companion.ui.painting import MIDDLE, Painted, largest, rounded, write
from companion.ui.review.opened import OpenedGame
from companion.ui.theme import palette, scaled

CARD_SHAPE = QSizeF(5, 7)
CARD_INK, CARD_RED, CARD_EDGE = QColor("#1A1512"), QColor("#C1121F"), QColor("#B9AE9C")
ON_FELT = QColor("#F6EFE4")
BACK = QColor("#7D9C94")


def pen(colour: QColor | str, width: float) -> QPen:
    return QPen(
        QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )


def fill_with_photo(painter: QPainter, box: QRectF, photo: QPixmap, radius: float) -> None:
    """Fills the box with the middle of the photo."""
    outline = QPainterPath()
    outline.addRoundedRect(box, radius, radius)
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.drawPixmap(box, photo, largest(box.size(), QRectF(photo.rect())))
    painter.restore()


def draw_legend(painter: QPainter, box: QRectF, face: str) -> None:
    written = legend(face)
    lines = [line for line in (written.top, written.bottom) if line]
    pixels = min(box.width(), box.height()) * 1.25 / max(2.6, *map(len, lines))
    for index, line in enumerate(lines):
        top = box.center().y() + (index - len(lines) / 2) * pixels
        place = QRectF(box.left() - box.width(), top, 3 * box.width(), pixels)
        write(
            painter,
            place.adjusted(0, -pixels, 0, pixels),
            line,
            pixels,
            CARD_RED if written.red else CARD_INK,
            MIDDLE,
        )


def draw_card(painter: QPainter, box: QRectF, face: str, photo: QPixmap | None) -> QRectF:
    """Returns the part of the box that the card fills."""
    card = largest(QSizeF(photo.size()) if photo else CARD_SHAPE, box)
    radius = card.width() / 12
    if photo:
        fill_with_photo(painter, card, photo, radius)
    else:
        rounded(painter, card, radius, "white")
        draw_legend(painter, card, face)
    rounded(painter, card, radius, None, CARD_EDGE)
    return card


class CloseUps(Painted):
    """A row of cards: each one's photo, or its face in writing where no photo was kept."""

    def __init__(self, opened: OpenedGame, pixels: int, cards: Sequence[int] = ()) -> None:
        super().__init__()
        self._opened, self._pixels = opened, pixels
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.show_cards(cards)

    def show_cards(self, cards: Sequence[int]) -> None:
        self._cards = tuple(cards)
        self.setAccessibleName(", ".join(legend(self._opened.face(card)).spoken for card in cards))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        width = sum(self._width(card) + scaled(6) for card in self._cards) - scaled(6)
        return QSize(round(width) + 2, scaled(self._pixels)) if self._cards else QSize(0, 0)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        left = 1.0
        for card in self._cards:
            slot = QRectF(left, 1, self._width(card), box.height() - 2)
            draw_card(painter, slot, self._opened.face(card), self._opened.card_photo(card))
            left = slot.right() + scaled(6)

    def _width(self, card: int) -> float:
        photo = self._opened.card_photo(card)
        shape = QSizeF(photo.size()) if photo else CARD_SHAPE
        return scaled(self._pixels) * min(1.0, shape.width() / shape.height())


class TablePhoto(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.photo: QPixmap | None = None
        self._why_not = ""
        self.setAccessibleName(tr("Photo of the table"))

    def show_photo(self, photo: QPixmap | None, why_not: str) -> None:
        self.photo, self._why_not = photo, why_not
        self.setAccessibleDescription("" if photo else why_not)
        self.update()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        rounded(painter, box, scaled(14), palette().felt)
        if self.photo:
            fill_with_photo(painter, largest(QSizeF(self.photo.size()), box), self.photo, scaled(14))
        else:
            write(painter, box, self._why_not, scaled(16), ON_FELT, MIDDLE, bold=False)
