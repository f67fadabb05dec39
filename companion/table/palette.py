"""The colours of the table itself. No check of a cloth and no tile of a floor has any others."""

import math

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.table.centre import Centre
from companion.table.scene import DIFFERENT, NEIGHBOURS, Scene
from companion.table.stencils import paint

BINS = math.ceil(256 / DIFFERENT)
# A rarer colour belongs to a cup, a fingertip or what is left of a card.
TABLE_SHARE = 0.004
RELEARN_SECONDS = 3.0


class Palette:
    def __init__(self, scene: Scene, centre: Centre) -> None:
        self._scene, self._centre = scene, centre
        self._learned = -math.inf
        self._known: Array = np.zeros((BINS,) * 3, bool)

    def foreign_share(self, corners: Quad) -> float:
        """How much of what lies within the outline has other colours than the table."""
        scene = self._scene
        if scene.time - self._learned > RELEARN_SECONDS:
            self._learned, self._known = scene.time, self._learn()
        bins = scene.within(scene.current, corners) // DIFFERENT
        return 1 - float(self._known[tuple(bins.T)].mean()) if len(bins) else 0.0

    def _learn(self) -> Array:
        scene, layout = self._scene, self._centre.layout
        table = scene.blank()
        paint(table, layout.outline * scene.scale, 255)
        table = cv2.dilate(table, NEIGHBOURS, iterations=round(layout.card_width * scene.scale))
        for track in self._centre.tracks + self._centre.piles:
            for corners in (track.corners, track.lay):
                paint(table, scene.outline(corners, 1.25), 0)
        counts = cv2.calcHist([scene.reference], [0, 1, 2], table, [BINS] * 3, [0, BINS * DIFFERENT] * 3)
        known = np.asarray(counts) > TABLE_SHARE * cv2.countNonZero(table)
        for axis in range(3):
            known = known | np.roll(known, 1, axis) | np.roll(known, -1, axis)
        return known
