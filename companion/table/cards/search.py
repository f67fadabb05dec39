"""Proposes outlines away from the known places: around a card that is missing, and where something is new."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Quad
from companion.table.cards.places import NOVEL
from companion.table.cards.track import Track
from companion.table.deal.survey import Surveyor
from companion.table.motion.scene import Scene
from companion.table.motion.stencils import window_around
from companion.table.plane.layout import Layout
from companion.table.plane.outline import scaled, size
from companion.table.plane.shot import Shot

SEARCH_SECONDS = 0.25
# A patch that has changed and come to rest is searched for a card if it has this share of a card's area.
NEW_CARD_SHARE = 0.25


class Search:
    def __init__(self, surveyor: Surveyor, scene: Scene) -> None:
        self._surveyor, self._scene = surveyor, scene
        self._searched = -math.inf
        self._missing: set[Track] = set()

    def proposals(
        self, shot: Shot, missing: Sequence[Track], cards: Array, layout: Layout, taken: Sequence[Track] = ()
    ) -> list[Quad]:
        """`cards` is the mask of all known places."""
        # A card that has just left may be held over a neighbour, which would take its face for its own.
        just_left, self._missing = not self._missing.issuperset(missing), set(missing)
        if shot.time - self._searched < SEARCH_SECONDS and not just_left:
            return []
        self._searched = shot.time
        still = self._scene.still_for(SEARCH_SECONDS)
        new = cv2.subtract(cv2.bitwise_and(self._scene.unseen, still), cards)
        outlines = self._in_patches(shot, self._patches(new, still), layout) + self._in_gaps(taken, new)
        for track in missing:
            # A back that is slid onto a place where one has just lain changes nothing there.
            far = not track.face_up and track.belief.gone_seconds > 4 * SEARCH_SECONDS
            around = self._around(shot, layout.outline if far else track.outline, 1.4, layout)
            outlines += [_sized(outline, layout) for outline in around]
            outlines += [] if track.face_up or track.sighting else self._beside(track.outline)
        return outlines

    def last_proposals(self, shot: Shot, rested: Array, layout: Layout) -> list[Quad]:
        """Among the cards, in all that is new. When it first came to rest a hand may have lain on it."""
        patches = self._patches(cv2.bitwise_and(rested, self._scene.foreign))
        return self._in_patches(
            shot, [p for p in patches if layout.holds(p.mean(axis=0).tolist(), 1)], layout
        )

    def _in_gaps(self, taken: Sequence[Track], new: Array) -> list[Quad]:
        """Cards are put back and slid where others have lain. Of a pale one, only the emblem may be new."""
        scene, new = self._scene, cv2.bitwise_and(new, self._scene.foreign)
        if cv2.countNonZero(new) < NOVEL * scene.card_pixels**2 / 2:
            return []
        gaps = [card.outline for card in taken if scene.share_of(new, card.outline) >= NOVEL]
        for gap in gaps:
            scene.note_looked(gap)
        return gaps

    def _beside(self, place: Quad) -> list[Quad]:
        """Where its card may be held. Over neighbours of its own colour the finder sees no edge."""
        scene, steps = self._scene, 0.7 * size(place) * np.exp(2j * np.pi * np.arange(8) / 8)
        held = cv2.subtract(scene.foreign, scene.moving)
        outlines = [place + np.array((step.real, step.imag), np.float32) for step in steps]
        shares = [scene.share_of(held, outline) for outline in outlines]
        return [outlines[index] for index in np.argsort(shares)[:-3:-1] if shares[index] > 0.5]

    def _in_patches(self, shot: Shot, patches: Sequence[Array], layout: Layout) -> list[Quad]:
        # The finder may see no more than the emblem on a tile, so a patch of a card's size proposes itself.
        boxes = [cv2.boxPoints(cv2.minAreaRect(patch)) for patch in patches]
        outlines = [box for box in boxes if 0.8 < layout.zoom(box) < 1.4]
        outlines += [outline for patch in patches for outline in self._around(shot, patch, 0.8, layout)]
        # Only the first on each place gets a look, and the box around a slanted card is too large.
        outlines.sort(key=lambda outline: abs(math.log(layout.zoom(outline))))
        return [_sized(outline, layout) for outline in outlines]

    def _around(self, shot: Shot, points: Quad, margin: float, layout: Layout) -> list[Quad]:
        x, y = points.mean(axis=0).tolist()
        width = layout.width_at((x, y))
        points = shot.in_image(points)
        (x0, y0), (x1, y1) = points.min(axis=0) - margin * width, points.max(axis=0) + margin * width
        founds = self._surveyor.propose(shot.image, width, (x0, y0, x1, y1))
        outlines = [shot.on_table(found.corners) for found in founds]
        return [outline for outline in outlines if 0.5 < layout.zoom(outline) < 1.6]

    def _patches(self, rested: Array, still: Array | None = None) -> list[Array]:
        """The inside of a sleeve that moves seems to rest too. So a patch waits until its edge is `still`."""
        scene, patches = self._scene, []
        least = NEW_CARD_SHARE * 1.4 * scene.card_pixels**2
        if cv2.countNonZero(rested) < least / 2:
            return []
        # Of a card with the table's own colour, only the print has changed.
        whole = cv2.morphologyEx(rested, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        # Between close rows, every change of light leaves a net of thin lines.
        thick = cv2.morphologyEx(whole, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
        thick = cv2.dilate(thick, np.ones((3, 3), np.uint8))
        for patch in cv2.findContours(thick, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            if cv2.contourArea(patch) >= least and (still is None or _is_mostly_on(patch[:, 0], still)):
                window = window_around(patch[:, 0])
                cv2.copyTo(scene.current[window], rested[window], scene.looked[window])
                if cv2.countNonZero(cv2.bitwise_and(scene.foreign[window], rested[window])) >= least / 4:
                    patches.append(np.float32(1 / scene.scale) * patch[:, 0].astype(np.float32))
        return patches


def _is_mostly_on(points: Array, mask: Array) -> bool:
    return 3 * int(np.count_nonzero(mask[points[:, 1], points[:, 0]])) > 2 * len(points)


def _sized(outline: Quad, layout: Layout) -> Quad:
    """No card is smaller than one that lies flat."""
    return scaled(outline, 1 / min(layout.zoom(outline), 1))
