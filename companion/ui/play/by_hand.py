"""Keeping the score with no camera: a button for each thing that can happen in a turn."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

from companion.language import tr
from companion.referee.corrections import AddTurn, EndRound
from companion.referee.game import Game, Result
from companion.rules.options import GameKind
from companion.ui.painting import MIDDLE
from companion.ui.play.actions import has_cards_left, steals_by_hand
from companion.ui.play.questions import fill_with_actions
from companion.ui.standing import can_end_round
from companion.ui.widgets import button, column, label, retitle, row, set_role


class HandPad(QFrame):
    corrected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._title = label("", "heading", wrap=True)
        self._title.setAlignment(MIDDLE)
        self.pair = button(tr("Pair"), partial(self._add, Result.PAIR), "pad-yes")
        self.miss = button(tr("No pair"), partial(self._add, Result.MISS), "pad-no")
        for each in (self.pair, self.miss):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._steals = QGridLayout()
        self._end = button("", lambda: self.corrected.emit(EndRound))
        keys = label(tr("Keys: P for a pair, N for no pair"), "muted")
        pad = row(self.pair, self.miss, spacing=14)
        self.setLayout(
            column(self._title, pad, self._steals, row(keys, None, self._end), spacing=14, margin=20)
        )

    def show_game(self, game: Game) -> None:
        goes_on = has_cards_left(game, 1)
        asks = tr("What did {player} turn up?", player=game.to_play) if game.to_play else ""
        self._title.setText(asks if goes_on else tr("All the cards are won."))
        retitle(self._end, tr("End the round") if game.kind is GameKind.EXTREME else tr("End the game"))
        self._end.setEnabled(can_end_round(game))
        set_role(self._end, "" if goes_on else "hero")
        self.pair.setEnabled(has_cards_left(game, 2))
        self.miss.setEnabled(goes_on)
        fill_with_actions(self._steals, steals_by_hand(game), game.options, self.corrected.emit, columns=2)
        self.setEnabled(not game.paused)

    def _add(self, result: Result) -> None:
        self.corrected.emit(partial(AddTurn, result=result))


class HandStrip(QFrame):
    """The same in little room, under a picture that has been lost."""

    corrected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self._text = label("", "strong", wrap=True)
        self.pair = button(tr("Pair (P)"), partial(self._add, Result.PAIR), "primary")
        self.miss = button(tr("No pair (N)"), partial(self._add, Result.MISS))
        self._steals = QGridLayout()
        top = row(self._text, self.pair, self.miss, shares=(1,))
        self.setLayout(column(top, self._steals, spacing=4, margin=10))
        self.hide()

    def show_game(self, game: Game) -> None:
        self._text.setText(
            tr("Until I can see again, tell me: what did {player} turn up?", player=game.to_play)
        )
        fill_with_actions(self._steals, steals_by_hand(game), game.options, self.corrected.emit)

    def _add(self, result: Result) -> None:
        self.corrected.emit(partial(AddTurn, result=result))
