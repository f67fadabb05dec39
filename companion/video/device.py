"""What a live source needs from a webcam or a stream."""

from typing import Protocol

from companion.arrays import Image


class Device(Protocol):
    """Used by one thread. Any call may block."""

    name: str
    repeats_when_still: bool
    """Whether a still table can give identical frames. A sensor's noise rules that out; H.264 does not."""
    reopen_frozen_seconds: float
    """How long the picture may be frozen before the device is opened again."""
    lost_advice: str

    def open(self) -> None:
        """Raises CompanionError with the cause. Called again after `release`, to reconnect."""

    def grab(self) -> bool:
        """Waits for the next frame without converting it. False if the device is gone."""

    def retrieve(self) -> Image | None:
        """The frame just grabbed, or None if it is damaged."""

    def try_smaller(self) -> bool:
        """Frames come too rarely. True if the next `open` will ask for smaller ones, which may help."""

    def release(self) -> None: ...
