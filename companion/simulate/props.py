"""The table, the cards and the arms of one film, each drawn when it is first needed."""

import cmath
import math
from functools import cached_property

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.hands import SLEEVES, draw_arm, skin_tone
from companion.simulate.art.paint import cut_out, pick
from companion.simulate.art.tables import draw_table
from companion.simulate.camera import Camera
from companion.simulate.deck import Deck, pixels
from companion.simulate.held_out import surroundings
from companion.simulate.scenario import DOTTED, Hazard, Scenario
from companion.simulate.sprites import Sprite, make_sprite
from companion.simulate.tracks import Hand, Head, Pose

_ARM_PALMS, _DRAWN_PALMS = 24, 8  # An arm must leave the picture; beyond the elbow its sleeve is repeated.
_DRAWN_PALM_PX = 72
_BACK_HEADS = 7
_SHEEN_MM = 220  # How far from the lamp's reflection cards still shine.
_TABLE_PX = 1400  # Beyond this the surface is mirrored.


class Props:
    def __init__(self, scenario: Scenario, deck: Deck, camera: Camera) -> None:
        self._scenario, self._deck = scenario, deck
        middle = camera.project(np.array([0j, 1 + 0j]))
        self._px_per_mm = float(np.linalg.norm(middle[1] - middle[0]))
        self._softness_px = 0.9 if Hazard.SOFT_AND_GRAINY in scenario else 0.4
        self._sides: dict[tuple[bool, int], Sprite] = {}
        self._arms: dict[tuple[int, bool, str, bool], tuple[Sprite, Array]] = {}
        self._table_px_per_mm = min(self._px_per_mm, 2.0)
        card_px = self._table_px_per_mm * deck.size_mm[0]
        rng, size = scenario.random("table"), (_TABLE_PX, _TABLE_PX)
        if scenario.table == DOTTED:
            self._table = surroundings.dotted_cloth(rng, size, card_px)
        else:
            self._table = draw_table(rng, size, scenario.table, card_px)
        rng = scenario.random("lamp")
        self.cast_mm = cmath.rect(rng.uniform(35, 80), rng.uniform(0, math.tau))
        """Where the shadow of an arm falls."""
        self._cast_depth, self._sheen = rng.uniform(0.25, 0.45), rng.uniform(0.35, 0.65)
        self._reflection = complex(*rng.uniform(-120, 120, 2))

    def table(self, camera: Camera) -> Image:
        step, first = 1 / self._table_px_per_mm, -_TABLE_PX / 2 / self._table_px_per_mm
        matrix = camera.homography @ np.array([[step, 0, first], [0, step, first], [0, 0, 1]])
        seen = cv2.warpPerspective(self._table, matrix, camera.size, borderMode=cv2.BORDER_REFLECT)
        return cv2.GaussianBlur(seen, (0, 0), self._softness_px + 0.2)

    def card(self, card: int, face_up: bool, pose: Pose) -> Sprite:
        """A side of a card, or the toy of that number."""
        sprite = self._side(card, face_up)
        if Hazard.SHEEN not in self._scenario:
            return sprite
        # Each card is bent in its own way, and the least nudge moves the light on it.
        middle = 0.8 * math.sin(2.4 * card + 5 * pose.angle + (pose.at.real + pose.at.imag) / 18 + face_up)
        strength = self._sheen * math.exp(-((abs(pose.at - self._reflection) / _SHEEN_MM) ** 2))
        return sprite.shining(0.6 * math.sin(card) + pose.angle, middle, strength)

    @cached_property
    def card_shadow(self) -> Sprite:
        """Under a card in the air."""
        blank = cut_out(np.zeros_like(self._deck.backs[0]), self._deck.corner_share)
        sprite = make_sprite(blank, 24, 1.5, 1.0, 1.2)
        return Sprite(sprite.image // 3, sprite.inner)

    def _side(self, card: int, face_up: bool) -> Sprite:
        deck = self._deck
        own = deck.cards[card] if card < len(deck.cards) else None
        draw = own and (own.draw if face_up else own.draw_back)
        key = face_up, ~own.pack if own and not draw else card
        if key not in self._sides:
            if own:
                image = cut_out(draw() if draw else deck.backs[own.pack], deck.corner_share)
            else:
                image = surroundings.toy(self._scenario.random(f"toy {card}"), pixels(deck.size_mm))
            width_px, shadow_px = deck.size_mm[0] * self._px_per_mm, (0.8 if own else 2) * self._px_per_mm
            self._sides[key] = make_sprite(image, width_px, shadow_px, 0.6, self._softness_px)
        return self._sides[key]

    def arm(self, hand: Hand, shape: str, hurried: bool) -> tuple[Sprite, Array]:
        """The sprite, and its corners on the table for a right arm that points up with its fingertip at 0."""
        casts = Hazard.CAST_SHADOWS in self._scenario
        key = hand.player, casts and hand.left, shape, hurried
        if key not in self._arms and hurried:
            sprite, corners = self.arm(hand, shape, False)
            self._arms[key] = sprite.smeared(int(8 * self._px_per_mm) + 1), corners
        elif key not in self._arms:
            sprite, corners = self._draw_arm(hand, shape)
            if casts:
                px_per_mm = float(sprite.inner[1, 0] - sprite.inner[0, 0]) / abs(corners[1] - corners[0])
                offset = self.cast_mm * px_per_mm * 1j / hand.back_from(0j)
                sprite = sprite.casting(-offset.conjugate() if hand.left else offset, self._cast_depth)
            self._arms[key] = sprite, corners
        return self._arms[key]

    def _draw_head(self, head: Head) -> tuple[Sprite, Array]:
        image = surroundings.head(self._scenario.random(f"head {head.player}"), _BACK_HEADS)
        corners = np.array([-1, 1, 1 + _BACK_HEADS * 1j, -1 + _BACK_HEADS * 1j]) * head.palm_mm
        return make_sprite(image, image.shape[1], 4, 0.55, 0.6), corners

    def _draw_arm(self, hand: Hand, shape: str) -> tuple[Sprite, Array]:
        if isinstance(hand, Head):
            return self._draw_head(hand)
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
