"""The settings as the window holds them: changed at once, and saved in the background."""

from dataclasses import replace
from functools import partial
from os.path import isfile
from typing import Any

from PySide6.QtCore import QObject, Signal

from companion.errors import CompanionError
from companion.home.settings import Settings, load_settings, save_settings
from companion.rules.options import GameOptions, OptionsError
from companion.ui.background import Errands


class Preferences(QObject):
    changed = Signal()

    def __init__(self, errands: Errands, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._errands = errands
        self.problem: str | None = None
        """Why the settings are not being remembered. They still hold for this evening."""
        try:
            self.settings = load_settings()
        except CompanionError as error:
            self.settings, self.problem = Settings(), str(error)

    def change(self, **changes: Any) -> None:
        settings = replace(self.settings, **changes)
        if settings != self.settings:
            self.settings = settings
            self._errands.fetch(partial(save_settings, settings), self, self._saved, self._saved)
            self.changed.emit()

    def remember(self, options: GameOptions, deck_name: str | None) -> None:
        self.change(
            players=options.players,
            game=options.game,
            match=options.match,
            detect_deck=options.detect_deck,
            no_extra_turn=options.no_extra_turn,
            success_plays_again=options.success_plays_again,
            deck_name=deck_name,
        )

    def remember_camera(self, camera: str | None) -> None:
        """A video is not remembered: the next game will be another one."""
        if camera is None:
            self.change(by_hand=True)
        else:
            self.change(by_hand=False, camera=None if isfile(camera) else camera)  # noqa: PTH113

    def last_options(self) -> GameOptions | None:
        last = self.settings
        try:
            return GameOptions(
                last.players,
                last.game,
                last.match,
                last.no_extra_turn,
                last.success_plays_again,
                last.detect_deck,
            )
        except OptionsError:
            return None

    def _saved(self, problem: str | None) -> None:
        if problem != self.problem:
            self.problem = problem
            self.changed.emit()
