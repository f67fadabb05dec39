"""Keeps a picture of both sides of each card, which settle what the deal's few backs leave in doubt."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.arrays import Image
from companion.table.cards.track import CLEAR_ODDS, SURE_ODDS, Track
from companion.vision.back_bank import SIDE, BackBank
from companion.vision.place_net import card_square
from companion.vision.prints import same_hues

# Two looks at one side differ by this much. Its own back is tried below this share of the deal's distance.
NOISE, NEARER = 0.01, 0.85
# The odds are this power of how much farther a card is from its face than from a back, up to the second.
STEEPNESS, FARTHEST = 8, 4
# The shadow of fingers leaves the hues of a back's emblem correlated this well, and no other picture does.
SAME_HUES = 0.9


class Sides(NamedTuple):
    back: Image | None = None
    """As it last lay, with its own grain and in its own light."""
    face: Image | None = None
    """As it was first seen since the card last lay face down."""

    @property
    def unknown(self) -> bool:
        return self.back is None and self.face is None

    def compare(self, card: Image, backs: BackBank) -> tuple[BackBank | None, float]:
        """The card's own back if that fits better than the deal's, and the odds that it shows no face.

        Those are 1 or more: likeness to the face proves nothing, since that may have been no face at all.
        """
        own = None if self.back is None else _bank(self.back.tobytes(), blurred_too=True)
        face = None if self.face is None else _bank(self.face.tobytes(), blurred_too=False)
        to_deal, to_own, to_face = (
            float(bank.distances(card[None])[0]) + NOISE if bank else math.inf for bank in (backs, own, face)
        )
        farther = min(max(to_face / min(to_deal, to_own), 1), FARTHEST) if face else 1
        if self.back is not None and same_hues(card, self.back) > SAME_HUES:
            farther = FARTHEST
        return own if to_own < NEARER * to_deal else None, farther**STEEPNESS


@lru_cache(maxsize=8)
def _bank(pixels: bytes, blurred_too: bool) -> BackBank:
    """Only the cards of a turn are asked about, but again and again."""
    side = np.frombuffer(pixels, np.uint8).reshape(SIDE, SIDE, 3)
    # While the lens hunts for its focus, a fine print melts into another picture.
    return BackBank([side, cv2.GaussianBlur(side, (0, 0), 1.5)] if blurred_too else [side])


class SideBook:
    def __init__(self) -> None:
        self._sides: dict[Track, Sides] = {}

    def dealt(self, image: Image, cards: Sequence[Track]) -> None:
        self._sides = {card: Sides(card_square(image, card.outline)) for card in cards}

    def of(self, card: Track) -> Sides:
        sides = self._sides.get(card, Sides())
        return sides if card.face_up else Sides(sides.back)

    def note(self, image: Image, cards: Sequence[Track]) -> None:
        """Call this once this frame's sightings have been given to the cards and the strays."""
        self._sides = {card: self._sides[card] for card in cards if card in self._sides}
        for card in cards:
            if (sighting := card.sighting) is None:
                continue
            sides, odds = self.of(card), sighting.face_odds
            if sighting.plain and not card.face_up and odds < 1 / SURE_ODDS:
                sides = Sides(card_square(image, sighting.found.corners))
            elif sighting.plain and card.face_up and odds > CLEAR_ODDS and sides.face is None:
                sides = Sides(sides.back, card_square(image, sighting.found.corners))
            self._sides[card] = sides
