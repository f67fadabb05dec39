"""Measures the scene's masks over every card at once, at a cost that does not grow with their number."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.table.motion.scene import Scene
from companion.table.motion.stencils import paint
from companion.table.plane.outline import middle, size

_BITS = np.array([[code >> bit & 1 for bit in range(3)] for code in range(8)], np.float32)


class Shares(NamedTuple):
    """How much of one card is in each of the scene's masks."""

    moving: float
    foreign: float
    unseen: float


class Footprints:
    def __init__(self, scene: Scene, outlines: Sequence[Quad]) -> None:
        self._scene, self._outlines = scene, outlines
        labels, self.mask = np.zeros(scene.size[::-1], np.int32), scene.blank()
        for index, outline in enumerate(outlines):
            # The outline itself flickers with every tremor of the camera, so measure a little inside it.
            paint(labels, scene.small(outline, 0.85), index + 1)
            paint(self.mask, scene.small(outline, 1.1), 255)
        self._middles = np.array([complex(*middle(outline)) for outline in outlines])
        self._pixels: Array = np.flatnonzero(labels)
        self._codes = (labels.ravel()[self._pixels] - 1) * 8
        self._areas = np.maximum(np.bincount(self._codes // 8, minlength=len(outlines)), 1)

    def fit(self, outlines: Sequence[Quad]) -> bool:
        """Whether these are still the outlines that were drawn."""
        return len(outlines) == len(self._outlines) and all(
            one is other for one, other in zip(outlines, self._outlines, strict=True)
        )

    def near(self, outline: Quad, widths: float) -> list[int]:
        """The indices of the outlines whose middles are within so many of this one's widths."""
        apart = np.abs(self._middles - complex(*middle(outline)))
        return list(np.flatnonzero(apart < widths * size(outline)))

    def measure(self) -> list[Shares]:
        scene = self._scene
        bits = cv2.bitwise_or(scene.moving & 1, cv2.bitwise_or(scene.foreign & 2, scene.unseen & 4))
        counts = np.bincount(self._codes + bits.ravel()[self._pixels], minlength=8 * len(self._outlines))
        return list(map(Shares._make, (counts.reshape(-1, 8) @ _BITS / self._areas[:, None]).tolist()))
