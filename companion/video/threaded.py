"""The reader thread that every source has, and its one-frame slot."""

import atexit
import threading
import time
import weakref
from abc import ABC, abstractmethod

from companion.errors import CompanionError
from companion.video.frame import Frame, Wanted
from companion.video.source import Sight, Status

# A healthy reader ends within a frame. One that hangs in a driver ends by itself when the call returns.
_CLOSE_SECONDS = 0.5
# Longer than any time-out that is given to OpenCV.
_EXIT_SECONDS = 6.0

_started: "weakref.WeakSet[ThreadedSource]" = weakref.WeakSet()


class ThreadedSource(ABC):
    """A `Source` but for `_produce`, which runs on the reader thread until `_closed` is set."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._status = Status(Sight.OPENING)
        self._newest: Frame | None = None
        self._woken = False
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def name(self) -> str:
        return self._name

    @property
    def status(self) -> Status:
        with self._changed:
            unread = self._newest is not None and self._status.sight is Sight.ENDED
            return Status(Sight.SEEING) if unread else self._status

    def start(self, wanted: Wanted | None = None) -> None:
        if self._thread is not None:
            raise RuntimeError("A source can be started only once.")
        self._thread = threading.Thread(
            target=self._run, args=(wanted or (lambda _: True),), name="video reader", daemon=True
        )
        self._thread.start()
        _started.add(self)

    def read(self, timeout_seconds: float) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._newest is not None or self._woken, timeout_seconds)
            frame, self._newest, self._woken = self._newest, None, False
            return frame

    def wake(self) -> None:
        with self._changed:
            self._woken = True
            self._changed.notify_all()

    def close(self) -> None:
        self._closed.set()
        self.wake()
        if self._thread is not None:
            self._thread.join(_CLOSE_SECONDS)

    @abstractmethod
    def _produce(self, wanted: Wanted) -> None: ...

    def _offer(self, frame: Frame) -> None:
        with self._changed:
            self._newest = frame
            self._changed.notify_all()

    def _report(self, sight: Sight, problem: str | None = None) -> None:
        status = Status(sight, problem)
        if status != self._status:
            self._status = status
            self.wake()

    def _run(self, wanted: Wanted) -> None:
        try:
            self._produce(wanted)
        except CompanionError as error:
            self._report(Sight.LOST, str(error))
        except Exception as error:  # Nobody would hear of it otherwise, and the picture would just stop.
            self._report(Sight.LOST, f"Reading {self._name} failed: {type(error).__name__}: {error}")


@atexit.register
def _wait_for_readers() -> None:
    """A thread that returns from OpenCV while Python shuts down can abort the process."""
    deadline = time.monotonic() + _EXIT_SECONDS
    for source in list(_started):
        source._closed.set()
        if source._thread is not None:
            source._thread.join(max(0.0, deadline - time.monotonic()))
