"""A picture and its time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from companion.arrays import Image


@dataclass(frozen=True)
class Frame:
    time: float
    """Seconds since the source was opened; in a file, seconds of video. Never goes back."""
    image: Image
    """Upright, and not written to afterwards."""
    taken_at: float = 0.0
    """For a live frame, `time.monotonic()` when it arrived."""


Wanted: TypeAlias = Callable[[float], bool]
"""Whether the frame at this time is worth converting to an image."""
