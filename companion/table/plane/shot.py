"""One frame, with where the table lies in it."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad


@dataclass(frozen=True)
class Shot:
    time: float
    image: Image
    sway: Array | None = None
    """An affine map from where the table is known to lie to this image, if the camera has swayed."""

    def in_image(self, points: Quad) -> Quad:
        return points if self.sway is None else _mapped(points, self.sway)

    def on_table(self, points: Quad) -> Quad:
        return points if self.sway is None else _mapped(points, cv2.invertAffineTransform(self.sway))


def _mapped(points: Quad, warp: Array) -> Quad:
    return np.asarray(cv2.transform(np.asarray(points, np.float32)[None], warp)[0])
