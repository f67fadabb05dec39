"""Faces that are no French-suited playing card, so that the reader learns to leave them unnamed."""

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art import optics
from companion.simulate.art.backs import PAPER, draw_back
from companion.simulate.art.paint import (
    Colour,
    Rng,
    Size,
    any_colour,
    any_word,
    blend,
    filled,
    hsv,
    lettering,
    noise,
    pick,
    resized,
    rounded_mask,
    scaled,
    stamp,
)
from companion.simulate.art.pips import draw_pips, pip_places
from companion.training.library import CARD, OTHER, PARIS, Library
from companion.training.parts import cut_court, index_glyph
from companion.training.props import loot_face, picture_face, print_stamp, printed_on
from companion.training.regional_art import INK, draw_sign, draw_standing_figure, print_sprite

WIDTH, HEIGHT = CARD
SQUARE = (160, 160)


class ForeignCards:
    def __init__(self, rng: Rng, library: Library) -> None:
        self._rng, self._library = rng, library
        self._hearts = draw_pips(rng)["H"]
        self._courts = [
            cut_court(library.decks[name][rank + "C"], "C").bare for name in PARIS + OTHER for rank in "JQK"
        ]

    def any_face(self) -> Image:
        families = [self._regional] * 8 + [self._picture] * 3 + [self._number] * 3 + [self._scene] * 2
        families += [self._words, self._trading] * 2 + [self._swiss, self._shapes]
        return pick(self._rng, families)()

    def round_face(self) -> Image:
        """A square, to be cut out as a disc."""
        rng = self._rng
        if rng.random() < 0.6:
            return picture_face(rng, self._library, SQUARE)
        image = filled(SQUARE, PAPER)
        for _ in range(rng.integers(4, 10)):
            print_stamp(rng, self._library, image, rng.uniform(22, 55), *rng.uniform(30, 130, 2))
        return image

    def _swiss(self) -> Image:
        card = pick(self._rng, self._library.swiss_faces)
        return resized(card[:, 24:-24], CARD) if self._rng.random() < 0.4 else card

    def _regional(self) -> Image:
        """Spanish, Italian, German and Hungarian suits: coloured signs, and often no index."""
        rng = self._rng
        image = filled(CARD, hsv(rng.uniform(20, 70), rng.uniform(0, 0.12), rng.uniform(0.92, 1)))
        sign, rank = draw_sign(rng), int(rng.integers(1, 15))
        if rng.random() < 0.15:
            sign = pick(rng, self._library.stamps)
        if rank > 10:
            self._court(image, sign)
        elif rng.random() < 0.07:
            self._german_hearts(image, max(rank, 6))
        else:
            self._signs(image, sign, rank)
        inset = int(rng.integers(6, 15))
        if rng.random() < 0.65:
            colour = pick(rng, [INK, INK, (120, 120, 120), any_colour(rng)])
            cv2.rectangle(
                image, (inset, inset), (WIDTH - inset, HEIGHT - inset), colour, pick(rng, [1, 1, 2])
            )
            for gap in np.linspace(0, WIDTH, rng.integers(2, 6))[1:-1].astype(int):
                image[: inset + 2, gap - 6 : gap + 6] = image[-inset - 2 :, gap - 6 : gap + 6] = image[0, 0]
        if rng.random() < 0.7:
            text = str(rank) if rank <= 10 else pick(rng, ["10", "11", "12", "10", "11", "12", "U", "O", "K"])
            side = rng.uniform(11, 22)
            self._index(image, self._glyph(text, side), INK, inset + side * 0.65, inset + side * 0.7)
        if rng.random() < 0.25:  # A maker's mark, a tax stamp or a sticker.
            x, y = rng.normal((WIDTH / 2, HEIGHT / 2), 14)
            print_stamp(rng, self._library, image, rng.uniform(25, 55), x, y)
        return image

    def _signs(self, image: Image, sign: Array, count: int) -> None:
        rng, long = self._rng, sign.shape[0] > 2 * sign.shape[1]
        if count == 1:
            side = rng.uniform(140, 190) if long else rng.uniform(80, 130)
            print_sprite(image, sign, side, WIDTH / 2, HEIGHT / 2, rng.normal(0, 15) * long)
            for y in pick(rng, [[], [40.0, 184.0]]):
                print_stamp(rng, self._library, image, rng.uniform(40, 90), WIDTH / 2, y)
        elif long and rng.random() < 0.35:  # Crossed.
            angle, pairs = rng.uniform(12, 32), count // 2
            for way, number in np.ndindex(2, pairs):
                y = HEIGHT / 2 + (number - (pairs - 1) / 2) * 13
                print_sprite(image, sign, 195 - 9 * pairs, WIDTH / 2, y, angle * (2 * way - 1))
        elif long:
            rows = [count] if count < 4 else [count // 2] * 2
            for row, number in enumerate(rows):
                for x in (np.arange(number) - (number - 1) / 2) * 125 / (number + 0.3) + WIDTH / 2:
                    y = HEIGHT / 2 + (row - (len(rows) - 1) / 2) * 100
                    print_sprite(image, sign, 180 / len(rows), x, y, 180 * row)
            if count > 4 and count % 2:
                print_sprite(image, sign, 90, WIDTH / 2, HEIGHT / 2, 90)
        else:
            side = np.interp(count, (2, 6, 10), (72, 52, 40)) * rng.uniform(0.7, 1.15)
            across, down, scene = rng.uniform(28, 44), rng.uniform(48, 78), rng.random() < 0.2
            for x, y in pip_places(count, rng.random() < 0.5):
                print_sprite(image, sign, side, WIDTH / 2 + x * across, HEIGHT / 2 + y * down - 12 * scene)
            if scene:
                print_stamp(rng, self._library, image, rng.uniform(60, 110), WIDTH / 2, 185)

    def _german_hearts(self, image: Image, count: int) -> None:
        """Shaded hearts in two columns, beside a tendril and over a scene."""
        rng, heart = self._rng, resized(self._hearts, (38, 32))
        ink = filled((38, 32), (45, 35, 205))
        ink[:, 19:] = scaled((45, 35, 205), rng.uniform(0.4, 0.8))
        for number in range(count):
            stamp(image, ink, heart, 36 + 88 * (number % 2), 28 + 32 * (number // 2))
        cv2.line(image, (80, 30), (80, 170), (50, 140, 40), 3)
        print_stamp(rng, self._library, image, rng.uniform(80, 130), WIDTH / 2, 178)

    def _court(self, image: Image, sign: Array) -> None:
        rng, chance = self._rng, self._rng.random()
        if chance < 0.2:  # Double-headed, as in Hungarian and Skat decks.
            image[16:-16, 20:-20] = resized(pick(rng, self._courts), (WIDTH - 40, HEIGHT - 32))
            for x, y in (34, 40), (WIDTH - 34, HEIGHT - 40):
                print_sprite(image, sign, rng.uniform(44, 56), x, y, 180 * (y > 100))
            return
        if chance < 0.45 or rng.random() < 0.15:  # Something to ride or to sit on.
            print_stamp(rng, self._library, image, rng.uniform(110, 150), WIDTH / 2, rng.uniform(115, 150))
        figure = draw_standing_figure(rng, pick(rng, self._courts))
        print_sprite(image, figure, rng.uniform(165, 200), rng.normal(WIDTH / 2, 5), HEIGHT / 2)
        side = rng.uniform(70, 110) if sign.shape[0] > 2 * sign.shape[1] else rng.uniform(30, 50)
        print_sprite(image, sign, side, pick(rng, [40, 120]), side / 2 + 22, rng.normal(0, 12))

    def _number(self) -> Image:
        """One large numeral or sign, again in the corners, as in shedding and rummy games."""
        rng, inset = self._rng, int(self._rng.integers(0, 14))
        colour = hsv(
            pick(rng, [0, 50, 120, 210, rng.uniform(0, 360)]), rng.uniform(0.7, 1), rng.uniform(0.6, 1)
        )
        ground = pick(rng, [colour] * 5 + [PAPER, INK])
        image, middle = filled(CARD, pick(rng, [PAPER] * 5 + [INK])), (WIDTH // 2, HEIGHT // 2)
        stamp(image, ground, rounded_mask((WIDTH - 2 * inset, HEIGHT - 2 * inset), 10), *middle)
        ink = corner_ink = colour if ground == PAPER else PAPER
        if rng.random() < 0.75:
            axes, solid = (int(rng.uniform(42, 62)), int(rng.uniform(60, 104))), rng.random() < 0.55
            angle = pick(rng, [0, rng.uniform(18, 38), rng.uniform(18, 38)])
            cv2.ellipse(image, middle, axes, angle, 0, 360, ink, -1 if solid else 5, cv2.LINE_AA)
            ink = ground if solid else ink
        text = pick(rng, [*"0123456789" * 2, "10", "11", "12", "+2", "+4", "Ø", "%", "S", "W"])
        glyph = self._glyph(text, rng.uniform(55, 105))
        if ground == INK and rng.random() < 0.6:  # Wild cards show every colour.
            for hue in 0, 50, 120, 210:
                patch = rounded_mask((int(rng.uniform(28, 44)), 52), rng.uniform(3, 20))
                stamp(image, hsv(hue, 0.9, 0.9), patch, *rng.normal(middle, (15, 22)))
        else:
            if rng.random() < 0.65:
                stamp(image, INK, cv2.dilate(np.pad(glyph, 4), np.ones((7, 7), np.uint8)), *middle)
            stamp(image, ink, glyph, *middle)
        side = rng.uniform(22, 38)
        self._index(image, self._glyph(text, side), corner_ink, inset + side * 0.6, inset + side * 0.7)
        return image

    def _picture(self) -> Image:
        rng, library, chance = self._rng, self._library, self._rng.random()
        size = pick(rng, [CARD, SQUARE])
        if chance < 0.2:
            return printed_on(rng, library, draw_back(rng, size, pick(rng, ["wooden", "pale"])))
        if chance < 0.35:
            return loot_face(rng, library, CARD)
        image = picture_face(rng, library, size)
        if chance < 0.5:
            self._lines(image, pick(rng, [INK, PAPER]), (25, size[1] - 36, 135, size[1] - 12), 18)
        return image

    def _scene(self) -> Image:
        """A busy picture up to a white border: like a back, but for its symmetry."""
        rng = self._rng
        image = filled(CARD, any_colour(rng))
        for _ in range(rng.integers(2, 8)):
            patch = (noise(rng, CARD, rng.uniform(25, 90)) > rng.uniform(0.2, 1.2)).astype(np.uint8)
            outlines = cv2.findContours(patch, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
            colour = hsv(rng.uniform(0, 360), rng.uniform(0.2, 0.8), rng.uniform(0.5, 1))
            cv2.drawContours(image, outlines, -1, colour, -1)
            cv2.drawContours(image, outlines, -1, scaled(colour, rng.uniform(0.1, 1)), 1)
        for _ in range(rng.integers(1, 5)):
            print_stamp(rng, self._library, image, rng.uniform(50, 150), *rng.normal((80, 112), (25, 40)))
        cv2.rectangle(image, (0, 0), (WIDTH - 1, HEIGHT - 1), PAPER, int(rng.uniform(4, 28)))
        return image

    def _words(self) -> Image:
        rng = self._rng
        pale = hsv(rng.uniform(0, 360), rng.uniform(0, 0.35), rng.uniform(0.8, 1))
        ground, ink = pick(rng, [(pale, INK)] * 4 + [(INK, PAPER), (any_colour(rng), PAPER)])
        width, height = pick(rng, [CARD, CARD[::-1], CARD[::-1]])
        image = filled((width, height), ground)
        if rng.random() < 0.6:
            cv2.rectangle(image, (14, 14), (width - 14, height - 14), scaled(ground, 0.8), pick(rng, [-1, 2]))
        for _ in range(rng.integers(1, 4)):
            top, tall = int(rng.uniform(18, height - 55)), int(rng.uniform(25, 50))
            if rng.random() < 0.5:
                image[top : top + tall, 20:-20] = PAPER if ink == INK else ground
            self._lines(image, ink, (24, top + 4, width - 24, top + tall), int(rng.uniform(9, 26)))
        return image

    def _trading(self) -> Image:
        """A title, a picture and a box of small print inside a border."""
        rng, inset = self._rng, int(self._rng.integers(5, 12))
        image = filled(CARD, pick(rng, [INK, INK, PAPER, (40, 205, 240), any_colour(rng)]))
        inner = WIDTH - 2 * inset, HEIGHT - 2 * inset
        image[inset:-inset, inset:-inset] = _mottled(rng, inner, any_colour(rng))
        end = int(rng.uniform(105, 150))
        image[28:end, 17:-17] = resized(picture_face(rng, self._library, SQUARE), (WIDTH - 34, end - 28))
        if rng.random() < 0.75:
            image[end + 12 : -20, 17:-17] = hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.6, 1))
        self._lines(image, pick(rng, [INK, PAPER]), (18, 14, 110, 26), 10)
        self._lines(image, INK, (22, end + 16, WIDTH - 22, HEIGHT - 24), int(rng.integers(7, 12)))
        return optics.saturate(optics.tone(image, np.exp(rng.normal(0.3, 0.4))), rng.uniform(0.3, 1))

    def _shapes(self) -> Image:
        """Counting and matching cards: a few like shapes, and no index."""
        rng, count = self._rng, int(self._rng.integers(1, 7))
        size = (int(rng.uniform(70, 115)), int(rng.uniform(36, 54))) if count < 4 else (40, 40)
        shape = rounded_mask(size, pick(rng, [2, 20, 20]))
        if rng.random() < 0.5:
            angles = np.linspace(0, 2 * np.pi, pick(rng, [3, 4, 6, 10] if count < 4 else [3, 6, 10]) + 1)
            reach = 1 - 0.5 * (np.arange(len(angles)) % 2) * (len(angles) > 10)
            points = (np.stack([np.sin(angles), np.cos(angles)], 1) * reach[:, None] + 1) * size / 2
            shape = cv2.fillPoly(0 * shape, [points.astype(np.int32)], (255,), cv2.LINE_AA)
        inside = cv2.erode(np.pad(shape, 1), np.ones((7, 7), np.uint8))[1:-1, 1:-1]
        shape = cv2.addWeighted(shape, 1, inside, -pick(rng, [0, 0.7, 1]), 0)
        image, ink = filled(CARD, PAPER), hsv(rng.uniform(0, 360), rng.uniform(0.6, 1), rng.uniform(0.4, 0.9))
        for x, y in pip_places(count) if count > 1 else [(0, 0)]:
            stamp(image, ink, shape, WIDTH / 2 + 36 * x, HEIGHT / 2 + y * (32 if count == 2 else 62))
        return image

    def _glyph(self, text: str, height: float) -> Array:
        rng = self._rng
        glyph = (
            index_glyph(rng, pick(rng, self._library.fonts), text) if rng.random() < 0.5 else lettering(text)
        )
        return resized(glyph, (int(height * min(glyph.shape[1] / len(glyph), 1.1)), int(height)))

    def _index(self, image: Image, glyph: Array, ink: Colour, x: float, y: float) -> None:
        for across in pick(self._rng, [[x], [x], [x], [x, WIDTH - x]]):
            stamp(image, ink, glyph, across, y)
            stamp(image, ink, glyph[::-1, ::-1], WIDTH - across, HEIGHT - y)

    def _lines(self, image: Image, ink: Colour, box: tuple[int, int, int, int], pitch: int) -> None:
        left, top, right, bottom = box
        for y in range(top, bottom - pitch + 1, pitch):
            length = int((right - left) * self._rng.uniform(0.5, 1))
            word = any_word(self._rng, min(max(int(1.6 * length / pitch), 2), 14))
            stamp(image, ink, resized(word, (length, int(pitch * 0.75))), (left + right) / 2, y + pitch / 2)


def _mottled(rng: Rng, size: Size, colour: Colour) -> Image:
    mask = np.clip(noise(rng, size, rng.uniform(3, 30)) * 60 + 128, 0, 255).astype(np.uint8)
    return blend(filled(size, colour), filled(size, scaled(colour, rng.uniform(0.5, 1))), mask)
