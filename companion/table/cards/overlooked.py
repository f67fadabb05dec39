"""Looks back at the dealt table for a card that was not counted, once its face has shown where it lies."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.cards.centre import Centre
from companion.table.cards.track import Sighting
from companion.table.motion.scene import RESTED_SECONDS, Scene
from companion.table.motion.stencils import paint
from companion.table.plane.outline import middle, one_card, size
from companion.table.plane.shot import Shot
from companion.vision.back_bank import BackBank
from companion.vision.inspector import Inspector
from companion.vision.place_net import PlaceNet, Shows


class DealtTable:
    def __init__(
        self, net: PlaceNet, inspector: Inspector, backs: BackBank, image: Image, counted: Sequence[Quad]
    ) -> None:
        self._net, self._inspector, self._backs = net, inspector, backs
        self._image, self._counted = image.copy(), list(counted)
        self._to_then: Array = np.eye(3)
        self._renewed = -math.inf

    def renew(self, shot: Shot, scene: Scene, centre: Centre) -> None:
        """Take in what has come to rest. Until a card is taken there are no piles, and the deal may go on."""
        if centre.taken or shot.sway is not None or shot.time - self._renewed < RESTED_SECONDS:
            return
        if not np.array_equal(self._to_then, np.eye(3)) or self._image.shape != shot.image.shape:
            to_now, self._to_then = np.linalg.inv(self._to_then), np.eye(3)
            self._image = cv2.warpPerspective(self._image, to_now, shot.image.shape[1::-1])
            self._counted = list(cv2.perspectiveTransform(np.stack(self._counted), to_now))
        rested = scene.still_for(RESTED_SECONDS)
        # Or a biscuit would be taken in, and later pass for the back of its own face.
        for stray in centre.tracks:
            if stray.card is None and stray.face_up:
                paint(rested, scene.small(stray.outline, 1.2), 0)
        mask = cv2.resize(rested, shot.image.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        cv2.copyTo(shot.image, mask, self._image)
        outlines = [*self._counted, *(card.outline for card in centre.cards)]
        self._renewed, self._counted = shot.time, list({id(one): one for one in outlines}.values())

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
            if (back := self._back_at(then)) is None:
                continue
            now = cv2.perspectiveTransform(back[None], np.linalg.inv(self._to_then))[0]
            counted = any(one_card(outline, back) for outline in self._counted)
            joined = any(one_card(card.outline, now) for card in centre.cards + centre.taken)
            if not (counted or joined):
                self._counted.append(back)
                yield face

    def _back_at(self, outline: Quad) -> Quad | None:
        """The place network may have overlooked it once already, so the inspector is asked too.

        That knows no side, so it counts for nothing where a hand lay.
        """
        answer = self._net.follow(self._image, [outline], self._backs)[0]
        if answer.shows[Shows.BACK] > 0.8:
            return answer.corners
        seen = self._inspector.inspect(self._image, [outline])[0]
        fits = seen.score > 0.98 and 0.9 < size(seen.corners) / size(outline) < 1.1
        return seen.corners if fits and answer.shows[[Shows.FACE, Shows.COVERED]].sum() < 0.5 else None
