"""The wording of questions. None names a face, or says what a pile holds."""

from collections.abc import Sequence

from companion.referee.game import Asks, Question, Result
from companion.referee.moves import Unsure

_PAIR_OR_MISS = (Result.PAIR.value, Result.MISS.value)


def about_unsure(unsure: Unsure, player: str, result: Result, players: Sequence[str]) -> Question:
    if unsure == Unsure.KEPT_UNLIKE:
        return Question(
            Asks.RESULT, _PAIR_OR_MISS, f"I may have misread those cards: did {player} find a pair?"
        )
    if unsure == Unsure.UNSEEN and len(players) > 1:
        deed = "stole a card" if result == Result.STEAL else "found a pair"
        return Question(Asks.PLAYER, tuple(players), f"I could not see that turn: who {deed}?")
    return Question(
        Asks.RESULT, _PAIR_OR_MISS, f"I could not see all of that turn: did {player} find a pair?"
    )


def about_order(player: str, expected: str, players: Sequence[str]) -> Question:
    return Question(
        Asks.PLAYER, tuple(players), f"I expected {expected} and saw {player}: who played that turn?"
    )


def about_victim(thief: str, victims: Sequence[str]) -> Question:
    return Question(Asks.VICTIM, tuple(victims), f"Who did {thief} steal from?")


def about_steal(thief: str) -> Question:
    options = (Result.STEAL.value, Result.FAILED_STEAL.value)
    return Question(Asks.RESULT, options, f"I could not follow that turn: did {thief} steal a card?")
