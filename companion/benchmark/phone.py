"""The section on phones: Chromium films a game and shows its scoreboard, on loopback."""

import math
import statistics
from collections.abc import Iterator, Sequence

from companion.benchmark.clips import GAME, Clip, rendered
from companion.benchmark.processes import probe
from companion.benchmark.report import Row, under
from companion.errors import CompanionError

MOST_CALL_MILLISECONDS = 300
MOST_CORE = 0.5

Timed = tuple[float, str]
"""A time of day, and the text of a scoreboard."""


def phone(_: Sequence[Clip]) -> Iterator[Row]:
    clip = rendered(GAME)
    run = probe("phone_window", clip.path, clip.seconds)
    if not run["calls"]:
        raise CompanionError(f"The window did not follow the game in {clip.path}.")
    delays = sorted(1000 * seconds for seconds in seconds_to_scoreboard(run["calls"], run["painted"]))
    name = f"phone, {GAME.height}p at {GAME.fps} fps"
    slow = delays[math.ceil(0.95 * len(delays)) - 1]
    detail = f"median {statistics.median(delays):.0f} ms, of {len(delays)} changes to the scoreboard"
    yield under(f"{name}: frame taken to scoreboard, 95%", slow, MOST_CALL_MILLISECONDS, "{:.0f} ms", detail)
    detail = f"{run['frames_a_second']:.1f} frames a second arrive"
    yield under(f"{name}: share of a core, window and server", run["core"], MOST_CORE, "{:.0%}", detail)


def seconds_to_scoreboard(calls: Sequence[Timed], painted: Sequence[Timed]) -> list[float]:
    """From each call's frame to its first painting, or that of the next call if that overtook it."""
    delays = []
    for position, (taken, _) in enumerate(calls):
        texts = [text for _, text in calls[position : position + 2]]
        stale = calls[position - 1][1] if position else None
        shown = (time for time, text in painted if time > taken and text in texts and text != stale)
        delays.append(next(shown, math.inf) - taken)
    return delays
