"""How a wide lens bends the picture, and how to straighten it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array, Image

# 854 × 480 and 1920 × 1080 are the same view; 4:3 and 16:9 are different cuts of the sensor.
_SAME_SHAPE = 0.01


@dataclass(frozen=True)
class Lens:
    """OpenCV's pinhole model, in the pixels of a picture of `size`."""

    size: tuple[int, int]
    focal_pixels: float
    centre: tuple[float, float]
    radial: tuple[float, float]
    error_pixels: float = 0.0
    """How far the sheet's corners lay from where this model puts them."""

    def __post_init__(self) -> None:
        numbers = (self.focal_pixels, *self.centre, *self.radial)
        if min(self.size) <= 0 or self.focal_pixels <= 0 or not all(map(math.isfinite, numbers)):
            raise ValueError("these numbers describe no lens")

    def fits(self, size: tuple[int, int]) -> bool:
        return math.isclose(size[0] / size[1], self.size[0] / self.size[1], rel_tol=_SAME_SHAPE)

    def matrix(self, size: tuple[int, int]) -> Array:
        scale = size[0] / self.size[0]
        focal, x, y = (scale * value for value in (self.focal_pixels, *self.centre))
        return np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]])

    @property
    def coefficients(self) -> Array:
        return np.array([*self.radial, 0.0, 0.0])

    @property
    def folds(self) -> bool:
        """Whether the model turns back on itself, which would show cards twice in the corners."""
        zoom = _zoom_keeping_edges(self.matrix(self.size), self.coefficients, self.size)
        squared = np.linspace(0, math.hypot(*self.size) / 2 / (zoom * self.focal_pixels)) ** 2
        return bool((1 + 3 * self.radial[0] * squared + 5 * self.radial[1] * squared**2).min() <= 0)


class Undistorter:
    """Straightens pictures of one size, with maps that are worked out once."""

    def __init__(self, lens: Lens, size: tuple[int, int]) -> None:
        matrix = lens.matrix(size)
        zoomed = matrix.copy()
        zoomed[[0, 1], [0, 1]] *= _zoom_keeping_edges(matrix, lens.coefficients, size)
        self._maps = cv2.initUndistortRectifyMap(
            matrix, lens.coefficients, np.eye(3), zoomed, size, cv2.CV_16SC2
        )

    def __call__(self, image: Image) -> Image:
        return cv2.remap(image, *self._maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _zoom_keeping_edges(matrix: Array, coefficients: Array, size: tuple[int, int]) -> float:
    """Straightening pushes the rim outwards. Zooming out keeps the middle of every edge in the picture."""
    centre = matrix[:2, 2]
    edges = np.array([[0, centre[1]], [size[0], centre[1]], [centre[0], 0], [centre[0], size[1]]])
    straight = cv2.undistortPoints(edges[:, None], matrix, coefficients, P=matrix).reshape(-1, 2)
    ratios = np.linalg.norm(edges - centre, axis=1) / np.linalg.norm(straight - centre, axis=1)
    return float(np.clip(ratios.min(), 0.6, 1.0))
