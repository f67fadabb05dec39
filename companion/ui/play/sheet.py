"""A panel that takes the place of the live picture for a while. Play goes on, and the scores stay in view."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from companion.language import tr
from companion.ui.widgets import button, column, label, row


class Sheet(QFrame):
    closed = Signal()

    def __init__(self, title: str, body: QWidget | QLayout, is_form: bool = False) -> None:
        """A form has a button of its own that counts, so closing it is not "Done"."""
        super().__init__()
        self.setProperty("role", "panel")
        self.title = label(title, "heading")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        text, role = (tr("Cancel"), "") if is_form else (tr("Done"), "primary")
        top = row(self.title, button(text, self.closed.emit, role), shares=(1,))
        self.setLayout(column(top, body, margin=12, shares=(0, 1)))
