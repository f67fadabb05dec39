"""The family's own count of their piles, which overrules the referee's."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy, QSpinBox, QWidget

from companion.language import tr
from companion.referee.checks import most_points, round_to_count, surplus_warning
from companion.referee.corrections import SetCount
from companion.referee.game import Game
from companion.rules.options import GameKind
from companion.ui.looks import look_of
from companion.ui.painting import MIDDLE, Badge
from companion.ui.widgets import button, clear, column, label, row

_PLAYERS_IN_A_COLUMN = 4


class CountPanel(QWidget):
    corrected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._round = 0
        self._boxes: dict[str, QSpinBox] = {}
        self._about = label("", "lead", wrap=True)
        self._ends = label("", "strong", wrap=True)
        self._surplus = label("", "strong", wrap=True)
        self._grid = QGridLayout()
        enter = button(tr("These are our piles"), self._enter, "hero")
        self.setLayout(
            column(self._about, self._grid, None, self._surplus, self._ends, row(None, enter, None))
        )

    def open(self, game: Game) -> None:
        self._round = round_to_count(game)
        self._about.setText(
            tr("Count the cards in each pile of round {number}. Your count stands.", number=self._round + 1)
            if game.kind is GameKind.EXTREME
            else tr("Count the pairs in each pile. Your count stands.")
        )
        self._ends.setText(
            tr("This ends the round. If you are still playing, count when it is over.")
            if game.kind is GameKind.EXTREME
            else tr("This ends the game. If you are still playing, count when it is over.")
        )
        self._ends.setVisible(game.rounds[self._round].ended is None)
        clear(self._grid)
        self._boxes = {}
        for position, (name, score) in enumerate(game.rounds[self._round].scores.items()):
            box = self._boxes[name] = QSpinBox(maximum=most_points(game))
            box.setValue(score)
            box.valueChanged.connect(lambda _: self._check(game))
            side, line = divmod(position, _PLAYERS_IN_A_COLUMN)
            self._grid.addLayout(_pile(name, look_of(game.options, name), box), line, side)
        self._check(game)

    def _check(self, game: Game) -> None:
        warning = surplus_warning(game, self._round, sum(box.value() for box in self._boxes.values()))
        self._surplus.setText(warning or "")
        self._surplus.setVisible(warning is not None)

    def _enter(self) -> None:
        scores = tuple((name, box.value()) for name, box in self._boxes.items())
        self.corrected.emit(partial(SetCount, scores=scores, round=self._round))


def _pile(name: str, look: int, box: QSpinBox) -> QLayout:
    box.setAccessibleName(name)
    box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    box.setAlignment(MIDDLE)
    fewer, more = button("−", box.stepDown), button("+", box.stepUp)
    fewer.setAccessibleName(tr("One less for {player}", player=name))
    more.setAccessibleName(tr("One more for {player}", player=name))
    title = label(name, "heading")
    title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return row(Badge(look, 30), title, fewer, box, more, spacing=4, margin=4, shares=(0, 1))
