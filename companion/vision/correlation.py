"""Lays one picture over another and measures how well they agree. No network is involved.

The finder's corners are a few per cent off, which is enough to spoil a plain correlation of fine detail. So
the turn is found on rings about the middle, and a perspective warp is then fitted by Gauss-Newton steps
(Baker and Matthews' inverse compositional method).
"""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from companion.arrays import Array
from companion.vision.patch import feathered

ANGLES = 48
RINGS = 7
# The band that is compared, as sigmas in shares of the side: finer is lost to blur, coarser is the light.
FINE = 0.022
COARSE = 0.16
# Colour differences are smaller than those in brightness, but owe less to the light.
_OPPONENT = np.array([[0.2, 0.5, 0.3], [0, -1, 1], [-0.7, 0.35, 0.35]], np.float32)
# Contrast, as a share of the mean brightness, that noise alone can give.
PLAIN_CONTRAST = 0.03
# Two plain cards have no contrast to measure a misfit by, and the table's colour bleeds into their edges.
PLAIN_ALLOWANCE = 0.2
# Nothing on a plain card stands out by more, in brightness and the two hues. JPEG makes hues ripple.
PLAIN_SPOTS = (0.05, 0.17, 0.17)
# The rings of a plain card hold only noise. With this level added, they agree with any other plain card's,
# and a faint picture still tells its turn.
PLAIN_RINGS = 0.06
# Holds the warp back where the picture does not pin it down, as on a disc.
DAMPING = 0.02
# Steps that choose between turns, and the most that follow. A smaller step than the last value ends them.
# An outline that has taken in a strip of the table needs this many.
FIRST_STEPS = 4
MORE_STEPS = 14
SETTLED = 0.006
# The share of the picture in which look-alikes are taken to differ at least.
SMALLEST_DIFFERENCE = 0.03
# Sheen and a finger's shadow hardly change within this share of the side. Less contrast than the second
# value is no line of the drawing.
NEIGHBOURHOOD, FAINT_LINE = 0.17, 0.06

_AS_MATRIX = np.eye(8, 9)
_SUM = np.ones((1, 3), np.float32)
_INVERSE = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


@dataclass(frozen=True)
class Agreement:
    correlation: float
    misfit: float
    """The difference where it is worst, in other light, as a share of the pictures' own contrast."""
    recolour: float
    """The same for the hue alone, as a share of the brightness."""
    redraw: float
    """The worst difference in the lines, however strong they are: sheen and shadows only make them faint."""
    tint: float
    """How differently the light must be coloured, as a logarithm."""
    overlap: float
    """The share of the larger of the two masks that could be compared."""


