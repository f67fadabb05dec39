"""Says which part of a card an arm lies on, from what has changed on the table.

It is a second opinion beside the finder's. A fingertip on a back looks much like a small picture, but only
the fingertip is joined to something outside the card.
"""

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.table.scene import Scene
from companion.vision.finder import VISIBLE_CELLS

SIDE = 2 * VISIBLE_CELLS
MARGIN = 5
# A card that shifts as it is turned changes this much around itself, in cells.
OWN_EDGE = 2
# A finger crosses about this many cells of the margin.
FINGER_CELLS = 7
# With this share of it changed the card itself has been turned, and the change says nothing about fingers.
WHOLLY_CHANGED = 0.7
# Ink differs in hue by this much from both the arm and what lay there before.
OTHER_HUE = 12

_WHOLE = SIDE + 2 * MARGIN
_CARD = slice(MARGIN, -MARGIN), slice(MARGIN, -MARGIN)
_SQUARE = (np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * SIDE + MARGIN - 0.5).astype(np.float32)
_OUTSIDE = np.pad(np.zeros((SIDE + 2 * OWN_EDGE,) * 2, bool), MARGIN - OWN_EDGE, constant_values=True)
_HUE = np.array([[1, 0], [-1, -1], [0, 1]], np.int16)


class Touch:
    def __init__(self, scene: Scene, corners: Quad) -> None:
        self._scene = scene
        self._warp = cv2.getPerspectiveTransform(_SQUARE, scene.outline(corners).astype(np.float32))
        self._foreign = self._cut(scene.foreground) > 0
        self._arm = self._foreign & _OUTSIDE
        self.touched = np.count_nonzero(self._arm) >= FINGER_CELLS

    def free(self) -> Array | None:
        """1 where no arm lies on the card, in the cells of `Found.visible`. None if that cannot be told."""
        if not self.touched or self._foreign[_CARD].mean() >= WHOLLY_CHANGED:
            return None
        hue, before = (self._cut(picture) @ _HUE for picture in (self._scene.current, self._scene.reference))
        skins = hue[self._arm][:: np.count_nonzero(self._arm) // 16 + 1]
        like_arm = np.abs(hue[:, :, None] - skins).max(axis=3).min(axis=2) <= OTHER_HUE
        shaded = np.abs(hue - before).max(axis=2) <= OTHER_HUE
        labels = cv2.connectedComponents((self._foreign & (like_arm | shaded)).astype(np.uint8))[1]
        arm = np.isin(labels, labels[self._arm]) & (labels > 0)
        wider = cv2.dilate(arm.astype(np.float32), np.ones((3, 3), np.uint8))[_CARD]
        return np.asarray(1 - cv2.resize(wider, (VISIBLE_CELLS, VISIBLE_CELLS)))

    def _cut(self, picture: Array) -> Array:
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(picture, self._warp, (_WHOLE, _WHOLE), flags=flags)
