"""A rule that holds for some of the players."""

from collections.abc import Collection, Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from companion.language import tr
from companion.rules.options import MAX_PLAYERS
from companion.ui.theme import scaled
from companion.ui.widgets import TickBox, column, label, literal

_COLUMNS = 3


class SomePlayers(QWidget):
    """A tick belongs to a name, so it moves with the name when the order changes."""

    def __init__(self, title: str, for_one: str, ticked: Collection[str]) -> None:
        """`for_one` is read out for each box, with its `{player}`."""
        super().__init__()
        self._for_one, self._ticked = for_one, set(ticked)
        self._names: Sequence[str] = ()
        self._everyone = TickBox(tr("Everyone"))
        self._everyone.clicked.connect(self._tick_everyone)
        self._boxes = [TickBox() for _ in range(MAX_PLAYERS)]
        grid = QGridLayout()
        for position, box in enumerate((self._everyone, *self._boxes)):
            box.setMinimumWidth(scaled(48))
            grid.addWidget(box, *divmod(position, _COLUMNS))
            grid.setColumnStretch(position % _COLUMNS, 1)
        for box in self._boxes:
            box.clicked.connect(self._note_ticks)
        self.setLayout(column(label(title, "strong", wrap=True), grid, spacing=4))

    @property
    def ticked(self) -> frozenset[str]:
        return frozenset(self._ticked & set(self._names))

    def show_names(self, names: Sequence[str]) -> None:
        self._names = names
        for seat, box in enumerate(self._boxes):
            name = names[seat] if seat < len(names) else ""
            box.setVisible(bool(name))
            box.setText(literal(name))
            box.setAccessibleName(tr(self._for_one, player=name))
            box.setChecked(name in self._ticked)
        self._everyone.setEnabled(any(names))
        self._everyone.setChecked(bool(self.ticked) and self.ticked >= set(filter(None, names)))

    def _note_ticks(self) -> None:
        self._ticked = {name for name, box in zip(self._names, self._boxes, strict=False) if box.isChecked()}
        self.show_names(self._names)

    def _tick_everyone(self) -> None:
        self._ticked = set(filter(None, self._names)) if self._everyone.isChecked() else set()
        self.show_names(self._names)
