"""Where the players sit, rest their hands and keep their piles."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from companion.simulate.camera import Camera
from companion.simulate.layout import Centre
from companion.simulate.scenario import Hazard, Scenario
from companion.simulate.tracks import Hand, Head, Pose, Reach, Track

_CAMERA_TAKES_A_SEAT_DEGREES = 35  # So low a camera is a laptop's, standing on the table.
_PILE_CARD_LENGTHS = 1.15  # From the centre's edge to the middle of a pile.
_HIDDEN_MM = 110  # Beyond the picture's edge.
_FURTHEST_MM = 600  # A slanted camera sees further than anyone sits.
_SHOULDER_MM = 450
_FIDGET_MM = 9.0
_HEAD_PALMS = 2.9  # A head is nearer to the camera than a hand, and so looks larger than it is.


@dataclass(frozen=True)
class Seat:
    right: Hand
    left: Hand
    pile: Pose
    head: Head

    @property
    def hands(self) -> tuple[Hand, Hand]:
        return self.right, self.left


def seat_bearings(scenario: Scenario) -> list[float]:
    """Clockwise, in the order of play."""
    rng, count = scenario.random("seats"), len(scenario.options.players)
    places = count + (scenario.slant_degrees > _CAMERA_TAKES_A_SEAT_DEGREES)
    step = math.tau / places
    first = math.pi / 2 + step if places > count else rng.uniform(0, math.tau)
    if not scenario.hazards and places == count:
        first = math.pi
    return [first + step * index + rng.uniform(-0.1, 0.1) * min(step, 2) for index in range(count)]


def pile_place(centre: Centre, bearing: float) -> Pose:
    return Pose(beside_centre(centre, bearing, _PILE_CARD_LENGTHS * centre.card_mm[1]), bearing - math.pi / 2)


def take_seats(scenario: Scenario, centre: Centre, camera: Camera) -> list[Seat]:
    rng, seats = scenario.random("hands"), []
    sway_mm = _FIDGET_MM if Hazard.FIDGETING in scenario else 0.0
    for player, bearing in enumerate(seat_bearings(scenario)):
        way, palm_mm = cmath.rect(1, bearing), rng.uniform(56, 80)
        hidden = _out_of_sight(centre, camera, bearing)
        hands = []
        for left in (False, True):
            aside = way * (1j if left else -1j)
            home = Reach(hidden + aside * 70, "flat", sway_mm)
            if Hazard.RESTING_ARMS in scenario and rng.random() < 0.6:
                beside = bearing + (1 if left else -1) * 130 / (centre.edge(bearing) + 100)
                home = Reach(beside_centre(centre, beside, 0.8 * palm_mm), "flat", sway_mm)
            shoulder = hidden + way * _SHOULDER_MM + aside * 130
            hands.append(Hand(player, left, shoulder, palm_mm, home, Track(home)))
        pile = pile_place(centre, bearing)
        pile = pile if Hazard.PILES_IN_VIEW in scenario else Pose(hidden, pile.angle)
        upright = Reach(hidden + way * _HIDDEN_MM, "head")
        head = Head(
            player, False, hidden + way * _SHOULDER_MM, _HEAD_PALMS * palm_mm, upright, Track(upright)
        )
        seats.append(Seat(hands[0], hands[1], pile, head))
    return seats


def beside_centre(centre: Centre, bearing: float, margin_mm: float) -> complex:
    wider = Centre(centre.half + complex(margin_mm, margin_mm), centre.card_mm)
    return cmath.rect(wider.edge(bearing), bearing)


def _out_of_sight(centre: Centre, camera: Camera, bearing: float) -> complex:
    around = _HIDDEN_MM * np.exp(1j * np.linspace(0, math.tau, 9))
    for margin_mm in range(150, _FURTHEST_MM, 25):
        point = beside_centre(centre, bearing, margin_mm)
        if not any(camera.sees(point + offset) for offset in around):
            break
    return point
