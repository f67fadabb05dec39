"""Renders small views of a table, with the truth about each card."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.simulate.art import optics
from companion.simulate.art.backs import PAPER, draw_back
from companion.simulate.art.hands import Arm, draw_arm
from companion.simulate.art.paint import (
    Rng,
    Size,
    any_colour,
    cut_out,
    filled,
    lay,
    noise,
    pick,
    resized,
    scaled,
    shaded,
    to_bytes,
)
from companion.simulate.art.tables import draw_table
from companion.training.finishes import with_sheen
from companion.training.library import Library
from companion.training.place_decks import WIDTH, Decks
from companion.training.playing_cards import PlayingCards
from companion.training.props import (
    add_clutter,
    any_surface,
    line_print,
    loot_face,
    picture_face,
    print_dots,
    printed_on,
    striped_cloth,
    with_emblem,
)

# Drawing larger and shrinking gives edges and shadows thinner than a pixel, as in a reduced camera frame.
DRAWN = 240
HAND = 255
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
# A cloth's dot looks just like a flat, plain disc. Only this share is shown, so that one stays likely a card.
DOTS_SHOWN = 0.12


def rotation(angle: float) -> Array:
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def lay_arm(rng: Rng, image: Image, arm: Arm, tip: Array, palm: float) -> tuple[tuple[slice, slice], Array]:
    """Lay an arm from any side with its fingertip at `tip`; returns what `lay` does."""
    height, width = arm.sprite.shape[:2]
    sprite, (x, y) = arm.sprite, arm.fingertip
    if rng.random() < 0.5:
        sprite, x = cv2.flip(sprite, 1), width - x
    if rng.random() < 0.6:  # Veins, tendons and wrinkles make real skin far less even.
        cell = width * rng.uniform(0.015, 0.06)
        relief = 1 + noise(rng, (width, height), cell, cell * rng.uniform(1, 3)) * rng.uniform(0.03, 0.12)
        sprite = np.dstack([shaded(sprite[..., :3], relief), sprite[..., 3]])
    scale = palm * 2.1 / width * np.array([rng.uniform(0.9, 1.2), rng.uniform(0.8, 1.1)])
    quad = (((CORNERS + 0.5) * (width, height) - (x, y)) * scale) @ rotation(rng.uniform(0, 2 * np.pi)) + tip
    if rng.random() < 0.2:
        sprite = optics.motion_blur(sprite, width * rng.uniform(0.02, 0.08), rng.uniform(0, np.pi))
    drop = rng.normal(0, palm * 0.1, 2)
    return lay(image, sprite, quad, rng.uniform(0, 0.5), (drop[0], drop[1]))


@dataclass(frozen=True)
class _Deck:
    length: float
    """In card widths."""
    back: Array
    faces: list[Array]
    thickness: float
    round: bool = False
    casts_shadow: bool = True


@dataclass
class Scene:
    """All but the image is in the pixels of the larger drawing."""

    image: Image
    owner: Array
    """The number, from 1, of the card that is seen at each pixel; or `HAND`, or 0."""
    length: float
    round: bool
    dotted: bool
    cards_only: Array = field(init=False)
    """The same as `owner` before the hands came."""
    quads: list[Quad] = field(default_factory=list)
    face_up: list[bool] = field(default_factory=list)
    vacant: list[Quad] = field(default_factory=list)
    """Where cards have been taken."""


class Tables:
    """What every kind of scene needs: a surface, a view of it, places for cards, and arms."""

    def __init__(self, rng: Rng, library: Library) -> None:
        self._rng, self._library = rng, library
        self._arms: list[Arm] = []

    def _view(self, unit: float) -> Array:
        """From the table, in card widths, to the image."""
        rng = self._rng
        tilt = np.radians(rng.uniform(0, 35) if rng.random() < 0.5 else rng.uniform(35, 66))
        shear = rng.normal(0, 0.6) * np.sin(tilt) * np.cos(tilt)
        depth = np.sin(tilt) * min(rng.uniform(0.02, 0.2), unit / DRAWN / 2)
        slant = np.array([[1, shear, 0], [0, np.cos(tilt), 0], [0, -depth, 1]])
        camera = np.eye(3)
        roll = rng.normal(0, 0.08) if rng.random() < 0.8 else rng.uniform(0, np.pi)
        camera[:2, :2], camera[:2, 2] = rotation(roll) * unit / np.cos(tilt) ** 0.25, DRAWN / 2
        return np.asarray(camera @ slant)

    def _table(self, unit: float) -> Image:
        rng = self._rng
        flat = any_surface(rng, self._library, (DRAWN, DRAWN), unit)
        if (chance := rng.random()) < 0.14:
            flat = striped_cloth(rng, (DRAWN, DRAWN), unit)
        elif chance < 0.38:  # The hardest tables, often with a pattern much finer than the cards.
            kind = pick(rng, ["checked", "checked", "patterned"])
            flat = draw_table(rng, (DRAWN, DRAWN), kind, unit * rng.uniform(0.3, 0.9))
        if rng.random() < 0.2:  # Pale cards stand out least from a pale pattern.
            flat = cv2.convertScaleAbs(flat, alpha=235 / max(float(np.quantile(flat[::8, ::8], 0.9)), 120))
        for _ in range(pick(rng, [0, 0, 0, 0, 1, 1, 2, 3])):
            add_clutter(rng, self._library, flat, unit)
        angle = rng.normal(0, 4) if rng.random() < 0.4 else rng.uniform(0, 360)
        warp = cv2.getRotationMatrix2D((DRAWN / 2, DRAWN / 2), angle, rng.uniform(1.1, 1.45))
        warp[1] *= rng.uniform(0.75, 1)
        return cv2.warpAffine(flat, warp, (DRAWN, DRAWN), borderMode=cv2.BORDER_REPLICATE)

    def _in_perspective(self, table: Image, view: Array, unit: float, dotted: bool) -> Image:
        """Dots and tiles are as foreshortened as the cards, or that alone would tell them apart."""
        flat = cv2.copyMakeBorder(table, DRAWN, DRAWN, DRAWN, DRAWN, cv2.BORDER_REFLECT)
        if dotted:
            print_dots(self._rng, flat, unit * self._rng.uniform(0.8, 1.25))
        onto_table = np.eye(3)
        onto_table[:2, :2] = rotation(pick(self._rng, [0, self._rng.uniform(0, np.pi)])) / unit
        onto_table[:2, 2] = onto_table[:2, :2] @ [-1.5 * DRAWN, -1.5 * DRAWN]
        return cv2.warpPerspective(flat, view @ onto_table, (DRAWN, DRAWN), borderMode=cv2.BORDER_REFLECT)

    def _paper_table(self) -> Image:
        """As white as the cards, so that only their print and a thin shadow show them."""
        return filled((DRAWN, DRAWN), scaled(PAPER, self._rng.uniform(0.85, 1.02)))

    def _places(self, length: float, reach: float) -> list[Array]:
        """Cards' corners on the table, in the order in which they are laid."""
        rng, card = self._rng, CORNERS * (1, length)
        layout = pick(rng, ["rows"] * 9 + ["scattered"] * 8 + ["none"] * 2)
        places: list[Array] = []
        if layout == "rows":
            gap = rng.uniform(0.02, 0.12) if rng.random() < 0.38 else rng.uniform(0.1, 0.7)
            angle = pick(rng, [0, 0, np.pi / 2, rng.uniform(0, np.pi)]) + rng.normal(0, 0.06)
            turn, shift = rotation(angle), rng.uniform(-1, 1, 2)
            count = int(reach) + 1
            for cell in np.ndindex(2 * count + 1, 2 * count + 1):
                at = (np.array(cell) - count) * (1 + gap, length + gap) + shift
                if np.hypot(*at) < reach:
                    places.append(
                        (card @ rotation(rng.normal(0, gap / 7)) + at + rng.normal(0, gap / 7, 2)) @ turn
                    )
        elif layout == "scattered":
            spacing, taken = (1 + length) / 2 * pick(rng, [0.75, 1.1, 1.25, 1.25]), np.full((1, 2), 99.0)
            for at in rng.uniform(-0.65 * reach, 0.65 * reach, (rng.integers(2, 40), 2)):
                if np.hypot(*(taken - at).T).min() > spacing:
                    taken = np.vstack([taken, at])
                    places.append(card @ rotation(rng.uniform(0, 2 * np.pi)) + at)
        if places and rng.random() < 0.22:  # An untidy pile, or a card being moved over the others.
            base, mess = pick(rng, places), rng.uniform(0.04, 0.3)
            for _ in range(rng.integers(1, 7)):
                middle = base.mean(axis=0)
                places.append(
                    (base - middle) @ rotation(rng.normal(0, mess)) + middle + rng.normal(0, mess, 2)
                )
        return places

    def _arm(self, image: Image) -> Arm:
        blue, green, red, _ = cv2.mean(image[::8, ::8])
        if red > green > blue and red > 1.2 * blue and self._rng.random() < 0.3:  # Skin as the wood is.
            return draw_arm(self._rng, 44, skin=(blue, green, red), length_palms=9)
        return pick(self._rng, self._arms)


