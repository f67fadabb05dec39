"""The menu from which a child picks a symbol and a colour."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidgetAction

from companion.home.people import colour_of, look_with, symbol_of
from companion.language import later, tr
from companion.ui.theme import player_icon
from companion.ui.widgets import button, column, label, panel, row

_SYMBOLS = (
    *(later("Star"), later("Moon"), later("Triangle"), later("Flower")),
    *(later("Fish"), later("Lightning"), later("House"), later("Heart")),
)
_COLOURS = (
    *(later("Blue"), later("Orange"), later("Green"), later("Pink")),
    *(later("Sky blue"), later("Red"), later("Yellow"), later("Grey")),
)


def fill_look_menu(menu: QMenu, look: int, choose: Callable[[int], None]) -> None:
    def picked(new: int) -> None:
        menu.close()
        choose(new)

    symbols = {name: look_with(symbol, colour_of(look)) for symbol, name in enumerate(_SYMBOLS)}
    colours = {name: look_with(symbol_of(look), colour) for colour, name in enumerate(_COLOURS)}
    lines = column(spacing=2, margin=6)
    for title, looks in ((tr("Symbol"), symbols), (tr("Colour"), colours)):
        line = row(spacing=2)
        for name, new in looks.items():
            badge = button("", partial(picked, new), "badge")
            badge.setIcon(player_icon(new))
            badge.setAccessibleName(tr(name))
            badge.setCheckable(True)
            badge.setChecked(new == look)
            line.addWidget(badge)
        lines.addWidget(label(title, "muted"))
        lines.addLayout(line)
    menu.clear()
    action = QWidgetAction(menu)
    action.setDefaultWidget(panel(lines, ""))
    menu.addAction(action)
