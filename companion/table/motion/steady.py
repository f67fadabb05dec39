"""Follows a camera that rings after a knock or slowly sags, by the corners and the grain of the table."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.table.motion.scene import Scene
from companion.table.motion.stencils import pixels_at
from companion.table.motion.thumbnail import DIFFERENT, detail, spoils_more_than_it_mends, thumbnail

MOST_MARKS, FEWEST_MARKS = 80, 10
# Arms seldom hide this share of the marks, so it is worth asking whether the camera has moved.
DISTURBED = 0.3
# The table is found if this share of its marks agree.
AGREEING = 0.35
# In the thumbnail's pixels. A step below the first is noise, and one above the second is no slow sag.
SHORTEST_STEP, KNOCK = 0.06, 0.5


class Steadier:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.sway: Array | None = None
        self.sure = True
        """Whether the last picture is known to show the table at `sway`."""
        self.swayed = -math.inf
        """When `sway` last changed."""
        self._marks, self._marked = np.empty((0, 2), np.float32), -math.inf
        self._around: Array = np.empty(0, int)
        """The indices of three pixels at each mark."""

    def thumbnail(self, time: float, image: Image) -> Array:
        """The table in its known position, as far as that can be found."""
        scene = self._scene
        if time - self._marked > 2:
            found = cv2.goodFeaturesToTrack(detail(scene.reference), MOST_MARKS, 0.02, scene.card_pixels / 2)
            self._marks, self._marked = np.reshape(() if found is None else found, (-1, 2)), time
            x, y = self._marks.astype(int).T
            self._around = np.maximum((y * scene.size[0] + x)[:, None] - (0, 1, scene.size[0]), 0).ravel()
        small = thumbnail(image, scene.size, self.sway)
        self.sure = len(self._marks) >= FEWEST_MARKS
        if not self.sure or not self._disturbed(small):
            return small
        then, now = detail(scene.reference), detail(small)
        step = self._step(then, now, (0, 0))
        self.sure = step is not None
        if step is None or (length := self._length(step)) < SHORTEST_STEP:
            return small
        # After a knock, each dot of a cloth passes for the nearest. Phases give repeats little weight.
        if length > KNOCK:
            shift = cv2.phaseCorrelate(then - np.float32(128), now - np.float32(128))[0]
            step = step if (better := self._step(then, now, shift)) is None else better
        if _is_belied(step, then, now):
            return small
        step = np.vstack([step * (1, 1, 1 / scene.scale), (0, 0, 1)])
        self.sway, self.swayed = (np.eye(2, 3) if self.sway is None else self.sway) @ step, time
        return thumbnail(image, scene.size, self.sway)

    def _length(self, step: Array) -> float:
        return float(np.abs(self._marks @ step[:, :2].T + step[:, 2] - self._marks).mean())

    def _disturbed(self, small: Array) -> bool:
        now, then = pixels_at(small, self._around), pixels_at(self._scene.reference, self._around)
        gaps = np.abs(now + self._scene.light - then).reshape(len(self._marks), -1)
        return int(np.count_nonzero(gaps.max(axis=1) > DIFFERENT)) > DISTURBED * len(gaps)

    def _step(self, then: Array, now: Array, shift: Sequence[float]) -> Array | None:
        """The affine map from the detail of the reference to that of the thumbnail, near that shift."""
        marks, seeded = self._marks[:, None], cv2.OPTFLOW_USE_INITIAL_FLOW
        flowed, status, _ = cv2.calcOpticalFlowPyrLK(
            then, now, marks, marks + np.array(shift, np.float32), winSize=(9, 9), maxLevel=1, flags=seeded
        )
        found = status.ravel() > 0
        if found.sum() < FEWEST_MARKS:
            return None
        step, agreeing = cv2.estimateAffinePartial2D(marks[found], flowed[found], None, cv2.RANSAC, 0.4, 200)
        return (
            step if step is not None and agreeing.sum() >= max(AGREEING * len(marks), FEWEST_MARKS) else None
        )


def _is_belied(step: Array, then: Array, now: Array) -> bool:
    """Beside faint cards, resting hands have most of the marks. But they have less of the picture."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    moved = cv2.warpAffine(now, step, now.shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return spoils_more_than_it_mends(now, moved, then)
