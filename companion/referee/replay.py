"""The game as a pure function of the table events and the corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from companion.referee.calling import Called, call
from companion.referee.checks import check_correction
from companion.referee.corrections import Correction
from companion.referee.doubts import lost_corrections
from companion.referee.edits import Edit, Held, TurnCorrection, amend, find_turn, holding, to_undo
from companion.referee.game import DoubtKind, Game, Hint, RobotChoice
from companion.referee.old_games import Replay, Scored, carry_over
from companion.referee.order import Seats
from companion.rules.options import GameOptions
from companion.table.events import TableEvent

__all__ = ["REFEREE_VERSION", "Scored", "call_game", "check_correction"]

REFEREE_VERSION = 11
"""Raise it in any release that can make other calls from the same events. Logs then keep their calls."""


def call_game(
    options: GameOptions,
    events: Sequence[TableEvent],
    corrections: Sequence[Correction] = (),
    scored: Scored | None = None,
) -> Game:
    """Accepts any events and corrections. `scored` is what an earlier referee made of the first of them."""
    return call_whole(options, events, corrections, scored).game


def call_whole(
    options: GameOptions,
    events: Sequence[TableEvent],
    corrections: Sequence[Correction],
    scored: Scored | None,
) -> Called:
    now, seats = _replay(options, events, corrections)
    game, held = now
    if scored:
        then, _ = _replay(options, events[: scored.events], corrections[: scored.corrections])
        game = carry_over(scored.game, then, now, resumed=len(events) > scored.events)
    doubts = tuple(doubt for doubt in game.doubts if doubt.kind != DoubtKind.LOST_CORRECTION)
    return Called(replace(game, doubts=doubts + lost_corrections(game, held)), seats)


def _replay(
    options: GameOptions, events: Sequence[TableEvent], corrections: Sequence[Correction]
) -> tuple[Replay, Seats]:
    held, can_redo = holding(corrections)
    edits: Mapping[str, Edit] = {}
    for place, (_, time, correction) in enumerate(held):
        if isinstance(correction, TurnCorrection):
            seen = tuple(takewhile(lambda event: event.time <= time, events))  # noqa: B023
            for known in (seen, tuple(events)):
                amended = _edits_after(_Past(options, known, held[: place + 1], edits))
                if amended is not None:
                    edits = amended
                    break
    game, seats = call(options, events, held, edits)
    game = replace(
        game,
        can_undo=to_undo(held) is not None,
        can_redo=can_redo,
        robot_choices=tuple(each for each in corrections if isinstance(each, RobotChoice)),
        hints=tuple(each for each in corrections if isinstance(each, Hint)),
        called_by=REFEREE_VERSION,
    )
    return Replay(game, held), seats


@dataclass(frozen=True)
class _Past:
    """The game up to a correction of a turn, which is the last of `held`."""

    options: GameOptions
    events: tuple[TableEvent, ...]
    held: tuple[Held, ...]
    edits: Mapping[str, Edit]

    def __hash__(self) -> int:
        # Hashing every event would cost as much as calling the game. Comparing them is quick.
        return hash((len(self.events), self.held[-1]))


@lru_cache(maxsize=256)
def _edits_after(past: _Past) -> Mapping[str, Edit] | None:
    """A correction speaks of the call as it stood then, so the game until then is called again."""
    correction = past.held[-1].correction
    assert isinstance(correction, TurnCorrection)
    game = call(past.options, past.events, past.held[:-1], past.edits).game
    turn = find_turn(game, correction.turn)
    if turn is None:
        return None
    return {**past.edits, turn.key: amend(past.edits.get(turn.key), correction, game, turn)}
