"""Goes over the table between the cards a few times a second, for new cards and for what has come to rest."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.table.centre import Centre
from companion.table.cover import RING
from companion.table.eyes import Eyes
from companion.table.scene import NEIGHBOURS, Scene
from companion.table.stencils import paint, window_around
from companion.table.track import size
from companion.vision.finder import VISIBLE_CELLS, Found

SWEEP_SECONDS = 0.3
SEARCH_LOST_SECONDS = 0.8
# What has not moved for this long is part of the table: a cup, a shadow, a resting arm.
PART_OF_TABLE_SECONDS = 1.5
PART_OF_TABLE_BESIDE_CARDS_SECONDS = 6.0
# A patch that has changed and come to rest is searched for a card if it has this share of a card's area.
NEW_CARD_SHARE = 0.25
PATCH_SIZES, PATCH_SCORE = (0.8, 1.4), 0.5


class Sweep:
    def __init__(self, scene: Scene, centre: Centre, eyes: Eyes) -> None:
        self._scene, self._centre, self._eyes = scene, centre, eyes
        self._swept = -math.inf
        self._searched_lost = 0.0

    def run(self, time: float, image: Image, cards: Array) -> Iterator[list[Found]]:
        """What each search proposes. `cards` is the mask of all tracks."""
        if time - self._swept >= SWEEP_SECONDS:
            self._swept = time
            yield from self._search_new(image, cards)
            yield from self._search_lost(image)
            self._absorb(cards)

    def _search_new(self, image: Image, cards: Array) -> Iterator[list[Found]]:
        scene, layout = self._scene, self._centre.layout
        rested = cv2.subtract(cv2.bitwise_and(scene.unseen, scene.still_for(SWEEP_SECONDS)), cards)
        least = NEW_CARD_SHARE * 1.4 * (layout.card_width * scene.scale) ** 2
        if cv2.countNonZero(rested) < least / 2:
            return
        # Between close rows, every change of light leaves a net of thin lines.
        thick = cv2.dilate(cv2.morphologyEx(rested, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8)), NEIGHBOURS)
        for patch in cv2.findContours(thick, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if cv2.contourArea(patch) < least:
                continue
            window = window_around(patch[:, 0])
            foreign = cv2.countNonZero(cv2.bitwise_and(scene.foreground[window], rested[window]))
            cv2.copyTo(scene.current[window], rested[window], scene.looked[window])
            if foreign >= least / 4:
                outline = patch[:, 0] / scene.scale
                x, y = outline.mean(axis=0)
                width = layout.width_at((x, y))
                yield self._eyes.propose(image, width, outline) + _as_a_card(outline, width)

    def _search_lost(self, image: Image) -> Iterator[list[Found]]:
        """A back that is slid onto a place where one has just lain changes nothing there."""
        lost = sum(card.bare_seconds for card in self._centre.cards if not card.face_up)
        if lost > self._searched_lost + SEARCH_LOST_SECONDS or (lost and not self._searched_lost):
            self._searched_lost = lost
            yield self._eyes.propose(image, self._centre.layout.card_width)
        self._searched_lost = min(self._searched_lost, lost)

    def _absorb(self, cards: Array) -> None:
        """Let what has come to rest into the reference, except where it may be hiding a card."""
        scene = self._scene
        resting = cv2.subtract(scene.still_for(PART_OF_TABLE_SECONDS), cards)
        reach = max(round(self._centre.layout.card_width * scene.scale), 1)
        beside = cv2.dilate(cards, np.ones((reach, reach), np.uint8))
        recent = cv2.subtract(scene.foreground, scene.still_for(PART_OF_TABLE_BESIDE_CARDS_SECONDS))
        resting = cv2.subtract(resting, cv2.bitwise_and(beside, recent))
        for track in self._centre.tracks:
            if not track.known or track.hidden_since is not None:
                paint(resting, scene.outline(track.corners, RING[1]), 0)
        scene.absorb(resting)


def _as_a_card(patch: Array, card_width: float) -> list[Found]:
    """The patch's own outline, if it has a card's size. The finder may see no more than an emblem in it."""
    corners = cv2.boxPoints(cv2.minAreaRect(patch.astype(np.float32)))
    fits = PATCH_SIZES[0] < size(corners) / card_width < PATCH_SIZES[1]
    return [Found(corners, PATCH_SCORE, np.ones((VISIBLE_CELLS,) * 2, np.float32))] * fits
