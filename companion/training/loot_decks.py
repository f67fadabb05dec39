"""Made-up loot decks of many designs, with a mask of the loot on each card."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.backs import draw_back
from companion.simulate.art.hands import skin_tone
from companion.simulate.art.paint import (
    Colour,
    Rng,
    Size,
    any_colour,
    any_word,
    blend,
    filled,
    hsv,
    noise,
    pick,
    shaded,
    to_bytes,
)
from companion.training.pictures_art import any_sprite, bright, framed, put, scenery

WIDTH = 96


class LootDeck:
    def __init__(self, rng: Rng, stamps: Sequence[Array]) -> None:
        self._rng = rng
        self._size = WIDTH, round(WIDTH * pick(rng, [1, 1.4, 1.55, 1.55, 2, 2]))
        self._pieces = [any_sprite(rng, stamps) for _ in range(pick(rng, [7, 12, 21, 21]))]
        self._ground = _ground(rng, self._size, stamps)
        self._aside = pick(rng, [0, 0, rng.uniform(-0.2, 0.2)])
        self._apart = rng.uniform(0.2, 0.28)
        self._side = min(WIDTH * (0.9 - 1.5 * abs(self._aside)), self._size[1] * 0.45) * rng.uniform(0.7, 1.1)
        self._jitter, self._tilt = pick(rng, [0, 0, 0.015, 0.04]), pick(rng, [0, 0, 20, 180])
        self._boldness = pick(rng, [1, 1, 1, rng.uniform(0.45, 1)])
        self._backdrop = pick(rng, [None] * 14 + ["card", "half", "disc"])
        """What has a colour of its own, which differs from card to card and is no loot."""

    def card(self) -> tuple[Image, Array]:
        """Two pieces at random, and from 0 to 255 how much of each spot they cover."""
        rng, (width, height) = self._rng, self._size
        card, mask = self._ground.copy(), filled(self._size, (0, 0, 0))
        if self._backdrop == "card":
            card = filled(self._size, _pale(rng))
        places = [(0.5 + way * self._aside, 0.5 + way * self._apart) for way in (-1, 1)]
        for half, (x, y) in enumerate(places):
            if self._backdrop == "half":
                card[half * height // 2 : (half + 1) * height // 2] = _pale(rng)
            if self._backdrop == "disc":
                cv2.circle(card, (int(x * width), int(y * height)), int(0.55 * self._side), _pale(rng), -1)
        bare = card.copy()
        for place, index in zip(places, rng.choice(len(self._pieces), 2, replace=False), strict=True):
            sprite, (x, y) = self._pieces[index], rng.normal(place, self._jitter)
            side = self._side * (1 - min(5 * self._jitter * abs(rng.normal()), 0.3))
            degrees = rng.uniform(-self._tilt, self._tilt)
            put(card, sprite, x, y, side, degrees)
            put(mask, sprite | np.array([255, 255, 255, 0], np.uint8), x, y, side, degrees)
        card = cv2.addWeighted(card, self._boldness, bare, 1 - self._boldness, 0)
        if rng.random() < 0.15:
            finger = _finger(rng, self._size)
            skin = shaded(filled(self._size, skin_tone(rng)), 1 + 0.08 * noise(rng, self._size, 12))
            card, mask = blend(card, skin, finger), blend(mask, np.zeros_like(mask), finger)
        return card, mask[..., 0]


def _pale(rng: Rng) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 0.5), rng.uniform(0.7, 1))


def _ground(rng: Rng, size: Size, stamps: Sequence[Array]) -> Image:
    kind = pick(rng, ["paper"] * 4 + ["pale", "pale", "any", "back", "wash"] + ["scene"] * 4)
    if kind == "scene":
        card = scenery(rng, size, stamps, int(rng.integers(0, 6)))
    elif kind == "back":
        card = draw_back(rng, size, pick(rng, ["wooden", "pale"]))
    elif kind == "wash":
        mix = to_bytes(128 + 90 * noise(rng, size, rng.uniform(10, 150), rng.uniform(10, 150)))
        card = blend(filled(size, _pale(rng)), filled(size, _pale(rng)), mix)
    elif kind == "paper":
        card = filled(size, hsv(rng.uniform(20, 60), rng.uniform(0, 0.2), rng.uniform(0.85, 1)))
    else:
        card = filled(size, _pale(rng) if kind == "pale" else any_colour(rng))
    if rng.random() < 0.12:
        across = np.tensordot(pick(rng, [(0, 1), (1, 0), (1, 1)]), np.indices(size[::-1]), 1)
        stripes = across // int(rng.integers(3, 16)) % 2
        card = shaded(card, (1 - stripes * rng.uniform(0.04, 0.25)).astype(np.float32))
    for _ in range(pick(rng, [0, 0, 0, 0, 2, 5])):
        corner, extent = rng.uniform(-0.1, 0.9, 2) * size, rng.uniform(0.1, 0.9, 2) ** 2 * size
        box = corner.astype(int).tolist(), (corner + extent).astype(int).tolist()
        cv2.rectangle(card, box[0], box[1], pick(rng, [_pale, any_colour])(rng), pick(rng, [-1, -1, 2]))
    if rng.random() < 0.2:
        put(card, any_sprite(rng, stamps), 0.5, rng.normal(0.5, 0.04), size[0] * rng.uniform(0.3, 0.8))
    if rng.random() < 0.08:
        word = any_word(rng, int(rng.integers(3, 9)))
        label = np.dstack([filled((word.shape[1], word.shape[0]), any_colour(rng)), word])
        put(card, label, 0.5, pick(rng, [0.08, 0.5, 0.92]), size[0] * rng.uniform(0.3, 0.8))
    if rng.random() < 0.25:
        cv2.line(card, (0, size[1] // 2), (size[0], size[1] // 2), any_colour(rng), int(rng.integers(1, 5)))
    if rng.random() < 0.3:
        framed(card, pick(rng, [bright, _pale])(rng), rng.uniform(0.03, 0.12))
    return card


def _finger(rng: Rng, size: Size) -> Array:
    """A tip that comes in over the edge, and that the tracker has overlooked."""
    way = np.exp(2j * np.pi * rng.random())
    edge = np.array([way.real, way.imag]) / max(abs(way.real), abs(way.imag)) / 2
    tip, root = (((0.5 + edge * reach) * size).astype(int).tolist() for reach in (rng.uniform(0.6, 1.1), 3))
    finger = np.zeros(size[::-1], np.uint8)
    return cv2.blur(cv2.line(finger, tip, root, (255,), int(size[0] * rng.uniform(0.2, 0.4))), (3, 3))
