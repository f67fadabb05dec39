"""Using a page as a person does: by what is written on it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QWidget


def show(qtbot, page: QWidget) -> QWidget:
    qtbot.addWidget(page)
    page.resize(1024, 600)
    with qtbot.waitActive(page):
        page.show()
        page.activateWindow()
    page.setFocus()
    return page


def named(page: QWidget, name: str, kind: type[QWidget] = QPushButton) -> list[QWidget]:
    QApplication.processEvents()
    return [each for each in page.findChildren(kind) if each.accessibleName() == name and each.isVisible()]


def click(page: QWidget, name: str) -> None:
    QTest.mouseClick(named(page, name)[0], Qt.MouseButton.LeftButton)


def press(*keys: Qt.Key, holding: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier) -> None:
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key, holding)


def text(page: QWidget) -> str:
    QApplication.processEvents()
    return "\n".join(label.text() for label in page.findChildren(QLabel) if label.isVisible())
