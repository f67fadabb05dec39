"""Finds and names the playing cards in one photo."""

import math
from dataclasses import dataclass

import numpy as np

from companion.arrays import Image, Quad
from companion.vision.finder import Finder
from companion.vision.geometry import area, centre
from companion.vision.reader import FACES, Reader

MAX_NO_CARD = 0.5
# Where most of a shape is hidden or outside the photo, its outline is a guess.
MAX_COVER = 0.6
# Things that are no card seldom get one face's vote, but any patterned oblong is a little like a back.
SURE_FACE, SURE_BACK = 0.6, 0.9
# Slant changes the area of neighbouring cards by less than this.
MAX_AREA_RATIO = 1.8


@dataclass(frozen=True)
class Scanned:
    corners: Quad
    face: str
    confidence: float


def scan_standard(image: Image, finder: Finder, reader: Reader) -> list[Scanned]:
    """The cards from the top of the photo to the bottom."""
    named = (_name(image, found.corners, reader) for found in finder.find(image) if found.cover < MAX_COVER)
    cards = [card for card in named if card]
    sure = [card for card in cards if card.confidence >= (SURE_BACK if card.face == "back" else SURE_FACE)]
    kept = [card for card in cards if _fits_in(card, sure)]
    return sorted(kept, key=lambda card: float(centre(card.corners)[1]))


def _name(image: Image, corners: Quad, reader: Reader) -> Scanned | None:
    # A photo gives only one look at a card, so read it from both ends.
    readings = reader.read(image, [corners, np.roll(corners, 2, axis=0)])
    if np.mean([reading.no_card for reading in readings]) > MAX_NO_CARD:
        return None
    faces = np.mean([reading.faces * reading.face_up for reading in readings], axis=0)
    back = float(np.mean([reading.back for reading in readings]))
    if back > faces.sum():
        return Scanned(readings[0].corners, "back", back)
    return Scanned(readings[0].corners, FACES[faces.argmax()], float(faces.max()))


def _fits_in(card: Scanned, sure: list[Scanned]) -> bool:
    """Cards of one deck are of one size, which chips, keys and calculators seldom share."""
    if not sure:
        return True
    nearest = min(sure, key=lambda other: math.dist(centre(other.corners), centre(card.corners)))
    return 1 / MAX_AREA_RATIO < area(card.corners) / area(nearest.corners) < MAX_AREA_RATIO
