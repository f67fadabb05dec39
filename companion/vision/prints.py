"""Measures what is printed on a straightened card, whatever light falls on it."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.vision.levels import BLACK_LEVEL

# The faintest pictures are twice this deep, in log brightness, and the grain of a plain back half of it.
MARKED = 0.1
LOGS = np.log(np.arange(256, dtype=np.float32) + BLACK_LEVEL)

_NEIGHBOURS = np.ones((3, 3), np.uint8)


def are_plain(backs: Sequence[Image]) -> bool:
    return bool(backs and np.quantile([max(_marks(back)) for back in backs], 0.75) < MARKED / 2)


def evidence_on_plain(card: Image, alone: bool) -> float:
    """Log odds that a card of a deck with plain backs is a face.

    A figure at the edge may be a shadow, unless it has a hue, or the card is `alone` with no arm near.
    """
    dark, light = _marks(card)
    dark = max(dark, 1.5 * _third_hue(card))
    # A light mark may as well be a sheen, and one that touches the edge may be grain.
    unsure = max(light, _stain(card, alone) / 2)
    return float(np.clip(4 * np.log2(max(dark, min(unsure, MARKED), 1e-3) / MARKED), -4, 4))


def same_hues(card: Image, back: Image) -> float:
    """How well the colours in the middles of two straightened cards correlate, whatever their brightness."""
    logs = (cv2.LUT(np.ascontiguousarray(one[4:-4, 4:-4]), LOGS) for one in (card, back))
    now, then = (cv2.blur(one - one.mean(axis=2, keepdims=True), (2, 2)) for one in logs)
    if then.std(axis=(0, 1)).max() < MARKED / 2:
        return 0.0  # A back of one hue has nothing to be known by.
    turns = (np.ascontiguousarray(np.rot90(then, turn)[2:-2, 2:-2]) for turn in range(4))
    return max(float(cv2.matchTemplate(now, turned, cv2.TM_CCOEFF_NORMED).max()) for turned in turns)


def print_of(card: Image) -> Array:
    """Without noise and without the light."""
    logs = cv2.LUT(np.ascontiguousarray(card), LOGS)
    return cv2.subtract(cv2.GaussianBlur(logs, (5, 5), 0.8), cv2.blur(logs, (11, 11)))


def _marks(card: Image) -> tuple[float, float]:
    """How deep the dark and the light marks are that the card's ground surrounds.

    Shadows and fingers come in over the edge, so flooding the card from there leaves nothing of them.
    """
    logs = cv2.blur(cv2.LUT(np.ascontiguousarray(card[2:-2, 2:-2]), LOGS), (2, 2))
    both = np.vstack([logs, -logs])
    flooded = both.copy()
    flooded.reshape(2, *logs.shape)[:, 2:-2, 2:-2] = np.inf
    for _ in range(len(card) * 2 // 3):
        flooded = cv2.max(cv2.erode(flooded, _NEIGHBOURS), both)
    depths = np.sort((flooded - both).max(axis=2).reshape(2, -1))
    dark, light = depths[:, -len(card) * 2 // 3 :].mean(axis=1).tolist()
    return dark, light


def _stain(card: Image, alone: bool) -> float:
    """How far a fifth of the middle is below the rim in some colour. A shadow lowers all colours alike."""
    logs = cv2.blur(cv2.LUT(np.ascontiguousarray(card[2:-2, 2:-2]), LOGS), (2, 2))
    rim = np.concatenate([logs[0], logs[-1], logs[:, 0], logs[:, -1]])
    below = np.median(rim, axis=0) - logs[4:-4, 4:-4]
    shadow = 0 if alone else below.min(axis=2).clip(0)
    return float(np.quantile(below.max(axis=2) - shadow, 0.8))


def _third_hue(card: Image) -> float:
    """How far the hues in the middle stray from any mix of two, such as a ground and a finger or a sheen."""
    logs = cv2.blur(cv2.LUT(np.ascontiguousarray(card[4:-4, 4:-4]), LOGS), (2, 2)).reshape(-1, 3)
    spreads = np.linalg.eigvalsh(np.cov((logs - logs.mean(axis=1, keepdims=True)).T))
    return float(np.sqrt(abs(spreads[1])))
