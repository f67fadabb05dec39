"""A line that tells how something went, in place of a dialog."""

from PySide6.QtWidgets import QFrame, QWidget

from companion.language import tr
from companion.ui.widgets import button, label, row


class Notice(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("role", "notice")
        self._text = label(wrap=True)
        self._text.setMinimumWidth(1)  # A long path must not widen the window.
        layout = row(self._text, button(tr("OK"), self.hide, "quiet"), margin=4)
        layout.insertSpacing(0, 2 * layout.spacing())
        layout.setStretchFactor(self._text, 1)
        self.setLayout(layout)
        self.hide()

    def say(self, text: str | None) -> None:
        """With nothing to say it goes away."""
        self._text.setText(text or "")
        self.setVisible(bool(text))
