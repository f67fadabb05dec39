"""A phone's browser as a source. The server in `companion.phone` fills the inbox; nothing here listens."""

import math
import threading
import time
import weakref
from dataclasses import dataclass

import cv2
import numpy as np

from companion.language import tr
from companion.video.clock import Clock
from companion.video.frame import Frame, Wanted
from companion.video.reconnecting import SLOW_RATE, STALL_SECONDS, RateMeter
from companion.video.source import Sight, Status
from companion.video.threaded import ThreadedSource

PHONE = "phone"
"""What `--camera` and the settings call it."""
PHONE_NAMES = (PHONE, "phone (upright)")
"""Profiles go by name, and a play area that was drawn one way round does not fit the other."""
_POLL_SECONDS = 0.1
# Long enough to read a sentence.
_NOTICE_SECONDS = 6.0


@dataclass(frozen=True, eq=False)
class Shot:
    jpeg: bytes
    taken_at: float
    """By this computer's `time.monotonic()`."""


class Inbox:
    """The newest picture from the phone, and what else is known of it. For any thread."""

    def __init__(self) -> None:
        self.newest: Shot | None = None
        self.absence: str | None = None
        """Why no pictures come, where that is known."""
        self.readers: weakref.WeakSet[object] = weakref.WeakSet()
        self._notice = "", 0.0
        self._arrived = threading.Condition()

    @property
    def notice(self) -> str | None:
        text, until = self._notice
        return text if time.monotonic() < until else None

    def notify(self, text: str) -> None:
        self._notice = text, time.monotonic() + _NOTICE_SECONDS

    def post(self, shot: Shot) -> None:
        with self._arrived:
            self.newest, self.absence = shot, None
            self._arrived.notify_all()

    def next_after(self, shot: Shot | None, timeout_seconds: float) -> Shot | None:
        with self._arrived:
            is_new = self._arrived.wait_for(lambda: self.newest is not shot, timeout_seconds)
            return self.newest if is_new else None

    def clear(self) -> None:
        self.newest, self.absence, self._notice = None, None, ("", 0.0)


INBOX = Inbox()
"""There is one phone camera. It outlives the previews and games that read it, so a rematch needs no scan."""


class PhoneSource(ThreadedSource):
    """Frames carry the time at which the phone took them, so a hiccup of the network bends no timing."""

    def __init__(self, inbox: Inbox = INBOX) -> None:
        super().__init__(PHONE)
        self._inbox = inbox
        self._is_upright = False

    @property
    def name(self) -> str:
        return PHONE_NAMES[self._is_upright]

    def _produce(self, wanted: Wanted) -> None:
        self._inbox.readers.add(self)
        try:
            self._follow(wanted)
        finally:
            self._inbox.readers.discard(self)

    def _follow(self, wanted: Wanted) -> None:
        clock, meter, is_slow = Clock(), RateMeter(), False
        last, seconds, seen_at = self._inbox.newest, 0.0, -math.inf
        while not self._closed.is_set():
            if shot := self._inbox.next_after(last, _POLL_SECONDS):
                last, now = shot, clock.now()
                seconds = max(seconds, now - (time.monotonic() - shot.taken_at))
                if not wanted(seconds) or self._decode(shot, seconds):
                    seen_at = now
                if (rate := meter.count(now)) is not None:
                    is_slow = rate < SLOW_RATE
            status = self._judge(clock.now() - seen_at, is_slow)
            self._report(status.sight, status.problem)

    def _decode(self, shot: Shot, seconds: float) -> bool:
        flags = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
        image = cv2.imdecode(np.frombuffer(shot.jpeg, np.uint8), flags)
        if image is not None:
            self._is_upright = image.shape[0] > image.shape[1]
            self._offer(Frame(seconds, image, shot.taken_at))
        return image is not None

    def _judge(self, silent_seconds: float, is_slow: bool) -> Status:
        if absence := self._inbox.absence:
            return Status(Sight.LOST, absence)
        if silent_seconds == math.inf:
            return Status(Sight.OPENING, tr("I am waiting for the phone’s picture."))
        if silent_seconds > STALL_SECONDS:
            return Status(
                Sight.STALLED,
                tr("The phone has stopped sending. Is it unlocked, on the Wi-Fi, and on the camera page?"),
            )
        slow = tr("The phone’s pictures come slowly, so quick turns may be missed. Move nearer to the Wi-Fi.")
        return Status(Sight.SEEING, self._inbox.notice or (slow if is_slow else None))
