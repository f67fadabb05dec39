"""The table while a game is acted out: single gestures, and the clock that they move on.

Nothing starts before `now`. What has been checked up to `now`, such as a card's time in plain view,
therefore stays true whatever is acted later.
"""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from companion.arrays import Array
from companion.simulate.layout import Centre
from companion.simulate.scenario import Hazard, Scenario
from companion.simulate.seats import Seat
from companion.simulate.tracks import Hand, Pose, Reach, Track

PLAIN_VIEW_SECONDS = 0.5
MOST_COVER = 0.15
"""A card is in plain view while it lies flat with no more than this share under hands."""
_STEP_SECONDS = 0.04
_PATIENCE_SECONDS = 1.2  # After this, whoever is in the way takes their hand off.
_HAND_MM_PER_SECOND = 1500
_FLIP_SECONDS = 0.28


class Upset(Enum):
    BUMP = auto()
    REFOCUS = auto()
    LAMP = auto()
    SHADOW = auto()


UPSET_SECONDS = {Upset.BUMP: 0.45, Upset.REFOCUS: 0.9, Upset.LAMP: 0.25, Upset.SHADOW: 0.0}
"""How long each keeps the cards from being in plain view."""


@dataclass(frozen=True)
class Showing:
    """A card that has come to lie face up."""

    card: int
    time: float
    pose: Pose


class Stage:
    def __init__(self, scenario: Scenario, centre: Centre, seats: list[Seat], card_count: int) -> None:
        self.scenario, self.centre, self.seats = scenario, centre, seats
        self.rng = scenario.random("gestures")
        self.now = 0.0
        self.cards = [Track(Pose(0j, present=False)) for _ in range(card_count)]
        self.hands = [hand for seat in seats for hand in seat.hands]
        self.lying: set[int] = set()
        """The cards in the centre."""
        self.piles: list[list[int]] = [[] for _ in seats]
        self.upsets: list[tuple[float, Upset]] = []
        across, down = np.meshgrid(np.linspace(-0.44, 0.44, 8), np.linspace(-0.45, 0.45, 10))
        self._samples: Array = (across * centre.card_mm[0] + 1j * down * centre.card_mm[1]).ravel()

    def chance(self, hazard: Hazard, share: float) -> bool:
        return hazard in self.scenario and self.rng.random() < share

    def wait(self, least: float, most: float) -> None:
        self.now += self.rng.uniform(least, most) * self.scenario.pace

    def others(self, card: int | None = None) -> list[Pose]:
        return [self.cards[other].last for other in sorted(self.lying) if other != card]

    def send(self, hand: Hand, reach: Reach, start: float | None = None) -> float:
        """Start the hand on its way, without waiting for it. Returns the time at which it arrives."""
        start = self.now if start is None else start
        distance_mm = abs(reach.tip - hand.track.at(start).tip)
        seconds = min(0.2 + distance_mm / _HAND_MM_PER_SECOND, 0.8) * self.scenario.pace
        hand.track.go(start, seconds, reach)
        return start + seconds

    def withdraw(self, *hands: Hand) -> None:
        for hand in hands:
            self.send(hand, hand.home)

    def touch(self, *grips: tuple[Hand, int]) -> None:
        """Bring each hand to its card, once the card has come to rest."""
        arrivals = [self.now]
        for hand, card in grips:
            self._make_way(card, *(hand for hand, _ in grips))
            at = self.cards[card].last.at
            tip = at + hand.back_from(at) * self.rng.uniform(-0.3, 0.25) * self.centre.card_mm[0]
            arrivals += [self.send(hand, Reach(tip, "pinch")), self.cards[card].end]
        self.now = max(arrivals)

    def turn_over(self, *grips: tuple[Hand, int]) -> list[Showing]:
        self.touch(*grips)
        seconds, showings = _FLIP_SECONDS * self.scenario.pace, []
        for hand, card in grips:
            before = self.cards[card].last
            drift = 0.16 if Hazard.DRIFT in self.scenario else 0.03
            landed = self.centre.nudged(self.rng, before, self.others(card), drift)
            landed = replace(landed, flip=1 - before.flip, layer=self.now)
            self.cards[card].go(self.now, seconds, landed)
            hand.track.go(self.now, seconds, Reach(landed.at + hand.back_from(landed.at) * 12, "pinch"))
            showings.append(Showing(card, self.now + seconds, landed))
        self.now += seconds
        return showings

    def carry(self, hand: Hand, *loads: tuple[int, Pose]) -> float:
        """Start the hand off with the cards that it is at. Returns the time at which they are put down."""
        target = loads[-1][1].at
        end = self.send(hand, Reach(target + hand.back_from(target) * 10, "pinch"))
        for index, (card, pose) in enumerate(loads):
            self.cards[card].go(self.now, end - self.now, replace(pose, layer=self.now + index / 1000))
        return end

    def on_top_of(self, pose: Pose, flip: float = 0.0) -> Pose:
        x, y, twist = self.rng.normal(0, 1, 3).tolist()
        return Pose(pose.at + complex(x, y) * 2.5, pose.angle + twist * 0.09, flip)

    def keep_finger_on(self, hand: Hand, card: int) -> None:
        pose = self.cards[card].last
        way = hand.back_from(pose.at)
        bearing = math.atan2(way.imag, way.real) - pose.angle
        edge_mm = Centre(complex(*self.centre.card_mm) / 2, self.centre.card_mm).edge(bearing)
        self.send(hand, Reach(pose.at + way * (edge_mm - 0.04 * self.centre.card_mm[0]), "pointing", 0.7))

    def let_be_seen(self, *showings: Showing) -> float:
        """Wait until each card has had its time in plain view. Returns when the last of them came clear."""
        return max(self._wait_for_view(showing) for showing in showings)

    def cover(self, pose: Pose, time: float) -> float:
        points = pose.points(self._samples)
        out = [hand for hand in self.hands if hand.track.at(time) is not hand.home]
        return float(np.any([hand.covers(points, time) for hand in out], axis=0).mean())

    def _wait_for_view(self, showing: Showing) -> float:
        time, clear, give_up = showing.time, None, self.now + _PATIENCE_SECONDS
        while clear is None or time - clear < PLAIN_VIEW_SECONDS + _STEP_SECONDS:
            upset = any(0 <= time - start < UPSET_SECONDS[kind] for start, kind in self.upsets)
            if not upset and self.cover(showing.pose, time) <= MOST_COVER:
                clear = time if clear is None else clear
            else:
                clear = None
                if time > give_up:
                    self.now, give_up = time, math.inf
                    self.withdraw(*self.hands)
            time += _STEP_SECONDS
        self.now = max(self.now, time - _STEP_SECONDS)
        return clear

    def _make_way(self, card: int, *busy: Hand) -> None:
        """Hands that have settled on the card are taken off it."""
        points = self.cards[card].last.points(self._samples)
        for hand in self.hands:
            settled = hand not in busy and hand.track.last is not hand.home and hand.track.end <= self.now
            if settled and hand.covers(points, self.now).any():
                self.withdraw(hand)
