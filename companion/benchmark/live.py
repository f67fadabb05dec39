"""The sections on the window. They use their own rendered film, whatever films were named."""

import math
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.benchmark.clips import LIVE, Clip, rendered
from companion.benchmark.processes import has_screen, one_busy_core, probe, run_companion
from companion.benchmark.report import Row, under
from companion.errors import CompanionError

MOST_CORE_PLAYING = 0.5
MOST_CORE_STILL = 0.08
MOST_CALL_MILLISECONDS = 150
MOST_BLOCK_MILLISECONDS = 50
MOST_WINDOW_SECONDS = 2.0
MOST_HELP_SECONDS = 0.4
STARTS = 5
# With these, the program gets less of the core than play needs, but enough to decode the film.
RIVALS = 7
# A queue of frames would pass this within seconds.
MOST_BEHIND_SECONDS, WORST_BEHIND_SECONDS = 1.0, 1.5
_ENDING_SECONDS = 5.0
# The program takes a moment to believe that the table is still.
_SETTLING_SECONDS = 2.0


@dataclass(frozen=True)
class Moment:
    """A snapshot as it is painted. The first is the one that shows the deal."""

    film_seconds: float
    wall_seconds: float
    cpu_seconds: float
    frames_seen: int
    age_seconds: float
    """Since its frame was taken."""
    block_seconds: float
    """The UI thread's longest absence since the moment before."""
    game_changed: bool
    too_slow: bool


def live(_: Sequence[Clip]) -> Iterator[Row]:
    clip = rendered(LIVE)
    moments, still_from = _play(clip, clip.seconds), clip.seconds - LIVE.still_seconds
    playing = [moment for moment in moments if moment.film_seconds <= still_from]
    still = [moment for moment in moments if moment.film_seconds >= still_from + _SETTLING_SECONDS]
    calls = [1000 * moment.age_seconds for moment in playing[1:] if moment.game_changed]
    if not calls or len(still) < 2:
        raise CompanionError(f"The window did not follow the game in {clip.path}.")
    name = f"live, {LIVE.height}p at {LIVE.fps} fps" + ("" if has_screen() else ", off screen")
    detail = f"{_frames_a_second(playing):.0f} frames a second are looked at"
    yield under(f"{name}: share of a core in play", _core(playing), MOST_CORE_PLAYING, "{:.0%}", detail)
    yield under("live: share of a core, table still", _core(still), MOST_CORE_STILL, "{:.1%}")
    slow = sorted(calls)[math.ceil(0.95 * len(calls)) - 1]
    detail = f"median {statistics.median(calls):.0f} ms, of {len(calls)} changes to the game"
    yield under("live: frame taken to call shown, 95%", slow, MOST_CALL_MILLISECONDS, "{:.0f} ms", detail)
    block = 1000 * max(moment.block_seconds for moment in moments[1:])
    yield under("live: longest block of the UI thread", block, MOST_BLOCK_MILLISECONDS, "{:.0f} ms")


def load(_: Sequence[Clip]) -> Iterator[Row]:
    clip = rendered(LIVE)
    with one_busy_core(RIVALS):
        moments = _play(clip, LIVE.play_seconds)
    name = f"one core shared with {RIVALS} busy loops"
    behind = seconds_behind(moments)
    ending = sum(moment.film_seconds >= moments[-1].film_seconds - _ENDING_SECONDS for moment in moments)
    yield under(
        f"{name}: behind the table after {LIVE.play_seconds} s",
        statistics.median(behind[-ending:]),
        MOST_BEHIND_SECONDS,
        "{:.1f} s",
        f"{_frames_a_second(moments):.1f} of {LIVE.fps} frames a second are looked at",
    )
    yield under(f"{name}: behind the table at worst", max(behind), WORST_BEHIND_SECONDS, "{:.1f} s")
    said = next(
        (moment.wall_seconds - moments[0].wall_seconds for moment in moments if moment.too_slow), None
    )
    measured = "never" if said is None else f"{said:.0f} s after the deal"
    yield Row(f"{name}: says that it is too slow", measured, "it says so", said is not None)


def start(_: Sequence[Clip]) -> Iterator[Row]:
    window = statistics.median(_seconds_to_window() for _ in range(STARTS))
    yield under("start to window", window, MOST_WINDOW_SECONDS, "{:.2f} s")
    helped = statistics.median(run_companion("--help").wall_seconds for _ in range(STARTS))
    yield under("`companion --help`", helped, MOST_HELP_SECONDS, "{:.2f} s")


def seconds_behind(moments: Sequence[Moment]) -> list[float]:
    """By the film's clock, not the frame's age: a file that is not read in time waits for the computer."""
    began = min(moment.wall_seconds - moment.age_seconds - moment.film_seconds for moment in moments)
    return [moment.wall_seconds - began - moment.film_seconds for moment in moments]


def _seconds_to_window() -> float:
    began = time.time()
    return float(probe("window")) - began


def _play(clip: Clip, seconds: float) -> list[Moment]:
    moments = [Moment(**fields) for fields in probe("window", clip.path, seconds)]
    if len(moments) < 2:
        raise CompanionError(f"The window found no deal in {clip.path}.")
    return moments


def _core(moments: Sequence[Moment]) -> float:
    return (moments[-1].cpu_seconds - moments[0].cpu_seconds) / _seconds(moments)


def _frames_a_second(moments: Sequence[Moment]) -> float:
    return (moments[-1].frames_seen - moments[0].frames_seen) / _seconds(moments)


def _seconds(moments: Sequence[Moment]) -> float:
    return moments[-1].wall_seconds - moments[0].wall_seconds
