"""Renders the lens sheet as a wide webcam sees it."""

from functools import cache

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.calibrate.lens import Lens
from companion.calibrate.sheet import SQUARE_MM, SQUARES, sheet_image

SIZE = (960, 540)
LENS = Lens(SIZE, 620.0, (479.5, 269.5), (-0.28, 0.08))
PLACES = [(x, y) for y in (0.5, 0.2, 0.8) for x in (0.5, 0.13, 0.87)]
"""Where the sheet's middle is held, as shares of the picture."""


@cache
def _rays() -> Array:
    """For each pixel, where it looks on the plane one unit ahead."""
    pixels = np.mgrid[: SIZE[1], : SIZE[0]][::-1].transpose(1, 2, 0).astype(np.float32)
    bent = (pixels - np.float32(LENS.centre)) / np.float32(LENS.focal_pixels)
    straight = bent
    for _ in range(25):
        squared = (straight**2).sum(axis=2, keepdims=True)
        straight = bent / (1 + LENS.radial[0] * squared + LENS.radial[1] * squared**2)
    return straight


@cache
def photo(place: tuple[float, float], seed: int = 0, tilt: float = 0.35) -> Image:
    random = np.random.default_rng([seed, *(round(100 * share) for share in place)])
    rotation = cv2.Rodrigues(random.uniform(-1, 1, 3) * (tilt, tilt, 0.3))[0]
    middle = np.append(_rays()[round(place[1] * SIZE[1]), round(place[0] * SIZE[0])], 1) * 400
    board = cv2.GaussianBlur(np.pad(sheet_image(8), 32, constant_values=255), (0, 0), 0.8)
    mm = SQUARES[0] * SQUARE_MM / (board.shape[1] - 64)
    centred = np.array([[mm, 0, -mm * board.shape[1] / 2], [0, mm, -mm * board.shape[0] / 2], [0, 0, 1]])
    to_board = np.linalg.inv(np.column_stack([rotation[:, :2], middle]) @ centred)
    grey = cv2.remap(
        board, cv2.perspectiveTransform(_rays(), to_board), None, cv2.INTER_LINEAR, borderValue=140
    )
    grey = cv2.GaussianBlur(grey, (0, 0), 0.7) * 0.7 + 30 + random.normal(0, 3, grey.shape)
    return cv2.cvtColor(grey.clip(0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)
