"""Measures a card's four corners, and cuts the card out of an image."""

import math
from functools import lru_cache

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad

# Linear interpolation starts to alias where it skips more than about this many pixels.
MAX_SKIP = 1.5

ROLLS = np.array([np.roll(np.arange(4), -shift) for shift in range(4)])
"""A quad's corners in order, starting from each of the four."""


def centre(quad: Quad) -> Array:
    return np.asarray(quad.mean(axis=0))


def sides(quad: Quad) -> tuple[float, float]:
    """The mean lengths of the top and bottom edges, and of the left and right ones."""
    a, b, c, d = quad.tolist()
    return (math.dist(a, b) + math.dist(c, d)) / 2, (math.dist(b, c) + math.dist(d, a)) / 2


def width(quad: Quad) -> float:
    """The short side."""
    return min(sides(quad))


def area(quad: Quad) -> float:
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = quad.tolist()
    return float(abs((cx - ax) * (dy - by) - (cy - ay) * (dx - bx)) / 2)


def shared_area(one: Quad, other: Quad) -> float:
    return float(cv2.intersectConvexConvex(np.asarray(one, np.float32), np.asarray(other, np.float32))[0])


def turned(quad: Quad) -> Quad:
    """The same card, starting from its next corner."""
    return quad[[1, 2, 3, 0]]


def upright(quad: Quad) -> Quad:
    """The same card, rolled so that its first edge is a short one."""
    across, down = sides(quad)
    return quad if across <= down else turned(quad)


def overlap(one: Quad, other: Quad) -> float:
    """The intersection over the union."""
    shared = shared_area(one, other)
    return shared and shared / (area(one) + area(other) - shared)


def shrunk(image: Image, size: tuple[int, int]) -> Image:
    """Resize without aliasing. Halving first is several times faster than one INTER_AREA step."""
    while image.shape[1] > MAX_SKIP * size[0] and image.shape[0] > MAX_SKIP * size[1]:
        if image.shape[1] < 2 * size[0] or image.shape[0] < 2 * size[1]:
            image = cv2.blur(image, (3, 3)) if image.shape[1] > 1.8 * size[0] else image
            break
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
    return cv2.resize(image, size)


def straighten(image: Image, quad: Quad, size: tuple[int, int], margin: float = 0.0) -> Image:
    """The card seen square on, `size` pixels in all, with quad[0] to quad[1] as its top edge.

    `margin` adds that share of the card's width and height on every side.
    """
    across, down = sides(quad)
    skip = min(across / size[0], down / size[1]) * (1 + 2 * margin)
    detail = min(math.ceil(skip / MAX_SKIP), 8) or 1
    large = size[0] * detail, size[1] * detail
    warp = cv2.getPerspectiveTransform(_within_margin(large, margin), np.asarray(quad, np.float32))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    card = cv2.warpPerspective(image, warp, large, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return card if detail == 1 else cv2.resize(card, size, interpolation=cv2.INTER_AREA)


@lru_cache(maxsize=64)
def _within_margin(size: tuple[int, int], margin: float) -> Quad:
    unit = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    return np.asarray((unit + margin) / (1 + 2 * margin) * size - 0.5, np.float32)
