"""Looks back at the table as it last rested for a back that was not counted, once its face has shown."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.cards.centre import Centre
from companion.table.cards.track import Sighting, Track
from companion.table.motion.scene import RESTED_SECONDS, Scene
from companion.table.motion.stencils import paint
from companion.table.plane.outline import middle, one_card, size
from companion.table.plane.shot import Shot
from companion.vision.deal_backs import DealBacks
from companion.vision.inspector import Inspector
from companion.vision.place_net import PlaceNet, Shows


class RestedTable:
    def __init__(
        self, net: PlaceNet, inspector: Inspector, backs: DealBacks, image: Image, counted: Sequence[Quad]
    ) -> None:
        self._net, self._inspector, self._backs = net, inspector, backs
        self._image, self._counted = image.copy(), list(counted)
        self._to_then: Array = np.eye(3)
        self._renewed = -math.inf
        self._asked: set[Track] = set()

    def renew(self, shot: Shot, scene: Scene, centre: Centre) -> None:
        """Take in what has come to rest since the last time."""
        if shot.sway is not None or (waited := shot.time - self._renewed) < RESTED_SECONDS / 3:
            return
        if not np.array_equal(self._to_then, np.eye(3)) or self._image.shape != shot.image.shape:
            to_now, self._to_then = np.linalg.inv(self._to_then), np.eye(3)
            self._image = cv2.warpPerspective(self._image, to_now, shot.image.shape[1::-1])
            self._counted = [cv2.perspectiveTransform(one[None], to_now)[0] for one in self._counted]
        rested = scene.still_for(RESTED_SECONDS)
        # Or a biscuit would be taken in, and later pass for the back of its own face.
        for stray in centre.tracks:
            if stray.card is None and stray.face_up:
                paint(rested, scene.small(stray.outline, 1.2), 0)
        fresh = cv2.subtract(rested, scene.still_for(RESTED_SECONDS + min(2 * waited, 60)))
        # The rim of what has left changes too little to count as motion, and would stay as a card's outline.
        _copy(shot.image, cv2.dilate(fresh, np.ones((5, 5), np.uint8)) & rested, self._image)
        # A back on a pile is no card of the centre either.
        lying = {id(track.outline): track.outline for track in (*centre.cards, *centre.strays.piles)}
        left = [one for one in self._counted if id(one) not in lying and scene.share_of(rested, one) < 1]
        self._renewed, self._counted = shot.time, [*left, *lying.values()]

    def camera_moved(self, warp: Array) -> None:
        self._to_then = self._to_then @ np.linalg.inv(warp)

    def overlooked(self, centre: Centre) -> Iterator[Sighting]:
        """The faces that lie where an uncounted back lay. Each back is granted once."""
        self._asked.intersection_update(centre.tracks)
        for stray in list(centre.tracks):
            face = stray.sighting
            if stray.card is not None or not (face and face.plain and stray.face_up and stray.confirmed):
                continue
            if stray.disowned or stray in self._asked or not centre.layout.holds(middle(face.outline), 1.5):
                continue
            # A plain table passes for a plain back. So a face that has just been carried out is a pile.
            if _is_being_won(centre, stray.born) and not centre.layout.holds(middle(face.outline)):
                self._asked.add(stray)
                continue
            # The picture is renewed all around it, and in time that seam would pass for a plain back.
            self._asked.add(stray)
            # A head can pass for the bare table, and the back beneath it for gone.
            gone = centre.taken[-2:] or centre.withdrawn
            lost = any(not card.face_up and one_card(card.outline, face.outline) for card in gone)
            if lost and not any(one_card(card.outline, face.outline) for card in centre.cards):
                yield face
                continue
            then = cv2.perspectiveTransform(face.outline[None], self._to_then)[0]
            if (back := self._back_at(then)) is None:
                continue
            now = cv2.perspectiveTransform(back[None], np.linalg.inv(self._to_then))[0]
            counted = any(one_card(outline, back) for outline in self._counted)
            joined = any(one_card(card.outline, now) for card in centre.cards)
            if not (counted or joined):
                self._counted.append(back)
                yield face

    def _back_at(self, outline: Quad) -> Quad | None:
        """The inspector knows no side, so it counts for nothing where a face or a hand lay."""
        answer = self._net.follow(self._image, [outline], self._backs.bank)[0]
        if answer.shows[[Shows.FACE, Shows.COVERED]].sum() > 0.5:
            return None
        seen = self._inspector.inspect(self._image, [answer.corners])[0]
        fits = one_card(outline, seen.corners) and 0.8 < size(seen.corners) / size(outline) < 1.25
        # The face vouches for the place, as a back that lay there would.
        as_a_back = replace(answer, shows=np.eye(len(Shows))[Shows.BACK])
        is_card = self._backs.card_evidence(as_a_back, seen, back_lay_there=True) > 0
        return seen.corners if fits and is_card else None


def _is_being_won(centre: Centre, time: float) -> bool:
    leaving = any(card.face_up and card.belief.away for card in centre.cards)
    return leaving or any(card.face_up and card.seen > time - RESTED_SECONDS for card in centre.taken[-2:])


def _copy(image: Image, small_mask: Array, onto: Image) -> None:
    x, y, width, height = cv2.boundingRect(small_mask)
    if width:
        down, across = np.divide(image.shape[:2], small_mask.shape)
        window = np.s_[
            round(y * down) : round((y + height) * down), round(x * across) : round((x + width) * across)
        ]
        part = small_mask[y : y + height, x : x + width]
        mask = cv2.resize(part, image[window].shape[1::-1], interpolation=cv2.INTER_NEAREST)
        cv2.copyTo(image[window], mask, onto[window])
