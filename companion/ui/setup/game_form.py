"""Which game, what makes a pair, the robot, and the house rules."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from companion.home.settings import Settings
from companion.language import later, tr
from companion.review.wording import ROBOT_LEVELS
from companion.robot.levels import with_robot
from companion.robot.playing import HINTS_PER_GAME
from companion.rules.options import GameKind, GameOptions, Match, RobotLevel
from companion.ui.rules_text import match_names
from companion.ui.setup.some_players import SomePlayers
from companion.ui.theme import scaled
from companion.ui.widgets import Choices, TickBox, column, drop_down, label, offer, panel

_DETECT = "detect"


class GameForm(QWidget):
    robot_chosen = Signal()

    def __init__(self, last: Settings, decks: Sequence[str]) -> None:
        super().__init__()
        is_extreme = last.game is GameKind.EXTREME
        self._game = Choices(role="big")
        self._game.offer({GameKind.MEMORY.value: tr("Memory"), GameKind.EXTREME.value: tr("Memo Extreme")})
        self._game.chosen.connect(self._choose_game)
        self._form = self._boxes(last, decks)
        self._about = label("", "muted", wrap=True)
        self._no_extra_turn = SomePlayers(
            tr("No extra turn after a pair for:"), later("No extra turn for {player}"), last.no_extra_turn
        )
        title = tr("{number} hints in each game for:", number=HINTS_PER_GAME)
        self._hints = SomePlayers(title, later("Hints for {player}"), last.hints)
        self._memory = panel(
            column(self._form, self._about, self._no_extra_turn, self._hints, spacing=10), ""
        )
        self._again = TickBox(tr("After a pair or a steal, play again"))
        self._again.setChecked(last.success_plays_again)
        about = tr("For two to four thieves, with a blue and a green deck of loot cards.")
        self._extreme = panel(column(label(about, "muted", wrap=True), self._again, spacing=10), "")
        self.setLayout(column(self._game, self._memory, self._extreme, spacing=12))
        self._choose_game((GameKind.EXTREME if is_extreme else GameKind.MEMORY).value)

    @property
    def deck_name(self) -> str | None:
        return (self._deck.currentData() or None) if self._deck.isVisibleTo(self) else None

    def options(self, players: tuple[str, ...]) -> GameOptions:
        """Raises OptionsError."""
        if self._game.value == GameKind.EXTREME:
            return GameOptions(players, GameKind.EXTREME, success_plays_again=self._again.isChecked())
        cards = self._cards.currentData()
        options = GameOptions(
            players,
            GameKind.MEMORY if cards == _DETECT else GameKind(cards),
            Match(self._match.currentData()),
            self._no_extra_turn.ticked,
            detect_deck=cards == _DETECT,
            hints=self._hints.ticked if self._can_match else frozenset(),
        )
        level = self._robot.currentData() if self._can_match else None
        return with_robot(options, RobotLevel(level)) if level else options

    def show_names(self, names: Sequence[str]) -> None:
        self._no_extra_turn.show_names(names)
        self._hints.show_names(names)

    @property
    def _can_match(self) -> bool:
        return bool(self._match.currentData() != Match.PLAYERS)

    def _boxes(self, last: Settings, decks: Sequence[str]) -> QFormLayout:
        self._cards, self._match = drop_down(tr("Cards")), drop_down(tr("A pair is"))
        self._deck, self._robot = drop_down(tr("Saved deck")), drop_down(tr("Robot"))
        cards = {
            _DETECT: tr("Any: the referee sees which"),
            GameKind.MEMORY: tr("Playing cards"),
            GameKind.PICTURES: tr("Picture cards"),
        }
        offer(self._cards, cards, _DETECT if last.detect_deck or last.game is GameKind.EXTREME else last.game)
        offer(self._match, match_names(GameKind.MEMORY), last.match)
        offer(self._deck, {"": tr("A new deck")} | {name: name for name in decks}, last.deck_name)
        levels = {level.value: tr(text) for level, text in ROBOT_LEVELS.items()}
        offer(self._robot, {"": tr("No robot")} | levels, last.robot)
        self._robot.activated.connect(lambda position: self.robot_chosen.emit() if position else None)
        form = QFormLayout()
        form.setSpacing(scaled(6))
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for box in (self._cards, self._match, self._deck, self._robot):
            form.addRow(label(box.accessibleName(), "muted"), box)
            box.activated.connect(self._show_what_applies)
        return form

    def _choose_game(self, game: str) -> None:
        self._game.choose(game)
        self._memory.setVisible(game == GameKind.MEMORY)
        self._extreme.setVisible(game == GameKind.EXTREME)
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        cards = self._cards.currentData()
        matches = match_names(GameKind.PICTURES if cards == GameKind.PICTURES else GameKind.MEMORY)
        if cards == _DETECT:
            matches[Match.RANK] = tr("The same picture, or the same rank")
        offer(self._match, matches, self._match.currentData())
        self._form.setRowVisible(self._deck, cards != GameKind.MEMORY and self._deck.count() > 1)
        self._form.setRowVisible(self._robot, self._can_match)
        self._hints.setVisible(self._can_match)
        if not self._can_match:
            about = tr("The robot and hints need pairs that the camera can tell.")
        elif self._robot.currentData():
            about = tr("The robot plays last. It points at a card, and you turn it over.")
        else:
            about = tr(
                "If your pairs are two different pictures, like a cow and a calf, let the players decide."
            )
        self._about.setText(about)
