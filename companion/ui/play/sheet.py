"""A panel that takes the place of the live picture for a while. Play goes on, and the scores stay in view."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from companion.language import tr
from companion.ui.widgets import button, column, label, row


class Sheet(QFrame):
    closed = Signal()

    def __init__(self, title: str, body: QWidget | QLayout) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.title = label(title, "heading")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(self.title, button(tr("Done"), self.closed.emit, "primary"), shares=(1,))
        self.setLayout(column(top, body, margin=12, shares=(0, 1)))
