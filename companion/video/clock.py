"""Time that goes on while the computer sleeps."""

import time

# Smaller differences between the two clocks are the wall clock being adjusted.
_SLEEP_SECONDS = 2.0


class Clock:
    """Seconds since it was made. For one thread.

    On Linux and macOS the monotonic clock stands still during sleep, which would hide that the table went
    unseen. The wall clock shows the sleep, but may be set back, so only its jumps forward are counted.
    """

    def __init__(self) -> None:
        self._seconds = 0.0
        self._steady, self._wall = time.monotonic(), time.time()

    def now(self) -> float:
        steady, wall = time.monotonic(), time.time()
        awake, passed = steady - self._steady, wall - self._wall
        self._seconds += passed if passed - awake > _SLEEP_SECONDS else awake
        self._steady, self._wall = steady, wall
        return self._seconds