class Scenes(Tables):
    def __init__(self, rng: Rng, library: Library) -> None:
        super().__init__(rng, library)
        self._playing = PlayingCards(rng, library)
        self._faces = [resized(self._playing.any_face(), (80, 112)) for _ in range(500)]
        self._pictures = [picture_face(rng, library, (80, 96)) for _ in range(400)]
        self._loot = [loot_face(rng, library, (72, 120)) for _ in range(400)]
        self._arms = [draw_arm(rng, 56, length_palms=9) for _ in range(150)]
        self._decks = Decks(rng, library)

    def draw(self, unit: float, side: int, flat_discs: bool = False) -> Scene:
        """`unit` is the width, as drawn, of a playing card of the same area. The image is `side` pixels."""
        rng = self._rng
        view = self._view(unit)
        image = self._paper_table() if rng.random() < 0.11 else self._table(min(unit, 90))
        in_perspective = unit < 130 and rng.random() < 0.35
        dotted = in_perspective and rng.random() < 0.4
        if in_perspective:
            image = self._in_perspective(image, view, unit, dotted)
        if flat_discs:
            deck = self._flat_discs(unit)
        elif unit < 1.25 * WIDTH and rng.random() < 0.28:  # Dark, sleeved, or of one ground on both sides.
            odd = self._decks.draw(image)
            faces = [odd.card(True) for _ in range(4)]
            deck = _Deck(odd.length, odd.card(False), faces, odd.thickness, odd.round)
        else:
            deck = self._deck(unit, image, playing=rng.random() < (0.85 if unit > 140 else 0.36))
        scene = Scene(image, np.zeros((DRAWN, DRAWN), np.uint8), deck.length, deck.round, dotted)
        narrower = min((1.4 / deck.length) ** 0.5, 1)
        unit *= narrower
        self._deal(scene, deck, view @ np.diag([narrower, narrower, 1]), unit)
        scene.cards_only = scene.owner.copy()
        for _ in range(0 if unit > 130 else pick(rng, [0, 1, 1, 1, 2, 2])):
            aim = pick(rng, scene.quads).mean(axis=0) if scene.quads else rng.uniform(0, DRAWN, 2)
            tip = aim.clip(unit, DRAWN - unit) + rng.normal(0, unit * 0.4, 2)
            window, mask = lay_arm(rng, image, self._arm(image), tip, unit * rng.uniform(0.75, 1.9))
            scene.owner[window][mask > 110] = HAND
        if rng.random() < 0.15:  # Glare washes out cards and table alike.
            image = cv2.convertScaleAbs(image, alpha=(kept := rng.uniform(0.5, 0.85)), beta=255 * (1 - kept))
        scene.image = optics.any_camera(rng, cv2.resize(image, (side, side)), rng.uniform(0.5, 1.3))
        return scene

    def _deck(self, unit: float, table: Image, playing: bool) -> _Deck:
        rng = self._rng
        loot = not playing and rng.random() < 0.33
        disc = not playing and not loot and rng.random() < 0.45
        length = rng.uniform(1.35, 1.6) if playing else pick(rng, [1, 1, 1, rng.uniform(1, 1.7), 2])
        length = 1 if disc else pick(rng, [rng.uniform(1.3, 1.7), rng.uniform(1.8, 2.1)]) if loot else length
        corner = 0.5 if disc else rng.uniform(0.03, 0.08) if playing else rng.uniform(0, 0.2)
        size: Size = (int(min(unit * 1.2, 160)), int(min(unit * 1.2, 160) * length))
        kind = pick(rng, ["ornate", "plain", "plain", "logo", "logo", "logo", "wooden", "wooden", "pale"])
        ground = self._playing.any_back() if playing else draw_back(rng, (96, int(96 * length)), kind)
        if playing and rng.random() < 0.2:  # Printed to the edge, neighbours run into each other.
            ground = _without_border(ground)
        elif kind != "wooden" and rng.random() < (0.22 if playing else 0.25):
            ground = self._boldly_patterned(ground)
        back = ground = self._camouflaged(ground, table)
        if disc and rng.random() < 0.25:
            back = ground = filled(size, any_colour(rng))
        elif not playing and kind != "ornate" and rng.random() < (0.7 if loot else 0.25):
            back = with_emblem(rng, self._library, ground, pick(rng, [0.5, 0.5, 0.1]))
        stock = self._faces if playing else self._loot if loot else self._pictures
        faces = [pick(rng, stock) for _ in range(4)]
        if not playing and kind in ("wooden", "pale") and rng.random() < 0.7:
            faces = [printed_on(rng, self._library, back) for _ in faces] if back is ground else faces
        if playing and unit > 90:
            faces = [self._playing.any_face()]
        sprites = [cut_out(resized(picture, size), corner) for picture in (back, *faces)]
        thickness = rng.uniform(0.02, 0.1) if not playing and rng.random() < 0.5 else 0
        return _Deck(length, sprites[0], sprites[1:], thickness, disc)

    def _flat_discs(self, unit: float) -> _Deck:
        """Thin and plain, in even light."""
        size = (int(unit * 1.2),) * 2
        pictures = [filled(size, any_colour(self._rng)), *(pick(self._rng, self._pictures) for _ in range(4))]
        back, *faces = (cut_out(resized(picture, size), 0.5) for picture in pictures)
        return _Deck(1, back, faces, 0, round=True, casts_shadow=False)

    def _boldly_patterned(self, back: Image) -> Image:
        """Lines, dots or checks, a few across, of which each could pass for a small card or its edge."""
        rng, (height, width) = self._rng, back.shape[:2]
        if rng.random() < 0.6:
            return line_print(rng, (width, height))
        if rng.random() < 0.35:
            return striped_cloth(rng, (width, height), width * 0.6)
        side = max(height, width)
        square = filled((side, side), any_colour(rng))
        print_dots(rng, square, width * 0.27)
        return square[:height, :width].copy()

    def _camouflaged(self, back: Image, table: Image) -> Image:
        """Many a back has one of the table's own colours, or another of the same brightness."""
        rng, own = self._rng, np.median(back[::4, ::4], axis=(0, 1))
        chance, spot = rng.random(), table[rng.integers(DRAWN), rng.integers(DRAWN)]
        if chance < 0.2:
            return to_bytes(back + (spot * rng.uniform(0.7, 1.4) - own))
        if chance < 0.45:
            return to_bytes(back * np.clip(table[::8, ::8].mean() / (own.mean() + 1), 0.5, 1.5))
        return back

    def _deal(self, scene: Scene, deck: _Deck, view: Array, unit: float) -> None:
        rng, image, taken = self._rng, scene.image, pick(self._rng, [0, 0.1, 0.25, 0.5])
        face_up, shadow = pick(rng, [0, 0, 0.15, 0.3, 0.3, 0.4, 0.5, 0.5, 0.8]), rng.uniform(0.1, 0.6)
        shadow *= deck.casts_shadow
        drop = rng.normal(0, 0.5 + unit * (0.008 + deck.thickness / 2), 2)
        paper = rng.uniform(0.85, 1.03) if rng.random() < 0.85 else rng.uniform(0.7, 0.9)
        rim = scaled(pick(rng, [(120, 160, 195), (150, 150, 150), any_colour(rng)]), rng.uniform(0.3, 1))
        sheen = rng.uniform(0.15, 0.7) * (rng.random() < 0.18)
        side = deck.back.copy()
        side[..., :3] = rim
        rise = rng.normal(0, 0.6, 2) * deck.thickness * unit
        outwards, layout_ends = rotation(rng.uniform(0, 2 * np.pi))[0], pick(rng, [0.5, 1.5, *[np.inf] * 3])
        for place in self._places(deck.length, 0.8 * DRAWN / unit + 0.5):
            if place.mean(axis=0) @ outwards > layout_ends:
                continue
            quad = cv2.perspectiveTransform(place[None], view)[0]
            if quad.max(axis=0).min() < 0 or quad.min(axis=0).max() > DRAWN or np.abs(quad).max() > 4 * DRAWN:
                continue
            if rng.random() < taken:
                scene.vacant.append(quad)
                continue
            scene.face_up.append(rng.random() < face_up)
            sprite = pick(rng, deck.faces) if scene.face_up[-1] else deck.back
            sprite = cv2.transform(sprite, np.diag([*[paper * rng.uniform(0.95, 1.03)] * 3, 1]))
            sprite = with_sheen(rng, sprite, sheen)
            if deck.thickness:
                lay(image, side, quad + rise, shadow, (drop[0], drop[1]))
            window, mask = lay(image, sprite, quad, 0 if deck.thickness else shadow, (drop[0], drop[1]))
            scene.quads.append(_bounding_box(quad) if deck.round else quad)
            scene.owner[window][mask > 127] = min(len(scene.quads), HAND - 1)


def _without_border(back: Image) -> Image:
    border = round(0.12 * back.shape[1])
    return np.ascontiguousarray(back[border:-border, border:-border])


def _bounding_box(quad: Quad) -> Quad:
    """A round card has no corners of its own: it gets the upright box round its ellipse."""
    return np.asarray(quad.mean(axis=0) + CORNERS * np.hypot(quad[1] - quad[0], quad[3] - quad[0]))
