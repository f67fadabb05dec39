"""Using the window as a person does: finding things by their names, and clicking them."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QListWidget, QPushButton, QWidget
from pytestqt.qtbot import QtBot

from companion.ui.speech.sentences import Sentence

PATIENCE_MILLISECONDS = 120_000
"""Only a test that fails waits this long."""
_Widget = TypeVar("_Widget", bound=QWidget)


class Ear:
    """A speaker that notes what it is told to say."""

    def __init__(self) -> None:
        self.heard: list[str] = []

    def play(self, sentences: Sequence[Sentence]) -> None:
        self.heard.append(" ".join(sentence.text for sentence in sentences))

    def stop(self) -> None:
        pass


def find_all(root: QWidget, kind: type[_Widget], name: str = "") -> list[_Widget]:
    return [
        each
        for each in root.findChildren(kind)
        if each.isVisible() and each.accessibleName().startswith(name)
    ]


def find(root: QWidget, kind: type[_Widget], name: str = "") -> _Widget:
    found = find_all(root, kind, name)
    assert found, f"No {kind.__name__} “{name}” among: {text_of(root)}"
    return found[0]


def click(root: QWidget, name: str) -> None:
    target = find(root, QAbstractButton, name)
    assert target.isEnabled(), f"“{name}” is disabled"
    near_left = target.rect().center()
    near_left.setX(min(10, near_left.x()))  # A check box does not react beyond its text.
    QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=near_left)


def choose(root: QWidget, menu_name: str, item: str) -> None:
    menu = find(root, QPushButton, menu_name).menu()
    next(action for action in menu.actions() if action.text().startswith(item)).trigger()


def pick(root: QWidget, name: str, text: str) -> None:
    box = find(root, QComboBox, name)
    position = box.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert position >= 0, f"No “{text}” in “{name}”"
    box.setCurrentIndex(position)
    box.activated.emit(position)


def type_into(root: QWidget, name: str, text: str) -> None:
    field = find(root, QLineEdit, name)
    field.clear()
    QTest.keyClicks(field, text)


def text_of(root: QWidget) -> str:
    """All that can be read on the screen or by a screen reader."""
    texts = []
    for each in find_all(root, QWidget):
        texts += [each.accessibleName(), each.accessibleDescription(), each.toolTip()]
        if isinstance(each, QLabel | QAbstractButton | QLineEdit):
            texts.append(each.text())
        elif isinstance(each, QComboBox):
            texts.append(each.currentText())
        elif isinstance(each, QListWidget):
            texts += [each.item(position).text() for position in range(each.count())]
    return "\n".join(filter(None, texts))


def wait_for(qtbot: QtBot, root: QWidget, words: str) -> None:
    def check() -> None:
        assert words in text_of(root), f"No “{words}” in: {text_of(root)}"

    qtbot.waitUntil(check, timeout=PATIENCE_MILLISECONDS)
