"""Where a card or a hand is at any time.

A point on the table is a complex number in millimetres from the middle of the centre: the real part runs to
the right and the imaginary part towards the camera, so angles run clockwise in the picture.
"""

import cmath
import math
from bisect import bisect_right
from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

import numpy as np

from companion.arrays import Array


class _State(Protocol):
    def towards(self, other: Self, share: float) -> Self: ...


S = TypeVar("S", bound=_State)


@dataclass(frozen=True)
class Pose:
    """How a card lies."""

    at: complex
    angle: float = 0.0
    flip: float = 0.0
    """0 is face down and 1 face up; between them the card is in the air."""
    layer: float = 0.0
    """Higher ones lie on top."""
    present: bool = True
    lift: float = 0.0
    """A card in the hand looks larger by this share; `at` is then the point of the table behind it."""

    def towards(self, other: Self, share: float) -> Self:
        return type(self)(
            self.at + (other.at - self.at) * share,
            self.angle + math.remainder(other.angle - self.angle, math.tau) * share,
            self.flip + (other.flip - self.flip) * share,
            other.layer,
            other.present,
            self.lift + (other.lift - self.lift) * share,
        )

    def points(self, local: Array) -> Array:
        """Points of the card, given from its middle, on the table."""
        return np.asarray(self.at + local * cmath.rect(1 + self.lift, self.angle))


def outline(size_mm: tuple[float, float], margin_mm: float = 0.0) -> Array:
    """A card's corners from its middle, clockwise from the top left."""
    across, down = size_mm[0] / 2 + margin_mm, size_mm[1] / 2 + margin_mm
    return np.array([complex(x * across, y * down) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])


def as_xy(points: Array) -> Array:
    return np.asarray(points, np.complex64)[..., None].view(np.float32)


@dataclass(frozen=True)
class Reach:
    """How a hand is held."""

    tip: complex
    shape: str = "flat"
    sway_mm: float = 0.0

    def towards(self, other: Self, share: float) -> Self:
        return type(self)(
            self.tip + (other.tip - self.tip) * share,
            other.shape if share > 0.5 else self.shape,
            self.sway_mm + (other.sway_mm - self.sway_mm) * share,
        )


class Track(Generic[S]):
    """States at key times, eased from one to the next. At rest, `at` returns the very same object."""

    def __init__(self, start: S) -> None:
        self._times, self._states = [0.0], [start]

    @property
    def last(self) -> S:
        return self._states[-1]

    @property
    def end(self) -> float:
        return self._times[-1]

    def go(self, start: float, seconds: float, state: S) -> None:
        """Change to the state from that time on. Whatever was planned for later is given up."""
        before, kept = self.at(start), bisect_right(self._times, start)
        self._times[kept:] = [start, start + seconds]
        self._states[kept:] = [before, state]

    def moving(self, time: float) -> bool:
        after = bisect_right(self._times, time)
        return 0 < after < len(self._times) and self._states[after] is not self._states[after - 1]

    def at(self, time: float) -> S:
        after = max(bisect_right(self._times, time), 1)
        if after == len(self._times) or self._states[after] is self._states[after - 1] or time < 0:
            return self._states[after - 1]
        share = (time - self._times[after - 1]) / (self._times[after] - self._times[after - 1])
        return self._states[after - 1].towards(self._states[after], share * share * (3 - 2 * share))


@dataclass(frozen=True, eq=False)
class Hand:
    player: int
    left: bool
    shoulder: complex
    palm_mm: float
    home: Reach
    track: Track[Reach]

    def tip(self, time: float) -> complex:
        reach, phase = self.track.at(time), 2.0 * self.player + self.left
        return reach.tip + reach.sway_mm * complex(
            math.sin(2.3 * time + phase), math.sin(3.7 * time + 2 * phase)
        )

    def back_from(self, point: complex) -> complex:
        """The direction from a fingertip at this point up the arm."""
        return (self.shoulder - point) / abs(self.shoulder - point)

    def covers(self, points: Array, time: float) -> Array:
        """Which points lie under the arm. The outline is a little wider than any arm that is drawn."""
        tip = self.tip(time)
        local = (points - tip) / (self.back_from(tip) * self.palm_mm)
        back, outward = local.real, local.imag * (1 if self.left else -1)
        pointing = self.track.at(time).shape == "pointing"
        finger = (back > -0.15) & (np.abs(outward) < 0.2)
        return np.asarray(finger | (back > (0.4 if pointing else -0.45)) & (np.abs(outward - 0.3) < 1.0))


class Head(Hand):
    """A head and the back behind it, which reach over the table as an arm does. `palm_mm` is its width."""

    def covers(self, points: Array, time: float) -> Array:
        tip = self.tip(time)
        local = (points - tip) / (self.back_from(tip) * self.palm_mm)
        return np.asarray(
            (local.real > -0.05) & (np.abs(local.imag) < np.where(local.real > 0.95, 1.05, 0.55))
        )
