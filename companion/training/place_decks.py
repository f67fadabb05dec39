"""Decks for the place network, drawn so that no card's own look says which side it is."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.backs import PAPER, draw_back
from companion.simulate.art.paint import (
    Rng,
    Size,
    any_colour,
    any_word,
    filled,
    hsv,
    noise,
    pick,
    resized,
    rounded_mask,
    scaled,
    shaded,
    stamp,
)
from companion.training.cartoons import print_cartoon
from companion.training.library import Library
from companion.training.playing_cards import PlayingCards
from companion.training.props import loot_face, picture_face, print_stamp, with_emblem

WIDTH = 56
# Less print than this, in grey levels on its strongest twentieth, is no picture to a child either.
FAINTEST_PRINT = 22


@dataclass(frozen=True)
class Deck:
    length: float
    """In card widths."""
    round: bool
    thickness: float
    sheen: float
    card: Callable[[bool], Array]
    """Draws one card, face up or not, as a BGRA sprite."""


class Decks:
    def __init__(self, rng: Rng, library: Library) -> None:
        self._rng, self._library = rng, library
        playing = PlayingCards(rng, library)
        self._faces = [resized(playing.any_face(), (WIDTH, 78)) for _ in range(150)]
        self._backs = [resized(playing.any_back(), (WIDTH, 78)) for _ in range(150)]
        self._pictures = [picture_face(rng, library, (WIDTH, 64)) for _ in range(300)]
        self._loot = [loot_face(rng, library, (WIDTH, 96)) for _ in range(150)]

    def draw(self, table: Image) -> Deck:
        rng = self._rng
        kind = pick(rng, ["playing"] * 5 + ["pictures"] * 4 + ["loot"] * 3 + ["one ground"] * 15)
        disc = kind in ("pictures", "one ground") and rng.random() < 0.25
        length = {"playing": rng.uniform(1.35, 1.6), "loot": rng.uniform(1.3, 2.1)}.get(
            kind, 1 if disc or rng.random() < 0.65 else rng.uniform(1, 2)
        )
        size = WIDTH, int(WIDTH * length)
        back, faces = (
            self._one_ground(size, table) if kind == "one ground" else self._two_grounds(kind, size, table)
        )
        if rng.random() < 0.07 and not disc:
            back, faces = _sleeved(rng, back, faces)
        corner = 0.5 if disc else rng.uniform(0.03, 0.08) if kind == "playing" else rng.uniform(0, 0.2)
        mask, tile = rounded_mask(size, corner * WIDTH), kind != "playing" and rng.random() < 0.4
        grain = rng.uniform(0.015, 0.09) * (kind == "one ground" and rng.random() < 0.4)
        shades = rng.uniform(0.02, 0.1) if grain else 0.015

        def card(face_up: bool) -> Array:
            picture = pick(rng, faces) if face_up else back
            if grain:  # No two wooden tiles are alike.
                picture = shaded(
                    picture, 1 + grain * noise(rng, size, *rng.permutation([WIDTH, rng.uniform(1.5, 8)]))
                )
            gains = np.exp(rng.normal(0, shades) + rng.normal(0, shades / 3, 3))
            return np.dstack([cv2.transform(picture, np.diag(gains)), mask])

        sheen = rng.uniform(0.15, 0.75) * (rng.random() < (0.4 if kind == "one ground" else 0.25))
        return Deck(length, disc, rng.uniform(0.02, 0.1) * tile, sheen, card)

    def _two_grounds(self, kind: str, size: Size, table: Image) -> tuple[Image, list[Image]]:
        rng = self._rng
        stock = {"playing": self._faces, "loot": self._loot}.get(kind, self._pictures)
        faces = [resized(pick(rng, stock), size) for _ in range(5)]
        if kind == "playing":
            back = pick(rng, self._backs)
            back = resized(back[7:-7, 7:-7] if rng.random() < 0.15 else back, size)
            if (chance := rng.random()) < 0.1:
                faces = [cv2.bitwise_not(face) for face in faces]
                back = cv2.bitwise_not(back) if rng.random() < 0.5 else back
            elif chance < 0.35:
                return _on_dark_ground(rng, back, faces)
        elif rng.random() < 0.15:
            return faces[0], [face for face in faces if _print(face, faces[0]) > FAINTEST_PRINT] or [
                ~faces[0]
            ]
        else:
            back = resized(draw_back(rng, (96, 96 * size[1] // WIDTH)), size)
        if rng.random() < 0.15:
            spot = table[rng.integers(len(table)), rng.integers(len(table))] * rng.uniform(0.75, 1.3)
            back = cv2.add(back, (*(spot - back.mean(axis=(0, 1))), 0))
        if rng.random() < 0.08:
            back = cv2.addWeighted(back, faint := rng.uniform(0, 0.4), cv2.blur(back, size), 1 - faint, 0)
        if kind != "playing" and rng.random() < (0.6 if kind == "loot" else 0.2):
            back = with_emblem(rng, self._library, back)
        return back, faces

    def _one_ground(self, size: Size, table: Image) -> tuple[Image, list[Image]]:
        """Every design is printed on the same ground, and any one of them is the back."""
        rng = self._rng
        wood = hsv(rng.uniform(10, 42), rng.uniform(0.15, 0.55), rng.uniform(0.55, 0.95))
        like_table = scaled(cv2.mean(table)[:3], rng.uniform(0.85, 1.3))
        dark = hsv(rng.uniform(0, 360), rng.random(), rng.uniform(0.05, 0.25))
        ground = filled(
            size, pick(rng, [PAPER, PAPER, PAPER, wood, wood, wood, like_table, dark, dark, any_colour(rng)])
        )
        if rng.random() < 0.2:
            far = size[0] - 1, size[1] - 1
            cv2.rectangle(ground, (0, 0), far, pick(rng, [PAPER, any_colour(rng)]), int(rng.integers(3, 12)))
        elif rng.random() < 0.15:
            inset = int(rng.integers(2, 7))
            cv2.rectangle(ground, (inset, inset), (size[0] - 1 - inset, size[1] - 1 - inset), any_colour(rng))
        strength = min(rng.uniform(0.35, 2.2), 1)
        # In the same inks and one size, only their shapes tell the figures apart.
        inks = pick(rng, [np.array([[0] * 3, [255] * 3]), np.array([any_colour(rng), any_colour(rng)])])
        one_style = (
            (rng.uniform(0.5, 0.95), np.linspace(inks[0], inks[1], 256)) if rng.random() < 0.33 else None
        )
        plain = one_style is None and rng.random() < 0.45
        back = ground if plain else self._design(ground, 1, one_style, rng.random() < 0.15)
        faces: list[Image] = []
        while len(faces) < 4:
            face = self._design(ground, strength, one_style)
            if min(_print(face, ground), _print(face, back)) > FAINTEST_PRINT:
                faces.append(face)
            elif (strength := min(strength + 0.1, 1)) == 1 and rng.random() < 0.1:
                one_style = None  # Those inks may not show on this ground.
        return back, faces

    def _design(
        self, ground: Image, strength: float, style: tuple[float, Array] | None, word_alone: bool = False
    ) -> Image:
        """`style` is the share of the card that the figure fills, and its colour for each grey level."""
        rng, design, (height, width) = self._rng, ground.copy(), ground.shape[:2]
        x, y = rng.normal((width / 2, height / 2), width * 0.04)
        ink = pick(rng, [any_colour(rng), (25, 25, 25), PAPER])
        figure = "none" if word_alone else pick(rng, ["stamp"] * 6 + ["cartoon"] * 5 + ["shape", "letter"])
        side = int(width * (style[0] if style else rng.uniform(0.3, 0.9)))
        if figure == "stamp":
            print_stamp(rng, self._library, design, side, x, y)
        elif figure == "cartoon":
            print_cartoon(rng, design, side, x, y)
        elif figure == "shape":
            stamp(
                design, any_colour(rng), rounded_mask((side * 2 // 3,) * 2, side * rng.uniform(0, 0.33)), x, y
            )
        elif figure == "letter":
            stamp(design, ink, resized(any_word(rng, 1), (side * 2 // 3, side)), x, y)
        if figure == "none" or rng.random() < 0.25:
            word = resized(any_word(rng, 5), (int(width * rng.uniform(0.5, 0.8)), int(rng.integers(6, 14))))
            stamp(design, ink, word, width / 2, height * rng.uniform(0.5, 0.85))
        if style:
            printed = cv2.absdiff(design, ground).max(axis=2) > 0
            design[printed] = style[1][design[printed].mean(axis=1).astype(int)]
        return cv2.addWeighted(design, strength, ground, 1 - strength, 0)


def _print(picture: Image, ground: Image) -> float:
    return float(np.quantile(cv2.absdiff(picture, ground)[::2, ::2].max(axis=2), 0.95))


def _on_dark_ground(rng: Rng, back: Image, faces: list[Image]) -> tuple[Image, list[Image]]:
    """Paper turns dark and black ink light, while colours stay. The back's print may be hardly visible."""
    ground = np.array(hsv(rng.uniform(0, 360), rng.random() ** 2, rng.uniform(0.04, 0.22)))

    def reprinted(card: Image, strength: float) -> Image:
        ink = card + (255.0 - card.max(axis=2, keepdims=True) - card.min(axis=2, keepdims=True))
        if np.median(ink) > np.median(card):  # It was dark already.
            ink = card.astype(float)
        return np.asarray((ground + strength * ink * (1 - ground / 255)).astype(np.uint8))

    strength = rng.uniform(0.5, 1)
    return reprinted(back, rng.uniform(0.2, 1) ** 2), [reprinted(face, strength) for face in faces]


def _sleeved(rng: Rng, back: Image, faces: list[Image]) -> tuple[Image, list[Image]]:
    colour, rim = any_colour(rng), int(rng.integers(2, 5))

    def in_sleeve(card: Image) -> Image:
        framed = cv2.copyMakeBorder(card, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=colour)
        return resized(cv2.convertScaleAbs(framed, alpha=0.88, beta=20), (card.shape[1], card.shape[0]))

    opaque = filled((back.shape[1], back.shape[0]), colour)
    return in_sleeve(opaque if rng.random() < 0.6 else back), [in_sleeve(face) for face in faces]
