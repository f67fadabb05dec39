"""Small drawing tools that the other art modules share. A mask is one uint8 channel, 255 for ink."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias, TypeVar

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad

Colour: TypeAlias = tuple[float, float, float]
"""Blue, green and red, 0 to 255."""
Size: TypeAlias = tuple[int, int]
"""Width and height in pixels."""
Rng: TypeAlias = np.random.Generator
T = TypeVar("T")


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def hsv(hue_degrees: float, saturation: float, value: float) -> Colour:
    pixel = np.array([[[hue_degrees % 360, saturation, value]]], np.float32)
    blue, green, red = cv2.cvtColor(pixel, cv2.COLOR_HSV2BGR)[0, 0] * 255
    return float(blue), float(green), float(red)


def any_colour(rng: Rng) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 1), rng.uniform(0.12, 1))


def scaled(colour: Colour, gain: float) -> Colour:
    return min(colour[0] * gain, 255), min(colour[1] * gain, 255), min(colour[2] * gain, 255)


def to_bytes(values: Array) -> Array:
    return np.asarray(np.clip(values, 0, 255), np.uint8)


def filled(size: Size, colour: Colour) -> Image:
    return cv2.rectangle(np.empty((size[1], size[0], 3), np.uint8), (0, 0), size, colour, -1)


def resized(image: Array, size: Size) -> Array:
    shrinking = size[0] < image.shape[1] and size[1] < image.shape[0]
    size = max(size[0], 1), max(size[1], 1)
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)


def noise(rng: Rng, size: Size, cell_x: float, cell_y: float | None = None) -> Array:
    """Smooth noise of about unit spread, whose blobs are one cell in size."""
    shape = int(size[1] / (cell_y or cell_x)) + 2, int(size[0] / cell_x) + 2
    return cv2.resize(rng.standard_normal(shape, np.float32), size, interpolation=cv2.INTER_CUBIC)


def shaded(image: Image, gain: Array) -> Image:
    """The image multiplied by a float32 gain for each pixel."""
    return cv2.multiply(image, cv2.merge([gain] * 3), dtype=cv2.CV_8U)


def blend(below: Image, above: Image, mask: Array) -> Image:
    weight = mask.astype(np.float32)
    return cv2.blendLinear(above, below, weight, 255 - weight)


def stamp(image: Image, ink: Image | Colour, mask: Array, x: float, y: float) -> None:
    """Print a colour or a picture through a mask centred on (x, y), in place."""
    height, width = mask.shape
    left, top = round(x - width / 2), round(y - height / 2)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + width, image.shape[1]), min(top + height, image.shape[0])
    if x1 > x0 and y1 > y0:
        part = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
        above = filled((x1 - x0, y1 - y0), ink) if isinstance(ink, tuple) else ink[part]
        image[y0:y1, x0:x1] = blend(image[y0:y1, x0:x1], above, mask[part])


def trimmed(mask: Array) -> Array:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width] if width else mask


@lru_cache(maxsize=512)
def lettering(text: str, weight: int = 600) -> Array:
    """The text as a trimmed mask, in OpenCV's built-in font."""
    mask = np.zeros((110, 70 * len(text) + 20), np.uint8)
    cv2.putText(mask, text, (10, 80), (255,), cv2.FontFace("sans"), 64, weight)
    return trimmed(mask)


def any_word(rng: Rng, letters: int) -> Array:
    return lettering("".join(pick(rng, "ABCDEGHILMNOPRSTUYaeimnorst") for _ in range(letters)))


def rounded_mask(size: Size, radius: float) -> Array:
    """A rectangle with round corners; a square with a radius of half its side is a disc."""
    radius = max(radius, 0.6)
    x = np.maximum(np.abs(np.arange(size[0], dtype=np.float32) + 0.5 - size[0] / 2) - size[0] / 2 + radius, 0)
    y = np.maximum(np.abs(np.arange(size[1], dtype=np.float32) + 0.5 - size[1] / 2) - size[1] / 2 + radius, 0)
    return to_bytes((radius + 0.5 - np.sqrt(x[None] ** 2 + y[:, None] ** 2)) * 255)


def cut_out(picture: Image, corner_share: float = 0.06) -> Array:
    """The picture as a BGRA card, whose corner radius is that share of its short side."""
    height, width = picture.shape[:2]
    return np.dstack([picture, rounded_mask((width, height), corner_share * min(width, height))])


def lay(
    image: Image, sprite: Array, quad: Quad, shadow: float = 0.0, drop: tuple[float, float] = (1.0, 1.0)
) -> tuple[tuple[slice, slice], Array]:
    """Warp a BGRA sprite onto the quad, in place, over a shadow of that strength shifted by `drop` pixels.

    Returns the window of the image that was touched and the sprite's mask in that window.
    """
    reach = 3 + 2 * max(abs(drop[0]), abs(drop[1]))
    limit = image.shape[1::-1]
    x0, y0 = np.clip(quad.min(axis=0) - reach, 0, limit).astype(int)
    x1, y1 = np.clip(quad.max(axis=0) + reach, 0, limit).astype(int)
    window, size = np.s_[y0:y1, x0:x1], (int(x1 - x0), int(y1 - y0))
    if min(size) < 1:
        return window, np.zeros(size[::-1], np.uint8)
    across, down = (float(np.hypot(*(quad[i] - quad[0]))) for i in (1, 3))
    if sprite.shape[1] > 1.6 * across:  # Warping alone would alias.
        sprite = resized(sprite, (int(across * 1.3) + 1, int(down * 1.3) + 1))
    height, width = sprite.shape[:2]
    edges = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - 0.5
    warp = cv2.getPerspectiveTransform(edges, (quad - (x0, y0)).astype(np.float32))
    # Repeating the colours outward keeps a dark fringe off the edge.
    colours = cv2.warpPerspective(sprite, warp, size, borderMode=cv2.BORDER_REPLICATE)
    mask = cv2.warpPerspective(cv2.extractChannel(sprite, 3), warp, size)
    below = image[window]
    if shadow:
        moved = cv2.warpAffine(mask, np.array([[1, 0, drop[0]], [0, 1, drop[1]]], np.float32), size)
        soft = cv2.blur(moved, (int(reach / 3) * 2 + 1,) * 2).astype(np.float32)
        below = shaded(below, 1 - soft * np.float32(shadow / 255))
    image[window] = blend(below, cv2.cvtColor(colours, cv2.COLOR_BGRA2BGR), mask)
    return window, mask
