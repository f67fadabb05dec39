"""What a family does besides playing: leaning over the table, leaving toys on it, studying the cards."""

import cmath
import math
from dataclasses import replace

from companion.simulate import piles
from companion.simulate.seats import beside_centre
from companion.simulate.stage import Stage
from companion.simulate.tracks import Pose, Reach, Track

_HEAD_SECONDS = 0.7  # Each way.
_MOST_TOYS = 4


def lean_over(stage: Stage, player: int) -> None:
    """A head hides some of the cards for a while. The next turn may begin under it."""
    head = stage.seats[player].head
    at = stage.centre.half.real * stage.rng.uniform(-0.4, 0.4) + 0j
    tip = at + head.back_from(at) * stage.rng.uniform(-0.2, 0.7) * abs(stage.centre.half) * 0.7
    seconds = stage.rng.uniform(1.0, 3.5)
    head.track.go(stage.now, _HEAD_SECONDS, Reach(tip, "head", 5.0))
    head.track.go(stage.now + _HEAD_SECONDS + seconds, _HEAD_SECONDS, head.home)
    stage.now += _HEAD_SECONDS + seconds * stage.rng.uniform(0.4, 1.2)


def leave_toys_beside(stage: Stage) -> None:
    """Toys that lie next to the centre from the start."""
    length_mm = stage.centre.card_mm[1]
    taken = [seat.pile.at for seat in stage.seats]
    for bearing, angle in stage.rng.uniform(0, math.tau, (3, 2)).tolist():
        at = beside_centre(stage.centre, bearing, length_mm * stage.rng.uniform(0.65, 1.0))
        if all(abs(at - other) > 1.4 * length_mm for other in taken):
            taken.append(at)
            stage.cards.append(Track(Pose(at, angle, layer=-1.0)))


def put_toy_down(stage: Stage, player: int, vacated: list[Pose]) -> None:
    """Bring a toy to a gap between the cards, if there is one."""
    place = piles.free_place(stage, vacated)
    if place is None or len(stage.in_the_way) >= _MOST_TOYS:
        return
    hand, toy = stage.seats[player].right, len(stage.cards)
    stage.cards.append(Track(Pose(0j, present=False)))
    outside = Pose(hand.shoulder * 0.85, cmath.phase(hand.shoulder))
    stage.now = stage.send(hand, Reach(outside.at, "pinch"))
    stage.cards[toy].go(stage.now, 0.0, outside)
    stage.now = stage.carry(hand, (toy, place)) + 0.15
    stage.in_the_way.add(toy)
    stage.withdraw(hand)
    stage.wait(0.5, 1.0)


def clear_toys(stage: Stage, player: int) -> None:
    """Make room for the next deal."""
    hand = stage.seats[player].right
    for toy in sorted(stage.in_the_way):
        stage.touch((hand, toy))
        stage.now = stage.carry(hand, (toy, Pose(hand.shoulder * 0.85)))
        stage.cards[toy].go(stage.now, 0.0, replace(stage.cards[toy].last, present=False))
        stage.withdraw(hand)
    stage.in_the_way.clear()


def study(stage: Stage) -> None:
    """All look at a layout that lies face up. Then they turn it down, two cards at a time, with halts."""
    stage.now += stage.rng.uniform(4, 9)
    cards = sorted(stage.lying, key=lambda card: stage.cards[card].last.at.real)
    for first in range(0, len(cards), 2):
        player, some = first * min(len(stage.seats), 2) // len(cards), cards[first : first + 2]
        seat = stage.seats[player]
        stage.withdraw(*(hand for hand in stage.hands if hand.player != player))
        stage.turn_over(*(piles.both_hands(stage, player, some) if some[1:] else [(seat.right, some[0])]))
        if stage.rng.random() < 0.15:
            stage.withdraw(*seat.hands)
            stage.wait(1.5, 3.0)
    stage.withdraw(*stage.hands)
