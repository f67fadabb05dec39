"""Learns a deck's back from the dealt table, and tells it from any face.

Correlation alone will not do, because a plain back has nothing to correlate. The main question is instead
whether the card shows any ink that the back, in other light and slightly shifted, cannot explain.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.errors import CompanionError
from companion.vision.finder import Found
from companion.vision.geometry import sides
from companion.vision.patch import Patch, cut, looks_round, probability, surface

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
# the limit rises by these shares of its saturation and its contrast...
PER_SATURATION = 0.3
PER_CONTRAST = 0.5
WOOD_SATURATION = 0.2
# ...and is at least this multiple of what the dealt backs themselves show, if they are as uneven as wood.
UNEVEN_FACTOR = 2.2
# A lamp can tint or dim a back by this much, in logarithms. More is a face of another plain colour.
LAMP_TINT = 0.3
LAMP_GAIN = 1.0
# Where the part in view has print of this contrast, the card should show it too. A correlation above the
# even one excuses other ink, and one below counts against the card.
CLEAR_PRINT = 0.12
EVEN_CORRELATION = 0.65
PRINT_WEIGHT = 2.0
# The log odds for each doubling of the unexplained ink.
STEEPNESS = 5.0
# With less of the card in view than this, the answer fades to one half.
ENOUGH_SEEN = 0.3
# A second design, as when two packs are mixed, needs more cards than any one picture has.
SECOND_DESIGN_SHARE = 0.25
SECOND_DESIGN_CARDS = 5
# Enough cards to learn from, and to try as the model of a back.
MOST_CARDS = 48
MOST_TRIED = 8

_NEAR = np.ones((3, 3), np.uint8)
_PAD = 3
_BLOB = np.ones((9, 9), np.uint8)
_SPOT_WEIGHTS = np.square(np.array([1.05, 0.8 * HUE_WEIGHT, 0.8 * HUE_WEIGHT], np.float32))
_AREA_WEIGHTS = np.square(np.array([0.15, 0.5 * HUE_WEIGHT, 0.5 * HUE_WEIGHT], np.float32))
_GREY_AND_HUE = np.array([[1 / 3, 1 / 3, 1 / 3], [0.5, -0.25, -0.25], [0, 0.43, -0.43]], np.float32)


@dataclass(frozen=True)
class _Sample:
    colours: Array
    """Pixels × 3: the logarithm of the brightness, and two ratios between the colours."""
    seen: Array
    """How much each pixel counts."""
    shown: Array
    """Whether it shows the card at all."""

    @staticmethod
    def of(patch: Patch) -> "_Sample":
        logs = cv2.log(cv2.GaussianBlur(patch.pixels, (3, 3), 0.7) + BLACK_LEVEL)
        # Blur carries the table and any finger a little further in than the mask says.
        seen = patch.seen * np.clip(cv2.blur(patch.seen, (5, 5)) * 2.6 - 1.6, 0, 1)
        return _Sample(logs.reshape(-1, 3) @ _GREY_AND_HUE.T, seen.ravel(), patch.seen.ravel() > 0)


class _Design:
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

    def _lie(self, sample: _Sample) -> tuple[int, Array, float]:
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

    def aligned(self, sample: _Sample) -> Array:
        """The sample in this design's own pose and light."""
        pose, light, _ = self._lie(sample)
        colours = np.where(sample.shown[:, None], sample.colours - light, self._poses[pose].reshape(-1, 3))
        return _posed(colours.reshape(SIDE, SIDE, 3), cv2.invertAffineTransform(self._warps[pose]))

    def unexplained(self, sample: _Sample) -> float:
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


class Backs:
    def __init__(self, designs: Sequence[tuple[_Design, float]], aspect: float, round_cards: bool) -> None:
        self._designs = designs
        self.aspect = aspect
        """The long side over the short one, as the camera sees most cards."""
        self.round_cards = round_cards

    @staticmethod
    def learn(image: Image, founds: Sequence[Found]) -> "Backs":
        """From a table on which most cards lie face down."""
        return Backs.learn_from([(image, found) for found in founds])

    @staticmethod
    def learn_from(cards: Sequence[tuple[Image, Found]]) -> "Backs":
        """The same, from cards in several images."""
        if not cards:
            raise CompanionError("There are no cards to learn the back from.")
        cards = _spread(cards, MOST_CARDS)
        round_cards = sum(looks_round(*card) for card in cards) > len(cards) / 2
        patches = [cut(image, found, SIDE, round_cards) for image, found in cards]
        clearest = max(patch.share for patch in patches)
        samples = [_Sample.of(patch) for patch in patches if patch.share >= 0.8 * clearest]
        design, limit, others = _commonest(samples, round_cards)
        designs = [(design, limit)]
        needed = max(SECOND_DESIGN_CARDS, SECOND_DESIGN_SHARE * len(samples))
        if len(others) >= needed:
            design, limit, rest = _commonest(others, round_cards)
            if len(others) - len(rest) >= needed and limit == design.limit:
                designs.append((design, limit))
        aspect = np.median([max(sides(found.corners)) / min(sides(found.corners)) for _, found in cards])
        return Backs(designs, float(aspect), round_cards)

    def likeness(self, image: Image, found: Found) -> float:
        """The probability that the visible part of the card is this deck's back."""
        patch = cut(image, found, SIDE, self.round_cards)
        sample = _Sample.of(patch)
        ink = min(design.unexplained(sample) / limit for design, limit in self._designs)
        return probability(-STEEPNESS * np.log2(max(ink, 0.25)) * min(patch.share / ENOUGH_SEEN, 1) ** 2)


def _pose(degrees: float, x: float, y: float) -> Array:
    return np.asarray(cv2.getRotationMatrix2D(((SIDE - 1) / 2,) * 2, degrees, 1) + [[0, 0, x], [0, 0, y]])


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


def _spread(cards: Sequence[tuple[Image, Found]], most: int) -> list[tuple[Image, Found]]:
    return [cards[index] for index in np.random.default_rng(0).permutation(len(cards))[:most]]


def _commonest(samples: list[_Sample], round_card: bool) -> tuple[_Design, float, list[_Sample]]:
    """The design that most cards show, the ink that makes a face, and the cards that show something else."""
    tried = [_Design(sample.colours, round_card, SHIFTS[:3]) for sample in samples[:MOST_TRIED]]
    voters = samples[-2 * MOST_TRIED :]
    inks = np.array([[design.unexplained(sample) for sample in voters] for design in tried])
    design = tried[int(np.minimum(inks, 2 * INK_LIMIT).sum(axis=1).argmin())]
    ink = np.array([design.unexplained(sample) for sample in samples])
    alike = ink <= max(design.limit, 1.5 * np.quantile(ink, 0.3))
    aligned = [design.aligned(sample) for sample, kept in zip(samples, alike, strict=True) if kept]
    design = _Design(np.median(aligned, axis=0), round_card)
    ink = np.array([design.unexplained(sample) for sample in samples])
    limit = max(design.limit, UNEVEN_FACTOR * float(np.median(ink[alike])))
    return design, limit, [sample for sample, amount in zip(samples, ink, strict=True) if amount > limit]
