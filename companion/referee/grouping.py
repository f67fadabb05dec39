"""Decides which flips belong together, as the cheapest way to cut their sequence into ones and twos.

Counting off twos was rejected: one peek, or one flip that the camera missed, would pair every later card
with the wrong neighbour. Costs are roughly negative log odds.
"""

import math
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from companion.referee.evidence import NO_IDEA, SURELY_DIFFER, Evidence
from companion.referee.flips import Flip, Play
from companion.referee.order import Seats
from companion.referee.seats import reach_misfit
from companion.referee.steps import HALF_SEEN_MISS_COST, OUT_OF_TURN_COST
from companion.rules.options import GameOptions
from companion.rules.round import next_seat

# A lone card is a foul in Memory, and an everyday move in Memo Extreme.
PEEK_COST = 3.0
STEAL_COST = 1.0
# Naming the loot and looking through a pile take this long, so a quicker card belongs to the same turn.
STEAL_SECONDS, HASTE_COST_PER_SECOND = 3.5, 0.6
# A lone card has usually gone before the next ones come up.
OVERLAP_COST = 1.2
# A turn's first card has usually not. Dearer than a peek, so that the card after a peek begins a turn.
APART_COST = 3.5
APART_COST_PER_SECOND = 1.0
# One card taken and one turned down. If they match it is a pair, unless it can be two steals.
MIXED_ENDS_COST = 3.0
MIXED_MATCH_COST = 2.0
FALSE_PAIR_COST = 1.5
KEPT_PAIR_GAIN = 3.0
# Just short of making up for the mixed ends and the lone card, so that the arms decide.
SERVES_TWICE_GAIN = 5.5
# A turn's cards end together, give or take an arm that hides one.
TOGETHER_SECONDS = 1.5
AT_ONCE_SECONDS, AT_ONCE_GAIN = 0.8, 0.8
# Cards that also came up at once are from one player's two hands, however the arms lay.
TWO_HANDS_GAIN = 3.5
LINGER_COST = 0.6
STAGGER_COST_PER_SECOND, MOST_STAGGER_COST = 0.4, 1.5
SLOW_COST_PER_SECOND, MOST_SLOW_COST = 0.08, 0.7
# Two reaches from one seat differ by less than the first; neighbours at a table sit the second apart.
SAME_SEAT_RADIANS, OTHER_SEAT_RADIANS = 0.7, 1.3
OTHER_SEAT_COST = 2.6
# A face that showed for less than this or never better than this, and made no turn, was a hand or a glint.
GLINT_SECONDS, GLINT_QUALITY = 0.45, 0.6
GLINT_COST = 0.3
# What looks like a flicker but lasts this long may be a failed steal, which the order of play will tell.
BRIEFEST_STEAL_SECONDS = 2.0

_COST = attrgetter("cost")


class Cut(NamedTuple):
    """One way to begin the rest of the flips."""

    cost: float
    length: int
    flips: tuple[Flip, ...]


class Seated(NamedTuple):
    """Who plays, and from where."""

    options: GameOptions
    seats: Seats


class _Way(NamedTuple):
    """The cheapest way through the rest of the flips."""

    cost: float
    cut: Cut
    next_player: int


def group_flips(flips: Sequence[Flip], evidence: Evidence, steals: bool, seated: Seated | None) -> list[Play]:
    """Once the seats are known, the search also follows whose turn it is. Until then all play as one."""
    players = range(len(seated.options.players) if seated else 1)
    rest = {len(flips): [0.0 for _ in players]}
    best: dict[int, list[_Way]] = {}
    for index in reversed(range(len(flips))):
        cuts = _cuts(flips[index : index + 3], evidence, steals)
        own = [
            min(
                (
                    _Way(cost + rest[index + cut.length][following], cut, following)
                    for cut in cuts
                    for cost, following in _followers(cut, player, seated, steals)
                ),
                key=_COST,
            )
            for player in players
        ]
        cheapest = min(own, key=_COST)
        jump = cheapest._replace(cost=cheapest.cost + (OUT_OF_TURN_COST if index else 0.0))
        best[index] = [min(way, jump, key=_COST) for way in own]
        rest[index] = [way.cost for way in best[index]]
    plays, index, player = [], 0, 0
    while index < len(flips):
        _, cut, player = best[index][player]
        plays.append(Play(flips[index].key, cut.flips))
        index += cut.length
    return plays


def _followers(cut: Cut, player: int, seated: Seated | None, steals: bool) -> list[tuple[float, int]]:
    """The cost of this player making the cut, with who plays next. A flicker or a foul keeps the turn."""
    if seated is None:
        return [(cut.cost, player)]
    first, seat = cut.flips[0], seated.seats.bearings[player]
    # Comparing each reach with the seat takes the place of comparing the two with each other.
    cost = cut.cost - OTHER_SEAT_COST * other_seat(first, cut.flips[-1])
    cost += sum(reach_misfit(flip.reach, seat) for flip in cut.flips)
    found = [(cost, next_seat(seated.options, player, success=all(flip.taken for flip in cut.flips)))]
    if cut.length == 1 and not first.taken:
        found.append(
            (cost + (0.0 if is_glint(first, steals) or first.echo_of else HALF_SEEN_MISS_COST), player)
        )
    return found


