"""Figures of a few flat shapes, as on the cards of small children. Many are easily taken for a finger."""

from collections.abc import Callable

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.hands import skin_tone
from companion.simulate.art.paint import Colour, Rng, any_colour, hsv, pick


def print_cartoon(rng: Rng, image: Image, side: float, x: float, y: float) -> None:
    """In place, about `side` pixels across."""
    outlined = rng.random() < 0.3
    for part in range(pick(rng, [1, 1, 2, 2, 3, 5])):
        reach = side / 2 * (rng.uniform(0.2, 0.6) if part else rng.uniform(0.8, 1.15))
        at = complex(x, y) + complex(*rng.normal(0, side * (0.2 if part else 0.03), 2))
        turn = reach * np.exp(2j * np.pi * rng.random())
        for shape in pick(rng, _SHAPES)(rng):
            points = at + turn * shape
            polygon = [np.rint(16 * np.column_stack([points.real, points.imag])).astype(np.int32)]
            cv2.fillPoly(image, polygon, _ink(rng), cv2.LINE_AA, 4)
            if outlined:
                cv2.polylines(image, polygon, True, (30, 30, 30), 1, cv2.LINE_AA, 4)


def _ink(rng: Rng) -> Colour:
    bright = hsv(rng.uniform(0, 360), rng.uniform(0.4, 1), rng.uniform(0.6, 1))
    warm = hsv(rng.uniform(-10, 55), rng.uniform(0.3, 1), rng.uniform(0.6, 1))
    return pick(rng, [bright, bright, warm, skin_tone(rng), any_colour(rng)])


def _oval(rng: Rng) -> list[Array]:
    """It may be as thin as a finger, and narrow to one end."""
    along, across = np.cos(_AROUND), np.sin(_AROUND)
    return [along + 1j * across * rng.uniform(0.15, 1) * (1 + along * rng.uniform(0, 0.8))]


def _star(rng: Rng) -> list[Array]:
    count = 2 * int(rng.integers(3, 9))
    return [np.exp(2j * np.pi * np.arange(count) / count) * np.resize([1, rng.uniform(0.35, 1)], count)]


def _bows(rng: Rng) -> list[Array]:
    bow, thick = np.exp(1j * (_AROUND - np.pi) * rng.uniform(0.2, 0.6)), rng.uniform(0.1, 0.3)
    radii = 1.3 - thick * np.arange(rng.integers(1, 5))
    return [np.concatenate([bow * radius, bow[::-1] * (radius - thick)]) - 0.6 for radius in radii]


def _blob(rng: Rng) -> list[Array]:
    waves = sum(rng.normal(0, 0.15) * np.cos(lobes * _AROUND + rng.uniform(0, 7)) for lobes in range(2, 6))
    return [np.exp(1j * _AROUND) * (0.8 + waves)]


_AROUND = np.linspace(0, 2 * np.pi, 32)
_SHAPES: list[Callable[[Rng], list[Array]]] = [_oval, _oval, _star, _bows, _blob]
