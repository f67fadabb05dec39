"""What the lamps, the lens and the sensor do to each frame. The maps are made once, to keep frames cheap."""

import math

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.paint import Rng, noise, resized, to_bytes
from companion.simulate.scenario import Hazard, Scenario
from companion.simulate.stage import UPSET_SECONDS, Upset

_UNIT = 128  # A gain of 1 in a map.
_MAP = (96, 54)
_GRAIN_ROWS = 61  # The grain is one field, read from a different row in each frame.
_SHADOW_SECONDS, _SHADOW_FADE_SECONDS = 5.0, 0.7
_EXPOSURE_SECONDS = 0.8  # How long the camera takes to make up for a lamp.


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
        self._map: tuple[tuple[float, float], Image] | None = None

    def expose(self, scene: Image, time: float) -> Image:
        """The picture that the camera delivers, as a new image."""
        lamp = max(self._since(Upset.LAMP, time), default=-1.0)
        gain = (
            1
            + self._flicker * math.sin(time * 43.0)
            + (lamp > 0) * 0.2 * math.exp(-abs(lamp) / _EXPOSURE_SECONDS)
        )
        shadows = (min(since, _SHADOW_SECONDS - since) for since in self._since(Upset.SHADOW, time))
        shadow = max(shadows, default=0.0) / _SHADOW_FADE_SECONDS
        image = cv2.multiply(scene, self._gains(lamp / UPSET_SECONDS[Upset.LAMP], shadow), scale=gain / _UNIT)
        if self._haze is not None:
            cv2.add(image, self._haze, image)
        for since in self._since(Upset.REFOCUS, time):
            if since < UPSET_SECONDS[Upset.REFOCUS]:
                blur_px = math.sin(math.pi * since / UPSET_SECONDS[Upset.REFOCUS]) * min(self._size) / 160
                image = cv2.blur(image, (2 * round(blur_px) + 1,) * 2)
        row = round(time * 1009) % _GRAIN_ROWS
        return cv2.add(image, self._grain[row : row + self._size[1]], image)

    def _since(self, kind: Upset, time: float) -> list[float]:
        return [time - start for start, upset in self._upsets if upset is kind and start <= time]

    def _gains(self, lamp: float, shadow: float) -> Image:
        lamp, shadow = key = min(max(lamp, 0.0), 1.0), min(max(shadow, 0.0), 1.0)
        if self._map is None or self._map[0] != key:
            gain = (self._daylight + (self._lamplight - self._daylight) * lamp) * (
                1 + (self._shadow - 1) * shadow
            )
            self._map = key, self._full(gain * _UNIT * (1 if self._glare is None else 1 - self._glare))
        return self._map[1]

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
