"""Notices a picture that stood still while the game went on, as a stalled camera's does.

A sensor's grain changes every frame. Compressed video of a still table repeats itself too, but it loses its
grain first, so only a picture that stops dead was frozen.
"""

import numpy as np

from companion.arrays import Image
from companion.table.play import BLIND_SECONDS

SAMPLED_EVERY = 64
# A key frame changes every pixel once. Grain changes most of them in this many more frames than it does not.
GRAINY_FRAMES = 8


class Freezes:
    def __init__(self) -> None:
        self._sample: Image = np.empty(0, np.uint8)
        self._changed = self._repeated = 0.0
        self._grainy_frames = 0

    def frozen_since(self, time: float, image: Image) -> float | None:
        """When the picture froze, if this frame is the first one after that."""
        before, self._sample = self._sample, image[::SAMPLED_EVERY, ::SAMPLED_EVERY].copy()
        changed = (
            np.count_nonzero(before != self._sample) / before.size
            if before.shape == self._sample.shape
            else 1
        )
        if not changed:
            self._repeated = time
            return None
        since, self._changed = self._changed, time
        frozen = self._grainy_frames >= GRAINY_FRAMES and self._repeated - since > BLIND_SECONDS
        step = 1 if changed > 0.5 else -1
        self._grainy_frames = min(max(self._grainy_frames + step, 0), GRAINY_FRAMES + 2)
        return since if frozen else None
