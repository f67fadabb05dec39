"""Describes a picture by a short vector that does not change with its turn or the light."""

from enum import StrEnum
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.vision.finder import Found
from companion.vision.gallery import Weights
from companion.vision.onnx_model import Model
from companion.vision.patch import cut

SIDE = 40
HIDDEN_GREY = 128
UNLIKE_COSINE = 0.5
"""Below this, two vectors are surely of different pictures."""


class Subject(StrEnum):
    """What is compared. Loot on a scene is cut out less cleanly, so that a poor fit says less."""

    PICTURES = "pictures"
    LOOT = "loot"
    LOOT_ON_A_SCENE = "loot on a scene"


def network_input(pixels: Array, seen: Array) -> Image:
    """The picture with all that is not seen greyed out, as in training."""
    shown = np.where(seen[..., None] > 0, np.clip(pixels, 0, 255), HIDDEN_GREY).astype(np.uint8)
    return shown if len(shown) == SIDE else cv2.resize(shown, (SIDE, SIDE))


class Embedder:
    def __init__(self, path: Path | None = None) -> None:
        self._model = Model("pictures", path)

    def weights(self, subject: Subject) -> Weights:
        bias, *terms = self._model.fitted(subject)
        return Weights(bias, tuple(terms))

    def embed(self, pixels: Array, seen: Array) -> Array:
        """A unit vector: the mean of the network's local features."""
        features = self._model.run(network_input(pixels, seen)[None])[0][0]
        vector = features.mean(axis=(0, 1))
        return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-6))


@cache
def shared_embedder() -> Embedder:
    return Embedder()


def describe(image: Image, card: Found) -> Array:
    """The vector of the disc within a card, which is the same however the card lies."""
    patch = cut(image, card, SIDE, round_card=True)
    return shared_embedder().embed(patch.pixels, patch.seen)
