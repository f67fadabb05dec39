"""The rules of this very game, and the means to put its rule and its order right."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QGridLayout, QWidget

from companion.language import later, tr
from companion.referee.corrections import SetDeck, SetMatch, SetOrder
from companion.referee.game import Game
from companion.rules.options import GameKind, Match
from companion.table.events import DeckKind
from companion.ui.play.actions import Action
from companion.ui.play.questions import fill_with_actions
from companion.ui.rules_text import match_names
from companion.ui.rules_view import RulesView
from companion.ui.widgets import column, drop_down, label, offer

_DECKS = {DeckKind.STANDARD: later("Playing cards"), DeckKind.PICTURES: later("Picture cards")}


class RulesPanel(QWidget):
    corrected = Signal(object)

    def __init__(self, by_hand: bool) -> None:
        super().__init__()
        self._by_hand = by_hand
        self._shown: object = None
        self._cards, self._match = drop_down(tr("Cards")), drop_down(tr("A pair is"))
        self._cards.activated.connect(self._choose_cards)
        self._match.activated.connect(self._choose_match)
        self._form = QFormLayout()
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for box in (self._cards, self._match):
            self._form.addRow(label(box.accessibleName(), "muted"), box)
        self._about_order = label(tr("The order of play. Click a name to move it forward."), "muted", True)
        self._order, self._rules = QGridLayout(), RulesView(roomy=False)
        note = label(tr("A change holds for the whole game, also for the turns so far."), "muted", wrap=True)
        self.setLayout(column(self._form, self._about_order, self._order, note, self._rules, spacing=6))

    def show_game(self, game: Game) -> None:
        options = game.options
        if (options, game.kind) == self._shown:  # An open list must not close under a finger.
            return
        self._shown, is_memory = (options, game.kind), game.kind is not GameKind.EXTREME
        deck = DeckKind.PICTURES if game.kind is GameKind.PICTURES else DeckKind.STANDARD
        offer(self._cards, {each: tr(name) for each, name in _DECKS.items()}, deck)
        matches = match_names(game.kind)
        if options.robot:
            del matches[Match.PLAYERS]
        offer(self._match, matches, options.match)
        self._form.setRowVisible(self._cards, is_memory and not self._by_hand)
        self._form.setRowVisible(self._match, is_memory)
        players = options.players if len(options.players) > 1 else ()
        self._about_order.setVisible(bool(players))
        moves = [
            Action(f"{seat + 1}. {name}", partial(SetOrder, players=_forward(players, seat)), name)
            for seat, name in enumerate(players)
        ]
        fill_with_actions(self._order, moves, options, self.corrected.emit)
        self._rules.show_rules(game.kind, options)

    def _choose_cards(self) -> None:
        self.corrected.emit(partial(SetDeck, deck=DeckKind(self._cards.currentData())))

    def _choose_match(self) -> None:
        self.corrected.emit(partial(SetMatch, match=Match(self._match.currentData())))


def _forward(players: tuple[str, ...], seat: int) -> tuple[str, ...]:
    """The first goes to the end."""
    others = players[:seat] + players[seat + 1 :]
    place = (seat - 1) % len(players)
    return (*others[:place], players[seat], *others[place:])
