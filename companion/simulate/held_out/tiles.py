"""The makes of children's cards whose two sides are hard to tell apart, and the sleeves of any card."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.printing.cards import paste, picture
from companion.simulate.art.paint import Colour, Rng, Size, filled, hsv, pick, shaded
from companion.simulate.held_out.shapes import SOOT, WHITE, frame, oval, word

SLEEVE_MM = 2
"""How far a sleeve stands out on each side."""


@dataclass(frozen=True)
class Make:
    """Both sides have one ground, and the back has a figure, a word, both or neither."""

    ground: Colour
    figure: str | None
    figure_share: float
    brand: str | None
    rim: Colour | None = None
    disc: bool = False
    grain: float = 0.0
    """The contrast of the wood, which differs from tile to tile and shows through the print."""

    def face(self, rng: Rng, size: Size, art: Array) -> Image:
        card = self._blank(size)
        paste(card, art, 0.5, 0.5, 0.6 if self.disc else 0.72)
        return self._finished(rng, card)

    def back(self, rng: Rng, size: Size) -> Image:
        card, both = self._blank(size), bool(self.figure and self.brand)
        if self.figure:
            paste(
                card, picture(self.figure), 0.5, 0.42 if both else 0.5, self.figure_share * (1 - 0.3 * both)
            )
        if self.brand:
            ink = WHITE if max(self.ground) < 110 else (40, 60, 95)
            word(card, ink, self.brand, 0.5, 0.75 if both else 0.5, 0.11, 0.5)
        return self._finished(rng, card)

    def _blank(self, size: Size) -> Image:
        card = filled(size, self.rim if self.rim and self.disc else self.ground)
        if self.disc:
            oval(card, self.ground, 0.5, 0.5, 0.45, 0.45)
        elif self.rim:
            frame(card, self.rim, 0.06, 0.06)
        return card

    def _finished(self, rng: Rng, card: Image) -> Image:
        if not self.grain:
            return card
        faded = cv2.addWeighted(card, 0.62, filled((card.shape[1], card.shape[0]), self.ground), 0.38, 0)
        x, y = np.meshgrid(*(np.linspace(0, 1, side, dtype=np.float32) for side in card.shape[1::-1]))
        rings = np.hypot(x - rng.uniform(-1, 2), (y - rng.uniform(-2, 3)) * 0.2) * rng.uniform(5, 13)
        gain = rng.uniform(0.95, 1.04) - self.grain * (rings % 1) ** 3
        return shaded(faded, gain.astype(np.float32))


def one_ground(rng: Rng, disc: bool = False, dark: bool = False) -> Make:
    ground = pick(rng, [WHITE, WHITE, hsv(rng.uniform(0, 360), rng.uniform(0.1, 0.4), 0.95)])
    return Make(
        pick(rng, [SOOT, hsv(225, 0.7, 0.25)]) if dark else ground,
        pick(rng, ["thief", "bag"]),
        rng.uniform(0.4, 0.6 if disc else 0.72),
        pick(rng, [None, None, "pairs", "DUETTO"]),
        pick(rng, [None, hsv(rng.uniform(0, 360), 0.7, 0.8)]),
        disc,
    )


def plywood(rng: Rng) -> Make:
    ground = hsv(rng.uniform(24, 40), rng.uniform(0.2, 0.42), rng.uniform(0.78, 0.94))
    figure, brand = pick(rng, [None, "bag"]), pick(rng, [None, "BIRKE", "lumo"])
    return Make(ground, figure, 0.45, brand, grain=rng.uniform(0.06, 0.16))


def in_sleeve(side: Image, margin_px: int, rim: Colour) -> Image:
    """A card behind milky film, in a sleeve whose far side shows round it."""
    image = cv2.copyMakeBorder(side, *(margin_px,) * 4, cv2.BORDER_CONSTANT, value=rim)
    return cv2.convertScaleAbs(image, alpha=0.86, beta=24)
