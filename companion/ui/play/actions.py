"""The corrections that take one click: which there are, and what they are called. No Qt."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.cards import LOOT_DECK_CARDS
from companion.language import later, tr
from companion.referee.corrections import (
    AddTurn,
    Confirm,
    Correction,
    RemoveTurn,
    SetPlayer,
    SetResult,
    SetVictim,
)
from companion.referee.game import Asks, Game, Result, Turn
from companion.rules.options import GameKind
from companion.ui.wording import RESULT_NAMES

_OPPOSITES = {
    Result.PAIR: (Result.MISS, later("It was no pair")),
    Result.MISS: (Result.PAIR, later("It was a pair")),
    Result.STEAL: (Result.FAILED_STEAL, later("It was no steal")),
    Result.FAILED_STEAL: (Result.STEAL, later("It was a steal")),
}


@dataclass(frozen=True)
class Action:
    text: str
    make: Callable[[float], Correction]
    player: str | None = None
    """Whose symbol the button shows."""


def overrule(turn: Turn) -> Action:
    result, text = _OPPOSITES[turn.result]
    return Action(tr(text), partial(SetResult, turn=turn.key, result=result))


def answers(turn: Turn) -> tuple[Action, ...]:
    """One for each option of the turn's question."""
    if turn.question is None:
        return ()
    key, options = turn.key, turn.question.options
    if turn.question.asks is Asks.VICTIM:
        return tuple(Action(name, partial(SetVictim, turn=key, victim=name), name) for name in options)
    confirm = partial(Confirm, turn=key)
    if turn.question.asks is Asks.PLAYER:
        players = (
            Action(name, confirm if name == turn.player else partial(SetPlayer, turn=key, player=name), name)
            for name in options
        )
        # Cards that were only seen to have left may have been tidied away.
        nobody = [Action(tr("Nobody"), partial(RemoveTurn, turn=key))] if turn.photo_times is None else []
        return (*players, *nobody)
    return tuple(
        Action(
            tr(RESULT_NAMES[each]),
            confirm if each is turn.result else partial(SetResult, turn=key, result=each),
        )
        for each in map(Result, options)
    )


def has_cards_left(game: Game, cards: int) -> bool:
    """As far as a game that is kept by hand can tell."""
    if game.kind is not GameKind.EXTREME or game.awaiting_deal:
        return True
    return LOOT_DECK_CARDS - sum(game.rounds[-1].scores.values()) >= cards


def steals_by_hand(game: Game) -> tuple[Action, ...]:
    """What the player may do in Memo Extreme besides turning two cards."""
    held = game.rounds[-1].scores
    victims = [name for name in game.options.players if name != game.to_play and held.get(name)]
    if game.kind is not GameKind.EXTREME or game.awaiting_deal or not (victims and has_cards_left(game, 1)):
        return ()
    steals = [
        Action(tr("Steal from {name}", name=name), partial(AddTurn, result=Result.STEAL, victim=name), name)
        for name in victims
    ]
    return (*steals, Action(tr("Failed steal"), partial(AddTurn, result=Result.FAILED_STEAL)))
