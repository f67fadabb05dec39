"""Says which frames are worth converting and looking at."""

import math
from enum import Enum


class Activity(Enum):
    """What goes on at the table. The values are the mean seconds between the frames that it needs."""

    DECIDING = 0.06
    """A card seems to have been turned, and one more look will tell."""
    HANDLING = 0.105
    """Something moves on a card. A face is in view for half a second at least."""
    STIRRING = 0.16
    STILL = 0.24
    """A hand needs longer than this to come and turn a card."""


# An arm that pauses is about to move again.
LINGERING_SECONDS = 0.4


class Pace:
    def __init__(self) -> None:
        self._due = -math.inf
        self._last = dict.fromkeys(Activity, -math.inf)

    def wants(self, time: float) -> bool:
        return time >= self._due

    def saw(self, time: float, activity: Activity) -> None:
        self._last[activity] = time
        lingering = (
            one
            for one in (Activity.HANDLING, Activity.STIRRING)
            if time - self._last[one] < LINGERING_SECONDS
        )
        gap = min(one.value for one in (activity, *lingering))
        # A frame that came late brings the next one forward, so the mean holds at any camera's rate.
        self._due = min(max(self._due, time - gap / 2), time) + gap
