"""The referee's questions, as a strip of buttons that can wait while play goes on."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

from companion.language import retold, tr, tr_n
from companion.referee.game import Game
from companion.rules.options import GameOptions
from companion.ui.correcting import MakeCorrection
from companion.ui.looks import look_of
from companion.ui.play.actions import Action, answers
from companion.ui.standing import open_questions
from companion.ui.theme import player_icon
from companion.ui.widgets import button, clear, label, row


def fill_with_actions(
    grid: QGridLayout,
    actions: Sequence[Action],
    options: GameOptions,
    correct: Callable[[MakeCorrection], None],
    columns: int = 4,
) -> None:
    clear(grid)
    for position, action in enumerate(actions):
        icon = player_icon(look_of(options, action.player)) if action.player else None
        each = button(action.text, partial(correct, action.make), icon=icon)
        each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        grid.addWidget(each, *divmod(position, columns))


class QuestionStrip(QFrame):
    """Shows the oldest open question, so that its buttons do not change under a finger."""

    corrected = Signal(object)
    photo_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self._shown: object = None
        self._key = ""
        self._text = label("", "strong", wrap=True)
        self._answers = QGridLayout()
        self._photo = button(tr("See the photo"), lambda: self.photo_wanted.emit(self._key), "quiet")
        self._text.setMinimumWidth(1)
        self.setLayout(row(self._text, self._answers, self._photo, margin=8, shares=(1, 1)))
        self.hide()

    def show_game(self, game: Game) -> None:
        turns = open_questions(game)
        self.setVisible(bool(turns))
        if not turns or turns[0].question is None:
            return
        turn, more = turns[0], len(turns) - 1
        values = {"number": turn.number, "question": retold(turns[0].question.text)}
        self._text.setText(
            tr_n(
                "Turn {number}: {question} ({count} more to come)",
                "Turn {number}: {question} ({count} more to come)",
                more,
                **values,
            )
            if more
            else tr("Turn {number}: {question}", **values)
        )
        self._photo.setVisible(turn.photo_times is not None)
        state = (turn.key, turn.question, turn.player, turn.result)
        if state != self._shown:
            self._shown, self._key = state, turn.key
            fill_with_actions(self._answers, answers(turn), game.options, self.corrected.emit)
