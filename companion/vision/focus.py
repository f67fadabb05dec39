"""Notices a face that is more blurred than this camera's usually are, as while its lens hunts."""

import statistics
from collections import deque

import cv2
import numpy as np

from companion.arrays import Image, Quad
from companion.vision.geometry import straighten

# Sharp faces of one deck come within this share of their median. One at the second is of hardly any use.
SHARP, BLURRED = 0.82, 0.55
LEAST_FOCUS = 0.4


class Focus:
    def __init__(self) -> None:
        self._usual: deque[float] = deque(maxlen=15)

    def of(self, sharpness: float, learn: bool) -> float:
        """Up to 1 for a sharp card. With `learn`, it counts towards what is usual."""
        share = sharpness / statistics.median(self._usual or [sharpness])
        if learn:
            self._usual.append(sharpness)
        return float(np.interp(share, (BLURRED, SHARP), (LEAST_FOCUS, 1)))


def sharpness_of(image: Image, corners: Quad) -> float:
    """Fine detail against coarse, which depends little on the contrast or the picture."""
    grey = cv2.cvtColor(straighten(image, corners, (64, 64), 0.05), cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = (cv2.norm(cv2.Laplacian(cv2.GaussianBlur(grey, (0, 0), blur), -1)) for blur in (0.7, 2))
    return (fine + 1) / (coarse + 1)
