"""The suit signs and figures of regional decks, as BGRA sprites: outlined, and in several colours."""

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.paint import Colour, Rng, hsv, noise, pick, resized, scaled, stamp

INK: Colour = (32, 28, 28)
GOLD, RED, GREEN, BLUE = 46, 5, 115, 200

# From top to bottom, each sign's half width in shares of its height, and the hues that it is printed in.
_SIGNS = {
    "coin": ([0, 0.3, 0.4, 0.46, 0.49, 0.5, 0.49, 0.46, 0.4, 0.3, 0], [GOLD]),
    "bell": ([0, 0.28, 0.4, 0.45, 0.47, 0.45, 0.4, 0.28, 0.06, 0.12, 0.03], [GOLD, GOLD, RED, GREEN]),
    "cup": ([0.05, 0.36, 0.42, 0.4, 0.36, 0.24, 0.07, 0.13, 0.07, 0.2, 0.3], [GOLD, GOLD, RED, RED, GREEN]),
    "acorn": ([0.02, 0.14, 0.2, 0.22, 0.22, 0.3, 0.31, 0.26, 0.14, 0.03, 0.03], [GOLD, RED, GREEN, GREEN]),
    "leaf": ([0, 0.08, 0.2, 0.32, 0.4, 0.44, 0.42, 0.3, 0.02, 0.02, 0.02], [GREEN]),
    "sword": ([0, 0.03, 0.04, 0.045, 0.045, 0.045, 0.045, 0.045, 0.14, 0.025, 0.045], [BLUE]),
    "club": ([0.04, 0.11, 0.12, 0.1, 0.11, 0.08, 0.085, 0.06, 0.05, 0.04, 0.04], [GREEN, RED, GOLD]),
}
_HEIGHT = 96


def _colour(rng: Rng, hue: float) -> Colour:
    return hsv(
        hue + rng.normal(0, 8), rng.uniform(0.5, 0.95), rng.uniform(0.5 if hue == GREEN else 0.75, 0.98)
    )


def draw_sign(rng: Rng) -> Array:
    name = pick(rng, [*_SIGNS, "coin", "cup", "sword", "sword", "club", "club"])
    profile, hues = _SIGNS[name]
    half = np.array(profile) * _HEIGHT * rng.uniform(0.85, 1.2) * rng.uniform(0.92, 1.08, len(profile))
    width, down = int(2 * half.max()) + 4, np.linspace(1, _HEIGHT - 2, len(profile))
    outline = np.stack([width / 2 + np.r_[half, -half[::-1]], np.r_[down, down[::-1]]], 1).astype(np.int32)
    image = np.empty((_HEIGHT, width, 3), np.uint8)
    for top in 0, *np.sort(rng.integers(15, 85, rng.integers(0, 4))):
        image[top:] = _colour(rng, pick(rng, hues))
    if name == "sword":
        image[72:] = _colour(rng, pick(rng, [GOLD, GOLD, RED]))
    if name == "leaf" or rng.random() < 0.25:
        image[:, width // 2 :] = _colour(rng, pick(rng, [GOLD, 80, *hues]))
    if name == "coin":
        for radius in rng.integers(8, 42, 3).tolist():
            colour = pick(rng, [INK, _colour(rng, 25), _colour(rng, RED)])
            cv2.circle(image, (width // 2, 48), radius, colour, -1 if radius < 22 else 2, cv2.LINE_AA)
    engraved = np.abs(noise(rng, (width, _HEIGHT), rng.uniform(5, 14))) < rng.uniform(0, 0.25)
    image[engraved] = image[engraved] // 2
    mask = cv2.fillPoly(np.zeros((_HEIGHT, width), np.uint8), [outline], (255,), cv2.LINE_AA)
    cv2.polylines(image, [outline], True, INK, pick(rng, [1, 1, 2, 3]), cv2.LINE_AA)
    return np.dstack([image, mask])


def draw_standing_figure(rng: Rng, court: Image) -> Array:
    """A figure at full length, in a tunic or a robe, perhaps with the upper half of a double-headed one."""
    sprite, robed = np.zeros((200, 120, 4), np.uint8), rng.random() < 0.4

    def shape(points: list[tuple[float, float]], colour: Colour | None = None) -> None:
        outline = (np.array(points) + rng.normal(0, 3, (len(points), 2))).astype(np.int32)
        colour = colour or _colour(rng, pick(rng, [GOLD, RED, RED, GREEN, BLUE]))
        cv2.fillPoly(sprite, [outline], (*colour, 255))
        cv2.polylines(sprite, [outline], True, (*scaled(colour, 0.35), 255))

    hose = _colour(rng, pick(rng, [GOLD, RED, GREEN, BLUE]))
    for hip, foot in (50, rng.uniform(30, 56)), (70, rng.uniform(64, 90)):
        shape([(hip - 10, 105), (hip + 10, 105), (foot + 4, 186), (foot + 9, 194), (foot - 6, 192)], hose)
    hem, flare = (rng.uniform(165, 195), rng.uniform(35, 56)) if robed else (rng.uniform(105, 135), 28)
    shape([(38, 40), (82, 40), (60 + flare, hem), (60 - flare, hem)])
    for _ in range(rng.integers(3, 9)):
        x, y = rng.uniform(35, 85), rng.uniform(45, hem - 30)
        across, down = rng.uniform(3, 16), rng.uniform(8, 45)
        shape([(x - across, y), (x + across, y), (x + across, y + down), (x - across, y + down)])
    for shoulder, hand in (40, rng.uniform(8, 30)), (80, rng.uniform(90, 112)):
        y = rng.uniform(35, 100)
        shape([(shoulder, 42), (hand, y), (hand, y + 12), (shoulder, 62)])
    shape([(50, 14), (70, 14), (70, 34), (60, 42), (50, 34)], (175, 200, 240))
    shape([(46, 17), (50, 3), (72, 3), (75, 17)])
    if rng.random() < 0.5:
        bust = resized(court[: len(court) // 2], (84, 92))
        sprite[:40] = 0
        drawn = bust.min(axis=2) < 225
        sprite[:92, 18:102][drawn] = cv2.cvtColor(bust, cv2.COLOR_BGR2BGRA)[drawn]
    return sprite


def print_sprite(image: Image, sprite: Array, side: float, x: float, y: float, degrees: float = 0) -> None:
    """Print it centred on (x, y), turned, with that length along its longer side."""
    scale = side / max(sprite.shape[:2])
    sprite = resized(sprite, (int(sprite.shape[1] * scale), int(sprite.shape[0] * scale)))
    if degrees:
        middle, room = np.array(sprite.shape[1::-1]) / 2, int(side * 1.1)
        warp = cv2.getRotationMatrix2D(middle.tolist(), degrees, 1)
        warp[:, 2] += room / 2 - middle
        sprite = cv2.warpAffine(sprite, warp, (room, room))
    stamp(image, sprite[..., :3].copy(), sprite[..., 3], x, y)
