"""The review of one logged game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QMenu, QStackedWidget, QWidget

from companion.errors import CompanionError
from companion.language import later, tr
from companion.review import wording
from companion.review.steps import step_to_show
from companion.rules.options import GameKind
from companion.ui.correcting import MakeCorrection
from companion.ui.review.deck import DeckForm
from companion.ui.review.exporting import EXPORTS, Export, ask_and_export
from companion.ui.review.notice import Notice
from companion.ui.review.opened import OpenedGame
from companion.ui.review.replay import Replay
from companion.ui.review.statistics import Statistics
from companion.ui.widgets import Choices, back_button, button, column, label, row


class ReviewPage(QWidget):
    """Raises `CompanionError` for a log that cannot be read."""

    closed = Signal()
    deck_saved = Signal(str)

    def __init__(self, path: Path, parent: QWidget | None = None) -> None:
        opened = self._opened = OpenedGame(path)
        super().__init__(parent)
        self.destroyed.connect(lambda: opened.close())
        self.setAccessibleName(tr("Review"))
        self._outcome, self._about = label(role="heading"), label(role="muted")
        self._notice, self._tabs, self._stack = Notice(self), Choices(), QStackedWidget()
        self._replay, self._statistics, self._deck = Replay(opened), Statistics(opened), DeckForm(opened)
        self._parts: dict[str, Replay | Statistics | DeckForm] = {
            later("Turns"): self._replay,
            later("Players"): self._statistics,
            later("Deck"): self._deck,
        }
        for part in self._parts.values():
            self._stack.addWidget(part)
        self._tabs.chosen.connect(self._show_part)
        self._replay.corrected.connect(self._correct)
        self._statistics.picked.connect(self._show_turn)
        self._deck.saved.connect(self.deck_saved)
        layout = column(self._header(), self._notice, self._stack, margin=12)
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)
        self._add_shortcuts()
        self._refresh(0)
        self._show_part("Turns")

    def leave(self) -> None:
        self._replay.timeline.pause()
        if self._deck.may_leave():
            self.closed.emit()
        else:
            self._show_part("Deck")

    def focusInEvent(self, event: QFocusEvent) -> None:
        # With a focus proxy instead, Tab would skip the buttons before it.
        self._replay.timeline.slider.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Not a shortcut, so that a button that has the focus gets the space bar first.
        if event.key() == Qt.Key.Key_Space and self._replay.isVisible():
            self._replay.timeline.toggle_play()
        else:
            super().keyPressEvent(event)

    def _header(self) -> QLayout:
        export = button(tr("Export…"), lambda: None)
        menu = QMenu(export)
        for each in EXPORTS:
            menu.addAction(tr(each.name)).triggered.connect(lambda _=False, chosen=each: self._export(chosen))
        export.setMenu(menu)
        for line in (self._outcome, self._about):
            line.setMinimumWidth(1)  # Long names must not widen the window.
        titles = column(self._outcome, self._about, spacing=0)
        header = row(back_button(self.leave), titles, self._tabs, export, spacing=12)
        header.setStretchFactor(titles, 1)
        return header

    def _add_shortcuts(self) -> None:
        timeline, key = self._replay.timeline, QKeySequence.StandardKey
        actions: dict[Qt.Key | QKeySequence.StandardKey, Callable[[], None]] = {
            Qt.Key.Key_Left: partial(timeline.step_by, -1),
            Qt.Key.Key_Right: partial(timeline.step_by, 1),
            Qt.Key.Key_Home: partial(timeline.go_to, 0),
            Qt.Key.Key_End: lambda: timeline.go_to(len(self._opened.steps)),
            key.Undo: self._replay.undo.click,
            key.Redo: self._replay.redo.click,
        }
        for keys, action in actions.items():
            # Children of the replay, so that they rest while it is hidden.
            shortcut = QShortcut(self._replay)
            shortcut.setKeys(keys if isinstance(keys, key) else [QKeySequence(keys)])
            shortcut.activated.connect(action)

    def _refresh(self, index: int) -> None:
        game = self._opened.game
        self._outcome.setText(wording.outcome(game))
        self._about.setText(f"{wording.game_name(game)} · {wording.when(self._opened.log.started)}")
        has_deck = game.kind is GameKind.PICTURES
        self._tabs.offer({name: tr(name) for name in self._parts if has_deck or name != "Deck"})
        self._replay.refresh(index)

    def _show_part(self, name: str) -> None:
        part = self._parts[name]
        self._replay.timeline.pause()
        self._tabs.choose(name)
        self._stack.setCurrentWidget(part)
        if isinstance(part, Replay):
            part.timeline.slider.setFocus()
        else:
            part.refresh()
            part.setFocus()

    def _show_turn(self, index: int) -> None:
        self._replay.timeline.go_to(index)
        self._show_part("Turns")

    def _correct(self, make: MakeCorrection) -> None:
        before, index = self._opened.steps, self._replay.timeline.index
        try:
            self._opened.correct(make)
            self._notice.say(self._opened.log.warning)
        except CompanionError as error:
            self._notice.say(str(error))
        self._refresh(step_to_show(before, self._opened.steps, index))

    def _export(self, export: Export) -> None:
        try:
            if path := ask_and_export(self, self._opened.log, export):
                self._notice.say(tr("Saved as {path}", path=path))
        except CompanionError as error:
            self._notice.say(str(error))
