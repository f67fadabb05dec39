"""Cards as outlines and masks in the scene's thumbnail.

Most cards lie still, and are asked about many times a second, so the answers are kept. Do not change them.
"""

from functools import lru_cache
from typing import TypeAlias

import cv2
import numpy as np

from companion.arrays import Array, Quad

Window: TypeAlias = tuple[slice, slice]


def small_outline(corners: Quad, scale: float, grown: float) -> Array:
    return _outline(_key(corners), scale, grown)


def stencil(corners: Quad, scale: float, size: tuple[int, int], grown: float) -> tuple[Window, Array]:
    """The window around a card in a picture of that size, and where in it the card lies."""
    return _stencil(_key(corners), scale, size, grown)


def ring(corners: Quad, scale: float, size: tuple[int, int]) -> tuple[Window, Array]:
    """The same for a band of the table around it, clear of its edge and of its shadow."""
    window, outer = stencil(corners, scale, size, 1.7)
    return window, outer & ~filled(outer.shape, small_outline(corners, scale, 1.3), window)


def window_around(outline: Array) -> Window:
    x, y, across, down = cv2.boundingRect(outline.astype(np.float32))
    return slice(max(y, 0), max(y + down + 1, 0)), slice(max(x, 0), max(x + across + 1, 0))


def paint(canvas: Array, outline: Array, value: int) -> None:
    cv2.fillConvexPoly(canvas, np.rint(outline * 16).astype(np.int32), (value,), shift=4)


def filled(shape: tuple[int, ...], outline: Array, window: Window) -> Array:
    """True within the outline, for a window of the thumbnail."""
    canvas = np.zeros(shape[:2], np.uint8)
    if canvas.size:
        paint(canvas, outline - (window[1].start, window[0].start), 1)
    return canvas.view(bool)


def _key(corners: Quad) -> bytes:
    return np.asarray(corners, np.float32).tobytes()


@lru_cache(maxsize=1024)
def _outline(key: bytes, scale: float, grown: float) -> Array:
    points = (np.frombuffer(key, np.float32).reshape(4, 2) + 0.5) * scale - 0.5
    middle = points.sum(axis=0) / 4
    return np.asarray(middle + (points - middle) * grown)


@lru_cache(maxsize=512)
def _stencil(key: bytes, scale: float, size: tuple[int, int], grown: float) -> tuple[Window, Array]:
    outline = _outline(key, scale, grown)
    window = window_around(outline)
    shape = len(range(size[1])[window[0]]), len(range(size[0])[window[1]])
    return window, filled(shape, outline, window)
