"""The one interface to everything that gives frames at its own pace."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from companion.video.frame import Frame, Wanted


class Sight(StrEnum):
    OPENING = "opening"
    SEEING = "seeing"
    STALLED = "stalled"
    """Still connected, but the picture has stopped."""
    LOST = "lost"
    """Not connected. A camera or a stream keeps trying."""
    ENDED = "ended"
    """The file has been played to its end."""
    NONE = "none"
    """There is no source: the score is kept by hand."""


@dataclass(frozen=True)
class Status:
    sight: Sight
    problem: str | None = None
    """What is wrong and what to do about it, fit to show."""


class Source(Protocol):
    """Keeps only its newest frame, so a slow reader loses frames and never falls behind. Used once."""

    @property
    def name(self) -> str:
        """Fit to show and to store: it holds no password."""

    @property
    def status(self) -> Status: ...

    def start(self, wanted: Wanted | None = None) -> None:
        """Returns at once. `wanted` is asked on the source's own thread, as each frame arrives."""

    def read(self, timeout_seconds: float) -> Frame | None:
        """The newest frame not yet read. None if the time passes, or `wake` is called, before one comes."""

    def wake(self) -> None:
        """Makes the current or next `read` return at once. For any thread."""

    def close(self) -> None:
        """Returns promptly, even while the device hangs."""
