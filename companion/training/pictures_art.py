"""Made-up children's decks and loot decks, full of look-alikes, and a camera that looks at one card."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.simulate.art import optics
from companion.simulate.art.backs import PAPER, draw_back
from companion.simulate.art.hands import skin_tone
from companion.simulate.art.paint import (
    Colour,
    Rng,
    Size,
    any_colour,
    any_word,
    cut_out,
    filled,
    hsv,
    lay,
    noise,
    pick,
    resized,
    shaded,
    stamp,
)
from companion.simulate.art.tables import draw_table
from companion.training.finishes import with_sheen
from companion.vision.finder import Found

SPRITE = 72
LAYOUTS = ("halves", "diagonal", "frame", "scene", "thief")
# Of troubled looks: those at a glossy card that mirrors the lamp, under a shadow, and with a loose outline.
SHEEN_SHARE, SHADOW_SHARE, LOOSE_SHARE = 0.3, 0.2, 0.12
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32) / 2


def bright(rng: Rng) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0.45, 1), rng.uniform(0.35, 1))


def doodle(rng: Rng, parts: int = 6) -> Array:
    """A BGRA cluster of outlined blobs, stars and limbs."""
    sprite, palette = np.zeros((SPRITE, SPRITE, 4), np.uint8), [bright(rng) for _ in range(3)]
    outlined = rng.random() < 0.5
    for part in range(parts):
        corners = int(pick(rng, [3, 4, 5, 10, 12, 24, 24]))
        turn = np.arange(corners) * 2 * np.pi / corners
        radii = rng.uniform(0.12, 0.36, 2) * SPRITE / (1 + part / 4)
        spiky = np.where(np.arange(corners) % 2, 0.5 if corners in (10, 12) else 1, 1)
        ring = (np.cos(turn) * radii[0] + 1j * np.sin(turn) * radii[1]) * spiky * np.exp(6.3j * rng.random())
        at = SPRITE * (0.5 + rng.uniform(-0.22, 0.22, 2) * min(part, 1))
        points = (np.stack([ring.real, ring.imag], axis=1) + at).astype(np.int32)
        cv2.fillPoly(sprite, [points], (*pick(rng, palette), 255))
        if outlined:
            cv2.polylines(sprite, [points], True, (30, 30, 30, 255))
    return _trimmed(sprite)


def any_sprite(rng: Rng, stamps: Sequence[Array]) -> Array:
    choice = rng.random()
    if stamps and choice < 0.8:
        return _trimmed(pick(rng, stamps))
    if choice > 0.97:
        word = any_word(rng, int(rng.integers(1, 4)))
        return np.dstack([filled((word.shape[1], word.shape[0]), bright(rng)), word])
    return doodle(rng, int(pick(rng, [1, 3, 5, 6, 8])))


def recoloured(rng: Rng, sprite: Array) -> Array:
    """The same shape in another hue. Grey art is tinted, so that it changes too."""
    colours = cv2.cvtColor(sprite[..., :3].copy(), cv2.COLOR_BGR2HSV)
    colours[..., 0] = (colours[..., 0].astype(int) + rng.integers(20, 160)) % 180
    if colours[sprite[..., 3] > 127, 1:].min(axis=1).mean() < 80:
        colours[..., 1:] = np.maximum(colours[..., 1:], 150)
    return np.dstack([cv2.cvtColor(colours, cv2.COLOR_HSV2BGR), sprite[..., 3]])


def reposed(rng: Rng, sprite: Array) -> Array:
    """The same figure, bent as if it had moved its limbs."""
    side = max(sprite.shape[:2])
    padded = _padded(sprite, side // 5)
    y, x = np.indices(padded.shape[:2], np.float32)
    dx, dy = (noise(rng, (padded.shape[1], padded.shape[0]), side * 0.4) * (side * 0.11) for _ in range(2))
    return _trimmed(cv2.remap(padded, x + dx, y + dy, cv2.INTER_LINEAR))


def _padded(sprite: Array, by: int) -> Array:
    return cv2.copyMakeBorder(sprite, by, by, by, by, cv2.BORDER_CONSTANT)


def _trimmed(sprite: Array) -> Array:
    x, y, width, height = cv2.boundingRect(np.ascontiguousarray(sprite[..., 3]))
    return sprite[y : y + height, x : x + width] if min(width, height) > 3 else sprite


def put(card: Image, sprite: Array, x: float, y: float, side: float, degrees: float = 0.0) -> None:
    """Print the sprite with its longer side that long, centred on those shares of the card."""
    scale = side / max(sprite.shape[:2])
    sprite = resized(sprite, (round(sprite.shape[1] * scale), round(sprite.shape[0] * scale)))
    if degrees:
        sprite = _padded(sprite, int(side / 2))
        size = sprite.shape[1], sprite.shape[0]
        sprite = cv2.warpAffine(sprite, cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), degrees, 1), size)
    stamp(card, sprite[..., :3].copy(), sprite[..., 3], x * card.shape[1], y * card.shape[0])


def scenery(rng: Rng, size: Size, stamps: Sequence[Array], things: int) -> Image:
    """Sky, land and that many things in it."""
    sky, land = (hsv(rng.uniform(0, 360), rng.uniform(0.1, 0.6), rng.uniform(0.6, 1)) for _ in range(2))
    card = filled(size, sky)
    horizon = size[1] * (rng.uniform(0.4, 0.8) + 0.05 * noise(rng, (size[0], 2), size[0] / 2)[0])
    card[np.arange(size[1])[:, None] > horizon] = land
    for _ in range(things):
        put(card, any_sprite(rng, stamps), rng.random(), rng.random(), size[0] * rng.uniform(0.15, 0.45))
    return card


def framed(card: Image, colour: Colour, share: float) -> Image:
    height, width = card.shape[:2]
    return cv2.rectangle(card, (0, 0), (width - 1, height - 1), colour, round(2 * share * width))


def look_alikes(rng: Rng, stamps: Sequence[Array], size: Size = (72, 72)) -> list[Image]:
    """Four cards on one ground: a figure, it in another colour, it in another pose, and another figure."""
    kind = pick(rng, ["paper", "paper", "wooden", "pale", "colour", "scene", "scene", "busy"])
    if kind in ("scene", "busy"):
        ground = scenery(rng, size, stamps, int(rng.integers(0, 3)) if kind == "scene" else 9)
    elif kind in ("wooden", "pale"):
        ground = draw_back(rng, size, kind)
    else:
        ground = filled(size, PAPER if kind == "paper" else any_colour(rng))
    if rng.random() < 0.3:
        framed(ground, pick(rng, [PAPER, bright(rng)]), rng.uniform(0.04, 0.1))
    sprite, side = any_sprite(rng, stamps), size[0] * rng.uniform(0.55, 0.88)
    cards = [ground.copy() for _ in range(4)]
    figures = sprite, recoloured(rng, sprite), reposed(rng, sprite), any_sprite(rng, stamps)
    for card, figure in zip(cards, figures, strict=True):
        put(card, figure, 0.5, 0.5, side)
    return cards


def loot_deck(
    rng: Rng, sprites: Sequence[Array], layout: str, size: Size, pieces: int = 21
) -> list[tuple[set[int], Image]]:
    """21 cards with the pieces that each shows: 21 pieces in a ring, or every two of 7."""
    ground = filled(size, hsv(rng.uniform(20, 60), rng.uniform(0, 0.2), rng.uniform(0.85, 1)))
    if layout == "scene":
        ground = scenery(rng, size, [], 3)
    if layout == "frame":
        framed(ground, bright(rng), 0.09)
        cv2.line(ground, (0, size[1] // 2), (size[0], size[1] // 2), bright(rng), 4)
    if layout == "thief":
        put(ground, doodle(rng, 8), 0.5, 0.5, size[0] * 0.6)
    aside = 0.17 if layout in ("diagonal", "thief") else 0.0
    side = min(size[0] * (0.8 - 1.4 * aside), size[1] * 0.42)
    spread = list(combinations(range(7), 2)) if pieces == 7 else [(n, (n + 1) % 21) for n in range(21)]
    deck = []
    for pair in spread:
        card = ground.copy()
        for piece, way in zip(rng.permutation(pair), (-1, 1), strict=True):
            at = 0.5 + way * aside, 0.5 + way * (0.28 if layout == "thief" else 0.24)
            put(card, sprites[piece], *at, side * rng.uniform(0.75, 0.95), rng.uniform(0, 360))
        deck.append((set(pair), card))
    return deck


@dataclass(frozen=True)
class Camera:
    """Looks at single cards, each time from another side and in other light, as a finder reports them."""

    card_width: float = 60
    """In pixels, before the slant shortens it."""
    slant_degrees: float = 45
    corner_error: float = 0.015
    """The spread of each coordinate, as a share of the card's width."""
    corner_share: float = 0.06
    """0.5 makes a square card round."""
    harsh: bool = True
    """Any light and lens; otherwise the differences within one game."""
    troubled: bool = False
    """Some looks have sheen, the shadows of fingers or a loose outline."""

    def shoot(self, rng: Rng, card: Image, finger: bool = False) -> tuple[Image, Found]:
        return self.shoot_with_truth(rng, card, finger)[:2]

    def shoot_with_truth(self, rng: Rng, card: Image, finger: bool = False) -> tuple[Image, Found, Quad]:
        """Also where the card's corners really lie, from its top left one on."""
        aspect = card.shape[0] / card.shape[1]
        side = int(self.card_width * (np.hypot(1, aspect) + 0.3))
        squash = np.cos(np.radians(rng.uniform(0, self.slant_degrees)))
        angle = rng.uniform(0, 2 * np.pi)

        def outline(turn: float) -> Array:
            rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
            return np.asarray(_SQUARE * (1, aspect) @ rotation * (1, squash) * self.card_width + side / 2)

        image = draw_table(rng, (side, side), pick(rng, ["wood", "cloth", "white"]), self.card_width)
        sprite = cut_out(card, self.corner_share)
        if self._now_and_then(rng, SHEEN_SHARE):
            sprite = with_sheen(rng, sprite, rng.uniform(0.2, 0.75))
        lay(image, sprite, outline(angle), shadow=0.3)
        if self._now_and_then(rng, SHADOW_SHARE):
            image = self._shadow_of_fingers(rng, image)
        # A round card has no corners to tell which way up it lies.
        quad = outline(0 if self.corner_share == 0.5 else angle)
        error = self.corner_error * self.card_width * (2.5 if self._now_and_then(rng, LOOSE_SHARE) else 1)
        quad = np.roll(quad + rng.normal(0, error, (4, 2)), rng.integers(4), 0)
        quad = quad.astype(np.float32)
        visible = self._finger(rng, image, quad) if finger else np.ones((8, 8), np.float32)
        return self._lens(rng, image), Found(quad, 0.9, visible), outline(angle)

    def _now_and_then(self, rng: Rng, share: float) -> bool:
        return self.troubled and rng.random() < share

    def _shadow_of_fingers(self, rng: Rng, image: Image) -> Image:
        shadow, way = np.zeros(image.shape[:2], np.float32), np.exp(2j * np.pi * rng.random())
        first, thick = (
            complex(*rng.uniform(0.3, 0.7, 2)) * len(image),
            rng.uniform(0.12, 0.35) * self.card_width,
        )
        for finger in range(pick(rng, [1, 1, 2, 4])):
            tip = first + way * thick * (1.4j * finger + rng.normal())
            start, end = ((int(at.real), int(at.imag)) for at in (tip, tip + way * len(image)))
            cv2.line(shadow, start, end, (1,), int(thick))
        soft = cv2.GaussianBlur(shadow, (0, 0), self.card_width * rng.uniform(0.01, 0.06))
        return shaded(image, 1 - soft * np.float32(rng.uniform(0.15, 0.55)))

    def _finger(self, rng: Rng, image: Image, quad: Array) -> Array:
        middle, cover = quad.mean(axis=0), np.zeros(image.shape[:2], np.uint8)
        edge = (quad[0] + (quad[1] - quad[0]) * rng.random()) - middle
        ends = [(middle + edge * reach).astype(int).tolist() for reach in (rng.uniform(0.3, 0.8), 3)]
        cv2.line(cover, ends[0], ends[1], (255,), int(self.card_width * rng.uniform(0.2, 0.35)))
        image[cover > 0] = skin_tone(rng)
        warp = cv2.getPerspectiveTransform(quad, (_SQUARE + 0.5) * 8 - 0.5)
        return 1 - cv2.warpPerspective(cv2.blur(cover, (5, 5)), warp, (8, 8)).astype(np.float32) / 255

    def _lens(self, rng: Rng, image: Image) -> Image:
        if self.harsh:
            return optics.any_camera(rng, image, 1.2)
        image = optics.uneven_light(rng, image, rng.uniform(0, 0.1))
        image = optics.colour_cast(rng, image, 0.06, rng.uniform(0.6, 1))
        image = optics.grain(rng, optics.blur(image, rng.uniform(0.4, 1.1)), rng.uniform(1, 4))
        return optics.jpeg(image, int(rng.integers(50, 90)))
