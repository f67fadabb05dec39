"""Logarithmic colours, in which a change of light adds the same to every pixel, dark or bright."""

import cv2
import numpy as np

from companion.arrays import Array

# Added before the logarithm, so that noise in the dark does not count as contrast.
BLACK_LEVEL = 24

_LOGS = np.log1p(np.arange(256) / BLACK_LEVEL)
_LEVELS = np.rint(_LOGS * 235 / _LOGS[-1] + 10).astype(np.uint8)
_PLAIN = np.rint(np.interp(np.arange(256), _LEVELS, np.arange(256))).astype(np.uint8)


def log_levels(pixels: Array) -> Array:
    """Bytes of the same shape. One level is about 1% of brightness."""
    return cv2.LUT(pixels.reshape(len(pixels), -1), _LEVELS).reshape(pixels.shape)


def plain_levels(logs: Array) -> Array:
    """Undoes `log_levels`."""
    return cv2.LUT(logs, _PLAIN)


def hue_gap(one: Array, other: Array) -> float:
    """How far two log colours differ beyond their brightness."""
    shifts: list[float] = (one - other).tolist()
    return max(shifts) - min(shifts)
