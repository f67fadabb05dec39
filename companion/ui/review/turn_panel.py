"""One step of the review in words and close-ups, with the means to correct it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.language import later, tr
from companion.referee.corrections import AddTurn, Confirm, EndRound
from companion.referee.game import Result
from companion.review import captions
from companion.review.steps import Step
from companion.rules.options import GameKind
from companion.ui.correcting import TurnEditor
from companion.ui.painting import Badge
from companion.ui.review.opened import OpenedGame
from companion.ui.review.painting import CloseUps
from companion.ui.widgets import button, clear, column, label, panel, retitle, row, scrolling

HELP = later(
    "Step through the game with the slider or the arrow keys, or press Play. Any call can be changed."
)


class TurnPanel(QWidget):
    corrected = Signal(object)
    """Carries a `MakeCorrection`."""

    def __init__(self, opened: OpenedGame) -> None:
        super().__init__()
        self._opened = opened
        self._step = opened.steps[0]
        self._badge, self._cards = Badge(), CloseUps(opened, 120)
        self._title, self._call = label(role="muted"), label(role="heading", wrap=True)
        self._call.setMinimumWidth(1)  # A long name must not widen the window.
        self._notes = column(spacing=5)
        self._confirm = button(tr("The call is right"), self._confirm_call)
        self._editor = TurnEditor(opened.card_photo)
        self._editor.corrected.connect(self.corrected)
        self._change = button(tr("Change this call…"), self._show_editor)
        self._change.setCheckable(True)
        self._add = button(
            tr("Add a turn after"), lambda: self.corrected.emit(partial(AddTurn, result=Result.MISS))
        )
        self._end = button("", lambda: self.corrected.emit(EndRound))
        words = column(self._title, self._call, spacing=0)
        heading = row(self._badge, words, spacing=10)
        heading.setStretchFactor(words, 1)
        self._story = column(spacing=5)
        cards = row(self._cards, self._story, spacing=10)
        cards.setStretchFactor(self._story, 1)
        at_the_end = row(self._add, self._end, spacing=6)
        body = column(
            heading,
            cards,
            self._notes,
            self._confirm,
            None,
            self._change,
            self._editor,
            at_the_end,
            spacing=6,
            margin=12,
        )
        self.setLayout(column(panel(column(scrolling(body)))))

    def show_step(self, step: Step) -> None:
        self._step, game = step, self._opened.game
        turn, is_last = step.turn, step is self._opened.steps[-1]
        self._title.setText(captions.step_title(game, step))
        self._call.setText(captions.step_call(step))
        self._badge.setVisible(turn is not None)
        self._badge.show_look(self._opened.look(turn.player) if turn else 0)
        self._cards.show_cards(step.cards)
        self._cards.setVisible(bool(step.cards))
        self._show_notes(step)
        self._confirm.setVisible(bool(turn and turn.question))
        self._change.setVisible(turn is not None)
        self._show_editor()
        # The step's turn has its cards under their first numbers, and a correction needs the real ones.
        self._editor.show_turn(
            game, next((real for real in game.turns if turn and real.key == turn.key), None)
        )
        self._add.setVisible(is_last and not game.finished)
        self._end.setVisible(is_last and turn is not None and not step.ends_round and not game.finished)
        retitle(
            self._end, tr("End the round here") if game.kind is GameKind.EXTREME else tr("End the game here")
        )

    def _show_editor(self) -> None:
        """It stays open from turn to turn, for whoever has several to put right."""
        self._editor.setVisible(self._step.turn is not None and self._change.isChecked())

    def _show_notes(self, step: Step) -> None:
        clear(self._story)
        clear(self._notes)
        for note in captions.step_notes(self._opened.game, step):
            text = label(note.text, wrap=True)
            text.setMinimumWidth(1)
            if note.kind is captions.NoteKind.STORY:
                self._story.addWidget(text)
            else:
                self._notes.addWidget(panel(row(text, margin=7), "notice"))
        if step is self._opened.steps[0] and self._opened.game.turns:
            self._story.addWidget(label(tr(HELP), "muted", wrap=True))

    def _confirm_call(self) -> None:
        if self._step.turn:
            self.corrected.emit(partial(Confirm, turn=self._step.turn.key))
