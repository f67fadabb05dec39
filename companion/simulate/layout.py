"""Where the cards of the centre lie, and where there is room for one more."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.simulate.art.paint import Rng
from companion.simulate.scenario import Hazard, Scenario
from companion.simulate.tracks import Pose, as_xy, outline

_LEAST_GAP_MM = 2.0  # The rules say that cards do not touch.
_SCATTERED_SHARE = 0.55  # Of the area; cards thrown down at random seldom fit more tightly.
_SPOTS = 600  # Tried for each card.


@dataclass(frozen=True)
class Centre:
    """The rectangle in which the cards lie."""

    half: complex
    """Its corner at the near right."""
    card_mm: tuple[float, float]

    def fits(self, pose: Pose, others: Iterable[Pose], gap_mm: float = _LEAST_GAP_MM) -> bool:
        corners = as_xy(pose.points(outline(self.card_mm)))
        if (np.abs(corners) > (self.half.real, self.half.imag)).any():
            return False
        near = (other for other in others if abs(other.at - pose.at) < math.hypot(*self.card_mm) + 2 * gap_mm)
        roomy = outline(self.card_mm, gap_mm)
        return not any(
            cv2.intersectConvexConvex(corners, as_xy(other.points(roomy)))[0] > 0 for other in near
        )

    def free_spot(self, rng: Rng, others: list[Pose], gap_mm: float) -> Pose | None:
        """A random place with room for a card, close to the others where there is a choice."""
        x, y, angles = rng.uniform(-1, 1, (3, _SPOTS))
        inset = self.card_mm[0] / 2
        spots = x * (self.half.real - inset) + 1j * y * (self.half.imag - inset)
        room = np.abs(spots[:, None] - [other.at for other in others]).min(axis=1, initial=1e6)
        for index in np.argsort(room, kind="stable")[np.sort(room) > sum(self.card_mm) / 2 + gap_mm]:
            pose = Pose(complex(spots[index]), float(angles[index]) * math.pi)
            if self.fits(pose, others, gap_mm):
                return pose
        return None

    def nudged(self, rng: Rng, pose: Pose, others: list[Pose], amount: float) -> Pose:
        """Where a turned card lands: up to about `amount` card widths away, and twisted as many radians."""
        for x, y, twist in rng.normal(0, amount / 2, (4, 3)).tolist():
            landed = replace(
                pose, at=pose.at + complex(x, y) * self.card_mm[0], angle=pose.angle + twist * 1.5
            )
            if self.fits(landed, others):
                return landed
        return pose

    def any_way_up(self, rng: Rng, pose: Pose) -> Pose:
        """The card turned at random into the same outline."""
        ways = 4 if self.card_mm[0] == self.card_mm[1] else 2
        return replace(pose, angle=pose.angle + int(rng.integers(ways)) * math.tau / ways)

    def brought_inside(self, pose: Pose) -> Pose:
        corners, half = as_xy(pose.points(outline(self.card_mm))), np.array([self.half.real, self.half.imag])
        x, y = np.maximum(-half - corners.min(axis=0), 0) - np.maximum(corners.max(axis=0) - half, 0)
        return replace(pose, at=pose.at + complex(x, y))

    def slid_inwards(self, pose: Pose, others: list[Pose]) -> Pose:
        """As far towards the middle as the card can be pushed without meeting another."""
        step = pose.at / max(abs(pose.at), 1) * 5
        for _ in range(int(min(abs(pose.at), 2 * self.card_mm[1]) / 5)):
            further = replace(pose, at=pose.at - step)
            if not self.fits(further, others, 2 * _LEAST_GAP_MM):
                break
            pose = further
        return pose

    def edge(self, bearing: float) -> float:
        """How far from the middle a card may lie in that direction."""
        way = cmath.rect(1, bearing)
        return min(self.half.real / max(abs(way.real), 1e-6), self.half.imag / max(abs(way.imag), 1e-6))


def lay_out(scenario: Scenario, card_mm: tuple[float, float], deals: int) -> tuple[Centre, list[list[Pose]]]:
    """The centre, shaped to fill the picture, and the places of the cards in each deal."""
    rng = scenario.random("layout")
    aspect = scenario.size[0] / scenario.size[1] * math.cos(math.radians(scenario.slant_degrees)) ** 0.7
    gap_mm = 3.5 if Hazard.NEARLY_TOUCHING in scenario else rng.uniform(10, 20)
    if Hazard.SCATTERED not in scenario:
        return _rows(rng, scenario.cards, card_mm, aspect, gap_mm, deals)
    area = scenario.cards * (card_mm[0] + gap_mm / 2) * (card_mm[1] + gap_mm / 2) / _SCATTERED_SHARE
    while True:
        centre = Centre(complex(math.sqrt(area * aspect), math.sqrt(area / aspect)) / 2, card_mm)
        layouts: list[list[Pose]] = []
        while layout := _scatter(rng, centre, scenario.cards, gap_mm * 0.7):
            layouts.append(layout)
            if len(layouts) == deals:
                return centre, layouts
        area *= 1.05


def _rows(
    rng: Rng, count: int, card_mm: tuple[float, float], aspect: float, gap_mm: float, deals: int
) -> tuple[Centre, list[list[Pose]]]:
    across, down = card_mm[0] + gap_mm, card_mm[1] + gap_mm
    rows = min(range(1, count + 1), key=lambda n: max(math.ceil(count / n) * across / aspect, n * down))
    columns = math.ceil(count / rows)
    centre = Centre(complex(columns * across + gap_mm, rows * down + gap_mm) / 2, card_mm)
    first = -complex((columns - 1) * across, (rows - 1) * down) / 2
    layouts = []
    for _ in range(deals):
        poses = [
            Pose(first + complex(index % columns * across, index // columns * down)) for index in range(count)
        ]
        for index, pose in enumerate(poses):
            poses[index] = centre.nudged(rng, pose, poses[:index] + poses[index + 1 :], gap_mm / 300)
        layouts.append(poses)
    return centre, layouts


def _scatter(rng: Rng, centre: Centre, count: int, gap_mm: float) -> list[Pose] | None:
    poses: list[Pose] = []
    while len(poses) < count:
        pose = centre.free_spot(rng, poses, gap_mm)
        if pose is None:
            return None
        poses.append(pose)
    return poses
