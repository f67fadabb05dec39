"""Moves a roughly placed outline onto the card's straight edges.

The finder works on small images and draws slanted cards too square. The full image knows better.
"""

from functools import cache

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.vision.geometry import straighten

# The card is looked at as a square of CARD pixels, with BAND pixels to search on either side of an edge.
CARD, BAND = 64, 12
# Round corners are left out.
_ALONG = np.arange(8, CARD - 7, 3)
# Steps of more grey levels than this count alike: an edge wins by being straight and whole, not by contrast.
CLEAR_STEP = 8.0
# The finder knows where a side is better than how it leans.
SHIFT_SPREAD, LEAN_SPREAD = 4.5, 14.0
# A printed border lies about 4 pixels inside the edge and is often clearer, so the search leans outward.
OUTWARD = 1.8
# A side whose best line is less clear than this is hidden, curved or invisible, and stays where it was.
MIN_CLEARNESS = 0.4


def snap(image: Image, quad: Quad) -> Quad:
    side = CARD + 2 * BAND
    card = straighten(image, quad, (side, side), BAND / CARD)
    # Top, bottom, left and right, each with its outside first.
    views = card, card[::-1], card.swapaxes(0, 1), card.swapaxes(0, 1)[::-1]
    bands = np.stack([view[: 2 * BAND, BAND + _ALONG] for view in views]).transpose(0, 3, 1, 2)
    steps = np.subtract(bands[:, :, 2:], bands[:, :, :-2], dtype=np.float32, order="C")
    steps /= np.sqrt(np.square(steps).mean(axis=1, keepdims=True)) + CLEAR_STEP
    lines, prior, sums = _lines()
    clearness = np.sqrt(np.square(steps.reshape(12, -1) @ sums).reshape(4, 3, -1).mean(1))
    best = (clearness * prior).argmax(axis=1)
    top, bottom, left, right = lines[best] * (clearness[range(4), best] > MIN_CLEARNESS)[:, None] / CARD
    bottom, right = 1 - bottom, 1 - right
    meetings = [_meet(top, left), _meet(top, right), _meet(bottom, right), _meet(bottom, left)]
    unit = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    warp = cv2.getPerspectiveTransform(unit, np.asarray(quad, np.float32))
    return np.asarray(cv2.perspectiveTransform(np.array([meetings]), warp)[0], np.float32)


def _meet(across: Array, down: Array) -> tuple[float, float]:
    """Where y = across[0]..across[1] crosses x = down[0]..down[1], in the unit square."""
    slope, lean = across[1] - across[0], down[1] - down[0]
    x = (down[0] + lean * across[0]) / (1 - slope * lean)
    return x, across[0] + slope * x


@cache
def _lines() -> tuple[Array, Array, Array]:
    """Candidate lines as inward shifts of their ends, their prior, and a matrix that averages along each."""
    shift, lean = (grid.ravel() for grid in np.meshgrid(np.arange(-6, 4.1, 2 / 3), np.arange(-6, 6.1, 1)))
    rows = shift + lean * (2 * (_ALONG[:, None] + 0.5) / CARD - 1) + BAND - 1.5
    sums = np.maximum(1 - np.abs(np.arange(2 * BAND - 2)[:, None, None] - rows), 0) / len(_ALONG)
    prior = np.exp(-(((shift + OUTWARD) / SHIFT_SPREAD) ** 2 + (lean / LEAN_SPREAD) ** 2) / 2)
    return (
        np.stack([shift - lean, shift + lean], axis=1),
        prior,
        sums.reshape(-1, len(shift)).astype(np.float32),
    )
