"""The saved picture decks, and deleting one."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.errors import CompanionError
from companion.home.decks import delete_deck
from companion.language import tr
from companion.ui.widgets import button, column, drop_down, label, offer, panel, row


class SavedDecks(QWidget):
    deleted = Signal(str)

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._box = drop_down(tr("Saved deck"))
        offer(self._box, {name: name for name in names}, None)
        self._box.activated.connect(lambda: self._ask(False))
        self._delete = button(tr("Delete…"), lambda: self._ask(True), "danger")
        self._keep = button(tr("Keep it"), lambda: self._ask(False))
        self._asking = panel(
            row(button(tr("Delete for good"), self._delete_for_good, "danger"), self._keep), ""
        )
        self._problem = label("", "error", wrap=True)
        self.setLayout(column(row(self._box, self._delete, self._asking, shares=(1,)), self._problem))
        self._ask(False)

    def _ask(self, asking: bool) -> None:
        self._asking.setVisible(asking)
        self._delete.setVisible(not asking)
        self._problem.hide()
        self.setEnabled(self._box.count() > 0)
        if asking:
            self._keep.setFocus()

    def _delete_for_good(self) -> None:
        name = self._box.currentText()
        try:
            delete_deck(name)
        except CompanionError as error:
            self._problem.setText(str(error))
            self._problem.show()
        else:
            self._box.removeItem(self._box.currentIndex())
            self._ask(False)
            self.deleted.emit(name)
