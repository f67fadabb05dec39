"""The few things that hold for every game."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from companion.home.folders import games_folder
from companion.ui.preferences import Preferences
from companion.ui.widgets import Choices, column, label, page_top, panel, row


class SettingsPage(QWidget):
    closed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._choices: dict[str, Choices] = {}
        self._problem = label("", "error", wrap=True)
        privacy = "Photos of the play area let you look back at each turn. A change holds from the next game."
        layout = column(
            page_top("Settings", self.closed.emit),
            self._line(
                "muted", "Voice", "Says whose turn it is, each call, and the winner.", False, "Speak", "Quiet"
            ),
            self._line("keep_photos", "Photos", privacy, True, "Keep photos", "Keep none"),
            self._line(
                "full_screen", "Window", "F11 changes this on any page.", False, "In a window", "Full screen"
            ),
            self._setting(
                "theme", "Colours", "", {"system": "As the system", "light": "Light", "dark": "Dark"}, str
            ),
            label(f"Nothing leaves this computer. Games are kept in {games_folder()}", "muted", wrap=True),
            self._problem,
            None,
            spacing=12,
            margin=18,
        )
        self.setLayout(layout)
        preferences.changed.connect(self._refresh)
        self._refresh()

    def _line(self, field: str, title: str, note: str, first: bool, *texts: str) -> QFrame:
        """A setting that is on or off. The first text stands for the value `first`."""
        choices = dict(zip((str(first), str(not first)), texts, strict=True))
        return self._setting(field, title, note, choices, lambda value: value == "True")

    def _setting(
        self, field: str, title: str, note: str, texts: dict[str, str], parse: Callable[[str], object]
    ) -> QFrame:
        choices = self._choices[field] = Choices()
        choices.offer(texts)
        choices.chosen.connect(lambda value: self._preferences.change(**{field: parse(value)}))
        words = column(
            label(title, "heading"), *([label(note, "muted", wrap=True)] if note else []), spacing=2
        )
        line = row(words, choices, spacing=24, margin=16, shares=(4, 3))
        return panel(line)

    def _refresh(self) -> None:
        for field, choices in self._choices.items():
            choices.choose(str(getattr(self._preferences.settings, field)))
        self._problem.setText(self._preferences.problem or "")
