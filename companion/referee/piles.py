"""Keeps every way open in which the piles of Memo Extreme can have come about.

A steal does not show who was robbed or of which card, so each history goes on as several. Later steals,
what was seen of the piles, and the players' answers make some of them unlikely.
"""

import math
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from companion.cards import LOOT_DECK_CARDS
from companion.referee.evidence import NO_IDEA, SURELY_DIFFER, Evidence
from companion.referee.flips import Card, Deal, Flip
from companion.referee.order import Seats
from companion.referee.seats import nearest_seat
from companion.rules.extreme import ExtremeRound

# The odds of a steal with no card that fits: the loot was misjudged, or the family is generous.
NO_FIT = 0.01
# The odds that a pile in view gave a card although it was never seen to change, while another was.
UNTOUCHED_PILE = 0.02
# ...and where that other is only the thief's own.
UNTOUCHED_PILE_ALONE = 0.1
# A new pile is seen only once the hand has gone.
TAKER_RADIANS = 1.0
SAME_PILE_RADIANS = 0.1
PILE_SETTLES_SECONDS = 3.0
# A card that is shown is usually laid down by the victim, but the thief may be first to reach for it.
SHOWN_BY_VICTIM = 5.0
SHOWN_RADIANS = 0.6
SHOWN_UNLIKE = 0.02
# Beside a card that surely fits, the doubts about all the others must not add up to a question.
SURE_FIT, SMALL_DOUBT = 0.9, 0.1
MOST_HISTORIES = 32
LEAST_WEIGHT = 1e-3


class Theft(NamedTuple):
    victim: int | None
    handed_over: int | None
    fits: bool


class History(NamedTuple):
    weight: float
    state: ExtremeRound
    thefts: tuple[Theft, ...]


class Clues(NamedTuple):
    """What is known about one steal."""

    fit: Callable[[int], float]
    """The chance that a held card shares loot with the centre card."""
    shown: Mapping[int, float]
    """For held cards: the odds from a card shown in the centre; 1 where left out."""
    victim_odds: Mapping[int, float]
    victim: int | None


class Piles:
    def __init__(self, state: ExtremeRound) -> None:
        self._histories = [History(1.0, state, ())]

    @property
    def likeliest(self) -> History:
        return self._histories[0]

    def pair(self, player: int, first: int, second: int) -> None:
        self._histories = [
            History(weight, state.with_turn(player).pair(first, second), thefts)
            for weight, state, thefts in self._histories
        ]

    def steal(self, thief: int, card: int, clues: Clues) -> None:
        branches = [
            (history.weight * odds, history, theft)
            for history in self._histories
            for odds, theft in _thefts(history.state, thief, clues)
        ]
        branches.sort(key=lambda branch: -branch[0])
        best = branches[0][0]
        self._histories = [
            History(
                weight / best, _after(history.state.with_turn(thief), card, theft), (*history.thefts, theft)
            )
            for weight, history, theft in branches[:MOST_HISTORIES]
            if weight >= LEAST_WEIGHT * best
        ]

    def victim_chances(self, steal: int) -> dict[int, float]:
        """Who was robbed in the round's steal with this index."""
        weights: dict[int, float] = {}
        for weight, _, thefts in self._histories:
            if (victim := thefts[steal].victim) is not None:
                weights[victim] = weights.get(victim, 0.0) + weight
        return {victim: weight / sum(weights.values()) for victim, weight in weights.items()}


def _after(state: ExtremeRound, card: int, theft: Theft) -> ExtremeRound:
    if theft.victim is None or theft.handed_over is None:
        return state.keep_alone(card)
    return state.steal(card, theft.victim, theft.handed_over)


def _thefts(state: ExtremeRound, thief: int, clues: Clues) -> list[tuple[float, Theft]]:
    named = clues.victim if clues.victim != thief else None
    victims = [seat for seat in state.victims(thief) if named in (None, seat)]
    sure = any(clues.fit(held) >= SURE_FIT for victim in victims for held in state.piles[victim])
    least = SMALL_DOUBT if sure else SURELY_DIFFER
    fitting, forced = [], []
    for victim in victims:
        odds = clues.victim_odds.get(victim, 1.0)
        fits = {held: clues.fit(held) for held in sorted(state.piles[victim])}
        weights = {held: fit * clues.shown.get(held, 1.0) for held, fit in fits.items()}
        # Holding two cards that fit does not make a player twice as likely to be named.
        share = max(weights.values()) / sum(weights.values())
        fitting += [
            (odds * share * weights[held], Theft(victim, held, True))
            for held, fit in fits.items()
            if fit >= least
        ]
        likeliest = max(weights, key=weights.__getitem__)
        forced.append((odds * NO_FIT / len(victims), Theft(victim, likeliest, False)))
    return (fitting if sure else fitting + forced) or [(NO_FIT**2, Theft(named, None, False))]


