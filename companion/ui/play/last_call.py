"""The last call, beside photos of the cards that lie face up at this moment."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from companion.arrays import Image
from companion.language import tr
from companion.ui.images import to_qimage
from companion.ui.painting import LEFT, MIDDLE, Painted, draw_photo, inset, rounded
from companion.ui.theme import palette, scaled
from companion.ui.widgets import label, row

_SMALL_CARD, _LARGE_CARD = 76, 112


class CardPhotos(Painted):
    """Straightened cards in a row, with an empty place for each that is missing."""

    def __init__(self, card_height: int, places: int = 2) -> None:
        super().__init__()
        self.photos: dict[int, QImage] = {}
        self._card_height, self._places = card_height, places
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(scaled(self._card_height * 0.8 * self._places), scaled(self._card_height))

    def set_card_height(self, pixels: int) -> None:
        self._card_height = pixels
        self.updateGeometry()

    def show_cards(self, cards: tuple[int, ...], photo_of: Callable[[int], Image | None]) -> None:
        cards = cards[-self._places :]
        if cards == tuple(self.photos):
            return
        found = {card: photo for card in cards if (photo := photo_of(card)) is not None}
        if tuple(found) != tuple(self.photos):
            self.photos = {card: to_qimage(photo) for card, photo in found.items()}
            self.update()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        photos, width = list(self.photos.values()), box.width() / self._places
        for position in range(self._places):
            place = inset(QRectF(position * width, 0, width, box.height()), scaled(2))
            if position < len(photos):
                draw_photo(painter, place, photos[position])
            else:
                rounded(painter, place, scaled(7), palette().sunken)


class LastCall(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.cards = CardPhotos(_SMALL_CARD)
        self.cards.setAccessibleName(tr("The cards that are face up"))
        self.text = label("", "heading", wrap=True)
        # The panel keeps its size whatever is called, so that nothing else on the page moves.
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._box = row(self.cards, self.text, spacing=12, margin=10, shares=(0, 1))
        self._box.setAlignment(self.cards, MIDDLE)
        self.setLayout(self._box)

    def set_tall(self, tall: bool) -> None:
        """Under a small picture there is room for large cards above the words."""
        self._box.setDirection(QBoxLayout.Direction.TopToBottom if tall else QBoxLayout.Direction.LeftToRight)
        self.text.setAlignment(MIDDLE if tall else LEFT)
        self.cards.set_card_height(_LARGE_CARD if tall else _SMALL_CARD)
