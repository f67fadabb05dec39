"""Every turn so far, to correct any of them. The list names no card."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from companion.arrays import Image
from companion.language import tr
from companion.referee.corrections import AddTurn, SetWhoseTurn
from companion.referee.game import Game, Result, Turn
from companion.ui.correcting import TurnEditor
from companion.ui.images import to_pixmap
from companion.ui.looks import look_of
from companion.ui.theme import player_icon
from companion.ui.widgets import Choices, button, column, label, row, scrolling
from companion.ui.wording import RESULT_NAMES


def turn_line(turn: Turn) -> str:
    result = tr(RESULT_NAMES[turn.result]) if turn.sure else "…"
    return f"{turn.number}. {result}\n{turn.player}"


class TurnsPanel(QWidget):
    corrected = Signal(object)
    photo_wanted = Signal(str)

    def __init__(self, card_photo: Callable[[int], Image | None]) -> None:
        super().__init__()
        self._game: Game | None = None
        self._turns: tuple[Turn, ...] = ()
        self._revealed: str | None = None
        self._list = QListWidget()
        self._list.setAccessibleName(tr("Turns, the latest first"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._show_selected)
        self._editor = TurnEditor(
            lambda card: None if (photo := card_photo(card)) is None else to_pixmap(photo)
        )
        self._editor.corrected.connect(self.corrected)
        self._whose = Choices(columns=3)
        self._whose.chosen.connect(lambda name: self.corrected.emit(partial(SetWhoseTurn, player=name)))
        self._photo = button(tr("See the photo"), self._ask_for_photo)
        add = button(tr("Add a turn"), lambda: self.corrected.emit(partial(AddTurn, result=Result.MISS)))
        add.clicked.connect(lambda: self._list.setCurrentRow(-1))  # The new turn is then selected.
        right = column(
            self._editor, self._photo, None, label(tr("Who plays now?"), "strong"), self._whose, spacing=6
        )
        self.setLayout(row(column(self._list, add), scrolling(right), spacing=12, shares=(3, 7)))

    def open(self, game: Game, revealed: str | None = None) -> None:
        """`revealed` is the key of a turn whose cards are no secret, since its photo was asked for."""
        self._revealed = revealed
        self.show_game(game)
        self._select(revealed)

    def show_game(self, game: Game) -> None:
        selected, players = self._selected(), game.options.players
        self._game, self._turns = game, game.turns[::-1]
        icons = {name: player_icon(look_of(game.options, name)) for name in players}
        self._list.blockSignals(True)
        self._list.clear()
        for position, turn in enumerate(self._turns):
            self._list.addItem(turn_line(turn))
            self._list.item(position).setIcon(icons[turn.player])
        self._list.blockSignals(False)
        self._whose.offer({name: name for name in players}, icons.__getitem__)
        self._whose.choose(game.to_play)
        self._whose.setEnabled(not game.finished)
        self._select(selected.key if selected else None)

    def _select(self, key: str | None) -> None:
        keys = [turn.key for turn in self._turns]
        self._list.setCurrentRow(keys.index(key) if key in keys else 0)
        self._show_selected()

    def _selected(self) -> Turn | None:
        position = self._list.currentRow()
        return self._turns[position] if 0 <= position < len(self._turns) else None

    def _show_selected(self) -> None:
        turn = self._selected()
        self._photo.setVisible(bool(turn and turn.photo_times))
        if self._game:
            reveal = self._game.finished or (turn is not None and turn.key == self._revealed)
            self._editor.show_turn(self._game, turn, reveal)

    def _ask_for_photo(self) -> None:
        if turn := self._selected():
            self.photo_wanted.emit(turn.key)
