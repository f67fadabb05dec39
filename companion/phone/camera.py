"""Takes the camera page's pictures: from one phone at a time, checked, and with the time of their taking."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from io import BytesIO

from PIL.JpegImagePlugin import JpegImageFile

from companion.language import later, tr
from companion.phone import limits
from companion.phone.limits import Refusal
from companion.video.phone import Inbox, Shot
from companion.video.reconnecting import STALL_SECONDS

# The quickest delivery within this time counts as instant. Short, as a phone's clock stops while it sleeps.
_CLOCK_SECONDS = 3.0
# While no preview or game is open, the phone only shows that it is there, and spares its battery.
_IDLE_FRAMES_A_SECOND = 2
_ABSENCES = {
    "hidden": later("The phone is locked, or shows something else. Bring its camera page back."),
    "busy": later("The phone’s camera is in use, perhaps for a call. I go on when it is free."),
    "denied": later("The phone’s browser may not use the camera. Allow it, and load the page again."),
}


@dataclass(frozen=True)
class Sender:
    page: str
    """Made up by the page, and the same after a reload."""
    takes_over: bool = False
    """Someone has tapped “Use this phone”."""


class CameraDoor:
    def __init__(self, inbox: Inbox, clock: Callable[[], float] = time.monotonic) -> None:
        self._inbox, self._clock = inbox, clock
        self._page: str | None = None
        self._heard_at = -math.inf
        self._delays: deque[tuple[float, float]] = deque()
        self._pose: tuple[tuple[int, int], str] | None = None

    @property
    def frames_a_second(self) -> int:
        return limits.FRAMES_A_SECOND if self._inbox.readers else _IDLE_FRAMES_A_SECOND

    @property
    def is_sending(self) -> bool:
        return self._clock() - self._heard_at < STALL_SECONDS

    def admit(self, sender: Sender) -> None:
        if sender.page != self._page and self.is_sending and not sender.takes_over:
            raise Refusal(HTTPStatus.CONFLICT, tr("Another phone is the camera."))

    def receive(self, sender: Sender, jpeg: bytes, phone_seconds: float, angle: str) -> None:
        """`phone_seconds` is when it was taken, by any steady clock. `angle` is the screen's."""
        self.admit(sender)
        pose, now = (_checked_size(jpeg), angle), self._clock()
        if sender.page != self._page:
            self._delays.clear()
            if self._page is not None:
                self._inbox.notify(tr("The picture now comes from another phone, or another of its tabs."))
        elif pose != self._pose:
            self._inbox.notify(tr("The phone has been turned. Check that it still sees all the cards."))
        self._page, self._pose, self._heard_at = sender.page, pose, now
        self._inbox.post(Shot(jpeg, self._taken_at(phone_seconds, now)))

    def note_absence(self, sender: Sender, reason: str) -> None:
        if reason not in _ABSENCES:
            raise Refusal(HTTPStatus.BAD_REQUEST, f"The reason must be one of: {', '.join(_ABSENCES)}.")
        if self._page in (None, sender.page):
            self._inbox.absence = tr(_ABSENCES[reason])

    def _taken_at(self, phone_seconds: float, now: float) -> float:
        while self._delays and now - self._delays[0][0] > _CLOCK_SECONDS:
            self._delays.popleft()
        delay = now - phone_seconds
        if self._delays and delay - self._delays[-1][1] > limits.UPLOAD_SECONDS:  # Its clock was set back.
            self._delays.clear()
        self._delays.append((now, delay))
        return min(now, phone_seconds + min(each for _, each in self._delays))


def _checked_size(jpeg: bytes) -> tuple[int, int]:
    """From the header alone, before a decoder sets any memory aside."""
    try:
        width, height = JpegImageFile(BytesIO(jpeg)).size
    except (SyntaxError, OSError):
        raise Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "A frame must be a JPEG picture.") from None
    if max(width, height) > limits.MOST_FRAME_SIDE or width * height > limits.MOST_FRAME_PIXELS:
        raise Refusal(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            f"The frame has {width} × {height} pixels, and the limit is 1920 × 1080, either way round.",
        )
    if min(width, height) < limits.LEAST_FRAME_SIDE:
        raise Refusal(
            HTTPStatus.BAD_REQUEST, f"A frame needs at least {limits.LEAST_FRAME_SIDE} pixels on each side."
        )
    return width, height
