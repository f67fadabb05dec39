"""Paints the stage at a given time. The table with its resting cards is kept, and mended where it changed."""

import cv2
import numpy as np

from companion.arrays import Image
from companion.simulate.camera import Camera
from companion.simulate.props import Props, card_corners
from companion.simulate.sprites import Box, Patch, warp
from companion.simulate.stage import Stage
from companion.simulate.tracks import Hand, Pose, outline

_HURRIED_MM_PER_SECOND = 600  # A faster hand is smeared.
_EDGE_ON_PIXELS = 30  # A card with less area than this is not drawn.


class Painter:
    def __init__(self, stage: Stage, props: Props, camera: Camera) -> None:
        self._stage, self._props = stage, props
        self._outline = outline(stage.centre.card_mm)
        self._use(camera)

    def paint(self, time: float, camera: Camera, arms: bool = True) -> Image:
        """The unlit scene. It is only good until the next call."""
        if camera is not self._camera:
            self._use(camera)
        poses = [(card, track.at(time)) for card, track in enumerate(self._stage.cards)]
        poses = sorted((item for item in poses if item[1].present), key=lambda item: item[1].layer)
        moving = {card for card, _ in poses if self._stage.cards[card].moving(time)}
        stale = self._above + self._settle({card: pose for card, pose in poses if card not in moving})
        for left, top, right, bottom in stale:
            self._scene[top:bottom, left:right] = self._resting[top:bottom, left:right]
        patches = [patch for card, pose in poses if card in moving for patch in self._card(card, pose)]
        patches += [patch for hand in self._stage.hands if arms for patch in self._arm(hand, time)]
        for patch in patches:
            patch.lay(self._scene)
        self._above = [patch.box for patch in patches]
        return self._scene

    def _use(self, camera: Camera) -> None:
        self._camera, self._table = camera, self._props.table(camera)
        self._resting, self._scene = self._table.copy(), self._table.copy()
        self._lying: dict[int, tuple[Pose, list[Patch]]] = {}
        self._arms: dict[Hand, tuple[tuple[complex, str, bool], list[Patch]]] = {}
        self._above: list[Box] = []

    def _settle(self, poses: dict[int, Pose]) -> list[Box]:
        """Bring the picture of the resting cards up to date, and return the boxes that changed."""
        before = self._lying
        same = {card for card, pose in poses.items() if card in before and before[card][0] is pose}
        self._lying = {
            card: before[card] if card in same else (pose, self._card(card, pose))
            for card, pose in poses.items()
        }
        changed = [
            patches
            for cards in (before, self._lying)
            for card, (_, patches) in cards.items()
            if card not in same
        ]
        boxes = [patch.box for patches in changed for patch in patches]
        if len(boxes) > 6:  # A pile was moved, and its boxes overlap.
            corners = np.array(boxes)
            boxes = [(*corners[:, :2].min(axis=0).tolist(), *corners[:, 2:].max(axis=0).tolist())]
        for box in boxes:
            window = np.s_[box[1] : box[3], box[0] : box[2]]
            self._resting[window] = self._table[window]
            for _, patches in self._lying.values():
                for patch in patches:
                    patch.lay(self._resting, box)
        return boxes

    def _card(self, card: int, pose: Pose) -> list[Patch]:
        quad = self._camera.project(*card_corners(pose, self._outline))
        area = cv2.contourArea(quad, oriented=True)
        if abs(area) < _EDGE_ON_PIXELS:
            return []
        face_up = (area < 0) != self._camera.mirrored
        return warp(
            self._props.card(card, face_up), quad[[1, 0, 3, 2]] if face_up else quad, self._camera.size
        )

    def _arm(self, hand: Hand, time: float) -> list[Patch]:
        tip = hand.tip(time)
        hurried = abs(tip - hand.tip(time - 0.02)) > 0.02 * _HURRIED_MM_PER_SECOND
        state = tip, hand.track.at(time).shape, hurried
        if hand not in self._arms or self._arms[hand][0] != state:
            self._arms[hand] = state, self._warp_arm(hand, *state)
        return self._arms[hand][1]

    def _warp_arm(self, hand: Hand, tip: complex, shape: str, hurried: bool) -> list[Patch]:
        sprite, corners = self._props.arm(hand, shape, hurried)
        corners = tip + (-corners.conj() if hand.left else corners) * hand.back_from(tip) / 1j
        # An arm from the camera's side would pass behind the lens, so it is cut off once it is out of sight.
        share = self._camera.share_in_front(corners)
        if share < 0.02:
            return []
        corners[2:] = corners[1::-1] + (corners[2:] - corners[1::-1]) * share
        return warp(sprite.upper(share), self._camera.project(corners), self._camera.size, banded=True)
