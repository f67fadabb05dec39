"""Says whether a thing has the colour of the deal's backs or that of the table.

The networks were taught to expect any light, so a grey tile can pass for a pink back.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.motion.stencils import paint, pixels_at, small_outline, stencil
from companion.table.motion.thumbnail import thumbnail
from companion.table.plane.outline import size

_LONG_SIDE_PIXELS = 320


class DealColours:
    def __init__(self, image: Image, backs: Sequence[Quad]) -> None:
        self._scale = _LONG_SIDE_PIXELS / max(image.shape)
        self._size = round(image.shape[1] * self._scale), round(image.shape[0] * self._scale)
        self._picture = thumbnail(image, self._size)
        self._backs = np.array([self._colour(back) for back in backs])
        cards = np.zeros(self._size[::-1], np.uint8)
        for back in backs:
            paint(cards, small_outline(back, self._scale, 1), 255)
        patch = (math.ceil(0.75 * size(backs[0]) * self._scale),) * 2
        self._table = cv2.blur(self._picture, patch)[::4, ::4][cv2.blur(cards, patch)[::4, ::4] == 0]

    def evidence(self, outline: Quad) -> float:
        """The logarithm of how much nearer its mean colour is to a back's than to the table's."""
        if not len(self._table):
            return 0.0
        colour = self._colour(outline)
        backs, table = (np.linalg.norm(known - colour, axis=1) for known in (self._backs, self._table))
        # The nearest patches of the table may be backs that are yet to be found.
        return math.log((np.quantile(table, 0.1) + 1) / (backs.min() + 1))

    def _colour(self, outline: Quad) -> Array:
        pixels = pixels_at(self._picture, stencil(outline, self._scale, self._size, 0.75))
        return np.asarray(pixels.sum(axis=0) / max(len(pixels), 1))
