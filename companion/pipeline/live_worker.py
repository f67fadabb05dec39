"""The thread behind a live picture: it reads the camera, obeys the window, and sends snapshots."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import fields

from companion.errors import CompanionError
from companion.language import tr
from companion.pipeline.live_advice import LiveAdvice
from companion.pipeline.live_camera import LiveCamera
from companion.pipeline.live_picture import LivePicture
from companion.pipeline.snapshot import Snapshot
from companion.table.events import Point
from companion.video.cameras import ask_permission
from companion.video.frame import Frame
from companion.video.opening import may_be_camera
from companion.video.source import Sight, Source

# How soon a stalled camera is noticed, when nothing else wakes the worker.
_POLL_SECONDS = 0.3
# Long enough to read a sentence.
_NOTICE_SECONDS = 6.0
# The worker ends within a frame, unless it is loading models or the disk hangs. Then it ends by itself.
_STOP_SECONDS = 3.0
# A snapshot goes out when one of these has changed, or there is a new picture.
_TOLD = tuple(field.name for field in fields(Snapshot) if field.name not in ("time", "image", "taken_at"))

_log = logging.getLogger(__name__)


class LiveWorker(ABC):
    """Public methods are for any thread, and all but `stop` return at once.

    `on_snapshot` is called on the worker, and never after `stop`.
    """

    def __init__(self, camera: str | Source | None, on_snapshot: Callable[[Snapshot], None]) -> None:
        self._first_camera = camera
        self._on_snapshot = on_snapshot
        self._camera = LiveCamera()
        self._picture = LivePicture()
        self._advice = LiveAdvice()
        self._commands: deque[Callable[[], None]] = deque()
        self._commanded = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=type(self).__name__, daemon=True)
        self._sent: Snapshot | None = None
        self._taken_at = 0.0
        self._play_area: tuple[Point, ...] | None = None
        self._refusal = _Notice()
        self._failure = _Notice()

    def start(self) -> None:
        """On macOS, call this and `swap_camera` on the main thread, which alone may ask for the camera."""
        _ask_for(self._first_camera)
        self._thread.start()

    def stop(self) -> None:
        """Carries out what was already asked for, and lets go of the camera and the log."""
        self._stopping.set()
        self._wake()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(_STOP_SECONDS)

    def swap_camera(self, spec: str | Source | None) -> None:
        _ask_for(spec)
        self._ask(lambda: self._swap(spec))

    def set_play_area(self, points: Sequence[Point] | None) -> None:
        """In the frame's pixels. It is saved in the camera's profile."""
        self._ask(lambda: self._camera.set_play_area(points))

    def set_picture_width(self, pixels: int | None) -> None:
        """Has pictures scaled down here, which spares the window's thread."""
        self._picture.width = None if pixels is None else max(1, pixels)

    @abstractmethod
    def _open(self) -> None: ...

    @abstractmethod
    def _wants(self, time: float) -> bool:
        """Asked on the camera's thread."""

    @abstractmethod
    def _see(self, frame: Frame) -> None: ...

    @abstractmethod
    def _use_play_area(self, points: tuple[Point, ...] | None) -> None: ...

    @abstractmethod
    def _complete(self, snapshot: Snapshot) -> Snapshot:
        """Adds what is known of the table to what is known of the camera."""

    @abstractmethod
    def _close(self) -> None:
        """Also called when `_open` has failed."""

    def _ask(self, command: Callable[[], None]) -> None:
        self._commands.append(command)
        self._wake()

    def _wake(self) -> None:
        self._commanded.set()
        self._camera.wake()

    def _run(self) -> None:
        try:
            self._camera.use(self._first_camera)
            self._open()
            self._start_camera()
            while not self._stopping.is_set():
                self._guarded(self._publish)
                self._guarded(self._step)
            self._guarded(self._obey)
        except Exception as error:
            failed = Snapshot(sight=Sight.NONE, error=_explain(error))
            self._guarded(lambda: self._send(failed))
        finally:
            self._guarded(self._close)
            self._camera.close()

    def _guarded(self, action: Callable[[], None]) -> None:
        """One bad frame must not end the evening: the failure is shown, and the next frame is tried."""
        try:
            action()
        except Exception as error:
            self._failure.say(_explain(error))
            self._stopping.wait(_POLL_SECONDS / 10)  # Never spin on a failure that repeats.

    def _step(self) -> None:
        if self._camera.name is None:
            self._commanded.wait(_POLL_SECONDS)
        self._commanded.clear()
        frame = self._camera.read(0.0 if self._commands else _POLL_SECONDS)
        if frame is not None:
            self._taken_at = frame.taken_at
            self._follow_play_area()
            self._picture.offer(frame)
            self._see(frame)
        self._obey()

    def _obey(self) -> None:
        while self._commands:
            try:
                self._commands.popleft()()
            except CompanionError as error:
                self._refusal.say(str(error))
            self._follow_play_area()

    def _follow_play_area(self) -> None:
        if self._camera.play_area != self._play_area:
            self._play_area = self._camera.play_area
            self._use_play_area(self._play_area)

    def _swap(self, camera: str | Source | None) -> None:
        self._picture.clear()
        self._advice = LiveAdvice()
        self._camera.use(camera)
        self._start_camera()

    def _start_camera(self) -> None:
        self._camera.start(lambda time: self._picture.wants(time) or self._wants(time))

    def _publish(self) -> None:
        snapshot, sent = self._complete(self._describe_camera()), self._sent
        if (
            sent is None
            or snapshot.image is not sent.image
            or any(_differs(getattr(snapshot, name), getattr(sent, name)) for name in _TOLD)
        ):
            self._send(snapshot)

    def _send(self, snapshot: Snapshot) -> None:
        self._sent = snapshot
        if not self._stopping.is_set():
            self._on_snapshot(snapshot)

    def _describe_camera(self) -> Snapshot:
        status = self._camera.status
        never_worked = status.sight is Sight.LOST and self._camera.size is None
        warnings = (None if never_worked else status.problem, self._refusal.text, *self._camera.warnings)
        return Snapshot(
            image=self._picture.image,
            sight=status.sight,
            advice=self._advice.advice if status.sight is Sight.SEEING else (),
            warnings=tuple(text for text in warnings if text),
            error=status.problem if never_worked else self._failure.text,
            taken_at=self._taken_at,
            frame_size=self._camera.size,
            play_area=self._play_area,
            camera_name=self._camera.name,
        )


class _Notice:
    """A sentence that goes away by itself."""

    def __init__(self) -> None:
        self._text, self._until = "", 0.0

    @property
    def text(self) -> str | None:
        return self._text if time.monotonic() < self._until else None

    def say(self, text: str) -> None:
        self._text, self._until = text, time.monotonic() + _NOTICE_SECONDS


def _ask_for(camera: str | Source | None) -> None:
    if isinstance(camera, str) and may_be_camera(camera):
        ask_permission()


def _differs(new: object, old: object) -> bool:
    return new is not old and new != old


def _explain(error: Exception) -> str:
    if isinstance(error, CompanionError):
        return str(error)
    _log.debug("Unexpected failure in live play", exc_info=error)
    return tr(
        "Something went wrong inside Table Companion ({name}: {error}).",
        name=type(error).__name__,
        error=error,
    )
