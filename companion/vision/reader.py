"""Reads playing cards: which face, or a back, or no card at all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.vision.edges import snap
from companion.vision.geometry import straighten, turned, upright
from companion.vision.onnx_model import Model

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "CDHS"
FACES: tuple[str, ...] = (*(rank + suit for rank in RANKS for suit in SUITS), "joker")
FACE_UP, BACK, NO_CARD, SIDEWAYS = range(4)
"""The network's kinds of crop. A sideways one is a face whose long edge was taken for its top."""

CROP_SIZE = (80, 112)
# Keeps the index in the crop when a corner is a little off, and shows the card's edge.
CROP_MARGIN = 0.04
# A second look costs little, and slant makes many cards look square.
RETRY_SIDEWAYS = 0.1
CLOSER = (0.9, 0.8)
# No lamp casts more than this between channels; beyond it, the colour is the card's own.
MAX_CAST = 2.2
MAX_GAIN = 6.0
PAPER_LEVEL = 225


@dataclass(frozen=True)
class Reading:
    corners: Quad
    """Snapped to the card's edges, and rolled so that the card stands upright."""
    faces: Array
    """The probability of each of `FACES`, given that the card lies face up."""
    face_up: float
    back: float
    no_card: float

    @property
    def face(self) -> str:
        return "back" if self.back > self.face_up else FACES[int(self.faces.argmax())]


def crop(image: Image, quad: Quad) -> Image:
    """The card as the network takes it: straightened, with its brightest parts made white."""
    card = straighten(image, quad, CROP_SIZE, CROP_MARGIN)
    pixels = card[8:-6:4, 6:-4:4].reshape(-1, 3)
    paper = pixels[np.argsort(pixels.sum(axis=1))[-len(pixels) // 5 :]].mean(axis=0)
    floor = max(paper.max() / MAX_CAST, PAPER_LEVEL / MAX_GAIN)
    return cv2.transform(card, np.diag(PAPER_LEVEL / np.maximum(paper, floor)))


class Reader:
    def __init__(self) -> None:
        self._model = Model("reader")

    def read(self, image: Image, quads: Sequence[Quad]) -> list[Reading]:
        if not len(quads):
            return []
        corners = [upright(snap(image, quad)) for quad in quads]
        kinds, faces = self._run(image, corners)
        doubtful = np.flatnonzero(kinds[:, SIDEWAYS] > RETRY_SIDEWAYS)
        if len(doubtful):
            again = self._run(image, [turned(corners[index]) for index in doubtful])
            for index, kind, face in zip(doubtful, *again, strict=True):
                if kind[SIDEWAYS] < kinds[index, SIDEWAYS]:
                    corners[index], kinds[index], faces[index] = turned(corners[index]), kind, face
        return [_reading(*card) for card in zip(corners, kinds, faces, strict=True)]

    def read_closer(self, image: Image, reading: Reading) -> Reading:
        """For a face that was read unsurely. With table inside the outline, pips are miscounted."""
        middle = reading.corners.mean(axis=0)
        closer = self.read(image, [middle + (reading.corners - middle) * np.float32(zoom) for zoom in CLOSER])
        readings = [reading, *closer]
        # The odds of each, so that one sure reading outweighs the guesses.
        weights = [(sure := one.face_up * one.faces.max()) / (1.01 - sure) for one in readings]
        return replace(reading, faces=np.average([one.faces for one in readings], axis=0, weights=weights))

    def _run(self, image: Image, quads: list[Quad]) -> list[Array]:
        return self._model.run(np.stack([crop(image, quad) for quad in quads]))


def _reading(corners: Quad, kind: Array, faces: Array) -> Reading:
    # What still looks sideways is a face, but could be any.
    face_up = float(kind[FACE_UP] + kind[SIDEWAYS])
    unread = float(kind[SIDEWAYS]) / max(face_up, 1e-9)
    faces = faces * (1 - unread) + unread / len(FACES)
    return Reading(corners, faces, face_up, float(kind[BACK]), float(kind[NO_CARD]))
