"""Cards as outlines and pixels in the scene's thumbnail.

Most cards lie still, and are asked about many times a second, so the answers are kept. Do not change them.
"""

from functools import lru_cache

import cv2
import numpy as np

from companion.arrays import Array, Quad


def small_outline(corners: Quad, scale: float, grown: float) -> Array:
    return _outline(_key(corners), scale, grown)


def stencil(corners: Quad, scale: float, size: tuple[int, int], grown: float, hole: float = 0) -> Array:
    """The flat indices of a card's pixels in a picture of that size, less those of a smaller outline."""
    return _stencil(_key(corners), scale, size, grown, hole)


def pixels_at(picture: Array, indices: Array) -> Array:
    return picture.reshape(-1, *picture.shape[2:]).take(indices, 0)


def window_around(outline: Array) -> tuple[slice, slice]:
    x, y, across, down = cv2.boundingRect(outline.astype(np.float32))
    return slice(max(y, 0), max(y + down + 1, 0)), slice(max(x, 0), max(x + across + 1, 0))


def paint(canvas: Array, outline: Array, value: int) -> None:
    cv2.fillConvexPoly(canvas, np.rint(outline * 16).astype(np.int32), (value,), shift=4)


def _key(corners: Quad) -> bytes:
    return np.asarray(corners, np.float32).tobytes()


@lru_cache(maxsize=1024)
def _outline(key: bytes, scale: float, grown: float) -> Array:
    points = (np.frombuffer(key, np.float32).reshape(4, 2) + 0.5) * scale - 0.5
    middle = points.sum(axis=0) / 4
    return np.asarray(middle + (points - middle) * grown)


@lru_cache(maxsize=512)
def _stencil(key: bytes, scale: float, size: tuple[int, int], grown: float, hole: float) -> Array:
    canvas = np.zeros(size[::-1], np.uint8)
    paint(canvas, _outline(key, scale, grown), 1)
    if hole:
        paint(canvas, _outline(key, scale, hole), 0)
    return np.flatnonzero(canvas.view(bool))
