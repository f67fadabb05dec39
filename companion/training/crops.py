"""Renders single cards as a camera sees them, cut out as the reader gets them."""

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art import optics
from companion.simulate.art.hands import draw_arm
from companion.simulate.art.paint import Rng, cut_out, lay, pick
from companion.training.library import CARD, Library
from companion.training.playing_cards import PlayingCards
from companion.training.props import add_clutter, any_surface, lookalike, picture_face
from companion.training.scenes import CORNERS, lay_arm, rotation
from companion.vision.geometry import turned
from companion.vision.reader import BACK, FACE_UP, FACES, NO_CARD, RANKS, SIDEWAYS, SUITS, crop

NO_FACE = -1
TABLE_SIDE = 320
# Courts and aces differ most between makers; number cards can be counted.
_FACE_MIX = [rank + suit for rank in (*RANKS, *"AJQK", *"JQK", *"JQK") for suit in SUITS] + ["AS"] * 2
_SUBJECTS = {
    "face": 0.7,
    "joker": 0.015,
    "sideways": 0.045,
    "back": 0.095,
    "table": 0.03,
    "lookalike": 0.04,
    "hand": 0.03,
    "picture": 0.025,
    "part": 0.02,
}
_KINDS = {"face": FACE_UP, "joker": FACE_UP, "sideways": SIDEWAYS, "back": BACK}
MAX_HIDDEN = 0.85


class Crops:
    def __init__(self, rng: Rng, library: Library) -> None:
        self._rng, self._library = rng, library
        self._playing = PlayingCards(rng, library)
        self._arms = [draw_arm(rng, 80, length_palms=6) for _ in range(80)]
        self._tables = [any_surface(rng, library, (TABLE_SIDE,) * 2, rng.uniform(40, 90)) for _ in range(200)]

    def __call__(self) -> dict[str, Array]:
        rng = self._rng
        subject = str(rng.choice(list(_SUBJECTS), p=list(_SUBJECTS.values())))
        face = "joker" if subject == "joker" else pick(rng, _FACE_MIX)
        width = float(np.clip(np.exp(rng.normal(np.log(66), 0.33)), 34, 120))
        image, quad = self._place(width)
        card, kind = self._card(subject, face), _KINDS.get(subject, NO_CARD)
        if subject == "lookalike":
            middle = quad.mean(axis=0)
            lay(image, lookalike(rng, self._library), (quad - middle) * rng.uniform(0.95, 1.3) + middle, 0.3)
        elif card is None:
            for _ in range(pick(rng, [0, 0, 1, 2, 3])):
                add_clutter(rng, self._library, image, width)
        else:
            self._lay(image, card, quad, width)
        handled = subject == "hand" or rng.random() < (0.45 if subject == "back" else 0.17)
        if handled and self._cover(image, quad, width, subject == "hand") > MAX_HIDDEN:
            kind = NO_CARD
        image = optics.any_camera(rng, image, rng.uniform(0.45, 1.15) * max(width / 75, 1))
        quad = self._misplaced(quad, width) if subject == "part" else quad
        error = width * pick(rng, [0.008, 0.015, 0.02, 0.03, 0.04])
        quad = quad + rng.normal(0, error, (4, 2)) + rng.normal(0, error / 2, 2)
        if subject == "sideways" or (kind in (BACK, NO_CARD) and rng.random() < 0.2):
            quad = turned(quad)
        return {
            "image": crop(image, quad),
            "kind": np.array(kind),
            "face": np.array(FACES.index(face) if kind == FACE_UP else NO_FACE),
        }

    def _place(self, width: float) -> tuple[Image, Array]:
        """A piece of table, and a card's corners on it."""
        rng = self._rng
        angle = pick(rng, [0, np.pi / 2, rng.uniform(0, np.pi)]) + rng.normal(0, 0.1)
        squash = rng.uniform(0.8, 1) if rng.random() < 0.7 else rng.uniform(0.5, 0.8)
        quad = (CORNERS * (1, 1.42) * width) @ rotation(angle) * (1, squash)
        size = (np.ptp(quad, axis=0) + 0.25 * width).astype(int)
        x, y = rng.integers(0, TABLE_SIDE - size)
        return pick(rng, self._tables)[y : y + size[1], x : x + size[0]].copy(), quad + size / 2

    def _card(self, subject: str, face: str) -> Image | None:
        if subject in ("table", "hand", "lookalike"):
            return None
        if subject == "picture":
            return picture_face(self._rng, self._library, pick(self._rng, [CARD, (160, 160)]))
        return self._playing.any_back() if subject == "back" else self._playing.face(face)

    def _lay(self, image: Image, card: Image, quad: Array, width: float) -> None:
        rng = self._rng
        if rng.random() < 0.25:  # Heavier or lighter print.
            spread = pick(rng, [cv2.erode, cv2.dilate])(card, np.ones((2, 2), np.uint8))
            card = cv2.addWeighted(card, 0.3, spread, 0.7, 0)
        # Averaging first is what a sensor's pixels do; `lay` alone would keep fine lines too crisp.
        sprite = cut_out(cv2.blur(card, (2, 2)), rng.uniform(0.03, 0.08))
        if rng.random() < 0.06:  # On a pile.
            lay(image, cut_out(self._playing.any_face()), quad + rng.normal(0, width * 0.15, 2))
        lay(image, sprite, quad, pick(rng, [0, 0.4]), (rng.normal(), rng.normal()))

    def _cover(self, image: Image, quad: Array, width: float, wholly: bool) -> float:
        """Lay a hand on the card, and return the share of it that is hidden."""
        rng = self._rng
        arm, palm = pick(rng, self._arms), width * rng.uniform(0.9, 1.7)
        if wholly and rng.random() < 0.7:  # The back of the hand or the sleeve, not the fingertips.
            arm = type(arm)(
                arm.sprite, (arm.sprite.shape[1] / 2, arm.sprite.shape[0] * rng.uniform(0.15, 0.7))
            )
        window, mask = lay_arm(rng, image, arm, quad.mean(axis=0) + rng.normal(0, width * 0.35, 2), palm)
        card = cv2.fillConvexPoly(np.zeros(image.shape[:2], np.uint8), quad.astype(np.int32), (1,))
        return float(card[window][mask > 127].sum() / card.sum())

    def _misplaced(self, quad: Array, width: float) -> Array:
        """A small part of the card, or a box that is mostly beside it."""
        rng, middle = self._rng, quad.mean(axis=0)
        if rng.random() < 0.6:
            return np.asarray(
                (quad - middle) * rng.uniform(0.25, 0.55) + middle + rng.normal(0, width * 0.15, 2)
            )
        return np.asarray(
            quad + (quad[pick(rng, [1, 3])] - quad[0]) * pick(rng, [-1, 1]) * rng.uniform(0.55, 0.8)
        )
