"""What is on and over a table besides cards and arms: a dotted cloth, toys, and the players' heads."""

import math

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.paint import Rng, Size, any_colour, filled, hsv, noise, pick, scaled, shaded
from companion.simulate.held_out.shapes import SOOT, WHITE, box, oval

HEAD_PX = 96
"""The width of a drawn head. Its picture is twice as wide, for the shoulders."""
_HAIR = [(22, 22, 26), (30, 48, 78), (45, 80, 125), (110, 170, 205), (40, 85, 170), (175, 175, 178)]


def dotted_cloth(rng: Rng, size: Size, card_width: float) -> Image:
    """Staggered dots, from confetti to nearly the size of a card."""
    ground = hsv(rng.uniform(0, 360), rng.uniform(0.3, 0.8), rng.uniform(0.35, 0.85))
    inks = pick(rng, [[WHITE], [WHITE], [SOOT], [any_colour(rng) for _ in range(3)]])
    ground = WHITE if WHITE not in inks and rng.random() < 0.6 else ground
    radius = card_width * rng.uniform(0.1, 0.45)
    step, cloth = radius * rng.uniform(3, 4.5), filled(size, ground)
    for row, y in enumerate(np.arange(0, size[1] + step, step * 0.87)):
        for x in np.arange(row % 2 * step / 2, size[0] + step, step):
            cv2.circle(cloth, (round(x), round(y)), round(radius), pick(rng, inks), -1, cv2.LINE_AA)
    return shaded(cloth, 0.95 + 0.03 * noise(rng, size, card_width * 5, card_width))


def toy(rng: Rng, size: Size) -> Array:
    """A biscuit, a brick, a die, a car or an eraser, in BGRA, on a clear ground of the size of a card."""
    image = np.zeros((size[1], size[0], 4), np.uint8)
    thing = image[(size[1] - size[0]) // 2 :][: size[0]]
    colour = hsv(rng.uniform(0, 360), 0.85, 0.85)
    paint, dark, soot, white = ((*ink, 255) for ink in (colour, scaled(colour, 0.7), SOOT, WHITE))
    kind = rng.integers(5)
    if kind == 0:
        oval(thing, (95, 165, 215, 255), 0.5, 0.5, 0.46, 0.45)
        for x, y in rng.uniform(0.24, 0.76, (8, 2)).tolist():
            oval(thing, (30, 45, 75, 255), x, y, 0.045, 0.035)
    elif kind == 1:
        box(thing, paint, 0.25, 0.03, 0.75, 0.97)
        for x, y in np.ndindex(2, 4):
            oval(thing, dark, 0.38 + 0.24 * x, 0.14 + 0.24 * y, 0.075, 0.075)
    elif kind == 2:
        box(thing, white, 0.3, 0.3, 0.7, 0.7)
        for along in (0.39, 0.5, 0.61):
            oval(thing, soot, along, along, 0.04, 0.04)
    elif kind == 3:
        for y in (0.16, 0.68):
            box(thing, soot, 0.22, y, 0.78, y + 0.16)
        box(thing, paint, 0.28, 0.02, 0.72, 0.98)
        box(thing, (90, 70, 50, 255), 0.32, 0.28, 0.68, 0.78)
        box(thing, dark, 0.32, 0.42, 0.68, 0.68)
    else:
        box(thing, white, 0.2, 0.05, 0.8, 0.95)
        box(thing, paint, 0.19, 0.35, 0.81, 0.95)
    return image


def head(rng: Rng, length_heads: float) -> Array:
    """Someone who leans forward, from above, in BGRA. The crown is at the top, and the back runs down."""
    size = 2 * HEAD_PX, round(length_heads * HEAD_PX)
    image = shaded(filled(size, any_colour(rng)), 1 + 0.07 * noise(rng, size, 14, 50))
    mask, hair = np.zeros((2, size[1], size[0]), np.uint8)
    cv2.ellipse(mask, (HEAD_PX, 2 * HEAD_PX), (HEAD_PX - 3, HEAD_PX), 0, 0, 360, (255,), -1)
    mask[2 * HEAD_PX :, 3:-3] = 255
    crown, radii = np.array([HEAD_PX, 0.6 * HEAD_PX]), np.array([0.48, 0.58]) * HEAD_PX
    cv2.ellipse(hair, crown.astype(int).tolist(), radii.astype(int).tolist(), 0, 0, 360, (255,), -1)
    colour = pick(rng, _HAIR)
    image[hair > 0] = colour
    for bearing in rng.uniform(0, math.tau, 260).tolist():
        along = np.linspace(rng.uniform(0, 0.6), 1, 5)[:, None]
        strand = crown + along * radii * np.hstack([np.cos(bearing + along / 2), np.sin(bearing + along / 2)])
        cv2.polylines(image, [strand.astype(np.int32)], False, scaled(colour, rng.uniform(0.6, 1.45)))
    return np.dstack([image, cv2.blur(mask | hair, (3, 3))])
