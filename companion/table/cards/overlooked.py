"""Looks back at the dealt table for a card that was not counted, once its face has shown where it lies."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.cards.centre import Centre
from companion.table.cards.track import Sighting
from companion.table.plane.outline import middle, one_card
from companion.vision.back_bank import BackBank
from companion.vision.place_net import PlaceNet, Shows


class DealtTable:
    def __init__(self, net: PlaceNet, backs: BackBank, image: Image, counted: Sequence[Quad]) -> None:
        self._net, self._backs = net, backs
        self.renew(image, counted)

    def renew(self, image: Image, counted: Sequence[Quad]) -> None:
        """The deal goes on until a card is turned."""
        self._image, self._counted = image.copy(), list(counted)
        self._to_then: Array = np.eye(3)

    def camera_moved(self, warp: Array) -> None:
        self._to_then = self._to_then @ np.linalg.inv(warp)

    def overlooked(self, centre: Centre) -> Iterator[Sighting]:
        """The faces that lie where an uncounted back lay. Each back is granted once."""
        for stray in list(centre.tracks):
            face = stray.sighting
            if stray.card is not None or not (face and face.plain and stray.face_up and stray.confirmed):
                continue
            if stray.disowned or not centre.layout.holds(middle(face.outline), 1.5):
                continue
            then = cv2.perspectiveTransform(face.outline[None], self._to_then)[0]
            back = self._net.follow(self._image, [then], self._backs)[0]
            now = cv2.perspectiveTransform(back.corners[None], np.linalg.inv(self._to_then))[0]
            counted = any(one_card(outline, back.corners) for outline in self._counted)
            joined = any(one_card(card.outline, now) for card in centre.cards + centre.taken)
            if back.shows[Shows.BACK] > 0.8 and not (counted or joined):
                self._counted.append(back.corners)
                yield face
