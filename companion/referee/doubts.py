"""Reasons why the result may be wrong that belong to no one turn."""

import math
from collections.abc import Sequence

from companion.language import later, later_n
from companion.referee import corrections as told
from companion.referee.counting import deal_size, miscount
from companion.referee.edits import Held, TurnCorrection
from companion.referee.endings import Ending
from companion.referee.flips import Deal, goes_on
from companion.referee.game import Doubt, DoubtKind, Game
from companion.referee.moves import Move

UNREADABLE_DECK = later("I cannot read this deck, so you decide: two cards that you keep are a pair.")
"""A warning and no doubt: the score is as good as ever."""

# A pair can be snatched from under an arm. More faces, in half of all successes, have passed for backs.
UNSEEN_FACES = 3

_FACES_UNSEEN = later(
    "Cards keep leaving, but I cannot see their faces. Leave them face up for a moment with your hands away, "
    "or try more light or another deck."
)
_TABLE_HIDDEN = later("Much of the table is hidden from me, so I may be missing turns.")
_LONG_BLIND = later("I could not see the table for a while, and may have missed turns.")
_NO_DEAL = later("I see cards, but no game has started. Lay them all face down, with gaps and out of glare.")
_FALSE_START = later(
    "The cards are gone, and I saw none won. Deal again, or count your piles if you played on."
)
_ENDED_EARLY = later("Cards that could still be won were cleared away. Please count your piles.")


def round_doubts(moves: Sequence[Move], deal: Deal, ending: Ending, steals: bool) -> list[Doubt]:
    """The players' own count of their piles leaves none."""
    if deal.count is not None:
        return []
    if (deal.overdue or deal.after_false_start) and deal.dealt is None and not moves:
        return [Doubt(DoubtKind.NO_DEAL, _FALSE_START if deal.after_false_start else _NO_DEAL)]
    doubts = []
    if _faces_go_unseen(moves, deal):
        doubts.append(Doubt(DoubtKind.FACES_UNSEEN, _FACES_UNSEEN))
    # The last two cards may seem to differ, and so to end the round, only because they are half hidden.
    won = {flip for move in moves if move.success for flip in move.flips}
    undecided = any(flip.open and flip not in won for flip in deal.flips[-2:])
    if (ending.time is None or undecided) and deal.dealt is not None and goes_on(deal.blind):
        doubts.append(Doubt(DoubtKind.TABLE_HIDDEN, _TABLE_HIDDEN))
    elif ending.early:
        doubts.append(Doubt(DoubtKind.ENDED_EARLY, _ENDED_EARLY))
    elif not (ending.time is None and goes_on(deal.pauses)) and (
        miscount(moves, deal, steals, ending.time is not None)
        or (ending.time is None and not steals and _played_beside_the_deal(deal))
    ):
        doubts.append(Doubt(DoubtKind.COUNT, _miscounted(deal_size(deal, steals) or 0, ending)))
    elif ending.time is None and (_blind_since_last_move(moves, deal) or _left_unexplained(moves, deal)):
        doubts.append(Doubt(DoubtKind.TABLE_HIDDEN, _LONG_BLIND))
    return doubts


def _miscounted(cards: int, ending: Ending) -> str:
    """Counting the piles ends the round, so it is asked for only then."""
    if ending.time is None:
        return later_n(
            "The score does not fit the {count} card dealt. Play on, and count your piles at the end.",
            "The score does not fit the {count} cards dealt. Play on, and count your piles at the end.",
            cards,
        )
    return later_n(
        "The score and the cards left do not add up to the {count} card dealt. Please count your piles.",
        "The score and the cards left do not add up to the {count} cards dealt. Please count your piles.",
        cards,
    )


def _played_beside_the_deal(deal: Deal) -> bool:
    """More faces have shown where no card is known than on the cards, as if a cloth's dots were dealt."""
    return deal.dealt is not None and len(deal.handed) > max(len(deal.flips), UNSEEN_FACES)


def _blind_since_last_move(moves: Sequence[Move], deal: Deal) -> bool:
    """Only a whole turn after a blind spell shows that the game is as it was."""
    whole = [move for move in moves if move.result and not any(flip.open for flip in move.flips)]
    # Cards that have long lain there may have been played with before they were taken for a deal.
    last = max((move.moment[0] for move in whole), default=-math.inf if deal.overdue else deal.dealt)
    return last is not None and bool(deal.blind_between(last, math.inf))


def _left_unexplained(moves: Sequence[Move], deal: Deal) -> bool:
    """Whether a back left in a blind spell, and nobody won it. The count may add up by a second mistake."""
    won = {flip.card for move in moves if move.success for flip in move.flips}
    return not any(move.added for move in moves) and any(
        flip.card not in won and not flip.card.successor and deal.missed_in_blindness(flip)
        for flip in deal.vanished
    )


def _faces_go_unseen(moves: Sequence[Move], deal: Deal) -> bool:
    won = [move for move in moves if move.success and move.flips and not move.added]
    unseen = [
        move for move in won for flip in move.flips if not (flip.seen or deal.missed_in_blindness(flip))
    ]
    often = len(unseen) >= UNSEEN_FACES and 2 * len(set(unseen)) >= len(won)
    return often and not all(move.edit for move in unseen)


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
