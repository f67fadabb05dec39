"""Chooses the frames that the window gets: many while something moves, few while nothing does."""

import math

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.video.frame import Frame
from companion.vision.geometry import shrunk

# Just under two frames at 30 a second, so that every second one is shown.
_MOVING_SECONDS = 0.06
# While all is still: how often to look for movement, and how often to refresh the picture anyway.
_GLANCE_SECONDS = 0.24
_STILL_SECONDS = 0.95
_LINGER_SECONDS = 0.4
# A hand changes several cells of this grid by this many grey levels; noise and flicker do not.
_GRID = (64, 36)
_MOVED_LEVELS = 24
_MOVED_CELLS = 3


class LivePicture:
    def __init__(self) -> None:
        self.image: Image | None = None
        self.width: int | None = None
        """Pictures are scaled down to this."""
        self.moved = -math.inf
        """The time of the last movement."""
        self._small: Array | None = None
        self._shown = self._glanced = -math.inf

    def wants(self, time: float) -> bool:
        """Counted from the last frame that anyone wanted, so that window and referee share their frames."""
        is_moving = time - self.moved < _LINGER_SECONDS
        return time - self._glanced >= (_MOVING_SECONDS if is_moving else _GLANCE_SECONDS)

    def offer(self, frame: Frame) -> bool:
        """True if the frame has become the picture."""
        self._glanced = frame.time
        if frame.time - self._shown < _MOVING_SECONDS:
            return False
        small = cv2.resize(frame.image, _GRID)[..., 1]
        if (
            self._small is None
            or np.count_nonzero(cv2.absdiff(small, self._small) > _MOVED_LEVELS) >= _MOVED_CELLS
        ):
            self.moved = frame.time
        if frame.time - self.moved >= _LINGER_SECONDS and frame.time - self._shown < _STILL_SECONDS:
            return False
        self._small, self._shown, self.image = small, frame.time, self._scaled(frame.image)
        return True

    def clear(self) -> None:
        self.image = self._small = None

    def _scaled(self, image: Image) -> Image:
        if self.width is None or self.width >= image.shape[1]:
            return image
        return shrunk(image, (self.width, max(1, round(image.shape[0] * self.width / image.shape[1]))))
