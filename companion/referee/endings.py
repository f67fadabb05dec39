"""Decides whether a round is over, and when it was."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from companion.cards import LOOT_DECK_CARDS
from companion.referee.evidence import SURELY_DIFFER, Evidence
from companion.referee.flips import Card, Deal
from companion.referee.game import FoulKind, Result
from companion.referee.moves import Move, Unsure
from companion.rules.extreme import ExtremeRound
from companion.rules.memory import MemoryRound
from companion.rules.options import GameKind, GameOptions
from companion.rules.round import RoundState


class Ending(NamedTuple):
    time: float | None
    """None while the round goes on."""
    early: bool = False
    """Whether cards that could still be won were cleared away."""


def cards_left(deal: Deal, moves: Sequence[Move]) -> list[Card]:
    """What can still be won. A pair that is left lying face up is not, and cards that are owed are."""
    won = {
        flip.card
        for move in moves
        if move.success and move.sure
        for flip in move.flips
        if not flip.card.flips or flip.card.flips[-1].up <= flip.up
    }
    owed = [flip.card for move in moves for flip in move.flips[: move.cards_owed]]
    return [card for card in deal.centre.values() if card not in won] + owed


def won_unwatched(moves: Sequence[Move]) -> int:
    """The cards of the turns entered by hand since the camera last saw one. It may still show them."""
    entered = takewhile(lambda move: move.added and not move.flips, reversed(moves))
    return sum(move.cards_won for move in entered)


def end_round(moves: list[Move], deal: Deal, evidence: Evidence, options: GameOptions) -> Ending:
    """Moves after the end are dropped from the list.

    Only the state after the last move is judged, so a round that was thought over opens again when
    someone takes another pair.
    """
    steals = options.game == GameKind.EXTREME
    while moves and steals and _is_tidying(moves[-1], deal, evidence):
        moves.pop()
    turns = [move for move in moves if move.result]
    if deal.dealt is None or not turns or not turns[-1].sure:
        return _cut_short(deal)
    left = cards_left(deal, moves)
    cards_won = sum(move.cards_won for move in turns)
    if steals and cards_won == LOOT_DECK_CARDS:
        # The whole deck is won, so what nobody has turned is no card.
        left = [card for card in left if card.flips]
    unwon = min(deal.size, LOOT_DECK_CARDS if steals else deal.size) - cards_won
    if won_unwatched(moves) and unwon < (1 if steals else 2):
        return Ending(turns[-1].called)
    empty = all(card.doubtful for card in left)
    if empty:
        # What nobody could win may have been cleared away since.
        won = {flip.card for move in moves if move.success for flip in move.flips}
        left = [flip.card for flip in deal.vanished if flip.card not in won and not flip.card.successor]
    else:
        # Piles in the centre must not hold the end up, but the cards of a false pair are back in play.
        missed = {
            flip.card for move in turns if move.result == Result.MISS for flip in move.flips if flip.taken
        }
        left = [card for card in left if not card.doubtful or card.was in missed]
    if not left or not _nothing_to_take(left, moves, evidence, options, deal):
        ends = [flip.end for flip in turns[-1].flips if not flip.open]
        return Ending(max([turns[-1].called, *ends]), early=bool(left)) if empty else _cut_short(deal)
    all_seen = max((card.flips[0].up for card in left if card.flips), default=0.0)
    last = next(
        (move for move in turns if move.moment[0] >= all_seen and not _anything_counts_after(move, turns)),
        turns[-1],
    )
    del moves[moves.index(last) + 1 :]
    return Ending(last.called)


def _cut_short(deal: Deal) -> Ending:
    return Ending(deal.closed, early=deal.closed is not None and not deal.ended_by_players)


def _anything_counts_after(move: Move, turns: Sequence[Move]) -> bool:
    return any(later.success or later.added or later.edit for later in turns[turns.index(move) + 1 :])


def _nothing_to_take(
    left: Sequence[Card], moves: Sequence[Move], evidence: Evidence, options: GameOptions, deal: Deal
) -> bool:
    if len(left) > 1:
        left = [known for card in left for known in _could_be(card, moves, deal)]
    if len(left) > 1 and not all(card.flips for card in left):
        return False
    centre = frozenset(card.serial for card in left)
    state: RoundState = MemoryRound.deal(options, centre)
    if options.game == GameKind.EXTREME:
        if any(move.success and not move.flips for move in moves):
            return False
        # Whoever holds a card, another player can steal it, so one pile stands for all.
        held = frozenset(flip.card.serial for move in moves if move.success for flip in move.flips)
        state = ExtremeRound(options, centre, (held - centre,), 0)
    return state.is_over(lambda a, b: evidence.chance(deal.cards[a], deal.cards[b]) >= SURELY_DIFFER)


def _could_be(card: Card, moves: Sequence[Move], deal: Deal) -> list[Card]:
    """A back that came back from a false pair is either of its cards, until the other has been turned."""
    if card.was and not card.flips:
        for move in reversed(moves):
            if move.foul == FoulKind.FALSE_PAIR and any(flip.card is card.was for flip in move.flips):
                known = {other.was for other in deal.returned if other.flips}
                return [flip.card for flip in move.flips if flip.card not in known] or [card]
    return [card]


def _is_tidying(move: Move, deal: Deal, evidence: Evidence) -> bool:
    """Whether a card that left face down is one that nobody could have won."""
    if move.unsure != Unsure.UNSEEN or move.edit or len(move.flips) != 1:
        return False
    card = move.flips[0].card
    return all(evidence.chance(card, other) < SURELY_DIFFER for other in deal.cards if other is not card)
