"""Finds and names the playing cards in one photo."""

from dataclasses import dataclass

import numpy as np

from companion.arrays import Image, Quad
from companion.vision.finder import Finder
from companion.vision.geometry import centre
from companion.vision.reader import FACES, Reader

MAX_NO_CARD = 0.5


@dataclass(frozen=True)
class Scanned:
    corners: Quad
    face: str
    confidence: float


def scan_standard(image: Image, finder: Finder, reader: Reader) -> list[Scanned]:
    """The cards from the top of the photo to the bottom."""
    cards = []
    for found in finder.find(image):
        # A photo gives only one look at a card, so read it from both ends.
        readings = reader.read(image, [found.corners, np.roll(found.corners, 2, axis=0)])
        if np.mean([reading.no_card for reading in readings]) > MAX_NO_CARD:
            continue
        faces = np.mean([reading.faces * reading.face_up for reading in readings], axis=0)
        back = float(np.mean([reading.back for reading in readings]))
        face, confidence = (
            ("back", back) if back > faces.sum() else (FACES[faces.argmax()], float(faces.max()))
        )
        cards.append(Scanned(readings[0].corners, face, confidence))
    return sorted(cards, key=lambda card: float(centre(card.corners)[1]))
