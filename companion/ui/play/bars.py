"""The rows of buttons above and below the live picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from companion.language import later, tr, tr_in
from companion.referee.corrections import EndRound, Pause, Redo, SetDeck, Undo
from companion.referee.game import Game
from companion.rules.options import GameKind
from companion.table.events import DeckKind
from companion.ui.play.actions import overrule
from companion.ui.preferences import Preferences
from companion.ui.standing import can_end_round
from companion.ui.status_light import StatusLight
from companion.ui.widgets import button, label, menu_button, retitle, row

_DECKS = {
    GameKind.MEMORY: (later("Playing cards"), later("These are playing cards"), DeckKind.STANDARD),
    GameKind.PICTURES: (later("Picture cards"), later("These are picture cards"), DeckKind.PICTURES),
}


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
        self._deck, decks = menu_button("", "quiet")
        for _, claim, deck in _DECKS.values():
            decks.addAction(tr(claim), partial(self.corrected.emit, partial(SetDeck, deck=deck)))
        self._table, self.table_menu = menu_button(tr("Table ▾"), "quiet")
        self.sound = _keyed(
            "", "M", lambda: preferences.change(muted=not preferences.settings.muted), "quiet"
        )
        self._screen = _keyed(
            "", "F11", lambda: preferences.change(full_screen=not preferences.settings.full_screen), "quiet"
        )
        home, rules = (
            button(tr("‹ Home"), self.closed.emit, "quiet"),
            button(tr("Rules"), self.rules_wanted.emit, "quiet"),
        )
        phones = button(tr("Phone & TV"), self.phones_wanted.emit, "quiet")
        self._recording = label("", "error")
        self._record = self.table_menu.addAction(
            "", lambda: self.recording_wanted.emit(not self._is_recording)
        )
        self._is_recording = False
        self.setLayout(
            row(
                home,
                self.light,
                self._recording,
                self._deck,
                self._table,
                phones,
                rules,
                self.sound,
                self._screen,
                shares=(0, 1),
            )
        )
        self._end = self.table_menu.addAction("", partial(self.corrected.emit, EndRound))
        self._deck.hide()
        preferences.changed.connect(self._show_settings)
        self._show_settings()

    def add_table_tool(self, text: str, use: Callable[[], object]) -> None:
        self.table_menu.insertAction(self._end, self.table_menu.addAction(text, use))

    def show_game(self, game: Game, by_hand: bool) -> None:
        self._table.setVisible(not by_hand)
        self._deck.setVisible(game.kind in _DECKS and not by_hand)
        if game.kind in _DECKS:
            retitle(self._deck, f"{tr(_DECKS[game.kind][0])} ▾")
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
        retitle(self.sound, tr("Sound is off") if settings.muted else tr("Sound is on"))
        retitle(self._screen, tr("Smaller") if settings.full_screen else tr("Full screen"))


class CorrectionBar(QWidget):
    corrected = Signal(object)
    evidence_wanted = Signal(str)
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
            self.evidence_wanted.emit(
                next(turn.key for turn in reversed(self._game.turns) if turn.photo_times)
            )

    def _pause(self) -> None:
        if self._game:
            self.corrected.emit(partial(Pause, paused=not self._game.paused))
