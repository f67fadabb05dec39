"""Moves a roughly placed outline onto the rim of a round card, so that it straightens to a circle.

A circle has no corners to hold an outline by. The networks leave it skewed, and differently at each look.
"""

from functools import cache
from itertools import product

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.vision.edges import CLEAR_STEP
from companion.vision.geometry import ROLLS, straighten

# The card is looked at with this radius in pixels, out to the second, along this many spokes.
RADIUS, REACH, SPOKES = 28, 44, 40
# The steps between the ellipses that are tried first, in radii: size, two shifts and two stretches.
STEPS = np.array([0.05, 0.09, 0.09, 0.08, 0.08])
# A faint rim loses against the picture's own edges. But those are not this clear nearly all the way round.
WHOLE_RIM = 0.65
SHORTENED = 0.65

_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)


def snap_round(image: Image, quad: Quad) -> Quad:
    """It stays as it is if no rim is to be seen."""
    snapped, clearness = _nearest_rim(image, quad)
    if clearness <= WHOLE_RIM:
        # An outline that has taken in a check of the cloth has the card at one of its ends.
        ends = (
            np.vstack([one[:2], one[2:] * SHORTENED + one[1::-1] * (1 - SHORTENED)]) for one in quad[ROLLS]
        )
        snapped, clearness = max((_nearest_rim(image, end) for end in ends), key=lambda rim: rim[1])
    return snapped if clearness > WHOLE_RIM else quad


def _nearest_rim(image: Image, quad: Quad) -> tuple[Quad, float]:
    snapped, clearness = quad, 0.0
    for fineness in (1, 0.4, 0.15):
        steps = _steps(image, snapped, blur=0.3 + fineness)
        ellipses, pixels = _ellipses(fineness)
        scores = steps.take(pixels).mean(axis=1)
        # A printed ring lies just inside the rim, so the search leans outward.
        best = (scores * (1 + ellipses[:, 0] / 2)).argmax()
        (grow, x, y, wide, skew), clearness = ellipses[best], np.quantile(steps.take(pixels[best]), 0.15)
        moved = _CORNERS @ np.array([[1 + grow + wide, skew], [skew, 1 + grow - wide]]) + (x, y)
        warp = cv2.getPerspectiveTransform(_CORNERS, np.asarray(snapped, np.float32))
        snapped = np.asarray(cv2.perspectiveTransform(moved[None], warp)[0], np.float32)
    return snapped, float(clearness)


def _steps(image: Image, quad: Quad, blur: float) -> Array:
    """For each spoke and each half pixel along it, how clear an edge is there, from 0 to 1."""
    card = straighten(image, quad, (2 * REACH, 2 * REACH), (REACH - RADIUS) / (2 * RADIUS))
    middle = (REACH - 0.5, REACH - 0.5)
    spokes = cv2.warpPolar(card, (2 * REACH, SPOKES), middle, REACH, cv2.INTER_LINEAR).astype(np.float32)
    steps = np.linalg.norm(np.roll(spokes, -1, axis=1) - np.roll(spokes, 1, axis=1), axis=2)
    return np.asarray(cv2.GaussianBlur(steps / (steps + CLEAR_STEP), (13, 1), 2 * blur))


@cache
def _ellipses(fineness: float) -> tuple[Array, Array]:
    """Those near the circle, and the index in `_steps` at which each crosses each spoke."""
    ellipses = np.array(list(product(range(-2, 3), repeat=len(STEPS)))) * STEPS * fineness
    angles = np.arange(SPOKES) * 2 * np.pi / SPOKES
    waves = [np.ones(SPOKES), *(wave(times * angles) for times in (1, 2) for wave in (np.cos, np.sin))]
    radii = np.rint(2 * RADIUS * (1 + ellipses @ waves)).clip(0, 2 * REACH - 2)
    return ellipses, (radii + 2 * REACH * np.arange(SPOKES)).astype(np.int16)
