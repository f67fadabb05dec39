"""Surfaces that people play on."""

from collections.abc import Callable

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.paint import Rng, Size, any_colour, filled, hsv, noise, pick, scaled, shaded


def draw_table(rng: Rng, size: Size, kind: str | None = None, card_width: float = 60) -> Image:
    """A surface of one of the `TABLES`, with its pattern in proportion to cards of that width."""
    return TABLES[kind or pick(rng, list(TABLES))](rng, size, card_width)


def _wood(rng: Rng, size: Size, unit: float) -> Image:
    value = rng.uniform(0.25, 0.92)
    colour = hsv(rng.uniform(14, 40), np.clip(1.05 - value * 0.7 + rng.normal(0, 0.12), 0.1, 0.9), value)
    rows = np.arange(size[1], dtype=np.float32)[:, None]
    wander = 4 * noise(rng, size, unit * 5, unit * rng.uniform(0.4, 1.5))
    grain = 0.4 * np.sin(rows * float(rng.uniform(10, 40) / unit) + wander)
    grain += 0.6 * noise(rng, size, unit * 1.5, max(unit / 30, 1)) + 0.7 * noise(
        rng, size, unit * 4, unit / 3
    )
    gain = 1 + grain * float(rng.uniform(0.02, 0.07) / value)
    if rng.random() < 0.45:
        plank, seam = int(unit * rng.uniform(0.8, 3)) + 2, int(unit * rng.uniform(0, 0.07)) + 1
        for top in range(0, size[1], plank):
            strip = gain[top : top + plank]
            strip[:] = np.roll(strip, rng.integers(size[0]), axis=1) * rng.uniform(0.88, 1.12)
            strip[:seam] *= rng.uniform(0.3, 0.8)
    return shaded(filled(size, colour), gain)


def _white(rng: Rng, size: Size, unit: float) -> Image:
    colour = hsv(rng.uniform(0, 360), rng.uniform(0, 0.08), rng.uniform(0.68, 0.97))
    return shaded(filled(size, colour), 1 + 0.012 * noise(rng, size, unit * 2))


def _cloth(rng: Rng, size: Size, unit: float) -> Image:
    felt = hsv(rng.uniform(100, 160), rng.uniform(0.5, 0.9), rng.uniform(0.2, 0.6))
    weave = noise(rng, size, rng.uniform(1, 3)) * float(rng.uniform(0.01, 0.13))
    folds = noise(rng, size, unit * 4, unit) * float(rng.uniform(0, 0.06))
    return shaded(filled(size, felt if rng.random() < 0.35 else any_colour(rng)), 1 + weave + folds)


def _bands(length: int, period: float, share: float) -> Array:
    return np.asarray(np.arange(length) % period < period * share, np.float32)


def _checked(rng: Rng, size: Size, unit: float) -> Image:
    period, share = unit * rng.uniform(0.3, 3), pick(rng, [0.5, 0.5, 0.5, 0.2, 0.75])
    across, down = _bands(size[0], period, share)[None], _bands(size[1], period, share)[:, None]
    weight = pick(rng, [(across + down) / 2, (across + down) / 2, np.abs(across - down), across + 0 * down])
    pale = _white(rng, size, unit) if rng.random() < 0.7 else _cloth(rng, size, unit)
    return cv2.blendLinear(_cloth(rng, size, unit), pale, weight, 1 - weight)


def _tiles(rng: Rng, size: Size, unit: float) -> Image:
    colour = hsv(rng.uniform(10, 60) + pick(rng, [0, 0, 180]), rng.uniform(0, 0.45), rng.uniform(0.4, 0.95))
    width = int(unit * rng.uniform(0.8, 4)) + 2
    height, stagger = int(width * pick(rng, [1, 1, 0.5, 1.5])), pick(rng, [0, 0, width // 2])
    grout, joint = scaled(colour, pick(rng, [0.4, 0.6, 0.8, 1.3])), int(unit * rng.uniform(0, 0.08)) + 1
    image, spread = filled(size, grout), rng.uniform(0, 0.08)
    for row, top in enumerate(range(0, size[1], height)):
        for left in range(-stagger * (row % 2), size[0], width):
            far = left + width - joint - 1, top + height - joint - 1
            cv2.rectangle(image, (left, top), far, scaled(colour, rng.normal(1, spread)), -1)
    veins = noise(rng, size, unit / 2) + noise(rng, size, 2)
    return shaded(image, 1 + veins * float(rng.uniform(0.005, 0.05)))


def _patterned(rng: Rng, size: Size, unit: float) -> Image:
    side = int(unit * rng.uniform(0.4, 2.5)) + 4
    palette = [
        any_colour(rng) if rng.random() < 0.6 else hsv(40, 0.05, rng.uniform(0.2, 1)) for _ in range(3)
    ]
    motif = filled((side, side), palette[0])
    for _ in range(rng.integers(1, 7)):
        points, colour = rng.integers(0, side, (3, 2)).astype(np.int32), pick(rng, palette[1:])
        if rng.random() < 0.5:
            cv2.fillPoly(motif, [points], colour, cv2.LINE_AA)
        else:
            radius = int(side * rng.uniform(0.05, 0.3))
            cv2.circle(motif, points[0].tolist(), radius, colour, pick(rng, [-1, -1, 2]), cv2.LINE_AA)
    border = pick(rng, [cv2.BORDER_REFLECT, cv2.BORDER_WRAP])
    image = cv2.copyMakeBorder(motif, 0, size[1], 0, size[0], border)[: size[1], : size[0]]
    return shaded(image, 1 + 0.03 * noise(rng, size, 2))


TABLES: dict[str, Callable[[Rng, Size, float], Image]] = {
    "wood": _wood,
    "white": _white,
    "cloth": _cloth,
    "checked": _checked,
    "tiles": _tiles,
    "patterned": _patterned,
}
