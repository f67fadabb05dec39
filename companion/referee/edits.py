"""Which corrections hold after undo and redo, and what they say about each turn."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from companion.referee import corrections as told
from companion.referee.game import Asks, FoulKind, Game, Result, Turn

TurnCorrection: TypeAlias = told.SetResult | told.SetPlayer | told.SetVictim | told.Confirm | told.RemoveTurn


class Held(NamedTuple):
    """A correction that has not been undone."""

    place: int
    """In the list of all corrections."""
    time: float
    """Never before the time of an earlier correction."""
    correction: told.Correction


@dataclass(frozen=True)
class Edit:
    """All that the players have said about one turn."""

    was: Turn
    """The turn as it was called when they first spoke."""
    was_out_of_turn: bool
    result: Result | None = None
    player: str | None = None
    victim: str | None = None
    removed: Turn | None = None

    def answers(self, asks: Asks) -> bool:
        if asks == Asks.RESULT:
            return bool(self.result or self.victim)
        if asks == Asks.PLAYER:
            return bool(self.player)
        return bool(self.victim)


def holding(corrections: Sequence[told.Correction]) -> tuple[tuple[Held, ...], bool]:
    """The corrections that hold, and whether an undone one can be redone."""
    held: list[Held] = []
    undone: list[Held] = []
    time = 0.0
    for index, correction in enumerate(corrections):
        time = max(time, correction.time)
        if isinstance(correction, told.Undo):
            if last := to_undo(held):
                held.remove(last)
                undone.append(last)
        elif isinstance(correction, told.Redo):
            if undone:
                insort(held, undone.pop(), key=lambda each: each.place)
        elif not isinstance(correction, told.Remark):
            held.append(Held(index, time, correction))
            undone.clear()
    return tuple(held), bool(undone)


def to_undo(held: Sequence[Held]) -> Held | None:
    """A pause that is over is passed by. Without its end, all play since would count as paused."""
    for each in reversed(held):
        if not isinstance(each.correction, told.Pause) or (each.correction.paused and each is held[-1]):
            return each
    return None


def find_turn(game: Game, key: str) -> Turn | None:
    return next((turn for turn in game.turns if turn.key == key), None)


def amend(edit: Edit | None, correction: TurnCorrection, game: Game, turn: Turn) -> Edit:
    """Add a correction that was made while `game` was on the screen."""
    if edit is None:
        fouls = {(foul.kind, foul.turn) for foul in game.fouls}
        edit = Edit(turn, (FoulKind.OUT_OF_TURN, turn.key) in fouls)
    match correction:
        case told.SetResult():
            return replace(edit, result=correction.result)
        case told.SetPlayer():
            return replace(edit, player=correction.player)
        case told.SetVictim():
            return replace(edit, result=Result.STEAL, victim=correction.victim)
        case told.RemoveTurn():
            return replace(edit, removed=turn)
        case told.Confirm():
            return _confirm(edit, turn)


def _confirm(edit: Edit, turn: Turn) -> Edit:
    """Fix only what was in doubt, so that the rest still follows from earlier corrections."""
    asks = turn.question.asks if turn.question else None
    if asks == Asks.PLAYER:
        return replace(edit, player=turn.player)
    return replace(edit, result=turn.result, victim=turn.victim if asks == Asks.VICTIM else edit.victim)
