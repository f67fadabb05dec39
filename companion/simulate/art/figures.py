"""Simple court figures, for faces drawn without any borrowed art."""

import cv2
import numpy as np

from companion.arrays import Image
from companion.simulate.art.paint import Colour, Rng, filled, pick

RED: Colour = (45, 40, 205)
BLUE: Colour = (150, 80, 35)
GOLD: Colour = (50, 195, 235)
BLACK: Colour = (35, 30, 30)
WHITE: Colour = (255, 255, 255)
HEADWEAR = {
    "K": [(42, 22), (36, 2), (50, 11), (57, 1), (65, 11), (73, 1), (80, 11), (92, 2), (86, 22)],
    "Q": [(40, 56), (44, 14), (54, 5), (64, 10), (74, 5), (84, 14), (90, 56), (78, 22), (52, 22)],
    "J": [(44, 22), (36, 4), (92, 4), (84, 22)],
    "joker": [(48, 24), (22, 14), (52, 10), (64, 0), (76, 10), (106, 14), (80, 24)],
}


def draw_figure(rng: Rng, rank: str) -> Image:
    """A double-headed "J", "Q" or "K", or a standing "joker", on white."""
    half = filled((120, 100), WHITE)

    def shape(image: Image, points: list[tuple[int, int]], colour: Colour) -> None:
        outline = np.array(points, np.int32)
        cv2.fillPoly(image, [outline], colour, cv2.LINE_AA)
        cv2.polylines(image, [outline], True, BLACK, 1, cv2.LINE_AA)

    robe = filled((120, 100), pick(rng, [RED, BLUE]))
    for _ in range(16):
        x0, x1 = rng.integers(0, 120, 2).tolist()
        colour = pick(rng, [RED, RED, BLUE, GOLD, GOLD, BLACK, WHITE])
        cv2.line(robe, (x0, 50), (x1, 100), colour, int(rng.integers(2, 9)), cv2.LINE_AA)
    body = np.zeros((100, 120), np.uint8)
    cv2.ellipse(body, (60, 102), (36 if rank == "joker" else 62, 50), 0, 0, 360, (255,), -1)
    half[body > 0] = robe[body > 0]
    shape(half, [(44, 20), (84, 20), (90, 52), (40, 52)], GOLD if rank == "J" else (215, 205, 200))
    shape(half, [(51, 20), (78, 20), (78, 44), (65, 62 if rank == "K" else 54), (51, 44)], (235, 242, 252))
    shape(half, HEADWEAR[rank], GOLD if rank in "KQ" else RED)
    for start, end in ((55, 30), (61, 30)), ((68, 30), (74, 30)), ((64, 32), (63, 39)), ((61, 44), (68, 44)):
        cv2.line(half, start, end, BLUE, 1, cv2.LINE_AA)
    shape(half, [(106, 8), (110, 8), (110, 70), (106, 70)], GOLD)
    if rank != "joker":
        return np.vstack([half, half[::-1, ::-1]])
    legs = filled((120, 100), WHITE)
    shape(legs, [(26, 0), (60, 0), (42, 86), (18, 92), (32, 76)], RED)
    shape(legs, [(94, 0), (60, 0), (78, 86), (102, 92), (88, 76)], BLUE)
    return np.vstack([half, legs])
