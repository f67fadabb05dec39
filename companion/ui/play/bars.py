"""The rows of buttons around the stage and the scores."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QWidget

from companion.language import tr, tr_in
from companion.referee.corrections import EndRound, Pause, Redo, Undo
from companion.referee.game import Game, Hint
from companion.review.earlier import Earlier
from companion.review.wording import rule_text
from companion.robot.playing import hints_left, new_hint
from companion.rules.options import GameKind, Match
from companion.ui.play.actions import overrule
from companion.ui.play.switches import Switch, corners, loudspeaker
from companion.ui.preferences import Preferences
from companion.ui.standing import can_end_round
from companion.ui.status_light import StatusLight
from companion.ui.widgets import button, label, menu_button, retitle, row
from companion.ui.wording import tally_text


def _keyed(text: str, key: str, on_click: Callable[[], object], role: str = "") -> QPushButton:
    result = button(text, on_click, role)
    result.setToolTip(tr("Key: {key}", key=key))
    return result


class TopBar(QWidget):
    closed = Signal()
    rules_wanted = Signal()
    phones_wanted = Signal()
    recording_wanted = Signal(bool)
    corrected = Signal(object)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.light = StatusLight()
        self._table, self.table_menu = menu_button(tr("Table ▾"), "quiet")
        self.sound = Switch("M", lambda: preferences.change(muted=not preferences.settings.muted))
        self._screen = Switch(
            "F11", lambda: preferences.change(full_screen=not preferences.settings.full_screen)
        )
        home = button(tr("‹ Home"), self.closed.emit, "quiet")
        self._rules = button(tr("Rules"), self.rules_wanted.emit)
        phones = button(tr("Phone & TV"), self.phones_wanted.emit, "quiet")
        self._recording, self._is_recording = label("", "error"), False
        self._record = self.table_menu.addAction(
            "", lambda: self.recording_wanted.emit(not self._is_recording)
        )
        parts = (self._recording, self._rules, self._table, phones, self.sound, self._screen)
        self.setLayout(row(home, self.light, *parts, spacing=4, shares=(0, 1)))
        self._end = self.table_menu.addAction("", partial(self.corrected.emit, EndRound))
        preferences.changed.connect(self._show_settings)
        self._show_settings()

    def add_table_tool(self, text: str, use: Callable[[], object]) -> QAction:
        action = self.table_menu.addAction(text, use)
        self.table_menu.insertAction(self._record, action)
        return action

    def show_game(self, game: Game, by_hand: bool) -> None:
        self._table.setVisible(not by_hand)
        any_deck = game.options.detect_deck and game.options.match is Match.RANK
        unknown = any_deck and game.kind is GameKind.MEMORY and not any(turn.cards for turn in game.turns)
        retitle(self._rules, tr("Rules") if unknown else tr("Rules: {rule}", rule=rule_text(game)))
        self._end.setText(
            tr("End the round now") if game.kind is GameKind.EXTREME else tr("End the game now")
        )
        self._end.setEnabled(can_end_round(game))

    def show_recording(self, video: Path | None, too_late: bool) -> None:
        """A recording can be refereed again only if it holds the game from its first turn."""
        self._is_recording = video is not None
        self._recording.setText(tr("● Recording") if video else "")
        self._record.setText(tr("Stop recording") if video else tr("Record this game"))
        self._record.setEnabled(self._is_recording or not too_late)

    def _show_settings(self) -> None:
        settings = self._preferences.settings
        self.sound.show_state(
            tr("Sound is off") if settings.muted else tr("Sound is on"), loudspeaker(not settings.muted)
        )
        self._screen.show_state(
            tr("In a window") if settings.full_screen else tr("Full screen"),
            corners(not settings.full_screen),
        )


class FamilyBar(QWidget):
    """The evening's tally, and the button for a hint. Most games have neither."""

    corrected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._game: Game | None = None
        self._tally = label("", "strong", wrap=True)
        self._tally.setMinimumWidth(1)
        self.hint = _keyed("", "H", self._ask_for_hint, "primary")
        self.setLayout(row(self._tally, self.hint, shares=(1,)))
        self.hide()

    def show_game(self, game: Game, earlier: Earlier, by_hand: bool) -> None:
        self._game, left = game, hints_left(game, game.to_play)
        self._tally.setText(tally_text(earlier.tally(game)))
        retitle(self.hint, tr("Hint ({number} left)", number=left) if left else tr("Hint"))
        self.hint.setEnabled(new_hint(game, 0.0) is not None)
        has_hints = bool(game.options.hints) and not (by_hand or game.finished)
        self.hint.setVisible(has_hints)
        self.setVisible(has_hints or bool(self._tally.text()))

    def _ask_for_hint(self) -> None:
        if self._game and (hint := new_hint(self._game, 0.0)):
            self.hint.setEnabled(False)  # A double click must not cost two.
            self.corrected.emit(partial(Hint, player=hint.player, card=hint.card))


class CorrectionBar(QWidget):
    corrected = Signal(object)
    photo_wanted = Signal(str)
    turns_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._game: Game | None = None
        self.overrule = _keyed(tr("It was a pair"), "X", self._overrule)
        self.show_me = _keyed(tr("Show me"), "S", self._show_me)
        self.turns = _keyed(tr("All turns"), "T", self.turns_wanted.emit)
        self.undo = _keyed(tr("Undo"), "Ctrl+Z", lambda: self.corrected.emit(Undo))
        self.redo = _keyed(tr("Redo"), "Ctrl+Y", lambda: self.corrected.emit(Redo))
        self.pause = _keyed(tr("Pause"), tr_in("key", "Space"), self._pause)
        buttons = (self.overrule, self.show_me, self.turns, self.undo, self.redo, self.pause)
        # Fixed shares keep each button in its place when another's text changes.
        self.setLayout(row(*buttons, spacing=6, shares=(13, 9, 9, 7, 7, 8)))
        self.setEnabled(False)

    def show_game(self, game: Game, by_hand: bool) -> None:
        self._game = game
        self.setEnabled(True)
        if game.turns:
            retitle(self.overrule, overrule(game.turns[-1]).text)
        self.overrule.setEnabled(bool(game.turns))
        self.show_me.setEnabled(any(turn.photo_times for turn in game.turns))
        self.show_me.setVisible(not by_hand)
        self.undo.setEnabled(game.can_undo)
        self.redo.setEnabled(game.can_redo)
        self.pause.setEnabled(not game.finished)
        retitle(self.pause, tr("Play on") if game.paused else tr("Pause"))

    def _overrule(self) -> None:
        if self._game:
            self.corrected.emit(overrule(self._game.turns[-1]).make)

    def _show_me(self) -> None:
        if self._game:
            self.photo_wanted.emit(next(turn.key for turn in reversed(self._game.turns) if turn.photo_times))

    def _pause(self) -> None:
        if self._game:
            self.corrected.emit(partial(Pause, paused=not self._game.paused))
