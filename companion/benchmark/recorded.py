"""The sections on `companion referee`. Each takes the films that were named, which may be none."""

import statistics
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from companion.benchmark.clips import FEW_CARDS, GAME, LIVE, MANY_CARDS, Clip, rendered, repeated
from companion.benchmark.processes import Run, probe, run_companion, run_python
from companion.benchmark.report import Row, under

MOST_TIMES_DECODING = 1.75
# These films have every fault of a kitchen at once.
EVENING, EVENING_TIMES_DECODING = "evening-", 2.25
CPU_RUNS = 3
# On a shorter film, starting Python weighs too much.
LONG_FILM_SECONDS = 120
MOST_MEGABYTES = 250
TIMES_AS_LONG = 10
MOST_GROWTH = 0.1
# These films are short, so one run of each varies by a fifth.
CARDS_RUNS = 5
MOST_TIMES_FEW_CARDS = 1.5
SAMPLED_FRAMES = 12
START_UP = "start-up"

_DECODE = "import sys, cv2\nfilm = cv2.VideoCapture(sys.argv[1])\nwhile film.read()[0]: pass"


def cpu(clips: Sequence[Clip]) -> Iterator[Row]:
    for clip in clips or [rendered(GAME)]:
        runs, before = [], _decode(clip)
        for run in range(CPU_RUNS):
            # Once on either side, so that a change in the machine's load meets both alike.
            referee, after = _referee(clip, run).cpu_seconds, _decode(clip)
            runs.append((referee, statistics.mean((before, after))))
            before = after
        referee, decoding = sorted(runs, key=lambda seconds: seconds[0] / seconds[1])[CPU_RUNS // 2]
        every_frame = decoding + probe("every_frame", clip.path, SAMPLED_FRAMES)
        measure = f"CPU over decoding: {clip.path.stem}, {clip.seconds:.0f} s"
        measured = (
            f"{referee / decoding:.2f} × ({referee:.1f} s against {decoding:.1f} s; "
            f"models on every frame {every_frame / decoding:.0f} ×)"
        )
        if clip.seconds < LONG_FILM_SECONDS:
            yield Row(measure, measured)
        else:
            most = EVENING_TIMES_DECODING if clip.path.stem.startswith(EVENING) else MOST_TIMES_DECODING
            yield Row(measure, measured, f"{most} × or less", referee / decoding <= most)


def stages(clips: Sequence[Clip]) -> Iterator[Row]:
    clips = clips or [rendered(GAME)]
    spent: Counter[str] = Counter()
    for clip in clips:
        spent.update(_stages(clip))
    seconds, total = sum(clip.seconds for clip in clips), sum(spent.values())
    for stage, cpu_seconds in spent.most_common():
        measured = f"{1000 * cpu_seconds / seconds:.1f} ms for each second of film, {cpu_seconds / total:.0%}"
        yield Row(f"stage: {stage}", measured)


def memory(clips: Sequence[Clip]) -> Iterator[Row]:
    shortest = min(clips or [rendered(LIVE)], key=lambda clip: clip.seconds)
    largest = max(clips or [rendered(GAME)], key=lambda clip: _referee(clip, 0).peak_megabytes)
    peak = _referee(largest, 0).peak_megabytes
    yield under("peak memory without Qt", peak, MOST_MEGABYTES, "{:.0f} MB", largest.path.stem)
    with tempfile.TemporaryDirectory() as folder:
        long = _referee(repeated(shortest, TIMES_AS_LONG, Path(folder)), 0).peak_megabytes
    short = _referee(shortest, 0).peak_megabytes
    detail = f"{long:.0f} MB against {short:.0f} MB, {shortest.path.stem}"
    yield under(
        f"the peak on a film {TIMES_AS_LONG} times as long", long / short - 1, MOST_GROWTH, "{:+.0%}", detail
    )


def cards(_: Sequence[Clip]) -> Iterator[Row]:
    clips = [rendered(recipe) for recipe in (FEW_CARDS, MANY_CARDS)]
    runs = [[_cpu_for_each_second(clip) for clip in clips] for _ in range(CARDS_RUNS)]
    few, many = map(statistics.median, zip(*runs, strict=True))
    yield under(
        f"CPU for {MANY_CARDS.cards} cards against {FEW_CARDS.cards}, {FEW_CARDS.height}p",
        many / few,
        MOST_TIMES_FEW_CARDS,
        "{:.2f} ×",
        f"{1000 * many:.0f} ms against {1000 * few:.0f} ms for each second of film",
    )


def _cpu_for_each_second(clip: Clip) -> float:
    return sum(seconds for stage, seconds in _stages(clip).items() if stage != START_UP) / clip.seconds


def _decode(clip: Clip) -> float:
    return run_python("-c", _DECODE, clip.path).cpu_seconds


@cache
def _referee(clip: Clip, _run: int) -> Run:
    return run_companion(*_command(clip))


def _stages(clip: Clip) -> dict[str, float]:
    return dict(probe("stages", *_command(clip)))


def _command(clip: Clip) -> tuple[object, ...]:
    return "referee", clip.path, *clip.options, "--log", "game.companion", "--json"
