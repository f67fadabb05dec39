"""The backs of playing cards and of children's cards and tiles."""

from collections.abc import Callable

import cv2
import numpy as np

from companion.arrays import Array, Image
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
    resized,
    rounded_mask,
    shaded,
    stamp,
)

PAPER: Colour = (244, 246, 246)


def draw_back(rng: Rng, size: Size = (160, 224), kind: str | None = None) -> Image:
    """A back of one of the `BACKS`, with square corners: `paint.cut_out` rounds them."""
    return BACKS[kind or pick(rng, list(BACKS))](rng, size)


def _ink(rng: Rng) -> Colour:
    hue = pick(rng, [355, 355, 345, 215, 225, 205, rng.uniform(0, 360), rng.uniform(0, 360)])
    if rng.random() < 0.15:
        return hsv(hue, 0.1, rng.uniform(0.08, 0.3))
    return hsv(hue, rng.uniform(0.55, 0.95), rng.uniform(0.35, 0.9))


def filigree(rng: Rng, size: Size, cell: float) -> Array:
    """A mask of fine scrollwork or lattice, mirrored about both axes."""
    half = size[0] // 2 + 1, size[1] // 2 + 1
    if rng.random() < 0.5:
        field = np.abs(noise(rng, half, max(cell, 1.5)))
    else:
        x, y = np.arange(half[0], dtype=np.float32)[None], np.arange(half[1], dtype=np.float32)[:, None]
        x, y = x * (2.2 / cell), y * (2.2 / cell) * pick(rng, [1, 1, 0.6, 0.6, 0])
        field = np.abs(np.sin(x) + np.sin(y) + pick(rng, [0, 0, 0.7, 1.6]))
    quarter = (field < rng.uniform(0.15, 0.55)).astype(np.uint8) * 255
    return cv2.copyMakeBorder(quarter, 0, size[1] - half[1], 0, size[0] - half[0], cv2.BORDER_REFLECT)


def _ornate(rng: Rng, size: Size) -> Image:
    width, height = size
    ink, image = _ink(rng), filled(size, PAPER)
    light = PAPER if rng.random() < 0.8 else any_colour(rng)
    inset = min(size) * (rng.uniform(0.04, 0.1) if rng.random() < 0.88 else 0)

    def panel(shape: Size, radius: float, y: float) -> None:
        pattern = filigree(rng, shape, width * rng.uniform(0.015, 0.07))
        picture = blend(filled(shape, ink), filled(shape, light), pattern)
        line = int(width * rng.uniform(0.015, 0.04))
        stamp(image, ink, rounded_mask(shape, radius), width / 2, y)
        inner = max(shape[0] - line, 1), max(shape[1] - line, 1)
        stamp(image, picture[: inner[1], : inner[0]], rounded_mask(inner, radius), width / 2, y)

    for _ in range(rng.integers(1, 4)):
        shape = max(int(width - 2 * inset), 8), max(int(height - 2 * inset), 8)
        if rng.random() < 0.5:
            stamp(image, PAPER, rounded_mask((shape[0] + 4, shape[1] + 4), 2), width / 2, height / 2)
        panel(shape, width * rng.uniform(0, 0.06), height / 2)
        inset += min(size) * rng.uniform(0.04, 0.12)
    side = int(min(size) * rng.uniform(0.2, 0.5))
    for y in pick(rng, [[], [0.5], [0.5], [0.3, 0.7]]):
        stamp(image, light, rounded_mask((side + 4, side + 4), side / 2), width / 2, height * y)
        panel((side, side), side / 2, height * y)
    return image


def _plain(rng: Rng, size: Size) -> Image:
    image = filled(size, any_colour(rng) if rng.random() < 0.5 else _ink(rng))
    if rng.random() < 0.35:
        cv2.rectangle(
            image, (0, 0), (size[0] - 1, size[1] - 1), PAPER, int(min(size) * rng.uniform(0.08, 0.2))
        )
    return image


def _logo(rng: Rng, size: Size) -> Image:
    image, ink = _plain(rng, size), PAPER if rng.random() < 0.6 else any_colour(rng)
    side = int(min(size) * rng.uniform(0.2, 0.6))
    emblem = rounded_mask((side, side), side * pick(rng, [0.1, 0.5])) & ~filigree(rng, (side, side), side / 4)
    if rng.random() < 0.25:
        for x, y in np.ndindex(3, 4):
            small = resized(emblem, (side // 2, side // 2))
            stamp(image, ink, small, size[0] * (x + 0.5) / 3, size[1] * (y + 0.5) / 4)
        return image
    if rng.random() < 0.8:
        stamp(image, ink, emblem, size[0] / 2, size[1] * rng.uniform(0.4, 0.5))
    if rng.random() < 0.6:
        word = resized(any_word(rng, 6), (int(size[0] * 0.7), int(min(size) * rng.uniform(0.08, 0.22))))
        stamp(image, ink, word, size[0] / 2, size[1] * rng.uniform(0.5, 0.78))
    return image


def _wooden(rng: Rng, size: Size) -> Image:
    colour = hsv(rng.uniform(15, 42), rng.uniform(0.15, 0.5), rng.uniform(0.65, 0.95))
    return shaded(filled(size, colour), 1 + noise(rng, size, size[0], size[1] / 20) * rng.uniform(0.01, 0.05))


def _pale(rng: Rng, size: Size) -> Image:
    return filled(size, hsv(rng.uniform(0, 360), rng.uniform(0, 0.2), rng.uniform(0.72, 0.98)))


BACKS: dict[str, Callable[[Rng, Size], Image]] = {
    "ornate": _ornate,
    "plain": _plain,
    "logo": _logo,
    "wooden": _wooden,
    "pale": _pale,
}
