"""The game as a pure function of the table events and the corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from companion.referee.calling import call
from companion.referee.checks import check_correction
from companion.referee.corrections import Correction
from companion.referee.edits import Edit, Held, TurnCorrection, amend, find_turn, holding
from companion.referee.game import Game
from companion.rules.options import GameOptions
from companion.table.events import TableEvent

__all__ = ["call_game", "check_correction"]


def call_game(
    options: GameOptions, events: Sequence[TableEvent], corrections: Sequence[Correction] = ()
) -> Game:
    """Accepts any events and corrections. A correction of a turn that does not exist has no effect."""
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
    return replace(call(options, events, held, edits), can_undo=bool(held), can_redo=can_redo)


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
    game = call(past.options, past.events, past.held[:-1], past.edits)
    turn = find_turn(game, correction.turn)
    if turn is None:
        return None
    return {**past.edits, turn.key: amend(past.edits.get(turn.key), correction, game, turn)}
