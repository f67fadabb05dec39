"""Who plays, in which order: the family to click on, and a line for each player."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu, QPushButton, QWidget

from companion.home.people import Person, looks_of, with_look, with_names
from companion.language import tr
from companion.rules.options import MAX_PLAYERS, name_key
from companion.ui.setup.look_menu import fill_look_menu
from companion.ui.theme import player_icon, scaled
from companion.ui.widgets import button, clear, column, menu_button, row

_FAMILY_COLUMNS = 3


class NamesForm(QWidget):
    changed = Signal()
    completed = Signal()
    """Enter was pressed in the last name."""
    family_changed = Signal(object)
    """Someone has another look, or is forgotten. Carries all the people."""

    def __init__(self, names: Sequence[str], people: Sequence[Person]) -> None:
        super().__init__()
        self._people = tuple(people)
        self._grid, self._waiting = QGridLayout(), QGridLayout()
        self._grid.setSpacing(scaled(2))
        self._waiting.setSpacing(scaled(6))
        for place in range(_FAMILY_COLUMNS):
            self._waiting.setColumnStretch(place, 1)
        self._lines = [self._line(seat) for seat in range(MAX_PLAYERS)]
        self._count = 0
        self._add = button(tr("+ Add a player"), self._add_player)
        self.setLayout(column(self._grid, self._waiting, row(self._add, None), spacing=10))
        self._show(names[:MAX_PLAYERS] or ("", ""))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(line[1].text().strip() for line in self._lines[: self._count])

    def focus_on_mistake(self) -> None:
        """Or else on the first name."""
        names = [name_key(name) for name in self.names]
        seat = next((seat for seat, name in enumerate(names) if not name or name in names[:seat]), 0)
        self._lines[seat][1].setFocus()

    def drop_empty_lines(self) -> None:
        self._show([name for name in self.names if name] or [""])

    def _line(self, seat: int) -> tuple[QPushButton, QLineEdit, QPushButton, QPushButton]:
        number = seat + 1
        badge, menu = menu_button("", "badge")
        badge.setAccessibleName(tr("Symbol and colour of player {number}", number=number))
        badge.setToolTip(tr("Choose a symbol and a colour"))
        menu.aboutToShow.connect(partial(self._fill_menu, menu, seat))
        field = QLineEdit()
        field.setAccessibleName(tr("Name of player {number}", number=number))
        field.setPlaceholderText(tr("Who starts?") if seat == 0 else tr("Name"))
        field.textEdited.connect(self._show_looks)
        field.returnPressed.connect(lambda: self._go_on(seat))
        earlier = button("↑", lambda: self._move_up(seat), "quiet")
        earlier.setAccessibleName(tr("Move player {number} up", number=number))
        earlier.setEnabled(seat > 0)
        remove = button("×", lambda: self._remove(seat), "quiet")
        remove.setAccessibleName(tr("Remove player {number}", number=number))
        parts = (badge, field, earlier, remove)
        for place, part in enumerate(parts):
            self._grid.addWidget(part, seat, place)
        return parts

    def _show(self, names: Sequence[str]) -> None:
        self._count = len(names)
        for seat, parts in enumerate(self._lines):
            parts[1].setText(names[seat] if seat < len(names) else "")
            parts[3].setEnabled(len(names) > 1 or bool(names[0]))
            for part in parts:
                part.setVisible(seat < len(names))
        self._add.setVisible(len(names) < MAX_PLAYERS)
        self._show_looks()

    def _looks(self) -> list[int]:
        """A line that is still empty shows the look that a newcomer would get."""
        names = [name or f"\0{seat}" for seat, name in enumerate(self.names)]
        looks = looks_of(self._people, names)
        return [looks[name] for name in names]

    def _show_looks(self) -> None:
        for line, look in zip(self._lines, self._looks(), strict=False):
            line[0].setIcon(player_icon(look))
        clear(self._waiting)
        seated = set(map(name_key, self.names))
        has_room = self._count < MAX_PLAYERS or "" in seated
        waiting = [each for each in self._people if has_room and name_key(each.name) not in seated]
        for position, each in enumerate(waiting):
            chip = button(each.name, partial(self._seat, each.name), icon=player_icon(each.look))
            chip.setAccessibleName(tr("Add {player}", player=each.name))
            self._waiting.addWidget(chip, *divmod(position, _FAMILY_COLUMNS))
        self.changed.emit()

    def _fill_menu(self, menu: QMenu, seat: int) -> None:
        name = self.names[seat]
        fill_look_menu(menu, self._looks()[seat], partial(self._give_look, name))
        for action in menu.actions():
            action.setEnabled(bool(name))
        if any(name_key(each.name) == name_key(name) for each in self._people):
            menu.addAction(tr("Forget this name"), partial(self._forget, seat))

    def _give_look(self, name: str, look: int) -> None:
        self._people = with_look(with_names(self._people, list(filter(None, self.names))), name, look)
        self.family_changed.emit(self._people)
        self._show_looks()

    def _forget(self, seat: int) -> None:
        self._people = tuple(p for p in self._people if name_key(p.name) != name_key(self.names[seat]))
        self.family_changed.emit(self._people)
        self._remove(seat)

    def _seat(self, name: str) -> None:
        names = list(self.names)
        seat = names.index("") if "" in names else len(names)
        self._show([*names[:seat], name, *names[seat + 1 :]])

    def _add_player(self) -> None:
        self._show((*self.names, ""))
        self._lines[self._count - 1][1].setFocus()

    def _move_up(self, seat: int) -> None:
        names = list(self.names)
        names.insert(seat - 1, names.pop(seat))
        self._show(names)

    def _remove(self, seat: int) -> None:
        self._show(self.names[:seat] + self.names[seat + 1 :] or ("",))

    def _go_on(self, seat: int) -> None:
        if seat + 1 < self._count:
            self._lines[seat + 1][1].setFocus()
        else:
            self.completed.emit()
