"""Cut-out pictures of cards and arms, and how they are laid into a frame.

A sprite is BGRA with its colours already multiplied by its opacity and its shadow painted in, so that laying
it down takes one warp, one multiplication and one addition.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.simulate.art.paint import resized

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""
BAND_ROWS = 64  # A slanting arm fills little of its bounding box, so it is warped in bands.
_SHEEN_STEPS = 64  # To half the width of a sprite.
_SHEEN = np.exp(-4 * np.linspace(-2, 2, 4 * _SHEEN_STEPS + 1) ** 2)


@dataclass(frozen=True, eq=False)
class Sprite:
    image: Array
    inner: Quad
    """The corners of the thing itself, inside the margin that holds its shadow."""
    uncut: "Sprite | None" = None
    """The sprite that this is the upper part of."""

    @cached_property
    def hull(self) -> Array:
        """A few points round all that is not clear. An arm fills little more than half of its image."""
        height, width = self.image.shape[:2]
        if self.uncut:
            return cv2.intersectConvexConvex(self.uncut.hull, _corners(width, height))[1][:, 0]
        alpha, corners = cv2.extractChannel(self.image, 3), []
        for top, bottom in pairwise([*range(0, height, max(width // 2, 1)), height]):
            left, _, across, _ = cv2.boundingRect(alpha[top:bottom])
            if across:
                corners += [(x, y) for x in (left - 2, left + across + 1) for y in (top - 1, bottom)]
        return cv2.convexHull(np.array(corners, np.float32))[:, 0]

    def upper(self, share: float) -> "Sprite":
        """That share of the sprite, from its top."""
        inner = self.inner.copy()
        inner[2:, 1] = inner[0, 1] + (inner[2, 1] - inner[0, 1]) * share
        return Sprite(self.image[: int(inner[2, 1])], inner, self)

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
        height, width = self.image.shape[:2]
        cosine, sine = math.cos(radians), math.sin(radians)
        # From a pixel to its distance from the band's middle, as a column of the profile.
        across = np.array([2 * cosine / (width - 1), 2 * sine / (height - 1), -cosine - sine - middle])
        matrix = np.array([across * _SHEEN_STEPS + (0, 0, len(_SHEEN) // 2), (0, 0, 1)])
        profile = np.tile((_SHEEN * (255 * strength) + 0.5).astype(np.uint8), (3, 1))
        white = cv2.warpAffine(
            profile, matrix, (width, height), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        )
        gain = cv2.multiply(self._room_to_white, cv2.cvtColor(white, cv2.COLOR_GRAY2BGRA), scale=1 / 255)
        return Sprite(cv2.add(self.image, gain), self.inner)

    @cached_property
    def _room_to_white(self) -> Array:
        """Nothing in the shadow, which does not shine."""
        alpha = self.image[..., 3:]
        return np.asarray(cv2.subtract(alpha.repeat(4, axis=2), self.image) * (alpha > 200))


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
    shade = _blurred(image[..., 3], shadow_px) * np.float32(shadow / 255)
    image[..., 3] += ((255 - image[..., 3]) * shade).astype(np.uint8)
    inner = _corners(width, height) + margin - 0.5
    return Sprite(cv2.GaussianBlur(image, (0, 0), softness_px), inner)


def _blurred(mask: Array, sigma: float) -> Array:
    """What `cv2.GaussianBlur` makes of bytes, to the last bit; for a wide kernel, floats are much quicker."""
    impulse = np.zeros((1, 2 * math.ceil(3 * sigma) + 5), np.uint8)
    impulse[0, impulse.shape[1] // 2] = 255
    kernel = cv2.GaussianBlur(impulse, (0, 0), sigma)[0] / np.float32(256)
    if kernel.sum() != 1:  # The weights of a narrow kernel are too large to be read off in bytes.
        return cv2.GaussianBlur(mask, (0, 0), sigma)
    blurred: Array = cv2.sepFilter2D(mask.astype(np.float32), -1, kernel, kernel)
    return np.asarray(np.floor(blurred + np.float32(0.5)))


@dataclass(frozen=True, eq=False)
class Patch:
    """A sprite as it looks in one box of the frame."""

    box: Box
    colours: Image
    clear: Image

    def lay(self, image: Image, within: Box) -> None:
        """Lay down the part that is within a box which it meets."""
        left, top, right, bottom = overlap(self.box, within)
        below = image[top:bottom, left:right]
        part = np.s_[top - self.box[1] : bottom - self.box[1], left - self.box[0] : right - self.box[0]]
        cv2.multiply(below, self.clear[part], below, 1 / 255)
        cv2.add(below, self.colours[part], below)


def repaint(image: Image, ground: Image, patches: list[Patch], boxes: list[Box]) -> None:
    """Make each box of the image show the patches, in their order, on the ground."""
    for box in boxes:
        left, top, right, bottom = box
        image[top:bottom, left:right] = ground[top:bottom, left:right]
        for patch in patches:
            own = patch.box
            if own[1] < bottom and own[3] > top and own[0] < right and own[2] > left:
                patch.lay(image, box)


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
    outer = cv2.perspectiveTransform(
        (sprite.hull if banded else _corners(*sprite.image.shape[1::-1]))[None], matrix
    )[0]
    whole = overlap(_bounds(outer), (0, 0, *size))
    if whole[0] >= whole[2] or whole[1] >= whole[3]:
        return []
    patches = []
    for left, top, right, bottom in _bands(outer, whole) if banded else [whole]:
        shifted = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]], np.float64) @ matrix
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
        strip = np.array([[left, row], [right, row], [right, band[3]], [left, band[3]]], np.float32)
        area, part = cv2.intersectConvexConvex(outer, strip)
        if area > 1:
            bands.append(overlap(_bounds(part), band))
    return [band for band in bands if band[0] < band[2] and band[1] < band[3]]
