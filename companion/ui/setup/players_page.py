"""The first step: who plays what."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from companion.home.settings import Settings
from companion.language import retold, tr
from companion.rules.options import OptionsError
from companion.ui.setup.game_form import GameForm
from companion.ui.setup.names import NamesForm
from companion.ui.widgets import button, column, label, page_top, panel, row, scrolling


class PlayersPage(QWidget):
    closed = Signal()
    chosen = Signal(object, object)
    """The `GameOptions`, and the name of a saved deck or None."""
    family_changed = Signal(object)

    def __init__(self, last: Settings, decks: Sequence[str]) -> None:
        super().__init__()
        self._names = NamesForm(last.players, last.people)
        self._game = GameForm(last, decks)
        self._problem = label("", "error", wrap=True)
        players = column(
            label(tr("Players, in the order of play"), "heading", wrap=True), self._names, None, margin=14
        )
        game = column(self._game, None, margin=14)
        forms = row(*(panel(column(scrolling(form))) for form in (players, game)), spacing=16, shares=(4, 5))
        last_line = row(self._problem, button(tr("Next"), self._finish, "hero"), spacing=16, shares=(1,))
        self.setLayout(
            column(
                page_top(tr("Who is playing?"), self.closed.emit),
                forms,
                last_line,
                spacing=12,
                margin=18,
                shares=(0, 1),
            )
        )
        self._names.changed.connect(self._names_changed)
        self._names.completed.connect(self._finish)
        self._names.family_changed.connect(self.family_changed)
        self._game.robot_chosen.connect(self._names.drop_empty_lines)
        self._names_changed()

    def focusInEvent(self, event: QFocusEvent) -> None:
        # With a focus proxy instead, Tab would skip the buttons before it.
        self._names.focus_on_mistake()

    def _names_changed(self) -> None:
        self._problem.clear()
        self._game.show_names(self._names.names)

    def _finish(self) -> None:
        try:
            options = self._game.options(self._names.names)
        except OptionsError as error:
            self._problem.setText(retold(str(error)))
            self._names.focus_on_mistake()
        else:
            self.chosen.emit(options, self._game.deck_name)
