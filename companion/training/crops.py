"""Renders single cards as a camera sees them, cut out as the reader gets them."""

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.cards import FACES, RANKS, SUITS
from companion.simulate.art import optics
from companion.simulate.art.backs import draw_back
from companion.simulate.art.hands import draw_arm
from companion.simulate.art.paint import Rng, any_colour, cut_out, filled, hsv, lay, pick, scaled
from companion.training.finishes import darkened, sleeved, with_sheen
from companion.training.foreign_cards import SQUARE, ForeignCards
from companion.training.library import Library
from companion.training.playing_cards import PlayingCards
from companion.training.props import add_clutter, any_surface, lookalike
from companion.training.scenes import CORNERS, lay_arm, rotation
from companion.vision.geometry import turned
from companion.vision.reader import BACK, FACE_UP, FOREIGN, NO_CARD, SIDEWAYS, crop

NO_FACE = -1
TABLE_SIDE = 320
# Courts and aces differ most between makers; number cards can be counted.
_FACE_MIX = [rank + suit for rank in (*RANKS, *"AJQK", *"JQK", *"JQK") for suit in SUITS] + ["AS"] * 2
_SUBJECTS = {
    "face": 0.555,
    "joker": 0.012,
    "sideways": 0.04,
    "foreign": 0.18,
    "back": 0.095,
    "table": 0.025,
    "dot": 0.02,
    "lookalike": 0.03,
    "hand": 0.025,
    "part": 0.018,
}
_KINDS = {"face": FACE_UP, "joker": FACE_UP, "sideways": SIDEWAYS, "foreign": FOREIGN, "back": BACK}
DARK_SHARE, SLEEVED_SHARE, ROUND_SHARE, MODERN_SHARE = 0.22, 0.1, 0.08, 0.25
# A sheen hardly shows on white paper, so dark cards get it more often.
GLOSSY_SHARE, DARK_GLOSSY_SHARE = 0.15, 0.5
MAX_HIDDEN = 0.85


class Crops:
    def __init__(self, rng: Rng, library: Library) -> None:
        self._rng, self._library = rng, library
        self._playing = PlayingCards(rng, library)
        self._foreign = ForeignCards(rng, library)
        self._arms = [draw_arm(rng, 80, length_palms=6) for _ in range(80)]
        self._tables = [any_surface(rng, library, (TABLE_SIDE,) * 2, rng.uniform(40, 90)) for _ in range(200)]

    def __call__(self) -> dict[str, Array]:
        rng = self._rng
        subject = str(rng.choice(list(_SUBJECTS), p=list(_SUBJECTS.values())))
        face = "joker" if subject == "joker" else pick(rng, _FACE_MIX)
        width = float(np.clip(np.exp(rng.normal(np.log(66), 0.33)), 34, 120))
        image, quad = self._place(width)
        disc = subject in ("foreign", "back") and rng.random() < ROUND_SHARE
        card, kind = self._disc(subject) if disc else self._card(subject, face), _KINDS.get(subject, NO_CARD)
        if subject == "lookalike":
            middle = quad.mean(axis=0)
            lay(image, lookalike(rng, self._library), (quad - middle) * rng.uniform(0.95, 1.3) + middle, 0.3)
        elif subject == "dot":
            self._print_dots(image, quad)
        elif card is None:
            for _ in range(pick(rng, [0, 0, 1, 2, 3])):
                add_clutter(rng, self._library, image, width)
        else:
            quad = self._lay(image, card, quad, width, disc)
        handled = subject == "hand" or rng.random() < (0.45 if subject == "back" else 0.17)
        if handled and self._cover(image, quad, width, subject == "hand") > MAX_HIDDEN:
            kind = NO_CARD
        image = optics.any_camera(rng, image, rng.uniform(0.45, 1.15) * max(width / 75, 1))
        quad = self._misplaced(quad, width) if subject == "part" else quad
        error = width * pick(rng, [0.008, 0.015, 0.02, 0.03, 0.04])
        quad = quad + rng.normal(0, error, (4, 2)) + rng.normal(0, error / 2, 2)
        if subject == "sideways" or (kind != FACE_UP and rng.random() < 0.2):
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
        rng = self._rng
        if subject in ("table", "hand", "lookalike", "dot"):
            return None
        if subject == "foreign":
            return self._foreign.any_face()
        if subject == "back" and rng.random() < 0.1:  # Of a children's deck.
            return draw_back(rng, SQUARE)
        if subject == "back":
            card = self._playing.any_back()
        elif face[0] in "JQK" and rng.random() < MODERN_SHARE:
            card = self._playing.modern_court(face)
        else:
            card = self._playing.face(face)
        return darkened(rng, card) if rng.random() < DARK_SHARE / (2 if subject == "back" else 1) else card

    def _disc(self, subject: str) -> Image:
        if subject == "foreign":
            return self._foreign.round_face()
        return draw_back(self._rng, SQUARE, pick(self._rng, ["ornate", "logo"]))

    def _print_dots(self, image: Image, quad: Array) -> None:
        """A cloth with plain or ringed dots, of which one is in the outline."""
        rng, colour = self._rng, any_colour(self._rng)
        if rng.random() < 0.7:
            pale = hsv(rng.uniform(0, 360), rng.uniform(0, 0.2), rng.uniform(0.7, 1))
            ground, colour = pick(rng, [(pale, colour), (pale, colour), (colour, pale)])
            image[:] = ground
        dot = filled((64, 64), colour)
        for radius in sorted(rng.integers(6, 28, pick(rng, [0, 0, 1, 1, 2])).tolist(), reverse=True):
            ring = pick(rng, [scaled(colour, rng.uniform(0.3, 1.8)), any_colour(rng)])
            cv2.circle(dot, (32, 32), radius, ring, -1, cv2.LINE_AA)
        middle, pitch, turn = quad.mean(axis=0), rng.uniform(1.1, 2), rotation(rng.uniform(0, np.pi))
        outline = (quad - middle) * rng.uniform(0.7, 1.15, 2) + middle
        for step in np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]) @ turn:
            lay(image, cut_out(dot, 0.5), outline + pitch * step @ (quad[[1, 3]] - quad[0]))

    def _lay(self, image: Image, card: Image, quad: Array, width: float, disc: bool) -> Array:
        """Returns the outline that a finder would draw: a sleeve's, or the card's within it."""
        rng = self._rng
        if rng.random() < 0.25:  # Heavier or lighter print.
            spread = pick(rng, [cv2.erode, cv2.dilate])(card, np.ones((2, 2), np.uint8))
            card = cv2.addWeighted(card, 0.3, spread, 0.7, 0)
        # Averaging first is what a sensor's pixels do; `lay` alone would keep fine lines too crisp.
        card, outer = cv2.blur(card, (2, 2)), quad
        if not disc and rng.random() < SLEEVED_SHARE:
            sprite, (across, down) = sleeved(rng, card)
            outer = quad.mean(axis=0) + (CORNERS * (across, down)) @ (quad[[1, 3]] - quad[0])
        else:
            sprite = cut_out(card, 0.5 if disc else rng.uniform(0.03, 0.08))
        if rng.random() < (DARK_GLOSSY_SHARE if np.median(card) < 100 else GLOSSY_SHARE):
            sprite = with_sheen(rng, sprite, rng.uniform(0.2, 0.7))
        if rng.random() < 0.06:  # On a pile.
            lay(image, cut_out(self._playing.any_face()), quad + rng.normal(0, width * 0.15, 2))
        lay(image, sprite, outer, pick(rng, [0, 0.4]), (rng.normal(), rng.normal()))
        return pick(rng, [quad, outer])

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
