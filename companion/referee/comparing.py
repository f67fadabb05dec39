"""Lists where two callings of one game differ: the referee's, and the one that the players corrected."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.referee.game import Game, Turn
from companion.rules.options import GameKind

# Two runs see a card come up within a few frames of each other, and a card that lay under an arm later.
SAME_TURN_SECONDS = 2.5


class Difference(NamedTuple):
    """A turn as it was played and as it was called. One of them may be missing."""

    played: Turn | None
    called: Turn | None


def differences(played: Game, called: Game) -> list[Difference]:
    """The two clocks may have been started at different moments."""
    shift = _shift(played, called)
    left, found = list(called.turns), []
    for turn in played.turns:
        time = _time(turn) + shift
        near = [other for other in left if abs(_time(other) - time) <= SAME_TURN_SECONDS]
        # A turn that the players added has the time of the turn that follows it.
        near = [other for other in near if bool(other.cards) == bool(turn.cards)]
        counterpart = min(near, key=lambda other: abs(_time(other) - time), default=None)
        if counterpart:
            left.remove(counterpart)
        if counterpart is None or _call(turn) != _call(counterpart) or _misread(turn, counterpart, played):
            found.append((time, Difference(turn, counterpart)))
    found += [(_time(turn), Difference(None, turn)) for turn in left]
    return [difference for _, difference in sorted(found, key=lambda each: each[0])]


def _shift(played: Game, called: Game) -> float:
    """The offset that brings most turns together. The deals give the first guess."""
    ours, theirs = _times(played.turns), _times(called.turns)
    guesses = [
        called.rounds[0].dealt - played.rounds[0].dealt,
        *(b - a for a in ours[:3] for b in theirs[:3]),
    ]
    return max(guesses, key=lambda shift: sum(any(abs(a + shift - b) < 0.5 for b in theirs) for a in ours))


def _times(turns: Sequence[Turn]) -> list[float]:
    return [_time(turn) for turn in turns if turn.cards]


def _time(turn: Turn) -> float:
    return turn.cards[0].shown if turn.cards else turn.called


def _call(turn: Turn) -> tuple[str, str, str | None]:
    return turn.player, turn.result, turn.victim


def _misread(played: Turn, called: Turn, game: Game) -> bool:
    """Pictures get new names in every run, so only playing cards can be compared."""
    faces = [sorted(card.face for card in turn.cards) for turn in (played, called)]
    return game.kind == GameKind.MEMORY and faces[0] != faces[1]
