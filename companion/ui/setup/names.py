"""The players' names, each beside its symbol."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from companion.rules.options import MAX_PLAYERS
from companion.ui.painting import Painted, square
from companion.ui.theme import draw_badge, scaled
from companion.ui.widgets import button, column, row


class _Badge(Painted):
    def __init__(self, seat: int) -> None:
        super().__init__()
        self._seat = seat
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(scaled(36), scaled(36))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        draw_badge(painter, square(box.center(), min(box.width(), box.height())), self._seat)


class NamesForm(QWidget):
    changed = Signal()
    completed = Signal()
    """Enter was pressed in the last name."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._grid = QGridLayout()
        self._grid.setSpacing(scaled(6))
        self._lines = [self._line(seat) for seat in range(MAX_PLAYERS)]
        self._count = 0
        self._add = button("+ Add a player", self._add_player)
        self.setLayout(column(self._grid, row(self._add, None)))
        self._show(names[:MAX_PLAYERS] or ("", ""))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(field.text().strip() for _, field, _ in self._lines[: self._count])

    def focus_on_mistake(self) -> None:
        """Or else on the first name."""
        names = [name.casefold() for name in self.names]
        seat = next((seat for seat, name in enumerate(names) if not name or name in names[:seat]), 0)
        self._lines[seat][1].setFocus()

    def _line(self, seat: int) -> tuple[QWidget, QLineEdit, QWidget]:
        field = QLineEdit()
        field.setAccessibleName(f"Name of player {seat + 1}")
        field.setPlaceholderText("Who starts?" if seat == 0 else "Name")
        field.textEdited.connect(self.changed)
        field.returnPressed.connect(lambda: self._go_on(seat))
        remove = button("×", lambda: self._remove(seat), "quiet")
        remove.setAccessibleName(f"Remove player {seat + 1}")
        parts = (_Badge(seat), field, remove)
        for place, part in enumerate(parts):
            self._grid.addWidget(part, seat, place)
        return parts

    def _show(self, names: Sequence[str]) -> None:
        self._count = len(names)
        for seat, parts in enumerate(self._lines):
            parts[1].setText(names[seat] if seat < len(names) else "")
            parts[2].setEnabled(len(names) > 1)
            for part in parts:
                part.setVisible(seat < len(names))
        self._add.setVisible(len(names) < MAX_PLAYERS)
        self.changed.emit()

    def _add_player(self) -> None:
        self._show((*self.names, ""))
        self._lines[self._count - 1][1].setFocus()

    def _remove(self, seat: int) -> None:
        self._show(self.names[:seat] + self.names[seat + 1 :])

    def _go_on(self, seat: int) -> None:
        if seat + 1 < self._count:
            self._lines[seat + 1][1].setFocus()
        else:
            self.completed.emit()
