"""The four suit signs, and where they stand on the number cards."""

import cv2
import numpy as np

from companion.arrays import Array
from companion.simulate.art.paint import Rng, trimmed


def draw_pips(rng: Rng) -> dict[str, Array]:
    """A trimmed mask for each of the suits C, D, H and S, in one maker's style."""
    masks = {suit: np.zeros((128, 128), np.uint8) for suit in "CDHS"}

    def fill(suit: str, x: Array, y: Array) -> None:
        cv2.fillPoly(masks[suit], [(np.stack([x, y], 1) * 56 + 64).astype(np.int32)], (255,), cv2.LINE_AA)

    angle = np.linspace(0, 2 * np.pi, 80)
    sine, cosine = np.sin(angle), np.cos(angle)
    hollow = rng.uniform(2, 2.7)
    fill("D", np.sign(sine) * np.abs(sine) ** hollow, np.sign(cosine) * np.abs(cosine) ** hollow)
    x = np.sign(sine) * np.abs(sine) ** rng.uniform(1.6, 2.7)
    y = -(13 * cosine - rng.uniform(3.5, 5) * np.cos(2 * angle) - 2 * np.cos(3 * angle) - np.cos(4 * angle))
    y = (y - y.min()) / np.ptp(y)
    fill("H", x, y * 2 - 1)
    # Some makers draw the spade out to a long point.
    fill("S", x * (1 - rng.uniform(0, 0.6) * y**2), rng.uniform(0.55, 0.78) * (1 - y) - y)
    radius, drop = rng.uniform(0.41, 0.49), rng.uniform(0.15, 0.33)
    for leaf_x, leaf_y in (0, radius - 1), (radius - 1, drop), (1 - radius, drop):
        fill("C", leaf_x + radius * sine, leaf_y + radius * cosine)
        fill("C", leaf_x / 3 + 0.2 * sine, leaf_y / 3 + 0.2 * cosine)
    down = np.linspace(0, 1, 12)
    flare = 0.04 + rng.uniform(0.12, 0.36) * down**3
    for suit in "CS":
        fill(suit, np.r_[flare, -flare[::-1]], np.r_[down, down[::-1]])
    return {suit: trimmed(mask) for suit, mask in masks.items()}


def pip_places(count: int, variant: bool = False) -> list[tuple[float, float]]:
    """Pip centres from -1 to 1 across and down the field; `variant` is the rarer layout of 7, 8 and 9."""

    def sides(*rows: float) -> list[tuple[float, float]]:
        return [(x, y) for y in rows for x in (-1.0, 1.0)]

    six, eight = sides(-1, 0, 1), sides(-1, -1 / 3, 1 / 3, 1)
    layouts: dict[int, list[tuple[float, float]]] = {
        2: [(0, -1), (0, 1)],
        3: [(0, -1), (0, 0), (0, 1)],
        4: sides(-1, 1),
        5: [*sides(-1, 1), (0, 0)],
        6: six,
        7: [*six, (0, -0.45 if variant else -0.5)],
        8: eight if variant else [*six, (0, -0.5), (0, 0.5)],
        9: [*eight, (0, -0.1 if variant else 0)],
        10: [*eight, (0, -2 / 3), (0, 2 / 3)],
    }
    return layouts[count]