def _cuts(ahead: Sequence[Flip], evidence: Evidence, steals: bool) -> list[Cut]:
    """The plays that can begin with the first of up to three flips."""
    first, *following = ahead
    found = [Cut(_lone_cost(first, following, steals), 1, (first,))]
    if following:
        second = following[0]
        lingers = len(following) == 2 and first.end < following[1].up < second.end
        cost = _two_cost(first, second, evidence, steals) + LINGER_COST * lingers
        if len(following) == 2 and _serves_twice(first, second, following[1], evidence, steals):
            cost -= SERVES_TWICE_GAIN - MIXED_ENDS_COST * second.open
        found.append(Cut(cost, 2, (first, second)))
    if len(following) == 2 and (is_glint(following[0], steals) or _is_shadow_between(*ahead)):
        found.append(
            Cut(_two_cost(first, following[1], evidence, steals) + GLINT_COST, 3, (first, following[1]))
        )
    return found


def _is_shadow_between(first: Flip, middle: Flip, last: Flip) -> bool:
    """Whether it showed nothing that can be read, while two cards that could lay face up."""
    return first.was_read and last.was_read and not middle.was_read and middle.down and last.up < first.end


def _serves_twice(first: Flip, shared: Flip, third: Flip, evidence: Evidence, steals: bool) -> bool:
    """Whether a miss's second card then made a pair, and was never seen to go down in between."""
    kept = shared.taken and third.taken and abs(shared.end - third.end) < TOGETHER_SECONDS
    kept = kept or (shared.open and third.open and not steals)
    return (
        first.down and shared.up < first.end and kept and evidence.chance(shared.card, third.card) > NO_IDEA
    )


def is_glint(flip: Flip, steals: bool) -> bool:
    """Where a lone card is an everyday move, a poor look at one is no reason to doubt it."""
    poorly_seen = flip.overlaps or all(look.quality < GLINT_QUALITY for _, _, look in flip.looks)
    return _is_fleeting(flip) or (flip.down and poorly_seen and not steals)


def _is_fleeting(flip: Flip) -> bool:
    """A card that joins the game as it is turned is suspect for longer: it may be a known back in shadow."""
    return flip.down and flip.end - flip.up < GLINT_SECONDS * (2 if flip.card.joined == flip.up else 1)


def other_seat(a: Flip, b: Flip) -> float:
    """From 0 to 1: how clearly two cards were turned from different seats."""
    if a.reach is None or b.reach is None:
        return 0.0
    apart = abs(math.remainder(a.reach - b.reach, math.tau))
    return min(max((apart - SAME_SEAT_RADIANS) / (OTHER_SEAT_RADIANS - SAME_SEAT_RADIANS), 0.0), 1.0)


def _lone_cost(flip: Flip, following: Sequence[Flip], steals: bool) -> float:
    cost = STEAL_COST if steals else PEEK_COST
    if not following and flip.open:
        return 0.0
    if is_glint(flip, steals) or (flip.echo_of and not flip.open):
        cost = STEAL_COST
    elif steals and following:
        cost += HASTE_COST_PER_SECOND * max(STEAL_SECONDS - (following[0].up - flip.up), 0.0)
    overlaps = sum(later.up < flip.end for later in following)
    # Of three cards that lie face up together, the first two are the turn.
    first_of_three = overlaps == 2 and flip.down and not (steals or flip.echo_of or is_glint(flip, steals))
    return cost + OVERLAP_COST * overlaps + PEEK_COST * first_of_three


def _two_cost(first: Flip, second: Flip, evidence: Evidence, steals: bool) -> float:
    if first.card is second.card:
        return math.inf
    cost = min(SLOW_COST_PER_SECOND * (second.up - first.up), MOST_SLOW_COST)
    cost += OTHER_SEAT_COST * other_seat(first, second)
    cost += PEEK_COST * (_is_fleeting(first) + _is_fleeting(second))
    if first.end < second.up:
        wait = APART_COST_PER_SECOND * (second.up - first.end)
        # In Memory a child may hold the first card while looking for the second.
        cost += APART_COST + (min(wait, 1.0) if first.taken and not steals else wait)
    if first.open or second.open:
        left_lying = first.open and second.open and not steals
        return cost - KEPT_PAIR_GAIN * (left_lying and evidence.chance(first.card, second.card) > NO_IDEA)
    stagger = max(abs(first.end - second.end) - TOGETHER_SECONDS, 0.0)
    cost += min(STAGGER_COST_PER_SECOND * stagger, MOST_STAGGER_COST)
    if abs(first.end - second.end) < AT_ONCE_SECONDS:
        cost -= AT_ONCE_GAIN + TWO_HANDS_GAIN * (second.up - first.up < AT_ONCE_SECONDS / 2)
    if not first.kept and not second.kept:
        return cost
    chance = evidence.chance(first.card, second.card)
    if first.taken != second.taken:
        return cost + (MIXED_ENDS_COST if chance <= NO_IDEA else MIXED_MATCH_COST * steals)
    if chance < SURELY_DIFFER:
        return cost if first.card.successor else cost + FALSE_PAIR_COST
    return cost - KEPT_PAIR_GAIN if chance > NO_IDEA else cost
