"""Cut-out pictures of cards and arms, and how they are laid into a frame.

A sprite is BGRA with its colours already multiplied by its opacity and its shadow painted in, so that laying
it down takes one warp, one multiplication and one addition.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.simulate.art.paint import resized

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""
BAND_ROWS = 64  # A slanting arm fills little of its bounding box, so it is warped in bands.


@dataclass(frozen=True, eq=False)
class Sprite:
    image: Array
    inner: Quad
    """The corners of the thing itself, inside the margin that holds its shadow."""

    def upper(self, share: float) -> "Sprite":
        """That share of the sprite, from its top."""
        inner = self.inner.copy()
        inner[2:, 1] = inner[0, 1] + (inner[2, 1] - inner[0, 1]) * share
        return Sprite(self.image[: int(inner[2, 1])], inner)

    def smeared(self, rows: int) -> "Sprite":
        return Sprite(cv2.blur(self.image, (max(rows // 4, 1), rows)), self.inner)

    def casting(self, offset_px: complex, depth: float) -> "Sprite":
        """With a second, hard shadow that far away, as from a low lamp."""
        x, y = round(offset_px.real), round(offset_px.imag)
        pads = max(-y, 0), max(y, 0), max(-x, 0), max(x, 0)
        image = cv2.copyMakeBorder(self.image, *pads, cv2.BORDER_CONSTANT, value=(0, 0, 0, 0))
        alpha = cv2.extractChannel(image, 3)
        shade = cv2.multiply(np.roll(alpha, (y, x), (0, 1)), cv2.bitwise_not(alpha), scale=depth / 255)
        image[..., 3] = alpha + shade
        return Sprite(image, self.inner + np.array([pads[2], pads[0]], np.float32))

    def shining(self, radians: float, middle: float, strength: float) -> "Sprite":
        """With a band of reflected light across it, whose `middle` runs from -1 to 1."""
        x, y = (np.linspace(-1, 1, side, dtype=np.float32) for side in self.image.shape[1::-1])
        across = x[None] * math.cos(radians) + y[:, None] * math.sin(radians) - middle
        alpha = self.image[..., 3:]
        white = (np.exp(-4 * across**2) * strength)[..., None] * (alpha > 200)
        return Sprite(
            (self.image + (alpha - self.image.astype(np.float32)) * white).astype(np.uint8), self.inner
        )


def make_sprite(
    cut_out: Array, width_px: float, shadow_px: float, shadow: float, softness_px: float
) -> Sprite:
    """Scale a BGRA picture to the width at which it is seen, soften it like the lens, and add a shadow."""
    alpha = cut_out[..., 3]
    image = cv2.multiply(
        cv2.cvtColor(cut_out[..., :3], cv2.COLOR_BGR2BGRA), cv2.merge([alpha] * 4), scale=1 / 255
    )
    image = resized(image, (round(width_px), round(width_px * alpha.shape[0] / alpha.shape[1])))
    height, width = image.shape[:2]
    margin = int(3 * shadow_px) + 3
    image = cv2.copyMakeBorder(image, *(margin,) * 4, cv2.BORDER_CONSTANT, value=(0, 0, 0, 0))
    shade = cv2.GaussianBlur(image[..., 3], (0, 0), shadow_px) * np.float32(shadow / 255)
    image[..., 3] += ((255 - image[..., 3]) * shade).astype(np.uint8)
    inner = _corners(width, height) + margin - 0.5
    return Sprite(cv2.GaussianBlur(image, (0, 0), softness_px), inner)


@dataclass(frozen=True, eq=False)
class Patch:
    """A sprite as it looks in one box of the frame."""

    box: Box
    colours: Image
    clear: Image

    def lay(self, image: Image, within: Box) -> None:
        if self.box[1] >= within[3] or self.box[3] <= within[1]:
            return
        left, top, right, bottom = overlap(self.box, within)
        if left < right:
            below = image[top:bottom, left:right]
            part = np.s_[top - self.box[1] : bottom - self.box[1], left - self.box[0] : right - self.box[0]]
            cv2.add(cv2.multiply(below, self.clear[part], scale=1 / 255), self.colours[part], below)


def window(box: Box) -> tuple[slice, slice]:
    return np.s_[box[1] : box[3], box[0] : box[2]]


def overlap(first: Box, second: Box) -> Box:
    return (
        max(first[0], second[0]),
        max(first[1], second[1]),
        min(first[2], second[2]),
        min(first[3], second[3]),
    )


def warp(sprite: Sprite, quad: Quad, size: tuple[int, int], banded: bool = False) -> list[Patch]:
    """The sprite with its inner corners on the quad, as far as it is in a frame of that size."""
    matrix = cv2.getPerspectiveTransform(sprite.inner, quad)
    outer = cv2.perspectiveTransform(_corners(*sprite.image.shape[1::-1])[None], matrix)[0]
    whole = overlap(_bounds(outer), (0, 0, *size))
    if whole[0] >= whole[2] or whole[1] >= whole[3]:
        return []
    patches = []
    for left, top, right, bottom in _bands(outer, whole) if banded else [whole]:
        shifted = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix
        seen = cv2.warpPerspective(sprite.image, shifted, (right - left, bottom - top))
        clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(seen, 3)), cv2.COLOR_GRAY2BGR)
        patches.append(Patch((left, top, right, bottom), cv2.cvtColor(seen, cv2.COLOR_BGRA2BGR), clear))
    return patches


def _corners(width: float, height: float) -> Quad:
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)


def _bounds(points: Array) -> Box:
    left, top, width, height = cv2.boundingRect(points)
    return left, top, left + width, top + height


def _bands(outer: Quad, whole: Box) -> list[Box]:
    left, top, right, bottom = whole
    bands = []
    for row in range(top - top % BAND_ROWS, bottom, BAND_ROWS):
        band = left, row, right, min(row + BAND_ROWS, bottom)
        area, part = cv2.intersectConvexConvex(
            outer, _corners(right - left, band[3] - row) + np.array([left, row], np.float32)
        )
        if area > 1:
            bands.append(overlap(_bounds(part), band))
    return [band for band in bands if band[0] < band[2] and band[1] < band[3]]
