"""Holds the cards won and the cards left to the size of the deal."""

import math
from collections.abc import Sequence

from companion.cards import LOOT_DECK_CARDS
from companion.referee.endings import cards_left, won_unwatched
from companion.referee.flips import CATCHING_UP_SECONDS, Deal, Flip
from companion.referee.game import FoulKind, Result
from companion.referee.moves import Move, Unsure


def counted_twice(moves: Sequence[Move], deal: Deal) -> set[str]:
    """The keys of the least credible flips, as many as a round of Memo Extreme has cards too many.

    When cards are slid about, one back can be lost in one place and found as a new card in another. Its loss
    looks like a steal that nobody saw, and a card that is handed over and laid on its old place looks like
    the second of a pair.
    """
    won = {flip.card: move for move in moves if move.success for flip in move.flips}
    left = [card for card in deal.centre.values() if not card.doubtful and card not in won]

    def alone_seconds(flip: Flip) -> float:
        seen = (abs(flip.end - other.end) for other in won[flip.card].flips if other.seen)
        return min(seen, default=math.inf)

    unseen = [flip for flip in deal.vanished if flip.card in won and flip in won[flip.card].flips]
    unseen.sort(key=lambda flip: (deal.missed_in_blindness(flip), -alone_seconds(flip)))
    pairs = (move.flips for move in moves if move.success and len(move.flips) == 2)
    shown = [second for _, second in pairs if second.seen and second.card.joined == second.up]
    surplus = sum(len(move.flips) for move in moves if move.success) + len(left) - LOOT_DECK_CARDS
    return {flip.key for flip in (unseen + shown)[: max(surplus, 0)]}


def cap_pairs(moves: Sequence[Move], deal: Deal) -> None:
    """Where Memory has more pairs than the deal holds, the least credible become misses with a question."""
    called = [move for move in moves if move.success and not (move.added or move.edit)]
    surplus = len(called) - deal.size // 2
    if deal.dealt is None or surplus <= 0:
        return
    came_back = {card.was for card in deal.returned if card.flips}

    def credit(move: Move) -> tuple[int, int]:
        gone = [flip for flip in move.flips if flip.card not in came_back]
        return len(gone), sum(flip.seen for flip in gone)

    for move in sorted(called, key=credit)[:surplus]:
        move.result, move.unsure = Result.MISS, Unsure.HALF_SEEN


def deal_size(deal: Deal, steals: bool) -> int | None:
    if deal.dealt is None:
        return LOOT_DECK_CARDS if steals else None
    if steals and deal.blind_between(deal.dealt - CATCHING_UP_SECONDS, deal.dealt):
        return LOOT_DECK_CARDS  # Cards may have been won before the deal was seen.
    return min(deal.size, LOOT_DECK_CARDS) if steals else deal.size


def miscount(moves: Sequence[Move], deal: Deal, steals: bool, over: bool) -> int:
    """By how many the cards won and the cards left exceed the deal, or fall short of it."""
    size = deal_size(deal, steals)
    if size is None or deal.dealt is None:
        return 0
    successes = [move for move in moves if move.success and move.sure]
    won = sum(move.cards_won for move in successes)
    left = cards_left(deal, moves)
    since = max((move.moment[0] for move in moves if move.result), default=0.0)
    if over:  # What has appeared in the centre and explains nothing is a pile, or the next deal.
        left = [card for card in left if card.was or not (card.doubtful or (card.returned or 0.0) > since)]
    put_back = {flip.card for move in moves if move.foul == FoulKind.FALSE_PAIR for flip in move.flips}
    surely_left = sum(not card.doubtful or card.was in put_back for card in left)
    fewest = won + max(surely_left - won_unwatched(moves), 0)
    if steals:
        # The deal may have overlooked some cards of the deck, which is known by the end.
        most = deal.size if over and fewest < LOOT_DECK_CARDS else LOOT_DECK_CARDS
        excess = max(fewest - max(deal.size, most), won - LOOT_DECK_CARDS)
    else:
        excess = fewest - size
    if excess > 0:
        return excess
    if over and size - won == 2 * sum(move.unsure == Unsure.KEPT_UNLIKE for move in successes):
        return 0  # The partners of a false pair are left over, and may be gathered in any way.
    in_hands = (flip.taken for move in moves if not (move.success and move.sure) for flip in move.flips)
    if surely_left == 1 and not steals and (over or not any(in_hands)):
        return won + 1 - size  # The last card has no partner, whatever piles lie beside it.
    # What has left since the last call is still in somebody's hand, or was cleared away after the end.
    counted = {*left, *(flip.card for move in successes for flip in move.flips)}
    tidied = (flip for flip in deal.vanished if not deal.missed_in_blindness(flip))
    gone = {flip.card: flip.end for flip in (*deal.flips, *tidied) if flip.taken}
    recent = [card for card, end in gone.items() if end >= since and card not in counted]
    # The odd card of a deal may be tidied away, but one that left in a blind spell was probably won.
    lost = (flip.card for flip in deal.vanished if deal.missed_in_blindness(flip))
    odd_one = 0 if steals or any(card not in counted and not card.successor for card in lost) else size % 2
    return min(won + len(left) + len(recent) + odd_one - size, 0)
