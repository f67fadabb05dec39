"""One contract, for every kind of source."""

import time
from pathlib import Path

import numpy as np
import pytest

from companion.video.frame import Frame
from companion.video.opening import open_source
from companion.video.paced import PacedSource
from companion.video.source import Sight, Source
from tests.video.awkward import picture, write_video
from tests.video.waiting import next_frame, problem_when, running, until


def rendered(wanted, count=100_000):
    return (Frame(number / 30, picture(number)) for number in range(count) if wanted(number / 30))


@pytest.fixture(params=["webcam", "stream", "file", "rendered"])
def source(request: pytest.FixtureRequest, tmp_path: Path) -> Source:
    if request.param == "webcam":
        return open_source(request.getfixturevalue("camera").name)
    if request.param == "stream":
        return open_source(request.getfixturevalue("server").url)
    if request.param == "file":
        return open_source(str(write_video(tmp_path / "a.mp4", [number / 30 for number in range(300)])))
    return PacedSource(rendered)


def test_frames_are_bgr_images_in_order_of_time(source):
    assert source.name
    assert source.status.sight is Sight.OPENING
    with running(source):
        frames = [next_frame(source) for _ in range(4)]
        assert problem_when(source, Sight.SEEING) == ""
    assert [frame.time for frame in frames] == sorted({frame.time for frame in frames})
    for frame in frames:
        assert frame.image.dtype == np.uint8
        assert frame.image[2, 2] == pytest.approx((255, 0, 0), abs=12)
        assert 0 < frame.taken_at <= time.monotonic()


def test_a_slow_reader_gets_the_newest_frame(source):
    asked = []
    with running(source, lambda seconds: asked.append(seconds) or True):
        until(lambda: len(asked) >= 8)
        assert next_frame(source).time >= asked[6]


def test_frames_that_are_not_wanted_are_not_given(source):
    asked = []
    with running(source, lambda seconds: asked.append(seconds) or len(asked) == 3):
        until(lambda: len(asked) >= 6)
        assert next_frame(source).time == asked[2]
        assert source.read(0) is None


def test_waking_ends_a_read(source):
    with running(source, lambda _: False):
        source.wake()
        assert source.read(3600) is None


def test_a_source_is_used_once(source):
    with running(source), pytest.raises(RuntimeError):
        source.start()
