"""“Show me”: the photo of one turn, to settle a quarrel. It is shown only on request, and then forgotten."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QHideEvent, QImage, QPainter
from PySide6.QtWidgets import QWidget

from companion.arrays import Image
from companion.language import tr
from companion.referee.game import Turn
from companion.ui.images import to_qimage
from companion.ui.painting import MIDDLE, Painted, draw_photo, rounded, write
from companion.ui.play.last_call import CardPhotos
from companion.ui.theme import palette, scaled
from companion.ui.widgets import button, column, row


class _TablePhoto(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.photo: QImage | None = None

    def draw(self, painter: QPainter, box: QRectF) -> None:
        if self.photo is None:
            rounded(painter, box, scaled(10), palette().sunken)
            write(painter, box, self.accessibleName(), scaled(16), palette().muted, MIDDLE, bold=False)
        else:
            draw_photo(painter, box, self.photo)


class TurnPhoto(QWidget):
    correction_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._key = ""
        self.table = _TablePhoto()
        self.cards = CardPhotos(card_height=112)
        self.cards.setAccessibleName(tr("The cards of this turn"))
        change = button(tr("Change this turn"), lambda: self.correction_wanted.emit(self._key))
        self.setLayout(column(self.table, row(None, self.cards, change, None, spacing=20), shares=(1,)))

    def show_turn(self, turn: Turn, table: Image | None, photo_of: Callable[[int], Image | None]) -> None:
        self._key = turn.key
        self.table.photo = None if table is None else to_qimage(table)
        self.table.setAccessibleName(
            tr("No photo of this turn") if table is None else tr("The table at this turn")
        )
        self.table.update()
        self.cards.show_cards(tuple(card.card for card in turn.cards if card.seen), photo_of)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.table.photo, self.cards.photos = None, {}
