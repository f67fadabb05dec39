"""Measures the scene's masks over every card at once, at a cost that does not grow with their number."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array
from companion.table.scene import Scene
from companion.table.stencils import paint
from companion.table.track import Track

# The outline itself flickers with every tremor of the camera, so measure a little inside it.
INSIDE = 0.85

_BITS = np.array([[code >> bit & 1 for bit in range(3)] for code in range(8)], np.float32)


@dataclass(frozen=True)
class Shares:
    """For each track, the share of it that is in each of the scene's masks."""

    moving: list[float]
    foreign: list[float]
    unseen: list[float]


class Footprints:
    def __init__(self, scene: Scene, tracks: Sequence[Track]) -> None:
        self.tracks = list(tracks)
        self._corners = [track.corners for track in tracks]
        labels, self.mask = np.zeros(scene.size[::-1], np.int32), scene.blank()
        for index, track in enumerate(tracks):
            paint(labels, scene.outline(track.corners, INSIDE), index + 1)
            paint(self.mask, scene.outline(track.corners, 1.1), 255)
        self._pixels: Array = np.flatnonzero(labels)
        self._codes = (labels.ravel()[self._pixels] - 1) * 8
        self._areas = np.maximum(np.bincount(self._codes // 8, minlength=len(tracks)), 1)

    def fit(self, tracks: Sequence[Track]) -> bool:
        """Whether these are still the tracks, and the places, that were drawn."""
        return len(tracks) == len(self._corners) and all(
            track.corners is corners for track, corners in zip(tracks, self._corners, strict=True)
        )

    def measure(self, scene: Scene) -> Shares:
        bits = cv2.bitwise_or(scene.moving & 1, cv2.bitwise_or(scene.foreground & 2, scene.unseen & 4))
        counts = np.bincount(self._codes + bits.ravel()[self._pixels], minlength=8 * len(self.tracks))
        return Shares(*((counts.reshape(-1, 8) @ _BITS).T / self._areas).tolist())
