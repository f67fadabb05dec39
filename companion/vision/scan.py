"""Finds and names the playing cards in one photo."""

import math
from dataclasses import dataclass, replace

import numpy as np

from companion.arrays import Image, Quad
from companion.cards import FACES, UNKNOWN
from companion.vision.face_down import back_probabilities
from companion.vision.finder import Finder, Found
from companion.vision.geometry import area, centre
from companion.vision.reader import Reader, Reading

MAX_NO_CARD = 0.5
# Where most of a shape is hidden or outside the photo, its outline is a guess.
MAX_COVER = 0.6
# Things that are no card seldom get one face's vote, but any patterned oblong is a little like a back.
# And any key is like a card with a sign on it, so an unknown face is never the measure of the others.
SURE_FACE, SURE_BACK = 0.6, 0.9
# Any photo may hold a stray card of another deck, as if this many of each kind had been seen already.
MIXED_CARDS = 1.0
# Slant changes the area of neighbouring cards by less than this.
MAX_AREA_RATIO = 1.8


@dataclass(frozen=True)
class Scanned:
    corners: Quad
    face: str
    confidence: float


def scan_standard(image: Image, finder: Finder, reader: Reader) -> list[Scanned]:
    """The cards from the top of the photo to the bottom."""
    outlines = [found.corners for found in finder.find(image) if found.cover < MAX_COVER]
    readings = [_from_both_ends(image, corners, reader) for corners in outlines]
    readings = [reading for reading in readings if reading.no_card <= MAX_NO_CARD]
    cards = [_named(_among(reading, readings)) for reading in readings]
    backs = [card for card in cards if card.face == "back" and card.confidence >= SURE_BACK]
    sure = [card for card in cards if card.face in FACES and card.confidence >= SURE_FACE] + backs
    kept = [card for card in cards if _fits_in(card, sure)]
    kept = _with_odd_backs(image, kept) if backs else kept
    return sorted(kept, key=lambda card: float(centre(card.corners)[1]))


def _with_odd_backs(image: Image, cards: list[Scanned]) -> list[Scanned]:
    """The reader can take one back in several for an unknown face. But it looks like the others."""
    if all(card.face != UNKNOWN for card in cards):
        return cards
    chances = back_probabilities([(image, Found(card.corners, 1.0, np.ones((8, 8)))) for card in cards])
    return [
        Scanned(card.corners, "back", chance) if card.face == UNKNOWN and chance > 0.5 else card
        for card, chance in zip(cards, chances.tolist(), strict=True)
    ]


def _from_both_ends(image: Image, corners: Quad, reader: Reader) -> Reading:
    """A photo gives only one look at a card, but it can be read either way up."""
    both = reader.read(image, [corners, np.roll(corners, 2, axis=0)])
    faces = np.average([one.faces for one in both], axis=0, weights=[one.face_up + 1e-9 for one in both])
    kinds = np.mean([(one.face_up, one.back, one.no_card, one.unknown) for one in both], axis=0)
    return Reading(both[0].corners, faces, *kinds.tolist())


def _among(reading: Reading, readings: list[Reading]) -> Reading:
    """Most photos show one deck, so the other faces say which kind of face to expect."""
    others = [other for other in readings if other is not reading]
    playing = sum(other.face_up for other in others) + MIXED_CARDS
    foreign = sum(other.unknown for other in others) + MIXED_CARDS
    lean = 2 * playing / (playing + foreign)
    face_up, unknown = reading.face_up * lean, reading.unknown * (2 - lean)
    scale = (reading.face_up + reading.unknown) / max(face_up + unknown, 1e-9)
    return replace(reading, face_up=face_up * scale, unknown=unknown * scale)


def _named(reading: Reading) -> Scanned:
    chances = {"back": reading.back, UNKNOWN: reading.unknown}
    confidence = chances.get(reading.face, reading.face_up * float(reading.faces.max()))
    return Scanned(reading.corners, reading.face, confidence)


def _fits_in(card: Scanned, sure: list[Scanned]) -> bool:
    """Cards of one deck are of one size, which chips, keys and calculators seldom share."""
    if not sure:
        return True
    nearest = min(sure, key=lambda other: math.dist(centre(other.corners), centre(card.corners)))
    return 1 / MAX_AREA_RATIO < area(card.corners) / area(nearest.corners) < MAX_AREA_RATIO
