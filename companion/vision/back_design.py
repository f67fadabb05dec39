"""One design of back, and how much of a card it cannot explain.

Correlation alone will not do, because a plain back has nothing to correlate. The main question is instead
whether the card shows any ink that the back, in other light and slightly shifted, does not have.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from companion.arrays import Array
from companion.vision.patch import Patch, feathered, surface

SIDE = 24
# How far off the finder's outline may be, in pixels of that square; most under a hand.
SHIFTS = (0, -1.5, 1.5, -3, 3)
# Added before the logarithm, so that noise in dark ink does not count as contrast.
BLACK_LEVEL = 25.0
# A picture may be as small as this share of the card.
SMALLEST_PICTURE = 0.025
# Shadows change the brightness and not the hue, so hue counts for more.
HUE_WEIGHT = 2.0
# Unexplained ink, as a natural logarithm, at which a face is as likely as a back.
INK_LIMIT = 0.15
# Glare, shadow and blur do more to a back of strong colour or print, and its faces differ from it more. So
# the limit rises by these shares of its saturation and its contrast.
PER_SATURATION = 0.3
PER_CONTRAST = 0.5
WOOD_SATURATION = 0.2
# A lamp can tint or dim a back by this much, in logarithms. More is a face of another plain colour.
LAMP_TINT = 0.3
LAMP_GAIN = 1.0
# Where the part in view has print of this contrast, the card should show it too. A correlation above the
# even one excuses other ink, and one below counts against the card.
CLEAR_PRINT = 0.12
EVEN_CORRELATION = 0.65
PRINT_WEIGHT = 2.0

_NEAR = np.ones((3, 3), np.uint8)
_PAD = 3
_BLOB = np.ones((9, 9), np.uint8)
_SPOT_WEIGHTS = np.square(np.array([1.05, 0.8 * HUE_WEIGHT, 0.8 * HUE_WEIGHT], np.float32))
_AREA_WEIGHTS = np.square(np.array([0.15, 0.5 * HUE_WEIGHT, 0.5 * HUE_WEIGHT], np.float32))
_GREY_AND_HUE = np.array([[1 / 3, 1 / 3, 1 / 3], [0.5, -0.25, -0.25], [0, 0.43, -0.43]], np.float32)


@dataclass(frozen=True)
class Sample:
    colours: Array
    """Pixels × 3: the logarithm of the brightness, and two ratios between the colours."""
    seen: Array
    """How much each pixel counts."""
    shown: Array
    """Whether it shows the card at all."""

    @staticmethod
    def of(patch: Patch) -> "Sample":
        logs = cv2.log(cv2.GaussianBlur(patch.pixels, (3, 3), 0.7) + BLACK_LEVEL)
        return Sample(
            logs.reshape(-1, 3) @ _GREY_AND_HUE.T, feathered(patch.seen).ravel(), patch.seen.ravel() > 0
        )


class Design:
    """One design of back, in every pose in which the finder may hand it over."""

    def __init__(self, colours: Array, round_card: bool, shifts: Sequence[float] = SHIFTS) -> None:
        self._outward = _outward(round_card)
        # Without its rim, or a shifted pose would show the table that it was learned on.
        square = colours.reshape(-1, 3).take(self._outward[_PAD:-_PAD, _PAD:-_PAD], axis=0)
        square = np.where(surface(SIDE, round_card)[..., None] > 0, colours.reshape(square.shape), square)
        angles, shifts = (range(0, 360, 15), shifts[:3]) if round_card else (range(0, 360, 90), shifts)
        self._warps = [_pose(angle, x, y) for x in shifts for y in shifts for angle in angles]
        self._poses = [_posed(square, warp) for warp in self._warps]
        self._coarse = np.stack([_halved(pose).T for pose in self._poses])
        self._squares = np.square(self._coarse).sum(axis=1)
        inside = square[surface(SIDE, round_card) > 0]
        self._saturation = float(np.hypot(inside[:, 1], inside[:, 2]).mean())
        contrast = float(np.linalg.norm(inside.std(axis=0) * (1, HUE_WEIGHT, HUE_WEIGHT)))
        vivid = max(self._saturation - WOOD_SATURATION, 0)
        self.limit = INK_LIMIT + PER_SATURATION * vivid + PER_CONTRAST * contrast

    def _lie(self, sample: Sample) -> tuple[int, Array, float]:
        """The pose that fits best, how the light differs, and how well the back's print shows."""
        colours, weights = _halved(sample.colours), _halved(sample.seen)[:, 0]
        weights /= max(float(weights.sum()), 1e-3)
        means, mean = (self._coarse.reshape(-1, len(weights)) @ weights).reshape(-1, 3), weights @ colours
        centred = ((colours - mean).T * weights).ravel()
        spreads = self._squares @ weights - np.square(means).sum(axis=1)
        shared = self._coarse.reshape(len(means), -1) @ centred
        pose = int(np.argmin(spreads - 2 * shared))
        spread = max(float(spreads[pose]), 1e-6)
        correlation = float(shared[pose]) / np.sqrt(spread * max(float(centred @ colours.T.ravel()), 1e-6))
        printed = min(spread / CLEAR_PRINT**2, 1) * (max(correlation, 0) - EVEN_CORRELATION)
        return pose, mean - means[pose], printed

    def aligned(self, sample: Sample) -> Array:
        """The sample in this design's own pose and light."""
        pose, light, _ = self._lie(sample)
        colours = np.where(sample.shown[:, None], sample.colours - light, self._poses[pose].reshape(-1, 3))
        return _posed(colours.reshape(SIDE, SIDE, 3), cv2.invertAffineTransform(self._warps[pose]))

    def unexplained(self, sample: Sample) -> float:
        pose, light, printed = self._lie(sample)
        card, back = (sample.colours - light).reshape(SIDE, SIDE, 3), self._poses[pose]
        # Blur also wipes out the back's own print, so what is missing counts for less than what is extra.
        ink = (_beyond(card, back) - 0.5 * _beyond(back, card)).reshape(-1, 3) * (sample.seen[:, None] > 0)
        # The edge of a shadow is a step and glare is a slope, where a picture is a spot.
        padded = ink.take(self._outward, axis=0)
        spots = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, _BLOB) - cv2.morphologyEx(
            padded, cv2.MORPH_OPEN, _BLOB
        )
        spots = np.square(spots[_PAD:-_PAD, _PAD:-_PAD]).reshape(-1, 3)
        strength = np.sqrt(spots @ _SPOT_WEIGHTS + np.square(ink) @ _AREA_WEIGHTS)
        strength *= sample.seen
        count = round(SMALLEST_PICTURE * SIDE**2)
        tint = float(np.hypot(light[1], light[2])) - PER_SATURATION * self._saturation
        beyond_lamp = max(tint - LAMP_TINT, abs(light[0]) - LAMP_GAIN, 0)
        worst = np.partition(strength, -count)[-count:].mean()
        return float((worst + 2 * beyond_lamp) * np.exp(-PRINT_WEIGHT * printed))


