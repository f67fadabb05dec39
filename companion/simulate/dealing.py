"""Dealing the cards, and gathering and shuffling them after a round."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace

from companion.simulate.stage import Stage
from companion.simulate.tracks import Pose, Reach

_DEAL_SECONDS = 0.2  # Each way.
_SHUFFLE_STROKES, _STROKE_SECONDS = 6, 0.4


def set_out(stage: Stage, cards: Sequence[int], places: list[Pose]) -> None:
    """The cards are already there when the film starts."""
    for card, place in zip(stage.rng.permutation(cards).tolist(), places, strict=True):
        stage.cards[card].go(0.0, 0.0, place)
    stage.lying = set(cards)


def deal(stage: Stage, dealer: int, cards: Sequence[int], places: list[Pose]) -> None:
    """One hand brings the pack to the dealer's side of the table, and the other lays out card after card."""
    seat, order = stage.seats[dealer], stage.rng.permutation(cards).tolist()
    outside = Pose(seat.left.shoulder * 0.85, seat.pile.angle)
    for card in order:
        stage.cards[card].go(stage.now, 0.0, outside)
    stage.now = stage.send(seat.left, Reach(outside.at, "pinch"))
    stage.now = stage.carry(seat.left, *((card, stage.on_top_of(seat.pile)) for card in reversed(order)))
    stage.withdraw(seat.left)
    stage.touch((seat.right, order[0]))
    for card, place in zip(order, places, strict=True):
        seconds = (_DEAL_SECONDS + abs(place.at - seat.pile.at) / 4000) * stage.scenario.pace
        seat.right.track.go(stage.now, seconds, Reach(place.at, "pinch"))
        stage.cards[card].go(stage.now, seconds, replace(place, layer=stage.now))
        seat.right.track.go(stage.now + seconds, seconds, Reach(seat.pile.at, "pinch"))
        stage.now += 2 * seconds
    stage.withdraw(seat.right)
    stage.lying = set(cards)


def gather(stage: Stage, dealer: int) -> None:
    """All push their piles to the middle, where the dealer stirs the cards, stacks them and takes them."""
    seat, cards = stage.seats[dealer], sorted(stage.lying) + [card for pile in stage.piles for card in pile]
    holders = [(owner.right, pile) for owner, pile in zip(stage.seats, stage.piles, strict=True) if pile]
    stage.touch(*((hand, pile[-1]) for hand, pile in holders))
    stage.now = max(stage.carry(hand, *((card, _in_heap(stage)) for card in pile)) for hand, pile in holders)
    stage.withdraw(*stage.hands)
    stage.now = max(stage.send(hand, Reach(_in_heap(stage).at)) for hand in seat.hands)
    for _ in range(_SHUFFLE_STROKES):
        for hand in seat.hands:
            hand.track.go(stage.now, _STROKE_SECONDS, Reach(_in_heap(stage).at))
        for card in cards:
            before = stage.cards[card].last
            stirred = before.towards(_in_heap(stage), stage.rng.uniform(0.1, 0.6))
            stage.cards[card].go(stage.now, _STROKE_SECONDS, replace(stirred, flip=0.0, layer=before.layer))
        stage.now += _STROKE_SECONDS
    stage.withdraw(seat.left)
    for place in (Pose(0j, seat.pile.angle), Pose(seat.right.shoulder * 0.85, seat.pile.angle)):
        stage.now = stage.carry(seat.right, *((card, stage.on_top_of(place)) for card in cards)) + 0.3
    for card in cards:
        stage.cards[card].go(stage.now, 0.0, replace(stage.cards[card].last, present=False))
    stage.withdraw(seat.right)
    stage.lying, stage.piles = set(), [[] for _ in stage.seats]


def _in_heap(stage: Stage) -> Pose:
    reach_mm = 0.55 * min(stage.centre.half.real, stage.centre.half.imag)
    bearing, angle = stage.rng.uniform(0, math.tau, 2).tolist()
    return Pose(cmath.rect(reach_mm * math.sqrt(stage.rng.random()), bearing), angle)
