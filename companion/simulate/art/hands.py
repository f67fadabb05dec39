"""Arms and hands seen from above, shaded from a height map of rounded limbs."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.paint import (
    Colour,
    Rng,
    Size,
    any_colour,
    filled,
    hsv,
    noise,
    pick,
    shaded,
    to_bytes,
)

POSES: dict[str, tuple[float, float, float, float]] = {
    "flat": (1, 1, 1, 1),
    "pointing": (1, 0.3, 0.25, 0.22),
    "two fingers": (1, 1, 0.28, 0.22),
    "pinch": (0.8, 0.68, 0.5, 0.4),
    "fist": (0.28, 0.28, 0.26, 0.24),
}
"""How far each finger, from the index outward, is stretched."""
SLEEVES = ("bare", "plain", "striped")

# In palm widths from the middle of the knuckles: across, back, length and fanning angle.
_FINGERS = (
    (-0.35, 0.02, 0.98, -1.0),
    (-0.11, -0.03, 1.08, 0.1),
    (0.13, 0.0, 1.0, 0.9),
    (0.35, 0.1, 0.78, 2.0),
)
_KNUCKLES = (1.15, 1.3)
_WRIST = 1.15


@dataclass(frozen=True)
class Arm:
    """A BGRA sprite with the fingers at the top and the elbow cut off at the bottom."""

    sprite: Array
    fingertip: tuple[float, float]


def skin_tone(rng: Rng) -> Colour:
    value = rng.uniform(0.3, 0.98) if rng.random() < 0.4 else rng.uniform(0.62, 0.95)
    return hsv(rng.uniform(8, 33), np.clip(0.85 - 0.55 * value + rng.normal(0, 0.08), 0.15, 0.75), value)


def draw_arm(
    rng: Rng,
    palm_width: float = 80,
    pose: str | None = None,
    skin: Colour | None = None,
    sleeve: str | None = None,
    length_palms: float = 7.0,
) -> Arm:
    """A right arm; flip it for a left one. An adult's palm is about 1.3 playing cards wide."""
    unit, size = palm_width, (int(2.1 * palm_width), int(length_palms * palm_width))
    pose = pose or pick(rng, list(POSES))
    relief, marks = np.zeros(size[::-1], np.float32), np.full(size[::-1], 128, np.uint8)
    nails = np.zeros_like(marks)

    def at(x: float, y: float) -> Array:
        return np.asarray((np.array([x, y]) + _KNUCKLES) * unit)

    def finger(base: Array, angle: float, length: float, radius: float, straight: bool) -> Array:
        bend = angle + rng.normal(0, 0.07)
        joint = base + 0.5 * length * np.array([np.sin(angle), -np.cos(angle)])
        along = np.array([np.sin(bend), -np.cos(bend)])
        tip, across = joint + 0.5 * length * along, along[::-1] * (-radius, radius) * 0.55
        _limb(relief, base, joint, radius * 1.08, radius, 0.1 * unit, 0.09 * unit)
        _limb(relief, joint, tip, radius, radius * 0.8, 0.09 * unit, 0.02 * unit)
        for crease in (joint, joint + along * radius / 3, joint - along * radius / 3, (joint + tip) / 2):
            cv2.line(marks, _xy(crease - across), _xy(crease + across), (108,), 1, cv2.LINE_AA)
        cv2.line(marks, _xy(base), _xy((base + at(0, _WRIST)) / 2), (136,), int(radius / 2) + 1)
        if straight:
            axes = int(radius * 0.52), int(radius * 0.7)
            cv2.ellipse(nails, _xy(tip), axes, float(np.degrees(bend)), 0, 360, (255,), -1)
        return np.asarray(tip)

    fan, girth = rng.uniform(0.0, 0.2), rng.uniform(0.108, 0.135) * unit
    tips = []
    for (x, y, length, angle), stretch in zip(_FINGERS, POSES[pose], strict=True):
        _limb(relief, at(x, y), at(x * 0.4, _WRIST), 0.16 * unit, 0.2 * unit, 0.08 * unit, 0.08 * unit)
        reach = length * stretch * unit * rng.uniform(0.9, 1.03)
        tips.append(finger(at(x, y), angle * fan, reach, girth, stretch > 0.6))
    _limb(relief, at(0, 0.35), at(0, _WRIST), 0.46 * unit, 0.33 * unit, -0.12 * unit, 0)
    _limb(relief, at(-0.12, 0.95), at(-0.48, 0.45), 0.24 * unit, 0.17 * unit, 0.05 * unit, 0.05 * unit)
    thumb = rng.uniform(-0.7, -0.15) if pose == "flat" else rng.uniform(-0.25, 0.1)
    finger(at(-0.5, 0.45), thumb, unit * (0.85 if pose == "pinch" else 0.62), girth * 1.1, True)
    _limb(relief, at(0, _WRIST), at(0, length_palms), 0.33 * unit, 0.62 * unit, 0, 0)

    colours = _skin(rng, size, unit, skin or skin_tone(rng), marks, nails)
    sleeve = sleeve or pick(rng, SLEEVES)
    cuff = int(at(0, _WRIST + rng.uniform(0.05, 1.2))[1])
    if sleeve != "bare" and cuff < size[1] - 2:
        cloth, loose = relief[cuff:], rng.uniform(0.42, 0.55) * unit
        _limb(cloth, at(0, -_KNUCKLES[1]), at(0, length_palms), loose, loose * 1.5, 0.05 * unit, 0.05 * unit)
        cloth *= 1 + 0.05 * noise(rng, cloth.shape[::-1], unit * 0.6, unit * 0.2)
        colours[cuff:] = _sleeve(rng, (size[0], size[1] - cuff), unit, sleeve == "striped")
    alpha = cv2.blur((relief > 0).astype(np.uint8) * 255, (3, 3))
    sprite = np.dstack([shaded(colours, _light(rng, relief, unit)), alpha])
    return Arm(sprite, (float(tips[0][0]), float(tips[0][1])))