def _pose(degrees: float, x: float, y: float) -> Array:
    return np.asarray(
        cv2.getRotationMatrix2D(((SIDE - 1) / 2,) * 2, degrees, 1) + np.array([[0, 0, x], [0, 0, y]])
    )


def _posed(square: Array, warp: Array) -> Array:
    return cv2.warpAffine(square, warp, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)


def _halved(pixels: Array) -> Array:
    return cv2.resize(pixels.reshape(SIDE, SIDE, -1), (SIDE // 2,) * 2).reshape(SIDE**2 // 4, -1)


def _beyond(picture: Array, other: Array) -> Array:
    """How far each pixel lies outside the colours that the other picture has at and next to it."""
    return np.asarray(picture - cv2.min(cv2.max(picture, cv2.erode(other, _NEAR)), cv2.dilate(other, _NEAR)))


@cache
def _outward(round_card: bool) -> Array:
    """For each pixel of a padded card, the nearest one well inside it: a shadow runs on past the edge."""
    inside = np.argwhere(cv2.erode(surface(SIDE, round_card), _NEAR) > 0)
    pixels = np.indices((SIDE + 2 * _PAD,) * 2).transpose(1, 2, 0) - _PAD
    return np.asarray(inside[np.square(pixels[:, :, None] - inside).sum(axis=3).argmin(axis=2)] @ (SIDE, 1))
