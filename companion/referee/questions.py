"""The wording of questions. None names a face, or says what a pile holds."""

from collections.abc import Sequence

from companion.language import later
from companion.referee.game import Asks, Question, Result
from companion.referee.moves import Unsure

_PAIR_OR_MISS = (Result.PAIR.value, Result.MISS.value)


def about_unsure(unsure: Unsure, player: str, result: Result, players: Sequence[str]) -> Question:
    if unsure == Unsure.KEPT_UNLIKE:
        text = later("I may have misread those cards: did {player} find a pair?", player=player)
        return Question(Asks.RESULT, _PAIR_OR_MISS, text)
    if unsure == Unsure.UNSEEN and len(players) > 1:
        text = later("I could not see that turn: who found a pair?")
        if result == Result.STEAL:
            text = later("I could not see that turn: who stole a card?")
        return Question(Asks.PLAYER, tuple(players), text)
    text = later("I could not see all of that turn: did {player} find a pair?", player=player)
    return Question(Asks.RESULT, _PAIR_OR_MISS, text)


def after_blind_spell(players: Sequence[str]) -> Question:
    text = later("I could not see for a while, and may have missed a turn: whose turn was this?")
    return Question(Asks.PLAYER, tuple(players), text)


def after_peek(players: Sequence[str]) -> Question:
    text = later("I saw only one card of the turn before: whose turn was this?")
    return Question(Asks.PLAYER, tuple(players), text)


def about_order(player: str, expected: str, players: Sequence[str]) -> Question:
    text = later(
        "I expected {expected} and saw {player}: who played that turn?", expected=expected, player=player
    )
    return Question(Asks.PLAYER, tuple(players), text)


def about_victim(thief: str, victims: Sequence[str]) -> Question:
    return Question(Asks.VICTIM, tuple(victims), later("Who did {thief} steal from?", thief=thief))


def about_steal(thief: str) -> Question:
    text = later("I could not follow that turn: did {thief} steal a card?", thief=thief)
    return Question(Asks.RESULT, (Result.STEAL.value, Result.FAILED_STEAL.value), text)
