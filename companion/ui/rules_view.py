"""The rules of a game as numbered steps."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from companion.rules.options import GameKind
from companion.ui.rules_text import RULES
from companion.ui.theme import scaled
from companion.ui.widgets import Choices, clear, column, label, page_top, panel
from companion.ui.wording import GAME_NAMES


class RulesView(QWidget):
    def __init__(self, roomy: bool) -> None:
        super().__init__()
        self._roomy = roomy
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(scaled(12))

    def show_rules(self, kind: GameKind) -> None:
        clear(self._grid)
        for position, (title, text) in enumerate(RULES[kind]):
            heading = label(f"{position + 1}  {title}", "step" if self._roomy else "strong")
            body = label(text, "lead" if self._roomy else "", wrap=True)
            step = column(heading, body, None, spacing=4, margin=16 if self._roomy else 2)
            self._grid.addWidget(panel(step, "panel" if self._roomy else ""), *divmod(position, 2))
            self._grid.setRowStretch(position // 2, 1)


class RulesPage(QWidget):
    closed = Signal()

    def __init__(self, kind: GameKind) -> None:
        super().__init__()
        self._rules = RulesView(roomy=True)
        self._games = Choices()
        self._games.offer({each.value: name for each, name in GAME_NAMES.items()})
        self._games.chosen.connect(self._show)
        self.setLayout(
            column(
                page_top("How to play", self.closed.emit),
                self._games,
                self._rules,
                spacing=12,
                margin=18,
                shares=(0, 0, 1),
            )
        )
        self._show(kind.value)

    def _show(self, kind: str) -> None:
        self._games.choose(kind)
        self._rules.show_rules(GameKind(kind))
