"""The settings as the window holds them: changed at once, and saved in the background."""

from dataclasses import replace
from functools import partial
from os.path import isfile
from typing import Any

from PySide6.QtCore import QObject, Signal

from companion.errors import CompanionError
from companion.home.people import with_names
from companion.home.settings import Settings, load_settings, save_settings
from companion.language import tr
from companion.robot.levels import humans, with_robot
from companion.rules.options import GameOptions, OptionsError
from companion.ui.background import Errands
from companion.ui.languages import use_language
from companion.ui.looks import set_family


class Preferences(QObject):
    changed = Signal()

    def __init__(self, errands: Errands, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._errands = errands
        self._unsaved: str | None = None
        self._language_for_now: str | None = None
        try:
            self.settings = load_settings()
        except CompanionError as error:
            self.settings, self._unsaved = Settings(keep_photos=False), str(error)
        self._apply()

    @property
    def problem(self) -> str | None:
        """Why the settings were not all read, or are not being remembered beyond this evening."""
        if self._unsaved or not self.settings.damage:
            return self._unsaved
        advice = tr("Some settings could not be read. No photos are kept until you choose again in Settings.")
        return f"{advice}\n{self.settings.damage}"

    def change(self, **changes: Any) -> None:
        if "keep_photos" in changes:
            changes["damage"] = None
        if "language" in changes:
            self.speak_for_now(None)
        settings = replace(self.settings, **changes)
        if settings != self.settings:
            self.settings = settings
            self._apply()
            self._errands.fetch(partial(save_settings, settings), self, self._saved, self._saved)
            self.changed.emit()

    def speak_for_now(self, language: str | None) -> None:
        """A language from the command line is not remembered."""
        self._language_for_now = language
        self._apply()
        self.changed.emit()

    def meet(self, options: GameOptions) -> None:
        self.change(people=with_names(self.settings.people, humans(options)))

    def remember(self, options: GameOptions, deck_name: str | None) -> None:
        self.meet(options)
        self.change(
            players=humans(options),
            game=options.game,
            match=options.match,
            detect_deck=options.detect_deck,
            no_extra_turn=options.no_extra_turn & set(humans(options)),
            success_plays_again=options.success_plays_again,
            deck_name=deck_name,
            robot=options.robot.level if options.robot else None,
            hints=options.hints,
        )

    def remember_camera(self, camera: str | None) -> None:
        """A video is not remembered: the next game will be another one."""
        if camera is None:
            self.change(by_hand=True)
        elif isfile(camera):  # noqa: PTH113
            self.change(by_hand=False)
        else:
            self.change(by_hand=False, camera=camera)

    def last_options(self) -> GameOptions | None:
        last = self.settings
        try:
            options = GameOptions(
                last.players,
                last.game,
                last.match,
                last.no_extra_turn,
                last.success_plays_again,
                last.detect_deck,
                hints=last.hints,
            )
            return with_robot(options, last.robot) if last.robot else options
        except OptionsError:
            return None

    def _apply(self) -> None:
        use_language(self._language_for_now or self.settings.language)
        set_family(self.settings.people)

    def _saved(self, problem: str | None) -> None:
        if problem != self._unsaved:
            self._unsaved = problem
            self.changed.emit()
