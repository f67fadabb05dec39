"""Gives a card that is printed on white another finish: dark, in a sleeve, or glossy."""

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.paint import (
    Colour,
    Rng,
    any_colour,
    cut_out,
    filled,
    hsv,
    noise,
    pick,
    shaded,
    to_bytes,
)
from companion.training.parts import on_white
from companion.vision.reader import lightness_inverted


def darkened(rng: Rng, card: Image) -> Image:
    """A negative, or the same design in one or two light inks, on a dark ground."""
    card, size, chance = on_white(card), (card.shape[1], card.shape[0]), rng.random()
    if chance < 0.2:
        ink = lightness_inverted(card)
    elif chance < 0.35:  # The same, as a photo editor does it.
        planes = cv2.cvtColor(card, cv2.COLOR_BGR2YCrCb)
        planes[..., 0] = 255 - planes[..., 0]
        ink = cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)
    elif chance < 0.46:
        ink = 255 - card
    else:
        ink = _in_light_inks(rng, card)
    if rng.random() < 0.4:  # Foil and shaded pips.
        ink = shaded(ink, 0.85 + noise(rng, size, rng.uniform(3, 40)) * float(rng.uniform(0.05, 0.2)))
    tint = pick(rng, [0.15, 0.15, 0.15, 0.8])
    ground = hsv(rng.uniform(0, 360), rng.uniform(0, tint), rng.uniform(0.04, 0.25 + tint / 6))
    return np.asarray(cv2.max(ink, filled(size, ground)))


def _in_light_inks(rng: Rng, card: Image) -> Image:
    silver = hsv(rng.uniform(0, 360), rng.uniform(0, 0.15), rng.uniform(0.6, 1))
    gold = hsv(rng.uniform(35, 52), rng.uniform(0.4, 0.8), rng.uniform(0.65, 0.95))
    red = hsv(rng.uniform(-15, 12), rng.uniform(0.7, 0.95), rng.uniform(0.65, 1))
    bright = hsv(rng.uniform(0, 360), rng.uniform(0.4, 0.9), rng.uniform(0.65, 1))
    pairs: list[tuple[Colour, Colour]] = [(silver, red)] * 3 + [(silver, bright)] * 2
    pairs += [(gold, red), (silver, gold), (gold, gold), (silver, silver), (bright, bright)]
    for_black, for_red = pick(rng, pairs)
    blue, green, reds = (plane.astype(np.float32) for plane in cv2.split(card))
    cover = np.clip((245 - np.minimum(green, (blue + reds) / 2)) / 200, 0, 1)
    redness = np.minimum(np.clip((reds - np.maximum(green, blue) - 15) / 110, 0, 1), cover)
    ink = cv2.transform(cv2.merge([cover - redness, redness]), np.array([for_black, for_red]).T)
    if rng.random() < 0.2:  # Hollow pips.
        inside = cv2.erode(cover, np.ones((int(rng.integers(5, 8)),) * 2, np.uint8))
        ink *= 1 - rng.uniform(0.4, 1) * inside[..., None]
    return to_bytes(ink)


def sleeved(rng: Rng, card: Image) -> tuple[Array, Array]:
    """A BGRA sprite of the card in its sleeve, and the sleeve's size in shares of the card's."""
    left, right, top, bottom = rng.integers(2, (9, 9, 16, 8)).tolist()
    sprite = cv2.copyMakeBorder(cut_out(card), top, bottom, left, right, cv2.BORDER_CONSTANT, value=(0,) * 4)
    size, clear = (sprite.shape[1], sprite.shape[0]), rng.random() < 0.5
    rim = sprite[..., 3] < 128
    sprite[rim] = (225, 225, 225, rng.uniform(30, 120)) if clear else (*any_colour(rng), 255)
    streaks = noise(rng, size, rng.uniform(12, 120), rng.uniform(60, 220)) - rng.uniform(0.3, 1.5)
    haze = rng.uniform(0, 0.15) + np.clip(streaks, 0, 1) * rng.uniform(0, 0.55)
    sprite[..., :3] = 255 - shaded(255 - sprite[..., :3], (1 - haze).astype(np.float32))
    return sprite, np.array(size) / card.shape[1::-1]


def with_sheen(rng: Rng, sprite: Array, most: float) -> Array:
    """A bent, glossy card mirrors the lamp in a band or a spot."""
    if not most:
        return sprite
    y, x = np.indices(sprite.shape[:2], np.float32) / sprite.shape[1]
    angle = rng.uniform(0, np.pi)
    across = (x - rng.random()) * np.cos(angle) + (y - rng.random()) * np.sin(angle)
    along = ((x - rng.random()) * np.sin(angle) - (y - rng.random()) * np.cos(angle)) * pick(rng, [0, 0, 0.6])
    glare = most * rng.random() ** 0.5 * np.exp(-(across**2 + along**2) / rng.uniform(0.1, 0.6) ** 2)
    colours = ~shaded(~np.ascontiguousarray(sprite[..., :3]), (1 - glare).astype(np.float32))
    return np.dstack([colours, sprite[..., 3]])
