"""Notices when the computer looks at the table too rarely to see every turn."""

from collections import deque

# A card may lie in plain view for half a second, and should be seen twice in that time.
_RISKY_SECONDS = 0.25
# One hiccup, such as a new look at the whole table, loses no turn; this many in this time may.
_RISKY_FRAMES = 5
_MEMORY_SECONDS = 15.0


class LagWatch:
    def __init__(self) -> None:
        self._risky: deque[float] = deque(maxlen=_RISKY_FRAMES)

    def note(self, taken_at: float, done_at: float) -> None:
        if done_at - taken_at > _RISKY_SECONDS:
            self._risky.append(done_at)

    def is_too_slow(self, now: float) -> bool:
        return len(self._risky) == _RISKY_FRAMES and now - self._risky[0] < _MEMORY_SECONDS
