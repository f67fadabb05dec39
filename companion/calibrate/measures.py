"""Cheap measurements of a picture and of the cards in it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad

_UNIT = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
# Sharpness is judged on the card at this width, so that the camera's resolution does not enter.
_PATCH_PIXELS = 64
_PATCH_MARGIN = 0.15
# A card with less contrast than this, in grey levels, shows too little to judge its sharpness by.
_FLAT_LEVELS = 25
# Of 255: the faintest print, red and out of focus, is darker than the first; paper is below the second.
_INK_LEVEL = 190
_BURNT_LEVEL = 240


def card_width(quad: Quad) -> float:
    """The short side, in pixels."""
    lengths = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1)
    return float(lengths.reshape(2, 2).mean(axis=0).min())


def edge_distances(quad: Quad, image: Image) -> Array:
    """Pixels from the card to the picture's left, top, right and bottom; negative beyond them."""
    return np.concatenate([quad.min(axis=0), np.array(image.shape[1::-1]) - 1 - quad.max(axis=0)])


def brightness(image: Image, quads: Sequence[Quad]) -> float:
    """The level of the brightest parts where the cards lie. A dark cloth is no lack of light."""
    if len(quads) > 0:
        corners = np.concatenate(quads).clip(0).astype(int)
        (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
        around = image[top:bottom, left:right]
        image = around if around.size else image
    step = max(1, max(image.shape[:2]) // 80)
    return float(np.quantile(image[::step, ::step].max(axis=2), 0.98))


def edge_spread(image: Image, quad: Quad) -> float | None:
    """The Gaussian blur of the card's sharpest edges, in card widths, or None if it has none.

    The usual variance of the Laplacian depends on the print and the light. This uses how much a further,
    known blur flattens the steepest slopes: a sharp edge loses much, and a soft one little.
    """
    grey = cv2.cvtColor(_patch(image, quad, _PATCH_PIXELS, _PATCH_MARGIN), cv2.COLOR_BGR2GRAY).astype(
        np.float32
    )
    if np.ptp(grey) < _FLAT_LEVELS:
        return None
    fine, coarse = 0.8, 2.0  # The first tames sensor noise.
    ratio = (_steepest(grey, fine) / _steepest(grey, coarse)) ** 2
    variance = (coarse**2 - ratio * fine**2) / max(ratio - 1, 0.05)
    return math.sqrt(max(variance, 0.0)) * (1 + 2 * _PATCH_MARGIN) / _PATCH_PIXELS


def is_washed_out(image: Image, quad: Quad) -> bool:
    """Whether one end of the card is white with no print left. A face that is merely bright keeps its ink."""
    whiteness = _patch(image, quad, 24, -0.06).min(axis=2)
    ends = np.array_split(whiteness, 2, axis=int(np.argmax(whiteness.shape)))
    return any(end.min() > _INK_LEVEL and end.mean() > _BURNT_LEVEL for end in ends)


def _steepest(grey: Array, blur: float) -> float:
    smooth = cv2.GaussianBlur(grey, (0, 0), blur)
    slopes = cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1))
    return float(np.quantile(slopes, 0.98)) + 1e-6


def _patch(image: Image, quad: Quad, pixels: int, margin: float) -> Image:
    """The card seen square on, `pixels` across its short side."""
    first, second = (float(np.linalg.norm(quad[index + 1] - quad[index])) + 1e-6 for index in (0, 1))
    size = np.rint(np.minimum(np.array([first, second]) / min(first, second), 3) * pixels).astype(int)
    target = ((_UNIT + margin) / (1 + 2 * margin) * size).astype(np.float32)
    warp = cv2.getPerspectiveTransform(target, np.asarray(quad, np.float32))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(image, warp, size.tolist(), flags=flags, borderMode=cv2.BORDER_REPLICATE)
