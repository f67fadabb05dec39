"""Finds the cards that were counted twice in a round of Memo Extreme.

When cards are slid about, one back can be lost in one place and found as a new card in another. Its loss
looks like a steal that nobody saw, and a card that is handed over and laid on its old place looks like the
second of a pair. But a deck has only so many cards.
"""

import math
from collections.abc import Sequence

from companion.referee.flips import Deal, Flip
from companion.referee.moves import Move
from companion.rules.extreme import CARDS_IN_DECK


def counted_twice(moves: Sequence[Move], deal: Deal) -> set[str]:
    """The keys of the least credible flips, as many as the round has cards too many."""
    won = {flip.card: move for move in moves if move.success for flip in move.flips}
    left = [card for card in deal.centre.values() if not card.doubtful and card not in won]

    def alone_seconds(flip: Flip) -> float:
        seen = (abs(flip.end - other.end) for other in won[flip.card].flips if other.seen)
        return min(seen, default=math.inf)

    unseen = [flip for flip in deal.vanished if flip.card in won and flip in won[flip.card].flips]
    unseen.sort(key=lambda flip: (deal.missed_in_blindness(flip), -alone_seconds(flip)))
    pairs = (move.flips for move in moves if move.success and len(move.flips) == 2)
    shown = [second for _, second in pairs if second.seen and second.card.joined == second.up]
    surplus = sum(len(move.flips) for move in moves if move.success) + len(left) - CARDS_IN_DECK
    return {flip.key for flip in (unseen + shown)[: max(surplus, 0)]}
