"""Says which part of a card an arm lies on, from what has changed on the table.

It is a second opinion beside the finder's. A fingertip on a back looks much like a small picture, but only
the fingertip is joined to something outside the card.
"""

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.table.cover import DEEPEST_SHADOW
from companion.table.scene import NEIGHBOURS, Scene
from companion.table.stencils import paint

SIDE = 16
MARGIN = 5
# A card that shifts as it is turned changes this much around itself, in cells.
OWN_EDGE = 2
ARM_CARD_AREAS = 0.5
# A finger crosses about this many cells of the margin.
FINGER_CELLS = 7
# With this share of it changed, a card has been turned, taken or hidden.
WHOLLY_CHANGED = 0.7
# Ink differs in hue by this much from both the arm and what lay there before.
OTHER_HUE = 12
# Below this share, a change that the arm explains is taken for the arm without a closer look.
PARTLY_CHANGED = 0.5
SMALL_PICTURE = 0.03
# An arm that hides a whole card takes up this much of the margin. A hand beside it takes less.
WIDE_ARM = 0.3

_WHOLE = SIDE + 2 * MARGIN
_CARD = slice(MARGIN, -MARGIN), slice(MARGIN, -MARGIN)
# A shifted card changes along its edges without any picture.
_INNER = (slice(MARGIN + OWN_EDGE, -MARGIN - OWN_EDGE),) * 2
_SQUARE = (np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * SIDE + MARGIN - 0.5).astype(np.float32)
_OUTSIDE = np.pad(np.zeros((SIDE + 2 * OWN_EDGE,) * 2, bool), MARGIN - OWN_EDGE, constant_values=True)
_HUE = np.array([[1, 0], [-1, -1], [0, 1]], np.int16)


def find_arms(scene: Scene, cards: Array, card_width: float) -> Array:
    """What is foreign to the table and large, or moving. The rest is a sliver that a nudged card has left."""
    count, labels = cv2.connectedComponents(cv2.dilate(scene.foreground, NEIGHBOURS))
    between_cards = np.bincount(labels[cv2.subtract(scene.foreground, cards) > 0], minlength=count)
    large = between_cards >= ARM_CARD_AREAS * 1.4 * (card_width * scene.scale) ** 2
    return cv2.bitwise_and(
        scene.foreground, cv2.bitwise_or((large * np.uint8(255)).take(labels), scene.moving)
    )


class Touch:
    def __init__(self, scene: Scene, arms: Array, corners: Quad, lay: Quad) -> None:
        """`lay` is where the card lay before. The table that it has uncovered there is no arm."""
        self._scene = scene
        self._warp = cv2.getPerspectiveTransform(_SQUARE, scene.outline(corners).astype(np.float32))
        self._foreign = self._cut(scene.foreground) > 0
        arm = self._cut(arms) * _OUTSIDE
        if lay is not corners:
            paint(
                arm, cv2.perspectiveTransform(scene.outline(lay, 1.15)[None], np.linalg.inv(self._warp))[0], 0
            )
        self._arm = arm > 0
        self.touched = int(np.count_nonzero(self._arm)) >= FINGER_CELLS

    def shows_ink(self, beyond: float = 0.0) -> bool:
        """For a touched card: whether it has changed in a way that the arm and its shadow do not explain."""
        now, before = self._colours()
        hue = now @ _HUE
        tinted = np.abs(hue - before @ _HUE).max(axis=2) > OTHER_HUE
        coloured = tinted & ~_like(hue, hue[self._arm], OTHER_HUE)
        stark = (np.abs(now - before).max(axis=2) > DEEPEST_SHADOW) & ~_like(
            now, now[self._arm], 2 * OTHER_HUE
        )
        return bool((self._foreign & (coloured | stark))[_INNER].mean() >= SMALL_PICTURE + beyond)

    def arm_alone(self) -> float | None:
        """The share of the card under an arm, if that is all that has changed on it. Otherwise None."""
        if not self.touched:
            return None
        changed = float(self._foreign[_CARD].mean())
        # Turning a card changes it from edge to edge, unless both sides have the same ground.
        if changed < PARTLY_CHANGED:
            apart = self._foreign & ~self._joined(self._foreign)
            return None if apart[_CARD].mean() >= SMALL_PICTURE or self.shows_ink() else changed
        now, before = self._colours()
        gaps = (now - before)[self._arm]
        solid = (np.ptp(gaps, axis=1) > OTHER_HUE) | (np.abs(gaps).max(axis=1) > DEEPEST_SHADOW)
        if np.count_nonzero(solid) < WIDE_ARM * np.count_nonzero(_OUTSIDE):
            return None
        hidden = float(self._joined(_like(now, now[self._arm][solid], OTHER_HUE))[_CARD].mean())
        return hidden if hidden >= WHOLLY_CHANGED else None

    def _colours(self) -> tuple[Array, Array]:
        return self._cut(self._scene.current).astype(np.int16), self._cut(self._scene.reference)

    def _joined(self, cells: Array) -> Array:
        """Those of the cells that have changed and hang together with the arm outside."""
        count, labels = cv2.connectedComponents((self._foreign & cells).astype(np.uint8))
        reached = np.zeros(count, bool)
        reached[labels[self._arm].astype(int)] = True
        reached[0] = False
        return np.asarray(reached.take(labels.astype(np.intp, copy=False)))

    def _cut(self, picture: Array) -> Array:
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(picture, self._warp, (_WHOLE, _WHOLE), flags=flags)


def _like(picture: Array, palette: Array, tolerance: int) -> Array:
    """Where the picture has one of the palette's colours."""
    colours = palette[:: len(palette) // 12 + 1]
    # Channel by channel, because numpy is slow along a short last axis.
    pixels = np.ascontiguousarray(picture.reshape(-1, picture.shape[2]).T)
    near = np.abs(pixels[:, None] - np.ascontiguousarray(colours.T)[..., None]) <= tolerance
    return np.asarray(near.all(axis=0).any(axis=0).reshape(picture.shape[:2]))
