"""Sleeves and fingers of no particular make, laid straight onto a crop.

The drawn arms all have one style. These teach the inspector that anything which runs out of the picture
across a card's edge is no part of the card.
"""

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.hands import skin_tone
from companion.simulate.art.paint import Rng, any_colour, blend, filled, hsv, noise, pick, shaded


def occlude(rng: Rng, image: Image, card_width: float) -> tuple[Image, Array]:
    """The image with a sleeve or some fingers across it, and their mask."""
    side, angle = len(image), rng.uniform(0, 2 * np.pi)
    y, x = (np.indices((side, side)) - side / 2).astype(np.float32) / np.float32(card_width)
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    along, across = x * cos + y * sin, y * cos - x * sin + rng.normal(0, 0.3)
    colours, depth = (_sleeve if rng.random() < 0.65 else _fingers)(rng, side, along, across)
    mask = (np.clip(depth * card_width + 0.5, 0, 1) * 255).astype(np.uint8)
    rounded = 1 - rng.uniform(0, 0.35) * np.exp(-np.maximum(depth, 0) / rng.uniform(0.03, 0.2))
    mottled = 1 + noise(rng, (side, side), rng.uniform(2, 25)) * rng.uniform(0, 0.12)
    gain = (rounded * mottled * rng.uniform(0.6, 1)).astype(np.float32)
    shadow = 1 - cv2.blur(mask, (7, 7)).astype(np.float32) * np.float32(rng.uniform(0, 0.4) / 255)
    return blend(shaded(image, shadow), cv2.blur(shaded(colours, gain), (2, 2)), mask), mask


def _sleeve(rng: Rng, side: int, along: Array, across: Array) -> tuple[Image, Array]:
    """Its colours, and for each pixel how far inside it lies, in card widths."""
    cloth = any_colour(rng) if rng.random() < 0.65 else hsv(0, 0, pick(rng, [0.1, 0.6, 0.9, 1]))
    colours, half = filled((side, side), cloth), rng.uniform(0.3, 0.9) + along * rng.normal(0, 0.05)
    for direction in pick(rng, [[], [], [along], [along], [across], [along, across]]):
        stripe = any_colour(rng) if rng.random() < 0.6 else np.array(cloth) * rng.uniform(0.4, 0.8)
        colours[direction / rng.uniform(0.1, 0.5) % 1 < rng.uniform(0.2, 0.6)] = stripe
    if rng.random() < 0.5:
        wrist = along > rng.uniform(-0.6, 0.7)
        colours[wrist], half = skin_tone(rng), half * np.where(wrist, rng.uniform(0.7, 1), 1)
    return colours, np.asarray(half - np.abs(across), np.float32)


def _fingers(rng: Rng, side: int, along: Array, across: Array) -> tuple[Image, Array]:
    radius, count, fan = rng.uniform(0.06, 0.16), rng.integers(1, 5), rng.uniform(0, 0.25)
    depths = [
        radius
        - np.hypot(
            np.maximum(along - rng.normal(0, 0.25), 0), across - place * (2 * radius + fan * (along + 1))
        )
        for place in np.arange(count) - (count - 1) / 2
    ]
    return filled((side, side), skin_tone(rng)), np.max(depths, axis=0).astype(np.float32)
