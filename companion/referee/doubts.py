"""Reasons why the result may be wrong that belong to no one turn."""

from collections.abc import Sequence

from companion.language import later, later_n
from companion.referee import corrections as told
from companion.referee.edits import Held, TurnCorrection
from companion.referee.game import Doubt, DoubtKind, Game

UNREADABLE_DECK = later("I cannot read this deck, so you decide: two cards that you keep are a pair.")
"""A warning and no doubt: the score is as good as ever."""


def lost_corrections(game: Game, held: Sequence[Held]) -> tuple[Doubt, ...]:
    """A later count of the piles settles whatever they were meant to put right."""
    keys = {turn.key for turn in (*game.turns, *game.removed)}
    lost = 0
    for _, _, correction in held:
        if isinstance(correction, told.SetCount):
            lost = 0
        elif isinstance(correction, TurnCorrection) and not isinstance(correction, told.RemoveTurn):
            lost += correction.turn not in keys
    if not lost:
        return ()
    text = later_n(
        "{count} correction is about a turn that is no longer in the game. Please check the turns.",
        "{count} corrections are about turns that are no longer in the game. Please check the turns.",
        lost,
    )
    return (Doubt(DoubtKind.LOST_CORRECTION, text),)
