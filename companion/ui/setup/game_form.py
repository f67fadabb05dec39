"""Which game, what makes a pair, and the house rules."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QWidget

from companion.home.settings import Settings
from companion.rules.options import MAX_PLAYERS, GameKind, GameOptions, Match
from companion.ui.theme import scaled
from companion.ui.widgets import Choices, column, label, literal, panel
from companion.ui.wording import MATCH_NAMES

_Value = TypeVar("_Value", bound=str)
_DETECT = "detect"
_CARDS = {
    _DETECT: "Any: the referee sees which",
    GameKind.MEMORY: "Playing cards",
    GameKind.PICTURES: "Picture cards",
}
_ABOUT_DECIDING = "If your pairs are two different pictures, like a cow and a calf, let the players decide."
_PICTURE_MATCHES = {Match.RANK: "The same picture", Match.PLAYERS: MATCH_NAMES[Match.PLAYERS]}


def _box(name: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMinimumWidth(scaled(120))
    return box


def _offer(box: QComboBox, texts: Mapping[_Value, str], chosen: str | None) -> None:
    box.clear()
    for value, text in texts.items():
        box.addItem(text, str(value))
    box.setCurrentIndex(max(0, box.findData(str(chosen))))


class GameForm(QWidget):
    def __init__(self, last: Settings, decks: Sequence[str]) -> None:
        super().__init__()
        self._game = Choices(role="big")
        self._game.offer({GameKind.MEMORY.value: "Memory", GameKind.EXTREME.value: "Memo Extreme"})
        self._game.chosen.connect(self._choose_game)
        self._cards, self._match, self._deck = _box("Cards"), _box("A pair is"), _box("Saved deck")
        is_extreme = last.game is GameKind.EXTREME
        _offer(self._cards, _CARDS, _DETECT if last.detect_deck or is_extreme else last.game)
        _offer(self._match, MATCH_NAMES, last.match)
        _offer(self._deck, {"": "A new deck"} | {name: name for name in decks}, last.deck_name)
        self._cards.activated.connect(self._show_what_applies)
        self._form = QFormLayout()
        self._form.setSpacing(scaled(8))
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for box in (self._cards, self._match, self._deck):
            self._form.addRow(label(box.accessibleName(), "muted"), box)
        about = label(_ABOUT_DECIDING, "muted", wrap=True)
        self._memory = panel(column(self._form, about, *self._handicap_boxes(last), spacing=14), "")
        self._again = QCheckBox("House rule: after a pair or a steal, play again")
        self._again.setChecked(last.success_plays_again)
        about = label(
            "For two to four thieves, with a blue and a green deck of loot cards.", "muted", wrap=True
        )
        self._extreme = panel(column(about, self._again, spacing=10), "")
        self.setLayout(column(self._game, self._memory, self._extreme, spacing=12))
        self._choose_game((GameKind.EXTREME if is_extreme else GameKind.MEMORY).value)

    @property
    def deck_name(self) -> str | None:
        return (self._deck.currentData() or None) if self._deck.isVisibleTo(self) else None

    def options(self, players: tuple[str, ...]) -> GameOptions:
        """Raises OptionsError."""
        if self._game.value == GameKind.EXTREME:
            return GameOptions(players, GameKind.EXTREME, success_plays_again=self._again.isChecked())
        cards = GameKind.PICTURES if self.deck_name else self._cards.currentData()
        return GameOptions(
            players,
            GameKind.MEMORY if cards == _DETECT else GameKind(cards),
            Match(self._match.currentData()),
            frozenset(name for name, box in zip(players, self._handicaps, strict=False) if box.isChecked()),
            detect_deck=cards == _DETECT,
        )

    def show_names(self, names: Sequence[str]) -> None:
        for seat, box in enumerate(self._handicaps):
            box.setVisible(seat < len(names))
            if seat < len(names):
                box.setText(literal(names[seat] or f"Player {seat + 1}"))
                box.setAccessibleName(f"No extra turn for {names[seat] or seat + 1}")
        self._count = len(names)
        self._show_everyone()

    def _handicap_boxes(self, last: Settings) -> tuple[QWidget, QGridLayout]:
        self._everyone = QCheckBox("Everyone")
        self._everyone.clicked.connect(self._handicap_everyone)
        self._handicaps = [QCheckBox() for _ in range(MAX_PLAYERS)]
        self._count = 0
        grid = QGridLayout()
        for position, box in enumerate((self._everyone, *self._handicaps)):
            box.setMinimumWidth(scaled(48))
            grid.addWidget(box, *divmod(position, 3))
            grid.setColumnStretch(position % 3, 1)
        for seat, box in enumerate(self._handicaps):
            box.setChecked(seat < len(last.players) and last.players[seat] in last.no_extra_turn)
            box.clicked.connect(self._show_everyone)
        return label("House rule: no extra turn after a pair for", "strong"), grid

    def _handicap_everyone(self) -> None:
        for box in self._handicaps:
            box.setChecked(self._everyone.isChecked())

    def _show_everyone(self) -> None:
        self._everyone.setChecked(all(box.isChecked() for box in self._handicaps[: self._count]))

    def _choose_game(self, game: str) -> None:
        self._game.choose(game)
        self._memory.setVisible(game == GameKind.MEMORY)
        self._extreme.setVisible(game == GameKind.EXTREME)
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        cards = self._cards.currentData()
        matches = _PICTURE_MATCHES if cards == GameKind.PICTURES else MATCH_NAMES
        if cards == _DETECT:
            matches = MATCH_NAMES | {Match.RANK: "The same picture, or the same rank"}
        _offer(self._match, matches, self._match.currentData())
        self._form.setRowVisible(self._deck, cards != GameKind.MEMORY and self._deck.count() > 1)
