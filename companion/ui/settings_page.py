"""The few things that hold for every game."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QSlider, QWidget

from companion.home.decks import deck_path
from companion.home.folders import games_folder
from companion.language import available_languages, language_name, tr
from companion.ui.preferences import Preferences
from companion.ui.saved_decks import SavedDecks
from companion.ui.speech.sentences import Cue, Sentence
from companion.ui.speech.voice import Voice
from companion.ui.widgets import (
    Choices,
    button,
    column,
    drop_down,
    label,
    offer,
    page_top,
    panel,
    row,
    scrolling,
)

_SPEED_STEPS = 10
_SOUNDS = {
    "speak": {"muted": False, "sounds_only": False},
    "tunes": {"muted": False, "sounds_only": True},
    "quiet": {"muted": True},
}


class SettingsPage(QWidget):
    closed = Signal()
    language_changed = Signal()
    """The page has to be made anew."""

    def __init__(self, preferences: Preferences, voice: Voice, decks: Sequence[str]) -> None:
        super().__init__()
        self._preferences, self._voice = preferences, voice
        self._choices: dict[str, Choices] = {}
        self._problem = label("", "error", wrap=True)
        kept = tr("Games are kept on this computer, in {folder}", folder=games_folder())
        photos = {True: tr("Keep photos"), False: tr("Keep none")}
        screen = {False: tr("In a window"), True: tr("Full screen")}
        themes = {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
        privacy = tr("They let you look back at each turn. A change holds from the next game.")
        lines = column(
            self._problem,
            self._language_line(),
            self._voice_line(),
            _line(tr("Photos"), label(privacy, "muted", wrap=True), self._setting("keep_photos", photos)),
            _line(tr("Window"), None, self._setting("full_screen", screen)),
            _line(tr("Colours"), None, self._setting("theme", themes)),
            *([self._decks_line(decks)] if decks else []),
            label(kept, "muted", wrap=True),
            None,
        )
        self.setLayout(column(page_top(tr("Settings"), self.closed.emit), scrolling(lines), margin=18))
        preferences.changed.connect(self._refresh)
        voice.names_changed.connect(self._refresh)
        self._refresh()

    def _language_line(self) -> QFrame:
        def chosen() -> None:
            self._preferences.change(language=box.currentData() or None)
            self.language_changed.emit()

        box = drop_down(tr("Language"))
        names = {"": tr("As the system")} | {code: language_name(code) for code in available_languages()}
        offer(box, names, self._preferences.settings.language)
        box.activated.connect(chosen)
        note = tr(
            "The translations were written by a language model, and no native speaker has checked them."
        )
        return _line(tr("Language"), label(note, "muted", wrap=True), box)

    def _voice_line(self) -> QFrame:
        change = self._preferences.change
        self._sound = Choices()
        self._sound.offer({"speak": tr("Speak"), "tunes": tr("Sounds only"), "quiet": tr("Quiet")})
        self._sound.chosen.connect(lambda value: change(**_SOUNDS[value]))
        self._voices = drop_down(tr("Voice"))
        self._voices.activated.connect(lambda: change(voice=self._voices.currentData() or None))
        self._speed = QSlider(Qt.Orientation.Horizontal)
        self._speed.setRange(-_SPEED_STEPS, _SPEED_STEPS)
        self._speed.setTracking(False)
        self._speed.setAccessibleName(tr("Speed"))
        self._speed.valueChanged.connect(lambda steps: change(voice_speed=steps / _SPEED_STEPS))
        sample = Sentence(tr("Hello! Deal the cards, and I will keep the score."), Cue.SUCCESS)
        self._try = button(tr("Try it"), lambda: self._voice.say([sample]))
        self._about_voice = label("", "muted", wrap=True)
        speed = row(label(tr("Slow"), "muted"), self._speed, label(tr("Fast"), "muted"))
        controls = column(self._sound, row(self._voices, self._try, shares=(1,)), speed)
        return _line(tr("Voice"), self._about_voice, controls)

    def _decks_line(self, names: Sequence[str]) -> QFrame:
        def forget(name: str) -> None:
            if deck_path(name) == deck_path(self._preferences.settings.deck_name or ""):
                self._preferences.change(deck_name=None)

        decks = SavedDecks(names)
        decks.deleted.connect(forget)
        return _line(tr("Saved decks"), None, decks)

    def _setting(self, field: str, texts: Mapping[bool, str] | Mapping[str, str]) -> Choices:
        values = {str(value): value for value in texts}
        choices = self._choices[field] = Choices()
        choices.offer({str(value): text for value, text in texts.items()})
        choices.chosen.connect(lambda value: self._preferences.change(**{field: values[value]}))
        return choices

    def _refresh(self) -> None:
        settings, names = self._preferences.settings, self._voice.names
        for field, choices in self._choices.items():
            is_open = field == "keep_photos" and settings.damage
            choices.choose(None if is_open else str(getattr(settings, field)))
        self._sound.choose("quiet" if settings.muted else "tunes" if settings.sounds_only else "speak")
        offer(
            self._voices, {"": tr("The usual voice")} | {name: name for name in names or ()}, settings.voice
        )
        self._speed.setValue(round(settings.voice_speed * _SPEED_STEPS))
        speaks = self._sound.value == "speak"
        for control in (self._voices, self._speed):
            control.setEnabled(speaks and names != [])
        self._try.setEnabled(not settings.muted)
        self._about_voice.setText(
            tr("This computer has no voice for this language, so you hear sounds. Add one in its settings.")
            if speaks and names == []
            else tr("Says whose turn it is, each call, and the winner.")
        )
        self._problem.setText(self._preferences.problem or "")
        self._problem.setVisible(bool(self._preferences.problem))


def _line(title: str, note: QWidget | None, controls: QWidget | QLayout) -> QFrame:
    words = column(label(title, "heading"), *([note, None] if note else []), spacing=2)
    return panel(row(words, controls, spacing=24, margin=10, shares=(1, 1)))