def gather_clues(
    flip: Flip | None, thief: int, victim: int | None, deal: Deal, evidence: Evidence, seats: Seats
) -> Clues:
    """Held cards go by their serials. Those that nobody saw have negative numbers."""

    @cache
    def fit(held: int) -> float:
        if flip is None or held < 0:
            return NO_IDEA
        chance = max(evidence.chance(flip.card, deal.cards[held]), 1e-6)
        if chance >= SURE_FIT:
            return chance
        seen = [card for card in deal.cards if card.flips]
        twins = _twins(flip.card, seen, evidence)
        if chance >= NO_IDEA:
            # With the whole deck seen, no better twin is still to come.
            return SURE_FIT if chance > NO_IDEA and twins == 2 and len(seen) >= LOOT_DECK_CARDS else chance
        # Both pieces are accounted for. A deck that prints each more than twice would have shown more twins.
        if twins == 2 and len(seen) > LOOT_DECK_CARDS / 2:
            return min(chance, SMALL_DOUBT / 2)
        # With the whole deck seen, a piece of loot that matches nothing was probably not made out.
        if twins >= 2 or len(seen) < LOOT_DECK_CARDS or _twins(deal.cards[held], seen, evidence) >= 2:
            return chance
        only_two = sum(_twins(card, seen, evidence) < 2 for card in seen) == 2
        return SURE_FIT if only_two else NO_IDEA

    if flip is None:
        return Clues(fit, {}, {}, victim)
    until = flip.end + PILE_SETTLES_SECONDS
    odds = _odds_from_piles(deal, seats, thief, flip.up, until)
    shown: dict[int, float] = {}
    for time, look, reach in deal.handed:
        if flip.up <= time <= flip.end + 0.5:
            shown = _odds_from_likeness(dict(look.likeness), deal.cards) or shown
            if (seat := nearest_seat(seats, reach, SHOWN_RADIANS)) is not None:
                odds[seat] = SHOWN_BY_VICTIM * min(odds.get(seat, 1.0), 1.0)
    return Clues(fit, shown, odds, victim)


def _twins(card: Card, seen: list[Card], evidence: Evidence) -> int:
    twins = [other for other in seen if other is not card and evidence.chance(card, other) > NO_IDEA]
    # Two twins that match each other stand for one piece, as a card that was put back does with itself.
    same = len(twins) == 2 and evidence.chance(*twins) > NO_IDEA
    return len(twins) - same


def _odds_from_likeness(likeness: Mapping[int, float], cards: list[Card]) -> dict[int, float]:
    if max(likeness.values(), default=0.0) < 0.5:
        return {}
    return {card.serial: max(likeness.get(card.number, 0.0), SHOWN_UNLIKE) for card in cards}


def _odds_from_piles(deal: Deal, seats: Seats, thief: int, start: float, end: float) -> dict[int, float]:
    """Opponents look through their piles anyway, so only a pile that lay still says anything."""
    owners: list[tuple[float, int | None]] = []
    in_view: set[int | None] = set()
    touched: set[int | None] = set()
    for time, bearing in deal.pile_changes:
        known = [
            seat for at, seat in owners if abs(math.remainder(bearing - at, math.tau)) < SAME_PILE_RADIANS
        ]
        if not known:
            known = [_owner(deal, seats, time)]
            owners.append((bearing, known[0]))
        if time < start:
            in_view.update(known)
        elif time <= end:
            touched.update(known)
    if not touched or None in touched:
        return {}
    odds = UNTOUCHED_PILE_ALONE if touched == {thief} else UNTOUCHED_PILE
    return {seat: odds for seat in in_view - touched if seat is not None}


def _owner(deal: Deal, seats: Seats, begun: float) -> int | None:
    """A pile can lie nearer to a neighbour than to its owner, so it belongs to who has just taken cards."""
    flips = (flip for card in deal.cards for flip in card.flips)
    takers = {
        nearest_seat(seats, flip.reach, TAKER_RADIANS)
        for flip in flips
        if flip.taken and flip.up <= begun and abs(flip.end - begun) <= PILE_SETTLES_SECONDS
    } - {None}
    return takers.pop() if len(takers) == 1 else None
