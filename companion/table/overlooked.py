"""Looks back at the dealt table for a card that was not counted, once its face has shown where it lies."""

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.centre import Centre
from companion.table.eyes import CARD_SCORE, Eyes
from companion.table.track import one_card

REFRESH_SECONDS = 1.0


class DealtTable:
    def __init__(self, centre: Centre, eyes: Eyes) -> None:
        self._centre, self._eyes = centre, eyes
        self._image: Image | None = None
        self._time = -np.inf
        self._counted: list[Quad] = []
        self._to_then: Array = np.eye(3)

    def see_still(self, time: float, image: Image) -> None:
        """The last still picture before play is kept."""
        if not self._centre.played and time - self._time >= REFRESH_SECONDS:
            self._time, self._image, self._to_then = time, image.copy(), np.eye(3)
            self._counted = [card.corners for card in self._centre.cards]

    def camera_moved(self, warp: Array) -> None:
        self._to_then = self._to_then @ np.linalg.inv(warp)

    def claim(self, corners: Quad) -> bool:
        """Whether an uncounted back lay there. Each is granted once."""
        backs = self._eyes.backs
        then = cv2.perspectiveTransform(corners[None], self._to_then)[0]
        if self._image is None or backs is None or any(one_card(card, then) for card in self._counted):
            return False
        # Cards that joined late, or were slid there, have been counted since.
        if any(one_card(card.corners, corners) for card in self._centre.cards + self._centre.taken):
            return False
        seen = self._eyes.inspect(self._image, then)
        uncounted = not any(one_card(card, seen.corners) for card in self._counted)
        if not (seen.score >= CARD_SCORE and uncounted and backs.is_plainly_back(seen)):
            return False
        self._counted.append(seen.corners)
        return True
