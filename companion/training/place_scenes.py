"""Renders one part of a table twice: as it was last trusted, and now, with hands at work on it."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.simulate.art import optics
from companion.simulate.art.hands import Arm, draw_arm
from companion.simulate.art.paint import (
    Rng,
    any_colour,
    cut_out,
    filled,
    hsv,
    lay,
    noise,
    pick,
    scaled,
    shaded,
)
from companion.training.finishes import with_sheen
from companion.training.library import Library
from companion.training.occluders import occlude
from companion.training.place_decks import Deck, Decks
from companion.training.props import lookalike
from companion.training.scenes import CORNERS, DRAWN, HAND, Tables, lay_arm, rotation

_HANDLING = ["left"] * 8 + ["turned"] * 6 + ["taken"] * 3 + ["nudged"] * 2 + ["lifted"] * 3 + ["on edge"]


@dataclass(frozen=True)
class Card:
    quad: Quad
    face_up: bool
    sprite: Array
    height: float = 0.0
    """Above the table, in card widths."""
    on_edge: bool = False


@dataclass(frozen=True)
class TwoMoments:
    earlier: Image
    now: Image
    places: list[tuple[Quad, Card | None, Card | None]]
    """Each with the card that lay there earlier, and that card as it is now."""
    cards: list[Card]
    """Those on the table now, the lowest first."""
    owner: Array
    """The number, from 1, of the card that is seen at each pixel now; or `HAND`, or 0."""
    things: list[Quad]
    """Outlines that hold a hand or a toy."""
    spare: tuple[Image, Quad]
    """Another back of the same deck."""
    deck: Deck

    @cached_property
    def middles(self) -> Array:
        return np.reshape([card.quad.mean(axis=0) for card in self.cards], (-1, 2))


class PlaceScenes(Tables):
    def __init__(self, rng: Rng, library: Library) -> None:
        super().__init__(rng, library)
        self._decks = Decks(rng, library)
        self._arms = [draw_arm(rng, 56, length_palms=9) for _ in range(120)]

    def draw(self) -> TwoMoments:
        rng, unit = self._rng, self._rng.uniform(40, 62)
        table = self._paper_table() if rng.random() < 0.08 else self._table(unit)
        view = self._view(unit)
        if (chance := rng.random()) < 0.35:
            table = self._in_perspective(table, view, unit, dotted=chance < 0.14)
        deck = self._decks.draw(table)
        view = view @ np.diag([*[min((1.4 / deck.length) ** 0.5, 1)] * 2, 1])
        places = []
        for place in self._places(deck.length, 0.6 * DRAWN / unit):
            quad = cv2.perspectiveTransform(place[None], view)[0]
            if np.abs(quad.mean(axis=0) - DRAWN / 2).max() < DRAWN / 2:
                was = None if rng.random() < 0.15 else self._card(deck, place, view, rng.random() < 0.3)
                places.append((quad, was, self._handled(deck, place, view, was)))
        cards = sorted((now for *_, now in places if now), key=lambda card: card.height)
        if (bare := [quad for quad, _, now in places if now is None]) and rng.random() < 0.2:
            _rule_a_square(rng, table, pick(rng, bare) + rng.normal(0, 0.06 * unit, 2))
        light = _Light(rng, deck, unit)
        earlier, now, owner = table.copy(), table.copy(), np.zeros((DRAWN, DRAWN), np.uint8)
        for _, was, _ in places:
            if was:
                light.lay(earlier, was)
        for number, card in enumerate(cards, 1):
            window, mask = light.lay(now, card)
            owner[window][mask > 127] = HAND if card.on_edge else number
        things = self._intrude(now, owner, [quad for quad, *_ in places], cards, unit)
        if rng.random() < 0.08:  # What rests long enough beside the cards becomes part of the table.
            lay_arm(rng, earlier, pick(rng, self._arms), rng.uniform(0, DRAWN, 2), unit)
        spare = self._card(deck, CORNERS * (1, deck.length) @ rotation(rng.uniform(0, 7)), view, False)
        light.lay(table, spare)
        return TwoMoments(earlier, now, places, cards, owner, things, (table, spare.quad), deck)

    def _card(self, deck: Deck, place: Array, view: Array, face_up: bool) -> Card:
        rng, sprite = self._rng, deck.card(face_up)
        if deck.round:
            turn = cv2.getRotationMatrix2D((len(sprite) / 2 - 0.5,) * 2, rng.uniform(0, 360), 1)
            sprite = cv2.warpAffine(sprite, turn, sprite.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        else:
            sprite = np.rot90(sprite, int(rng.integers(4)) if deck.length == 1 else pick(rng, [0, 2]))
        sprite = with_sheen(rng, np.ascontiguousarray(sprite), deck.sheen)
        return Card(cv2.perspectiveTransform(place[None], view)[0], face_up, sprite)

    def _handled(self, deck: Deck, place: Array, view: Array, was: Card | None) -> Card | None:
        rng, middle = self._rng, place.mean(axis=0)
        what = pick(rng, _HANDLING if was else ["left", "left", "turned", "lifted"])
        if what in ("left", "taken"):
            return was if what == "left" else None
        mess = pick(rng, [0.02, 0.05, 0.1, 0.2, 0.35])
        moved = (place - middle) @ rotation(rng.normal(0, 1.2 * mess))
        height = rng.uniform(0.2, 1) * (what == "lifted") + 0.01
        if what == "on edge":
            moved, height = (moved * (rng.uniform(0.05, 0.4), 1)) @ rotation(rng.normal(0, 0.2)), 0.3
        elif what == "lifted":
            moved, mess = moved * (1 + 0.35 * height) * rng.uniform(0.85, 1, 2), mess + 0.15
        moved = moved + middle + rng.normal(0, mess, 2)
        if was and what == "nudged":
            return replace(was, quad=cv2.perspectiveTransform(moved[None], view)[0], height=height)
        face_up = not was.face_up if was and what == "turned" else rng.random() < 0.6
        card = self._card(deck, moved, view, face_up)
        if what != "turned" and rng.random() < 0.3:
            card = replace(
                card, sprite=optics.motion_blur(card.sprite, rng.uniform(2, 12), rng.uniform(0, 3))
            )
        return replace(card, height=height, on_edge=what == "on edge")

    def _intrude(
        self, image: Image, owner: Array, places: list[Quad], cards: list[Card], unit: float
    ) -> list[Quad]:
        """Lay toys, arms and heads over the table, in place."""
        rng, things = self._rng, []
        aims = [*places, *(card.quad for card in cards if card.height > 0.1)] or [CORNERS * unit + DRAWN / 2]
        for _ in range(pick(rng, [0, 0, 0, 1, 2])):
            # A toy that lay wholly within a card could not be told from a picture on it.
            aside = np.array([unit * rng.uniform(0.4, 1), 0]) @ rotation(rng.uniform(0, 7))
            at, size = pick(rng, aims).mean(axis=0) + aside, unit * rng.uniform(0.7, 1.5)
            toy = pick(rng, [self._library.stamps, self._library.stamps, [_oddment(rng, self._library)]])
            sprite = pick(rng, toy)
            shape = np.array(sprite.shape[1::-1]) / max(sprite.shape[:2])
            things.append(CORNERS * shape * size @ rotation(rng.uniform(0, 7)) + at)
            window, mask = lay(image, sprite, things[-1], rng.uniform(0, 0.5), (2, 3))
            owner[window][mask > 110] = HAND
        for _ in range(pick(rng, [0, 0, 1, 2, 3])):
            tip = pick(rng, aims).mean(axis=0) + rng.normal(0, unit * 0.3, 2)
            _cast_shadow(rng, image, pick(rng, self._arms), tip, unit * rng.uniform(0.7, 1.8))
        bare = image.copy()
        for _ in range(pick(rng, [0, 1, 1, 1, 2, 2, 3])):
            tip = pick(rng, aims).mean(axis=0) + rng.normal(0, unit * 0.4, 2)
            window, mask = lay_arm(rng, image, self._arm(image), tip, unit * rng.uniform(0.7, 2))
            owner[window][mask > 110] = HAND
            if len(skin := np.argwhere(mask[::4, ::4] > 110)):
                at = skin[rng.integers(len(skin)), ::-1] * 4 + (window[1].start, window[0].start)
                things.append(CORNERS * unit * (1, 1.3) @ rotation(rng.uniform(0, 7)) + at)
        if (chance := rng.random()) < 0.15:
            image[:], mask = occlude(rng, image, unit * rng.uniform(1, 1.6))
            owner[mask > 110] = HAND
        elif chance < 0.27:
            quad = CORNERS * unit * rng.uniform(2, 5, 2) @ rotation(rng.uniform(0, 7)) + rng.uniform(
                0, DRAWN, 2
            )
            window, mask = lay(image, _head(rng), quad, rng.uniform(0, 0.55), tuple(rng.normal(0, 14, 2)))
            owner[window][mask > 110] = HAND
        elif chance < 0.32:
            quad = CORNERS * unit * rng.uniform(3, 9, 2) @ rotation(rng.uniform(0, 7))
            window, mask = lay(
                image, _sheet(rng), quad + rng.uniform(0, DRAWN, 2), rng.uniform(0, 0.4), (4, 5)
            )
            owner[window][mask > 110] = HAND
        if rng.random() < 0.12:  # A cheap camera mixes each frame with the last.
            cv2.addWeighted(image, kept := rng.uniform(0.45, 0.85), bare, 1 - kept, 0, image)
        return things


class _Light:
    """How the cards of one scene cast their shadows and show their thickness."""

    def __init__(self, rng: Rng, deck: Deck, unit: float) -> None:
        self._shadow, self._unit = rng.uniform(0.08, 0.6), unit
        self._drop = rng.normal(0, 0.5 + unit * (0.008 + deck.thickness / 2), 2)
        self._rise = rng.normal(0, 0.6, 2) * deck.thickness * unit
        self._side = deck.card(False) if deck.thickness else None
        if self._side is not None:
            self._side[..., :3] = scaled(pick(rng, [(120, 160, 195), (150, 150, 150)]), rng.uniform(0.3, 1))

    def lay(self, image: Image, card: Card) -> tuple[tuple[slice, slice], Array]:
        x, y = self._drop + card.height * self._unit * 0.15 * np.sign(self._drop)
        if self._side is None:
            return lay(image, card.sprite, card.quad, self._shadow, (x, y))
        lay(image, self._side, card.quad + self._rise, self._shadow, (x, y))
        return lay(image, card.sprite, card.quad)


def _rule_a_square(rng: Rng, table: Image, square: Quad) -> None:
    """Make a tile or a check of a card's size, in place. Unlike a card's, its edges run on."""
    tiled, joint, strength = rng.random() < 0.55, int(rng.integers(1, 4)), rng.uniform(0.2, 0.7)
    colour = pick(rng, [(20, 20, 20), (20, 20, 20), (240, 240, 240), any_colour(rng)])
    middle = square.mean(axis=0)
    square = middle + (square - middle) @ rotation(rng.normal(0, 0.1)) * rng.uniform(0.85, 1.2)
    for corners, reach in ((square, 9), (np.roll(square, 1, axis=0), pick(rng, [9, 9, 9 * (not tiled)]))):
        along = (corners[1] - corners[0]) * reach
        band, ruled = [np.rint(corners + np.outer([-1, 1, 1, -1], along)).astype(np.int32)], table.copy()
        if tiled:
            cv2.polylines(ruled, band, True, colour, joint, cv2.LINE_AA)
        else:
            cv2.fillPoly(ruled, band, colour, cv2.LINE_AA)
        cv2.addWeighted(ruled, strength, table, 1 - strength, 0, table)


def _cast_shadow(rng: Rng, image: Image, arm: Arm, tip: Array, palm: float) -> None:
    """Under one lamp the shadow of a hand falls far beside it, and shows every finger."""
    window, mask = lay_arm(rng, image.copy(), arm, tip, palm)
    if mask.size:
        soft = cv2.GaussianBlur(mask, (0, 0), rng.uniform(0.7, 1.9) ** 2).astype(np.float32)
        image[window] = shaded(image[window], 1 - soft * np.float32(rng.uniform(0.15, 0.55) / 255))


def _oddment(rng: Rng, library: Library) -> Array:
    """A biscuit, a coaster or a chip."""
    if rng.random() < 0.3:
        return lookalike(rng, library)
    colour = pick(rng, [hsv(30, 0.6, rng.uniform(0.4, 0.9)), any_colour(rng)])
    lumps = 1 + noise(rng, (64, 64), rng.uniform(3, 20)) * rng.uniform(0.05, 0.3)
    return cut_out(shaded(filled((64, 64), colour), lumps), 0.5)


def _head(rng: Rng) -> Array:
    """Hair or a shoulder, too near the camera to be sharp."""
    colour = hsv(rng.uniform(10, 45), rng.uniform(0.1, 0.7), rng.uniform(0.05, 0.8))
    strands = 1 + noise(rng, (96, 96), rng.uniform(1.5, 12), 30) * rng.uniform(0, 0.25)
    ball = cut_out(shaded(filled((96, 96), pick(rng, [colour, any_colour(rng)])), strands), 0.5)
    return cv2.GaussianBlur(
        cv2.copyMakeBorder(ball, 4, 4, 4, 4, cv2.BORDER_CONSTANT), (0, 0), rng.uniform(0.4, 2)
    )


def _sheet(rng: Rng) -> Array:
    """The lid of the box, a sleeve or a finger right before the lens: large, and nearly plain."""
    colour = pick(rng, [any_colour(rng), scaled(any_colour(rng), rng.uniform(0, 0.3))])
    folds = 1 + noise(rng, (96, 96), rng.uniform(6, 40)) * pick(rng, [0, 0.05, 0.2])
    return cut_out(shaded(filled((96, 96), colour), folds), 0.02)
