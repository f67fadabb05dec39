"""That the benchmark still fits the program, and counts rightly. Nothing here depends on speed."""

import sys
from dataclasses import replace

import pytest

if sys.platform == "win32":
    pytest.skip("The benchmark needs Linux or macOS.", allow_module_level=True)

from companion.benchmark import processes, recorded
from companion.benchmark.clips import open_clip, repeated
from companion.benchmark.live import Moment, seconds_behind
from companion.benchmark.phone import seconds_to_scoreboard
from companion.benchmark.probes.stages import STAGES, StageClock
from companion.benchmark.report import under
from companion.errors import CompanionError
from companion.simulate.export import write_film
from companion.video.recording import Recording
from tests.simulate.films import tiny_film


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setattr(processes, "CACHE", tmp_path_factory.getbasetemp() / "benchmark")


def test_a_row_says_whether_its_target_holds():
    assert str(under("start", 0.3, 0.4, "{:.1f} s")) == "| start | 0.3 s | under 0.4 s | yes |"
    assert (
        str(under("start", 0.4, 0.4, "{:.1f} s", "cold")) == "| start | 0.4 s (cold) | under 0.4 s | **no** |"
    )


def test_a_stage_within_another_is_counted_once():
    clock = StageClock("start", iter([1, 3, 7, 15, 31]).__next__)
    clock.timed("outer", clock.timed("inner", lambda: None))()
    clock.book()
    assert clock.seconds == {"start": 1 + 16, "outer": 2 + 8, "inner": 4}


def test_a_film_that_waits_for_the_computer_counts_as_falling_behind():
    first = Moment(1.0, 101.5, 0.0, 0, 0.5, 0.0, game_changed=False, too_slow=False)
    assert seconds_behind([first, replace(first, film_seconds=2.0, wall_seconds=105.5)]) == [0.5, 3.5]


def test_a_call_counts_until_it_or_the_next_is_painted():
    calls = [(10.0, "look"), (10.5, "miss"), (20.0, "pair"), (30.0, "won")]
    painted = [(5.0, "miss"), (11.0, "miss"), (20.25, "miss"), (20.5, "pair")]
    assert seconds_to_scoreboard(calls, painted) == [1.0, 0.5, 0.5, float("inf")]


def test_a_film_is_refereed_in_stages_and_can_be_repeated(tmp_path):
    write_film(tiny_film(), tmp_path / "tiny.mp4")
    clip = open_clip(tmp_path / "tiny.mp4")
    measures = {row.measure for row in recorded.stages([clip])}
    assert measures == {f"stage: {stage}" for stage, _, _ in STAGES}
    once, twice = (
        sum(1 for _ in Recording(each.path).frames()) for each in (clip, repeated(clip, 2, tmp_path))
    )
    assert twice == 2 * once


def test_a_missing_film_is_named(tmp_path):
    with pytest.raises(CompanionError, match=r"nothing\.mp4 does not exist"):
        open_clip(tmp_path / "nothing.mp4")
