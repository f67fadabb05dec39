"""Keeping the score with no camera: a button for each thing that can happen in a turn."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

from companion.referee.corrections import AddTurn, EndRound
from companion.referee.game import Game, Result
from companion.rules.options import GameKind
from companion.ui.painting import MIDDLE
from companion.ui.play.actions import steals_by_hand
from companion.ui.play.questions import fill_with_actions
from companion.ui.standing import can_end_round
from companion.ui.widgets import button, column, label, retitle, row


class HandPad(QFrame):
    corrected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._title = label("", "heading", wrap=True)
        self._title.setAlignment(MIDDLE)
        self.pair = button("Pair", partial(self._add, Result.PAIR), "pad-yes")
        self.miss = button("No pair", partial(self._add, Result.MISS), "pad-no")
        for each in (self.pair, self.miss):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._steals = QGridLayout()
        self._end = button("", lambda: self.corrected.emit(EndRound))
        keys = label("Keys: P for a pair, N for no pair", "muted")
        pad = row(self.pair, self.miss, spacing=14)
        self.setLayout(
            column(self._title, pad, self._steals, row(keys, None, self._end), spacing=14, margin=20)
        )

    def show_game(self, game: Game) -> None:
        self._title.setText(f"What did {game.to_play} turn up?" if game.to_play else "")
        retitle(self._end, "End the round" if game.kind is GameKind.EXTREME else "End the game")
        self._end.setEnabled(can_end_round(game))
        fill_with_actions(self._steals, steals_by_hand(game), game.options.players, self.corrected.emit)

    def _add(self, result: Result) -> None:
        self.corrected.emit(partial(AddTurn, result=result))