def _xy(point: Array) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _limb(relief: Array, start: Array, end: Array, r0: float, r1: float, z0: float, z1: float) -> None:
    """Raise the height map to a tapering capsule with those radii and axis heights at its ends."""
    limit = relief.shape[::-1]
    x0, y0 = np.clip(np.minimum(start, end) - max(r0, r1), 0, limit).astype(int)
    x1, y1 = np.clip(np.maximum(start, end) + max(r0, r1) + 1, 0, limit).astype(int)
    x, y = np.arange(x0, x1)[None] - start[0], np.arange(y0, y1)[:, None] - start[1]
    dx, dy = end - start
    along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
    inside = (r0 + (r1 - r0) * along) ** 2 - (x - along * dx) ** 2 - (y - along * dy) ** 2
    height = np.maximum(0.8 * np.sqrt(np.abs(inside)) + z0 + (z1 - z0) * along, 0.01) * (inside > 0)
    relief[y0:y1, x0:x1] = np.maximum(relief[y0:y1, x0:x1], height)


def _skin(rng: Rng, size: Size, unit: float, tone: Colour, marks: Array, nails: Array) -> Image:
    mottle = 1 + 0.025 * noise(rng, size, unit / 4) + 0.015 * noise(rng, size, 2)
    skin = filled(size, tone) * (mottle * cv2.blur(marks, (3, 3)) / 128)[..., None]
    # Blood shows through: fingers and patches are redder than the forearm.
    flush = np.clip(1.8 - np.arange(size[1])[:, None] / unit, 0, 1) * rng.uniform(0, 0.12)
    skin[..., 1] *= 1 - flush + 0.015 * noise(rng, size, unit / 3)
    varnish = any_colour(rng) if rng.random() < 0.1 else np.array(tone) * 0.65 + (70, 66, 82)
    skin[nails > 0] = varnish
    return to_bytes(skin)


def _sleeve(rng: Rng, size: Size, unit: float, striped: bool) -> Image:
    cloth = filled(size, any_colour(rng) if rng.random() < 0.75 else hsv(0, 0, pick(rng, [0.1, 0.9])))
    if striped:
        period = unit * rng.uniform(0.12, 0.7)
        cloth[np.arange(size[1]) % period < period * rng.uniform(0.3, 0.6)] = any_colour(rng)
    return shaded(cloth, 1 + 0.04 * noise(rng, size, 1.5))


def _light(rng: Rng, relief: Array, unit: float) -> Array:
    smooth = cv2.GaussianBlur(relief, (0, 0), max(unit / 55, 0.6))
    dx, dy = cv2.Sobel(smooth, -1, 1, 0, scale=1 / 8), cv2.Sobel(smooth, -1, 0, 1, scale=1 / 8)
    facing = (1 + dx * rng.uniform(-0.6, 0.6) + dy * rng.uniform(-0.5, 0.5)) / np.sqrt(1 + dx * dx + dy * dy)
    depth = rng.uniform(0.3, 0.65)
    return np.asarray(1 - depth + depth * np.clip(facing, 0, 1.15), np.float32)
