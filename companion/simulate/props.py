"""The table, the cards and the arms of one film, each drawn when it is first needed."""

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.hands import SLEEVES, draw_arm, skin_tone
from companion.simulate.art.paint import cut_out, pick
from companion.simulate.art.tables import draw_table
from companion.simulate.camera import Camera
from companion.simulate.deck import Deck
from companion.simulate.scenario import Hazard, Scenario
from companion.simulate.sprites import Sprite, make_sprite
from companion.simulate.tracks import Hand, Pose

_ARM_PALMS, _DRAWN_PALMS = 24, 8  # An arm must leave the picture; beyond the elbow its sleeve is repeated.
_DRAWN_PALM_PX = 72
_TABLE_PX = 1400  # Beyond this the surface is mirrored.


class Props:
    def __init__(self, scenario: Scenario, deck: Deck, camera: Camera) -> None:
        self._scenario, self._deck = scenario, deck
        middle = camera.project(np.array([0j, 1 + 0j]))
        self._px_per_mm = float(np.linalg.norm(middle[1] - middle[0]))
        self._softness_px = 0.9 if Hazard.SOFT_AND_GRAINY in scenario else 0.4
        self._sides: dict[tuple[bool, int], Sprite] = {}
        self._arms: dict[tuple[int, str, bool], tuple[Sprite, Array]] = {}
        self._table_px_per_mm = min(self._px_per_mm, 2.0)
        card_px = self._table_px_per_mm * deck.size_mm[0]
        self._table = draw_table(scenario.random("table"), (_TABLE_PX, _TABLE_PX), scenario.table, card_px)

    def table(self, camera: Camera) -> Image:
        step, first = 1 / self._table_px_per_mm, -_TABLE_PX / 2 / self._table_px_per_mm
        matrix = camera.homography @ np.array([[step, 0, first], [0, step, first], [0, 0, 1]])
        seen = cv2.warpPerspective(self._table, matrix, camera.size, borderMode=cv2.BORDER_REFLECT)
        return cv2.GaussianBlur(seen, (0, 0), self._softness_px + 0.2)

    def card(self, card: int, face_up: bool) -> Sprite:
        deck = self._deck
        key = face_up, card if face_up else deck.cards[card].pack
        if key not in self._sides:
            image = cut_out(deck.cards[card].draw() if face_up else deck.backs[key[1]], deck.corner_share)
            width_px, shadow_px = deck.size_mm[0] * self._px_per_mm, 0.8 * self._px_per_mm
            self._sides[key] = make_sprite(image, width_px, shadow_px, 0.6, self._softness_px)
        return self._sides[key]

    def arm(self, hand: Hand, shape: str, hurried: bool) -> tuple[Sprite, Array]:
        """The sprite, and its corners on the table for a right arm that points up with its fingertip at 0."""
        key = hand.player, shape, hurried
        if key not in self._arms and hurried:
            sprite, corners = self.arm(hand, shape, False)
            self._arms[key] = sprite.smeared(int(8 * self._px_per_mm) + 1), corners
        elif key not in self._arms:
            self._arms[key] = self._draw_arm(hand, shape)
        return self._arms[key]

    def _draw_arm(self, hand: Hand, shape: str) -> tuple[Sprite, Array]:
        # The same generator for every shape gives a player the same skin and sleeve throughout.
        rng = self._scenario.random(f"arm {hand.player}")
        arm = draw_arm(rng, _DRAWN_PALM_PX, shape, skin_tone(rng), pick(rng, SLEEVES), _DRAWN_PALMS)
        upper = arm.sprite[-3 * _DRAWN_PALM_PX : -4]
        more = (_ARM_PALMS - _DRAWN_PALMS) * _DRAWN_PALM_PX
        image = np.vstack([arm.sprite[: -3 * _DRAWN_PALM_PX], _prolonged(upper, more)])
        mm_per_px, (height, width) = hand.palm_mm / _DRAWN_PALM_PX, image.shape[:2]
        corners = (
            np.array([0, width, complex(width, height), height * 1j]) - complex(*arm.fingertip)
        ) * mm_per_px
        width_px = width * mm_per_px * min(self._px_per_mm, 2.0)
        return make_sprite(image, width_px, width_px / 22, 0.55, self._softness_px), corners


def _prolonged(arm: Array, rows: int) -> Array:
    """Continue the arm by mirroring its last stretch back and forth."""
    last = arm[-_DRAWN_PALM_PX:]
    return np.vstack([arm[:-_DRAWN_PALM_PX], cv2.copyMakeBorder(last, 0, rows, 0, 0, cv2.BORDER_REFLECT)])


def card_corners(pose: Pose, outline_mm: Array) -> tuple[Array, Array]:
    """A card's corners on the table and their heights. It turns over about its long axis."""
    sine, cosine = np.sin(np.pi * pose.flip), np.cos(np.pi * pose.flip)
    heights = (outline_mm.real + outline_mm.real.max()) * sine
    return pose.points(outline_mm.real * cosine + 1j * outline_mm.imag), heights
