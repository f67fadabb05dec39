"""Filled shapes and words, placed in shares of a picture's width and height."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.paint import Colour, lettering, resized, stamp

WHITE: Colour = (245, 247, 247)
SOOT: Colour = (28, 25, 24)


def oval(
    image: Array, ink: Sequence[float], x: float, y: float, across: float, down: float, degrees: float = 0
) -> None:
    """Both half axes are shares of the width."""
    height, width = image.shape[:2]
    middle, axes = (round(x * width), round(y * height)), (round(across * width), round(down * width))
    cv2.ellipse(image, middle, axes, degrees, 0, 360, ink, -1, cv2.LINE_AA)


def polygon(image: Array, ink: Sequence[float], *points: tuple[float, float]) -> None:
    cv2.fillPoly(image, [(np.array(points) * image.shape[1::-1]).round().astype(np.int32)], ink, cv2.LINE_AA)


def box(image: Array, ink: Sequence[float], left: float, top: float, right: float, bottom: float) -> None:
    polygon(image, ink, (left, top), (right, top), (right, bottom), (left, bottom))


def frame(image: Image, ink: Colour, across: float, down: float) -> None:
    """A thin line that far inside the edges."""
    height, width = image.shape[:2]
    x, y = round(across * width), round(down * height)
    cv2.rectangle(image, (x, y), (width - 1 - x, height - 1 - y), ink, 2)


def word(image: Image, ink: Colour, text: str, x: float, y: float, tall: float, wide: float = 0.8) -> None:
    """Text of that height, squeezed where it would be wider than `wide`."""
    mask, (height, width) = lettering(text, 750), image.shape[:2]
    size = round(min(tall * height * mask.shape[1] / mask.shape[0], wide * width)), round(tall * height)
    stamp(image, ink, resized(mask, size), x * width, y * height)


def upside_down(image: Image) -> Image:
    return cv2.rotate(image, cv2.ROTATE_180)