class Picture:
    """A square image and its mask, made ready to be compared."""

    def __init__(self, pixels: Array, seen: Array, fine: float = FINE) -> None:
        self.side, self.seen, self._fine = len(pixels), seen, fine
        soft = _blurred(pixels, fine)
        self.layers = cv2.merge([soft, seen])
        self.detail = _detail(soft, seen)
        ring_x, ring_y = _ring_maps(self.side)
        rings = cv2.remap(_blurred(self.detail, 1.5 * FINE), ring_x, ring_y, cv2.INTER_LINEAR)
        rings = (rings + PLAIN_RINGS) * np.sqrt(np.arange(1, RINGS + 1, dtype=np.float32))[:, None]
        self.rings: Array = rings.ravel() / max(float(np.linalg.norm(rings)), 1e-6)

    def turn_scores(self, rings: Array, any_turn: bool) -> Array:
        """Others × ANGLES: a rough correlation with each of the others' `rings` in each turn."""
        turns = np.arange(0, ANGLES, 1 if any_turn else ANGLES // 4)
        rolled = self.rings.reshape(ANGLES, -1)[(np.arange(ANGLES) - turns[:, None]) % ANGLES]
        scores = np.full((len(rings), ANGLES), -1, np.float32)
        scores[:, turns] = rings @ rolled.reshape(len(turns), -1).T
        return scores

    @cached_property
    def _plain(self) -> bool:
        """Whether it is all one colour: light may slope across it, but nothing stands out."""
        inset = self.side // 5
        spots = (self.detail - cv2.blur(self.detail, (7, 7)))[inset:-inset, inset:-inset]
        return bool((np.abs(spots) < PLAIN_SPOTS).all())

    @cached_property
    def _solver(self) -> Array:
        """8 × values: turns a difference between the details into a step of the warp."""
        dx, dy = (cv2.Sobel(self.detail, -1, *axis, scale=self.side / 16) for axis in ((1, 0), (0, 1)))
        along_x, along_y = _warp_basis(self.side)
        slopes = along_x * dx.ravel() + along_y * dy.ravel()
        hessian = slopes @ slopes.T
        hessian += np.eye(8, dtype=np.float32) * (DAMPING * np.trace(hessian) / 8 + 1e-6)
        return np.asarray(np.linalg.inv(hessian) @ slopes, np.float32)

    def lay_over(self, other: "Picture", turns: list[int], give_up: float = 0.0) -> Array | None:
        """The warp that fits the other to this one, from the best of those turns; None if none comes near."""
        if self._plain and other._plain:
            return _turn(turns[0])
        fit, warp = max(
            (self._step(other, _turn(turn), FIRST_STEPS) for turn in turns), key=lambda tried: tried[0]
        )
        if fit < give_up:
            return None
        return self.refine(other, warp)

    def refine(self, other: "Picture", warp: Array) -> Array:
        return self._step(other, warp, MORE_STEPS)[1]

    def _step(self, other: "Picture", warp: Array, steps: int) -> tuple[float, Array]:
        own = self.detail.ravel()
        energy, fit = float(own @ own) + 1e-6, 0.0
        for _ in range(steps):
            laid = _warped(other.detail, warp).ravel()
            gain = np.sqrt(energy / (float(laid @ laid) + 1e-6))
            fit = float(laid @ own) * gain / energy
            step = (self._solver @ (laid * np.float32(gain) - own)).clip(-0.1, 0.1)
            # Near the identity, the inverse of a step is its negative.
            warp = warp - warp @ (step @ _AS_MATRIX).reshape(3, 3)
            if np.abs(step).max() < SETTLED:
                break
        return fit, warp

    def agreement(self, other: "Picture", warp: Array) -> Agreement:
        laid = _warped(other.layers, warp)
        seen = self.seen * (laid[..., 3] > 0.9)
        count = float(seen.sum())
        if count < 4 * SMALLEST_DIFFERENCE * seen.size:
            return Agreement(0.0, 1.0, 0.0, 1.0, 0.0, 0.0)
        pair = np.ascontiguousarray(self.layers[..., :3]), np.ascontiguousarray(laid[..., :3])
        soft = cv2.merge([feathered(seen)] * 3)
        one, two = (_detail(picture, seen) * soft for picture in pair)
        plain = count * PLAIN_CONTRAST**2
        energies = [float(np.vdot(detail, detail)) + plain for detail in (one, two)]
        correlation = (float(np.vdot(one, two)) + plain) / np.sqrt(energies[0] * energies[1])
        misfit, recolour, tint = _differences(*pair, seen, soft, self._fine)
        contrast = np.sqrt(max(energies) / count) + (
            PLAIN_ALLOWANCE if self._plain and other._plain else PLAIN_CONTRAST
        )
        overlap = count / max(float(self.seen.sum()), float(other.seen.sum()))
        lines = np.square((_lines(pair[0], seen) - _lines(pair[1], seen)) * soft)
        redraw = _worst(cv2.transform(lines, _SUM), SMALLEST_DIFFERENCE)
        return Agreement(float(correlation), float(misfit / contrast), recolour, redraw, tint, overlap)


def likeliest_turns(scores: Array, most: int = 2) -> list[int]:
    """The best peaks in one row of `turn_scores`. A nearly symmetric picture has several."""
    values = scores.tolist()
    best = max(values)
    peaks = [
        turn
        for turn, value in enumerate(values)
        if value >= best - 0.15 and value >= max(values[turn - 1], values[(turn + 1) % ANGLES])
    ]
    return sorted(peaks, key=lambda turn: -values[turn])[:most]


def _differences(one: Array, two: Array, seen: Array, soft: Array, fine: float) -> tuple[float, float, float]:
    """The worst difference, the worst in hue, and the tint, once light, haze and blur are allowed for."""
    side = len(seen)
    means = [
        np.array(cv2.mean(picture, seen.astype(np.uint8))[:3], np.float32) + 10 for picture in (one, two)
    ]
    ratios = np.log(means[0] / means[1])
    one, two = (
        cv2.transform(picture, np.diag(1 / mean)) for picture, mean in zip((one, two), means, strict=True)
    )
    middle = (one + two) / 2
    mask = soft.ravel()
    # Contrast, haze, blur, and light that changes smoothly across the card.
    causes = np.vstack(
        [mask, cv2.Laplacian(middle, -1).ravel() * mask, _light_basis(side) * (middle.ravel() * mask)]
    )
    difference = (one - two).ravel() * mask
    amounts = np.linalg.solve(
        causes @ causes.T + 0.1 * np.eye(len(causes), dtype=np.float32), causes @ difference
    )
    left = difference - amounts @ causes
    # Back in true proportions, or a faint channel's noise would pass for a change of hue.
    weights = (means[0] + means[1]) / (means[0] + means[1]).mean()
    squares = np.square(cv2.transform(_blurred(left.reshape(side, side, 3), fine), _OPPONENT * weights))
    hue = squares[..., 1] + squares[..., 2]
    share = SMALLEST_DIFFERENCE * (fine / FINE) ** 2
    return _worst(hue + squares[..., 0], share), _worst(hue, share), float(np.ptp(ratios))


def _worst(squares: Array, share: float) -> float:
    count = round(share * squares.size)
    return float(np.sqrt(np.partition(squares.ravel(), -count)[-count:].mean()))


def _blurred(picture: Array, share: float) -> Array:
    sigma = share * len(picture)
    return cv2.GaussianBlur(picture, (2 * round(2 * sigma) + 1,) * 2, sigma)


def _detail(pixels: Array, seen: Array) -> Array:
    """Brightness and two hues, less their local means over what is seen, and zero elsewhere."""
    side, mask = len(pixels), cv2.merge([seen] * 3)
    level = sum(cv2.mean(pixels, seen.astype(np.uint8))) / 3 + 10
    colours = cv2.transform(pixels, _OPPONENT / level) * mask
    box = (int(3.4 * COARSE * side) | 1,) * 2
    weight = cv2.blur(seen, box, borderType=cv2.BORDER_CONSTANT) + 1e-4
    local = cv2.blur(colours, box, borderType=cv2.BORDER_CONSTANT) * cv2.merge([seen / weight] * 3)
    return np.asarray(colours - local)


def _lines(pixels: Array, seen: Array) -> Array:
    """Brightness and two hues, each spot against the mean and the contrast of its neighbourhood."""
    box, mask = (int(NEIGHBOURHOOD * len(pixels)) | 1,) * 2, cv2.merge([seen] * 3)
    weight = cv2.blur(mask, box) + 1e-4
    colours = cv2.transform(pixels, _OPPONENT / (np.array(cv2.mean(pixels, seen.astype(np.uint8))[:3]) + 10))
    steps = (colours - cv2.blur(colours * mask, box) / weight) * mask
    energy = cv2.merge([cv2.blur(cv2.transform(np.square(steps), _SUM), box)] * 3) / weight
    return np.asarray(steps / np.sqrt(energy + FAINT_LINE**2))


def _turn(turn: int) -> Array:
    cos, sin = np.cos(2 * np.pi * turn / ANGLES), np.sin(2 * np.pi * turn / ANGLES)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _warped(picture: Array, warp: Array) -> Array:
    """Warps act on coordinates that run from -1 to 1."""
    side = len(picture)
    to_pixels, from_pixels = _frame(side)
    return cv2.warpPerspective(picture, to_pixels @ warp @ from_pixels, (side, side), flags=_INVERSE)


@cache
def _frame(side: int) -> tuple[Array, Array]:
    to_pixels = np.array([[side / 2, 0, (side - 1) / 2], [0, side / 2, (side - 1) / 2], [0, 0, 1]])
    return to_pixels, np.linalg.inv(to_pixels)


@cache
def _grid(side: int) -> Array:
    return np.asarray(((np.indices((side, side))[::-1] + 0.5) * 2 / side - 1).reshape(2, -1), np.float32)


@cache
def _light_basis(side: int) -> Array:
    x, y = np.repeat(_grid(side), 3, axis=1)
    return np.stack([np.ones_like(x), x, y, x * y, x * x, y * y])


@cache
def _warp_basis(side: int) -> tuple[Array, Array]:
    """How far each of a homography's eight numbers moves each value, along x and along y."""
    x, y = np.repeat(_grid(side), 3, axis=1)
    one, zero = np.ones_like(x), np.zeros_like(x)
    return (
        np.stack([x, y, one, zero, zero, zero, -x * x, -x * y]),
        np.stack([zero, zero, zero, x, y, one, -x * y, -y * y]),
    )


@cache
def _ring_maps(side: int) -> tuple[Array, Array]:
    radii = (np.arange(RINGS) + 0.7) / RINGS * 0.43 * side
    points = radii * np.exp(2j * np.pi * np.arange(ANGLES) / ANGLES)[:, None] + (side - 1) / 2 * (1 + 1j)
    return points.real.astype(np.float32), points.imag.astype(np.float32)
