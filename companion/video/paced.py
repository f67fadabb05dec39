"""Plays recorded or rendered frames at their own speed, as a camera would give them."""

import threading
import time
from collections.abc import Callable, Iterator

from companion.video.frame import Frame, Wanted
from companion.video.source import Sight
from companion.video.threaded import ThreadedSource

# A frame that is later than this is skipped to catch up...
_LATE_SECONDS = 0.08
# ...and beyond this the film waits for the computer, which was asleep or cannot decode so fast.
_SLIP_SECONDS = 0.25


class _Closed(Exception):
    """Leaves the frame iterator, which yields nothing while its frames are not wanted."""


class PacedSource(ThreadedSource):
    """`frames` must ask its argument about every frame before it makes the image."""

    def __init__(
        self,
        frames: Callable[[Wanted], Iterator[Frame]],
        name: str = "demo",
        speed: float = 1.0,
        warning: Callable[[], str | None] = lambda: None,
    ) -> None:
        super().__init__(name)
        self._frames = frames
        self._speed = speed
        self._warning = warning
        self._began: float | None = None
        self._offered_time = 0.0
        self._held = threading.Event()

    def hold(self, held: bool) -> None:
        """Stops the film and its time, or lets them go on. For any thread."""
        (self._held.set if held else self._held.clear)()

    def _produce(self, wanted: Wanted) -> None:
        try:
            for frame in self._frames(lambda seconds: self._wait_for(seconds) and wanted(seconds)):
                self._offered_time = frame.time
                self._offer(Frame(frame.time, frame.image, time.monotonic()))
                self._report(Sight.SEEING)
        except _Closed:
            return
        self._report(Sight.ENDED, self._warning())

    def _wait_for(self, seconds: float) -> bool:
        """Sleeps until the frame is due. False if it is too late to be of use."""
        due_after = seconds / self._speed
        if self._began is None:
            self._began = time.monotonic() - due_after
        while self._held.is_set() and not self._closed.wait(_LATE_SECONDS):
            self._began = time.monotonic() - due_after
        late = time.monotonic() - self._began - due_after
        if self._closed.wait(max(0.0, -late)):
            raise _Closed
        self._began += max(0.0, late - _SLIP_SECONDS)
        return late < _LATE_SECONDS or seconds - self._offered_time >= _SLIP_SECONDS
