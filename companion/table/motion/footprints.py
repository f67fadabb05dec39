"""Measures the scene's masks over every card at once, at a cost that does not grow with their number."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.arrays import Array, Quad
from companion.table.motion.scene import Scene
from companion.table.motion.stencils import paint
from companion.table.plane.outline import middle, size

# The core of a card is its middle, this share of it across. A finger that holds the card seldom reaches it.
CORE = 0.55

# A pixel's code has a bit for each of the three masks, and one for the core. The rows count the codes.
_MOVING, _FOREIGN, _UNSEEN, _CORE, _CODES = 1, 2, 4, 8, 16
_COUNTED = np.array([_MOVING, _FOREIGN, _UNSEEN, _FOREIGN | _CORE])
_SUMS = (np.arange(_CODES)[:, None] & _COUNTED == _COUNTED).astype(np.float32)


class Shares(NamedTuple):
    """How much of one card is in each of the scene's masks."""

    moving: float
    foreign: float
    unseen: float
    foreign_core: float


class Footprints:
    def __init__(self, scene: Scene, outlines: Sequence[Quad]) -> None:
        self._scene, self._outlines = scene, outlines
        labels, self.mask = np.zeros(scene.size[::-1], np.int32), scene.blank()
        for index, outline in enumerate(outlines, 1):
            # The outline itself flickers with every tremor of the camera, so measure a little inside it.
            paint(labels, scene.small(outline, 0.85), index * _CODES)
            paint(labels, scene.small(outline, CORE), index * _CODES + _CORE)
            paint(self.mask, scene.small(outline, 1.1), 255)
        self._middles = np.array([complex(*middle(outline)) for outline in outlines])
        self._pixels: Array = np.flatnonzero(labels)
        self._codes = labels.ravel()[self._pixels] - _CODES
        self._areas = np.maximum(self._count(_MOVING | _FOREIGN | _UNSEEN), 1)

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
        bits = scene.moving & _MOVING | scene.foreign & _FOREIGN | scene.unseen & _UNSEEN
        return list(map(Shares._make, (self._count(bits.take(self._pixels)) / self._areas).tolist()))

    def _count(self, bits: Array | int) -> Array:
        counts = np.bincount(self._codes + bits, minlength=_CODES * len(self._outlines))
        return np.asarray(counts.reshape(-1, _CODES) @ _SUMS)
