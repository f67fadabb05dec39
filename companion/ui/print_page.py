"""Saves the Memo Extreme deck as a PDF."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from companion.language import later, tr
from companion.ui.services import Services
from companion.ui.widgets import Choices, button, column, label, page_top, panel, row, say

_STEPS = (
    (later("Save"), later("The file holds a blue and a green deck of 21 thief cards, and the bags of loot.")),
    (
        later("Print"),
        later("On both sides, flipped on the long edge, at actual size. Thick, matt paper is best."),
    ),
    (later("Cut"), later("Along the marks. Then start a new game of Memo Extreme.")),
)


class PrintPage(QWidget):
    closed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._print_deck, self._errands = services.print_deck, services.errands
        self._path = Path()
        self._paper = Choices()
        self._paper.offer({"a4": "A4", "letter": "US Letter"})
        self._paper.choose(services.preferences.settings.paper)
        self._paper.chosen.connect(self._paper.choose)
        self._paper.chosen.connect(lambda paper: services.preferences.change(paper=paper))
        self._save = button(tr("Save the PDF…"), self._ask_where, "hero")
        self._open = button(
            tr("Open it"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(self._path)), "big"
        )
        self._note = label(wrap=True)
        steps = [
            panel(
                column(label(f"{number}  {tr(title)}", "step"), label(tr(text), "lead", wrap=True), margin=16)
            )
            for number, (title, text) in enumerate(_STEPS, 1)
        ]
        last = row(label(tr("Paper"), "strong"), self._paper, None, self._open, self._save, spacing=12)
        top = page_top(tr("Print a Memo Extreme deck"), self.closed.emit)
        self.setLayout(column(top, *steps, last, self._note, None, spacing=12, margin=18))
        self._open.hide()

    def _ask_where(self) -> None:
        name, _ = QFileDialog.getSaveFileName(
            self, tr("Save the deck"), str(Path.home() / "memo-extreme.pdf"), "*.pdf"
        )
        if name:
            self._path = Path(name)
            self._save.setEnabled(False)
            say(self._note, tr("Drawing the cards…"))
            job = partial(self._print_deck, self._path, self._paper.value or "a4")
            self._errands.fetch(job, self, self._finish, self._finish)

    def _finish(self, problem: str | None) -> None:
        self._save.setEnabled(True)
        self._open.setVisible(problem is None)
        say(self._note, problem or tr("Saved as {path}", path=self._path), "error" if problem else "")
