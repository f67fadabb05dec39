"""Paints the stage at a given time. The table with its resting cards is kept, and mended where it changed."""

import cv2

from companion.arrays import Image
from companion.simulate.camera import Camera
from companion.simulate.props import Props, card_corners
from companion.simulate.sprites import BAND_ROWS, Box, Patch, repaint, warp
from companion.simulate.stage import Stage
from companion.simulate.tracks import Hand, Pose, outline

_HURRIED_MM_PER_SECOND = 600  # A faster hand is smeared.
_EDGE_ON_PIXELS = 30  # A card with less area than this is not drawn.


class Painter:
    _above: list[Patch]
    """Heads, arms and moving cards, as they were last painted."""
    _fresh: bool

    def __init__(self, stage: Stage, props: Props, camera: Camera) -> None:
        self._stage, self._props = stage, props
        self._outline = outline(stage.centre.card_mm)
        self._use(camera)

    def paint(self, time: float, camera: Camera) -> tuple[Image, list[Box]]:
        """The unlit scene, which is good until the next call, and the boxes that changed since the last."""
        if camera is not self._camera:
            self._use(camera)
        poses = [(card, track.at(time)) for card, track in enumerate(self._stage.cards)]
        poses = sorted((item for item in poses if item[1].present), key=lambda item: item[1].layer)
        moving = {card for card, _ in poses if self._stage.cards[card].moving(time)}
        changed = self._settle({card: pose for card, pose in poses if card not in moving})
        above = [patch for card, pose in poses if card in moving for patch in self._card(card, pose)]
        above += [patch for hand in self._stage.hands for patch in self._arm(hand, time)]
        leaning = (head for head in self._stage.heads if head.track.at(time) is not head.home)
        above += [patch for head in leaning for patch in self._arm(head, time)]
        changed = _merged(changed + [patch.box for patch in set(above) ^ set(self._above)])
        if self._fresh:
            changed = [(0, 0, *camera.size)]
        self._above, self._fresh = above, False
        repaint(self._scene, self._resting, above, changed)
        return self._scene, changed

    def _use(self, camera: Camera) -> None:
        self._camera, self._table = camera, self._props.table(camera)
        self._resting, self._scene = self._table.copy(), self._table.copy()
        self._lying: dict[int, tuple[Pose, list[Patch]]] = {}
        self._arms: dict[Hand, tuple[tuple[complex, str, bool], list[Patch]]] = {}
        self._above, self._fresh = [], True
        self._rest_unseen = {
            hand
            for hand in self._stage.hands
            if not self._warp_arm(hand, hand.home.tip, hand.home.shape, False)
        }

    def _settle(self, poses: dict[int, Pose]) -> list[Box]:
        """Bring the picture of the resting cards up to date, and return the boxes that changed."""
        before = self._lying
        if len(poses) == len(before) and all(
            c in before and before[c][0] is pose for c, pose in poses.items()
        ):
            return []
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
        boxes = _merged([patch.box for patches in changed for patch in patches])
        repaint(
            self._resting, self._table, [one for _, patches in self._lying.values() for one in patches], boxes
        )
        return boxes

    def _card(self, card: int, pose: Pose) -> list[Patch]:
        quad = self._camera.project(*card_corners(pose, self._outline))
        area = cv2.contourArea(quad, oriented=True)
        if abs(area) < _EDGE_ON_PIXELS:
            return []
        face_up = (area < 0) != self._camera.mirrored
        sprite, size = self._props.card(card, face_up, pose), self._camera.size
        patches = warp(sprite, quad[[1, 0, 3, 2]] if face_up else quad, size)
        if pose.lift:
            below = card_corners(pose, self._outline)[0] + self._props.cast_mm * pose.lift
            return warp(self._props.card_shadow, self._camera.project(below), size) + patches
        return patches

    def _arm(self, hand: Hand, time: float) -> list[Patch]:
        if hand in self._rest_unseen and hand.track.at(time) is hand.home:
            return []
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


def _merged(boxes: list[Box]) -> list[Box]:
    """Boxes that cover the same and a little more, but do not overlap, so that nothing is painted twice."""
    pieces = sorted(
        (row, left, right)
        for left, top, right, bottom in boxes
        for row in range(top - top % BAND_ROWS, bottom, BAND_ROWS)
    )
    merged: list[Box] = []
    for row, left, right in pieces:
        if merged and merged[-1][1] == row and left <= merged[-1][2]:
            left, _, before, _ = merged.pop()
            right = max(right, before)
        merged.append((left, row, right, row + BAND_ROWS))
    return merged
