"""The colours of the table and of the backs. They hold where an outline cannot be trusted.

No check of a cloth and no tile of a floor has any but the table's.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.table.centre import Centre
from companion.table.scene import DIFFERENT, NEIGHBOURS, Scene
from companion.table.stencils import paint

BINS = math.ceil(256 / DIFFERENT)
# A rarer colour belongs to a cup, a fingertip or what is left of a card.
COMMON_SHARE = 0.004
RELEARN_SECONDS = 3.0
# With this share in other colours than the table's, it is no part of the table. With less than the second,
# it has nothing of its own.
OWN_COLOURS, NO_OWN_COLOURS = 0.2, 0.03
# A back's ground is strong if it differs this much in its levels from grey, or from the back's palest part.
STRONG_GROUND = 3 * DIFFERENT
GROUND_SHARE = 0.2


class _Colours(NamedTuple):
    """Each is true for the bins of the scene's levels that belong to it."""

    table: Array
    back: Array
    ground: Array
    """The commonest colour of the back, if it is a strong one around a paler emblem."""


class Palette:
    def __init__(self, scene: Scene, centre: Centre) -> None:
        self._scene, self._centre = scene, centre
        self._learned = -math.inf
        self._colours: _Colours | None = None

    def has_own_colours(self, corners: Quad) -> bool:
        return self._share(corners, ~self._known().table) >= OWN_COLOURS

    def shows_table(self, corners: Quad) -> bool:
        return self._share(corners, ~self._known().table) < NO_OWN_COLOURS

    def was_table(self, corners: Quad) -> bool:
        return self._share(corners, ~self._known().table, self._scene.reference) < NO_OWN_COLOURS

    def shows_back(self, corners: Quad) -> bool:
        """Whether it is a back with an emblem, perhaps with some table inside the outline."""
        table, back, ground = self._known()
        return (
            self._share(corners, ground) >= GROUND_SHARE
            and self._share(corners, ~(table | back)) < NO_OWN_COLOURS
        )

    def lacks_back(self, corners: Quad) -> bool:
        return self._share(corners, self._known().back) < GROUND_SHARE

    def _share(self, corners: Quad, colours: Array, picture: Array | None = None) -> float:
        bins = self._scene.within(self._scene.current if picture is None else picture, corners) // DIFFERENT
        return float(colours[tuple(bins.T)].mean()) if len(bins) else 0.0

    def _known(self) -> _Colours:
        if self._colours is None or self._scene.time - self._learned > RELEARN_SECONDS:
            self._learned, self._colours = self._scene.time, self._learn()
        return self._colours

    def _learn(self) -> _Colours:
        scene, centre = self._scene, self._centre
        table, backs = scene.blank(), scene.blank()
        paint(table, centre.layout.outline * scene.scale, 255)
        table = cv2.dilate(table, NEIGHBOURS, iterations=round(centre.layout.card_width * scene.scale))
        for track in centre.tracks + centre.piles:
            for corners in (track.corners, track.lay):
                paint(table, scene.outline(corners, 1.25), 0)
            if track.card is not None and track.known and not track.face_up:
                paint(backs, scene.outline(track.lay, 0.85), 255)
        of_table, of_backs = (_shares(scene.reference, mask) for mask in (table, backs))
        commonest = np.array(np.unravel_index(of_backs.argmax(), of_backs.shape))
        palest = np.argwhere(of_backs > COMMON_SHARE).min(axis=1).max(initial=0)
        strong = min(np.ptp(commonest), palest - commonest.min()) * DIFFERENT >= STRONG_GROUND
        ground = (of_backs == of_backs.max()) & strong
        return _Colours(
            _spread(of_table > COMMON_SHARE), _spread(of_backs > COMMON_SHARE / 4), _spread(ground)
        )


def _shares(picture: Array, mask: Array) -> Array:
    counts = cv2.calcHist([picture], [0, 1, 2], mask, [BINS] * 3, [0, BINS * DIFFERENT] * 3)
    return np.asarray(counts) / max(cv2.countNonZero(mask), 1)


def _spread(bins: Array) -> Array:
    """With their neighbours, for noise and uneven light."""
    for axis in range(3):
        bins = bins | np.roll(bins, 1, axis) | np.roll(bins, -1, axis)
    return bins
