"""A pinhole camera that is aimed at the table so that the game fills its picture."""

import math
from dataclasses import dataclass, replace

import numpy as np

from companion.arrays import Array
from companion.simulate.art.paint import Rng
from companion.simulate.scenario import Hazard, Scenario
from companion.simulate.tracks import Pose, as_xy, outline

LEAST_CARD_PIXELS = 45
_HEIGHTS = range(480, 2161, 60)  # Small steps, because every pixel costs the referee time.
_DISTANCE = 1.7  # In widths of the scene. From here the horizon stays out of the picture at 60° of slant.
_LEAST_DEPTH = 0.3  # Of the distance to the middle of the centre. Anything nearer is below the picture.
_FILL = 0.92
_FILL_IF_BUMPED = 0.82  # Leaves room, so that no card is knocked out of the picture.
_BUMP_SHARE, _BUMP_RADIANS = 0.04, 0.035
_MOVE_RADIANS = 0.12, 0.5  # How far round the table a camera is carried.


@dataclass(frozen=True, eq=False)
class Camera:
    matrix: Array
    """3 × 4, from millimetres along and above the table to pixels."""
    size: tuple[int, int]
    mirrored: bool = False

    @property
    def homography(self) -> Array:
        return self.matrix[:, [0, 1, 3]]

    def project(self, points: Array, heights_mm: Array | float = 0.0) -> Array:
        seen = as_xy(points) @ self.matrix[:, :2].T + self.matrix[:, 3]
        seen += np.multiply.outer(heights_mm, self.matrix[:, 2])
        return np.asarray(seen[..., :2] / seen[..., 2:], np.float32)

    def sees(self, point: complex) -> bool:
        pixel = self.project(np.array([point]))[0]
        return bool((pixel >= 0).all() and (pixel < self.size).all())

    def share_in_front(self, corners: Array) -> float:
        """How much of a long shape, from its first two corners on, is well in front of the lens."""
        depths = (as_xy(corners) @ self.matrix[2, :2] + self.matrix[2, 3]) / self.matrix[2, 3]
        start, end = float(depths[:2].min()), float(depths[2:].min())
        return 1.0 if end >= _LEAST_DEPTH else max(start - _LEAST_DEPTH, 0) / max(start - end, 1e-6)

    def card_width(self, pose: Pose, card_mm: tuple[float, float]) -> float:
        """The card's shortest side in the picture."""
        quad = self.project(pose.points(outline(card_mm)))
        return float(np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1).min())

    def bumped(self, rng: Rng) -> "Camera":
        middle, way = np.array(self.size) / 2, rng.uniform(0, math.tau)
        change = np.eye(3)
        change[:2, :2] = _turn(rng.uniform(-1, 1) * _BUMP_RADIANS) * rng.uniform(0.98, 1.01)
        change[:2, 2] = middle - change[:2, :2] @ middle + _turn(way)[0] * _BUMP_SHARE * min(self.size)
        return replace(self, matrix=change @ self.matrix)

    def towards(self, other: "Camera", share: float) -> "Camera":
        return replace(self, matrix=self.matrix + (other.matrix - self.matrix) * share)


def aim_cameras(
    scenario: Scenario, scene: Array, cards: list[Pose], card_mm: tuple[float, float]
) -> list[Camera]:
    """The camera and, if it is ever moved, the same one afterwards.

    Each sees every point of the scene, with more pixels than planned if the cards need them.
    """
    rng, slant = scenario.random("camera"), scenario.slant_degrees
    views = [_view(scenario, scene, slant, rng.uniform(-1, 1) * (0.08 if scenario.hazards else 0.02))]
    if Hazard.CAMERA_MOVED in scenario or Hazard.SUDDEN_MOVE in scenario:
        slant = min(abs(slant + rng.uniform(-15, 10)), max(slant, 45))
        views.append(_view(scenario, scene, slant, rng.uniform(-0.08, 0.08)))
        views[1][:, :2] = views[1][:, :2] @ _turn(rng.uniform(*_MOVE_RADIANS) * rng.choice([-1, 1]))
    aside = rng.uniform(0, 1, 2)
    planned = min(scenario.size)
    for height in (planned, *(height for height in _HEIGHTS if height > planned)):
        width_px, height_px = (round(side * height / planned / 2) * 2 for side in scenario.size)
        cameras = [
            _framed(Camera(view, (width_px, height_px), Hazard.MIRRORED in scenario), scene, scenario, where)
            for view, where in zip(views, (np.full(2, 0.5), aside), strict=False)
        ]
        if all(camera.card_width(pose, card_mm) >= LEAST_CARD_PIXELS for camera in cameras for pose in cards):
            break
    return cameras


def _view(scenario: Scenario, scene: Array, slant_degrees: float, roll_radians: float) -> Array:
    slant = math.radians(slant_degrees)
    sine, cosine, distance = math.sin(slant), math.cos(slant), _DISTANCE * 2 * float(np.abs(scene).max())
    view = np.array([[1, 0, 0, 0], [0, cosine, -sine, 0], [0, -sine, -cosine, distance]])
    view[:2] = _turn(roll_radians) @ view[:2]
    view[0] *= -1 if Hazard.MIRRORED in scenario else 1
    return view


def _framed(camera: Camera, scene: Array, scenario: Scenario, where: Array) -> Camera:
    """`where` shares out the room to spare, across and down: a half puts the scene in the middle."""
    seen, size = camera.project(scene), np.array(camera.size)
    low, high = seen.min(axis=0), seen.max(axis=0)
    fill = _FILL_IF_BUMPED if Hazard.BUMP in scenario else _FILL
    zoom = (size / (high - low)).min() * fill
    lens = np.diag([zoom, zoom, 1.0])
    lens[:2, 2] = size / 2 - zoom * (low + high) / 2 + (where - 0.5) * (size * fill - zoom * (high - low))
    return replace(camera, matrix=lens @ camera.matrix)


def _turn(radians: float) -> Array:
    return np.array([[math.cos(radians), -math.sin(radians)], [math.sin(radians), math.cos(radians)]])
