"""What the lamps, the lens and the sensor do to each frame. The maps are made once, to keep frames cheap."""

import math

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.paint import Rng, noise, resized, to_bytes
from companion.simulate.scenario import Hazard, Scenario
from companion.simulate.sprites import Box, window
from companion.simulate.stage import UPSET_SECONDS, Upset

_UNIT = 128  # A gain of 1 in a map.
_MAP = (96, 54)
_GRAIN_ROWS = 61  # The grain is one field, read from a different row in each frame.
_SHADOW_SECONDS, _SHADOW_FADE_SECONDS = 5.0, 0.7
_EXPOSURE_SECONDS = 1.6  # How long the camera takes to make up for a lamp.
_FLICKER_RADIANS_PER_SECOND = 43.0  # The beat of the mains against the frame rate.


class Light:
    def __init__(self, scenario: Scenario, size: tuple[int, int], upsets: list[tuple[float, Upset]]) -> None:
        rng = scenario.random("light")
        self._size, self._upsets = size, upsets
        rough = bool(scenario.hazards)
        self._daylight = _gain(
            rng, 0.09 if rough else 0.025, 0.05 if rough else 0, rng.uniform(0.85, 1) if rough else 1
        )
        self._lamplight = self._daylight * _gain(rng, 0.1, 0, 1.08) * (0.84, 0.98, 1.08)
        if Hazard.LAMP in scenario:
            self._daylight = self._daylight * 0.78
        self._shadow = 1 - rng.uniform(0.25, 0.45) * np.clip(noise(rng, _MAP, 50) * 5, 0, 1)[..., None]
        self._flicker = rng.uniform(0.015, 0.04) if Hazard.FLICKER in scenario else 0.0
        self._glare = _glare(rng) if Hazard.GLARE in scenario else None
        self._haze = None if self._glare is None else self._full(self._glare * 255)
        sigma = 4.5 if Hazard.SOFT_AND_GRAINY in scenario else 2.0 if rough else 1.0
        grain = rng.standard_normal((size[1] + _GRAIN_ROWS, size[0]), np.float32) * sigma + 2 * sigma
        self._grain = cv2.cvtColor(to_bytes(grain), cv2.COLOR_GRAY2BGR)
        self._lit, self._gains = np.empty((size[1], size[0], 3), np.uint8), self._mix(0.0, 0.0)
        self._mixed = 0.0, 0.0

    def expose(self, scene: Image, changed: list[Box], time: float) -> Image:
        """What the camera delivers, as a new image. `changed` is where the scene differs from the last."""
        lamp = max(self._since(Upset.LAMP, time), default=0.0)
        shadow = max(
            (min(since, _SHADOW_SECONDS - since) for since in self._since(Upset.SHADOW, time)), default=0.0
        )
        mix = min(lamp / UPSET_SECONDS[Upset.LAMP], 1.0), min(max(shadow / _SHADOW_FADE_SECONDS, 0.0), 1.0)
        if mix != self._mixed:
            self._mixed, self._gains, changed = mix, self._mix(*mix), [(0, 0, *self._size)]
        for part in map(window, changed):
            cv2.multiply(scene[part], self._gains[part], self._lit[part], 1 / _UNIT)
            if self._haze is not None:
                cv2.add(self._lit[part], self._haze[part], self._lit[part])
        gain = 1 + self._flicker * math.sin(time * _FLICKER_RADIANS_PER_SECOND)
        if 0 < lamp < _EXPOSURE_SECONDS:
            gain += 0.2 * (1 - lamp / _EXPOSURE_SECONDS) ** 2
        row = round(time * 1009) % _GRAIN_ROWS
        image, grain = self._focused(time), self._grain[row : row + self._size[1]]
        return cv2.add(image, grain) if gain == 1 else cv2.addWeighted(image, gain, grain, 1, 0)

    def _focused(self, time: float) -> Image:
        for since in self._since(Upset.REFOCUS, time):
            if since < UPSET_SECONDS[Upset.REFOCUS]:
                blur_px = math.sin(math.pi * since / UPSET_SECONDS[Upset.REFOCUS]) * min(self._size) / 160
                return cv2.blur(self._lit, (2 * round(blur_px) + 1,) * 2)
        return self._lit

    def _since(self, kind: Upset, time: float) -> list[float]:
        return [time - start for start, upset in self._upsets if upset is kind and start <= time]

    def _mix(self, lamp: float, shadow: float) -> Image:
        gain = (self._daylight + (self._lamplight - self._daylight) * lamp) * (
            1 + (self._shadow - 1) * shadow
        )
        return self._full(gain * _UNIT * (1 if self._glare is None else 1 - self._glare))

    def _full(self, small: Array) -> Image:
        return resized(to_bytes(small), self._size)


def _gain(rng: Rng, unevenness: float, cast: float, exposure: float) -> Array:
    warmth = rng.normal(0, cast)
    uneven = np.exp(noise(rng, _MAP, 70) * unevenness)
    return np.asarray(
        (uneven / np.quantile(uneven, 0.8))[..., None] * np.exp([-warmth, 0, warmth]) * exposure
    )


def _glare(rng: Rng) -> Array:
    """How far each point is washed towards white: never so far that a card could not be read."""
    x, y = (np.exp(-(((np.linspace(0, 1, side) - rng.uniform(0.2, 0.8)) / 0.2) ** 2)) for side in _MAP)
    return np.dstack([np.outer(y, x) * rng.uniform(0.25, 0.5)] * 3)
