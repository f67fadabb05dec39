"""Describes a picture by a short vector that does not change with its turn or the light."""

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.vision.onnx_model import Model

SIDE = 40
HIDDEN_GREY = 128


def network_input(pixels: Array, seen: Array) -> Image:
    """The picture with all that is not seen greyed out, as in training."""
    shown = np.where(seen[..., None] > 0, np.clip(pixels, 0, 255), HIDDEN_GREY).astype(np.uint8)
    return shown if len(shown) == SIDE else cv2.resize(shown, (SIDE, SIDE))


class Embedder:
    def __init__(self) -> None:
        self._model = Model("pictures")

    def embed(self, pixels: Array, seen: Array) -> Array:
        """A unit vector: the mean of the network's local features."""
        features = self._model.run(network_input(pixels, seen)[None])[0][0]
        vector = features.mean(axis=(0, 1))
        return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-6))
