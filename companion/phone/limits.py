"""How much the server takes, and how it says no. docs/phone.md lists the same figures."""

import time
from collections.abc import Callable
from http import HTTPStatus

# A noisy 1080p frame is about half of this.
MOST_FRAME_BYTES = 2_000_000
MOST_FRAME_SIDE = 1920
MOST_FRAME_PIXELS = 1920 * 1080
LEAST_FRAME_SIDE = 120
FRAMES_A_SECOND = 15
"""What the page is asked for: a card shows for half a second, and needs three frames."""
MOST_FRAMES_A_SECOND = 30
MOST_TAPS_A_SECOND = 5
# For everything but frames: each of the screens hears of a few changes a second.
MOST_REQUESTS_A_SECOND = 100
MOST_SCREENS = 12
MOST_ASKING_SCREENS = 3
# A browser opens up to six. With a share for each device, one cannot lock the others out.
MOST_CONNECTIONS_A_DEVICE = 32
MOST_CONNECTIONS = 128
UPLOAD_SECONDS = 5.0
IDLE_CONNECTION_SECONDS = 15.0


class Refusal(Exception):
    """Becomes the answer to a request. The message is fit to show."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class Allowance:
    """A token bucket that holds one second's worth."""

    def __init__(self, a_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._a_second, self._clock = a_second, clock
        self._left, self._at = float(a_second), clock()

    def spend(self) -> None:
        now = self._clock()
        self._left, self._at = min(self._a_second, self._left + (now - self._at) * self._a_second), now
        if self._left < 1:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, f"At most {self._a_second} a second are taken.")
        self._left -= 1
