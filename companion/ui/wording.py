"""What the window says about a game. No Qt, and nothing here names a face."""

from companion.referee.game import Result
from companion.rules.options import GameKind

RESULT_NAMES = {
    Result.PAIR: "Pair",
    Result.MISS: "Miss",
    Result.STEAL: "Steal",
    Result.FAILED_STEAL: "Failed steal",
}


def results_of(kind: GameKind) -> tuple[Result, ...]:
    return tuple(Result) if kind is GameKind.EXTREME else (Result.PAIR, Result.MISS)
