"""A picture and its time."""

from dataclasses import dataclass

from companion.arrays import Image


@dataclass(frozen=True)
class Frame:
    time: float
    """Seconds since the source was opened; in a file, seconds of video. Never goes back."""
    image: Image
    """Upright, and not written to afterwards."""
