"""Naming the pictures of a game that was played, and saving them as a deck."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from companion.errors import CompanionError
from companion.home.decks import list_decks, save_deck
from companion.language import later, tr, tr_n
from companion.review.deck import Partners
from companion.review.naming import family_name, unnamed_picture
from companion.ui.review.notice import Notice
from companion.ui.review.opened import OpenedGame
from companion.ui.review.painting import CloseUps
from companion.ui.theme import scaled
from companion.ui.widgets import button, clear, column, label, page_top, panel, retitle, row, scrolling

COLUMNS = 6
LONGEST_NAME = 40
HELP = later("Give the pictures your own names. Choose this deck for your next game, and I will say them.")
NO_PHOTOS = later("No photos of this game’s cards were kept, so there is no deck to save.")


class DeckForm(QWidget):
    saved = Signal(str)

    def __init__(self, opened: OpenedGame) -> None:
        super().__init__()
        self._opened = opened
        self._names: dict[int, QLineEdit] = {}
        self._replacing, self._unsaved = "", False
        self._deck_name = _name_field(tr("Name of the deck"))
        self._deck_name.textChanged.connect(lambda: self._offer_to_replace(""))
        self._deck_name.returnPressed.connect(self._save)
        self._save_button = button(tr("Save deck"), self._save, "primary")
        self._help, self._notice, self._grid = label(role="muted", wrap=True), Notice(self), QGridLayout()
        self._grid.setSpacing(scaled(8))
        for index in range(COLUMNS):
            self._grid.setColumnStretch(index, 1)
        top = row(self._deck_name, self._save_button)
        self.setLayout(column(top, self._help, self._notice, scrolling(column(self._grid, None))))
        self.setFocusProxy(self._deck_name)

    def refresh(self) -> None:
        """Shows one card of each picture. Names that were typed stay."""
        typed = {card: field.text() for card, field in self._names.items()}
        clear(self._grid)
        self._names = {}
        for index, card in enumerate(self._one_of_each()):
            field = self._names[card] = _name_field(tr("Picture {number}", number=index + 1))
            field.setText(typed.get(card, family_name(self._opened.face(card)) or ""))
            field.textEdited.connect(self._note_typing)
            tile = column(row(None, CloseUps(self._opened, 92, [card]), None), field, margin=8)
            self._grid.addWidget(panel(tile), *divmod(index, COLUMNS))
        self._help.setText(tr(HELP if self._names else NO_PHOTOS))
        self._deck_name.setEnabled(bool(self._names))
        self._save_button.setEnabled(bool(self._names))

    def may_leave(self) -> bool:
        """The first try to leave names that were typed and not saved is refused, with a word."""
        unsaved, self._unsaved = self._unsaved, False
        if unsaved:
            self._notice.say(
                tr("Your names are not saved yet. Save the deck, or go back again to drop them.")
            )
        return not unsaved

    def _note_typing(self) -> None:
        self._unsaved = True

    def _one_of_each(self) -> list[int]:
        faces = Partners(self._opened.game).pictures()
        return sorted({face: card for card, face in faces.items() if self._opened.card_photo(card)}.values())

    def _save(self) -> None:
        name = self._deck_name.text().strip()
        try:
            if name != self._replacing and name.casefold() in map(str.casefold, list_decks()):
                self._notice.say(
                    tr(
                        "There is a deck called “{name}” already. Replace it, or type another name.",
                        name=name,
                    )
                )
                self._offer_to_replace(name)
                return
            photos = ((title, self._opened.log.card_photo(card)) for card, title in self._titles().items())
            pictures = [(title, photo) for title, photo in photos if photo is not None]
            self.saved.emit(save_deck(name, pictures))
            self._unsaved = False
            self._offer_to_replace("")
            self._notice.say(
                tr_n(
                    "Saved “{name}”, with {count} picture.",
                    "Saved “{name}”, with {count} pictures.",
                    len(pictures),
                    name=name,
                )
            )
        except CompanionError as error:
            self._notice.say(str(error))

    def _titles(self) -> dict[int, str]:
        fields = enumerate(self._names.items(), 1)
        return {card: field.text().strip() or unnamed_picture(number) for number, (card, field) in fields}

    def _offer_to_replace(self, name: str) -> None:
        self._replacing = name
        retitle(self._save_button, tr("Replace deck") if name else tr("Save deck"))


class DeckPage(QWidget):
    """The form by itself, for just after a game. Raises `CompanionError` for a log that cannot be read."""

    closed = Signal()
    deck_saved = Signal(str)

    def __init__(self, path: Path, parent: QWidget | None = None) -> None:
        opened = OpenedGame(path)
        super().__init__(parent)
        self.destroyed.connect(lambda: opened.close())
        form = self._form = DeckForm(opened)
        form.refresh()
        form.saved.connect(self.deck_saved)
        header = page_top(tr("Save this deck"), self.leave)
        self.setLayout(column(header, form, margin=12))

    def leave(self) -> None:
        if self._form.may_leave():
            self.closed.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._form.setFocus()


def _name_field(name: str) -> QLineEdit:
    field = QLineEdit()
    field.setPlaceholderText(name)
    field.setAccessibleName(name)
    field.setMaxLength(LONGEST_NAME)
    return field
