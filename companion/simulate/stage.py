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
_LIFT_SECONDS = 0.3
_MOST_TILT = 0.07  # Of half a turn, for a card in the hand.


class Upset(Enum):
    BUMP = auto()
    REFOCUS = auto()
    LAMP = auto()
    SHADOW = auto()
    MOVE = auto()
    QUARTER_TURN = auto()
    HALF_TURN = auto()


UPSET_SECONDS = {
    Upset.BUMP: 0.45,
    Upset.REFOCUS: 0.9,
    Upset.LAMP: 0.25,
    Upset.SHADOW: 0.0,
    Upset.MOVE: 1.5,
    Upset.QUARTER_TURN: 0.0,
    Upset.HALF_TURN: 0.0,
}
"""How long each keeps the cards from being in plain view."""


@dataclass(frozen=True)
class Showing:
    """A card that has come to lie face up, or to be held so."""

    card: int
    time: float
    pose: Pose
    via: tuple[Pose, ...] = ()
    """Where else a lifted card was on its way."""
    holder: Hand | None = None


class Stage:
    def __init__(self, scenario: Scenario, centre: Centre, seats: list[Seat], card_count: int) -> None:
        self.scenario, self.centre, self.seats = scenario, centre, seats
        self.rng = scenario.random("gestures")
        self.now = 0.0
        self.cards = [Track(Pose(0j, present=False)) for _ in range(card_count)]
        """The deck, and after it the toys."""
        self.heads = [seat.head for seat in seats]
        self.hands = [hand for seat in seats for hand in seat.hands]
        self.lying: set[int] = set()
        """The cards in the centre."""
        self.in_the_way: set[int] = set()
        """What else lies there: toys, and pairs that were left face up."""
        self.raised: dict[int, Pose] = {}
        """Cards in a hand, with the places that they came from."""
        self.piles: list[list[int]] = [[] for _ in seats]
        self.upsets: list[tuple[float, Upset]] = []
        across, down = np.meshgrid(np.linspace(-0.44, 0.44, 8), np.linspace(-0.45, 0.45, 10))
        self._samples: Array = (across * centre.card_mm[0] + 1j * down * centre.card_mm[1]).ravel()

    def chance(self, hazard: Hazard, share: float) -> bool:
        return hazard in self.scenario and self.rng.random() < share

    def wait(self, least: float, most: float) -> None:
        self.now += self.rng.uniform(least, most) * self.scenario.pace

    def others(self, card: int | None = None) -> list[Pose]:
        return [self.place(other) for other in sorted(self.lying | self.in_the_way) if other != card]

    def place(self, card: int) -> Pose:
        return self.raised.get(card, self.cards[card].last)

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
        if self.chance(Hazard.LIFTING, 0.75):
            origins, in_air = [self.place(card) for _, card in grips], self._lift(*grips)
            vias = list(zip(origins, in_air, strict=True))
            return [replace(one, via=via) for one, via in zip(self.lay_down(*grips), vias, strict=True)]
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

    def show_in_hand(self, hand: Hand, card: int) -> Showing:
        """Lift a card and hold it face up, not quite still, until it has been seen. It stays in the hand."""
        (held,) = self._lift((hand, card))
        showing = Showing(card, self.now, held, (self.raised[card],), hand)
        self.let_be_seen(showing)
        self.wait(0.2, 0.9)
        x, y, twist = self.rng.normal(0, 1, 3).tolist()
        strayed = replace(held, at=held.at + complex(x, y) * 2, angle=held.angle + twist * 0.04)
        self._move(hand, card, strayed, showing.time, self.now - showing.time)
        return showing

    def lay_down(self, *grips: tuple[Hand, int], flip: float | None = None) -> list[Showing]:
        """Bring lifted cards back to their places, as they are held unless told otherwise."""
        seconds, showings = _LIFT_SECONDS * self.scenario.pace * (1 if flip is None else 1.6), []
        for hand, card in grips:
            landed = self.centre.nudged(self.rng, self.raised.pop(card), self.others(card), 0.2)
            if self.chance(Hazard.ANY_WAY_UP, 0.4):
                landed = self.centre.any_way_up(self.rng, landed)
            side = float(round(self.cards[card].last.flip)) if flip is None else flip
            landed = replace(landed, flip=side, layer=self.now)
            self._move(hand, card, landed, self.now, seconds)
            showings.append(Showing(card, self.now + seconds, landed))
        self.now += seconds
        return showings

    def swap_down(self, *grips: tuple[Hand, int]) -> None:
        """Turn two cards down, each into the other's place."""
        self._lift(*grips)
        (_, first), (_, second) = grips
        self.raised[first], self.raised[second] = self.raised[second], self.raised[first]
        self.lay_down(*grips, flip=0.0)

    def _lift(self, *grips: tuple[Hand, int]) -> list[Pose]:
        """Cover each card with a hand, raise it, and turn it over in the air."""
        self.touch(*grips)
        seconds, width_mm, poses = _LIFT_SECONDS * self.scenario.pace, self.centre.card_mm[0], []
        for hand, card in grips:
            before = self.raised[card] = self.cards[card].last
            way = hand.back_from(before.at)
            hand.track.go(self.now, seconds / 2, Reach(before.at - way * 0.7 * width_mm, "flat"))
            aside, twist = self.rng.normal(0, 0.2, 2).tolist()
            at = before.at + way * complex(self.rng.uniform(0.2, 1.1), aside) * width_mm
            up = Pose(at, before.angle + twist, before.flip, self.now, lift=self.rng.uniform(0.08, 0.25))
            up = self.centre.brought_inside(up)
            poses.append(replace(up, flip=abs(1 - before.flip - self.rng.uniform(0, _MOST_TILT))))
            self._move(hand, card, up, self.now + seconds * 0.75, seconds * 0.75)
            self._move(hand, card, poses[-1], self.now + seconds * 1.5, seconds)
        self.now += seconds * 2.5
        return poses

    def _move(self, hand: Hand, card: int, pose: Pose, start: float, seconds: float) -> None:
        """Move a card that is held by its edge."""
        self.cards[card].go(start, seconds, pose)
        tip = pose.at + hand.back_from(pose.at) * self._edge_mm(hand, pose) * (1 + pose.lift)
        hand.track.go(start, seconds, Reach(tip, "pinch"))

    def _edge_mm(self, hand: Hand, pose: Pose) -> float:
        """From a card's middle to its edge, towards the hand's shoulder."""
        way = hand.back_from(pose.at)
        bearing = math.atan2(way.imag, way.real) - pose.angle
        return Centre(complex(*self.centre.card_mm) / 2, self.centre.card_mm).edge(bearing)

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
        way, edge_mm = hand.back_from(pose.at), self._edge_mm(hand, pose)
        self.send(hand, Reach(pose.at + way * (edge_mm - 0.04 * self.centre.card_mm[0]), "pointing", 0.7))

    def let_be_seen(self, *showings: Showing) -> float:
        """Wait until each card has had its time in plain view. Returns when the last of them came clear."""
        return max(self._wait_for_view(showing) for showing in showings)

    def cover(self, showing: Showing, time: float) -> float:
        points = showing.pose.points(self._samples)
        out = [hand for hand in (*self.hands, *self.heads) if hand.track.at(time) is not hand.home]
        out = [hand for hand in out if hand is not showing.holder]
        return float(np.any([hand.covers(points, time) for hand in out], axis=0).mean())

    def _wait_for_view(self, showing: Showing) -> float:
        time, clear, give_up = showing.time, None, self.now + _PATIENCE_SECONDS
        while clear is None or time - clear < PLAIN_VIEW_SECONDS + _STEP_SECONDS:
            upset = any(0 <= time - start < UPSET_SECONDS[kind] for start, kind in self.upsets)
            if not upset and self.cover(showing, time) <= MOST_COVER:
                clear = time if clear is None else clear
            else:
                clear = None
                if time > give_up:
                    self.now, give_up = time, math.inf
                    self.withdraw(*(hand for hand in self.hands if hand is not showing.holder))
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
