import time

from companion.errors import CompanionError
from companion.video.opening import open_source
from companion.video.paced import PacedSource
from companion.video.source import Sight
from tests.video.awkward import cut, write_video
from tests.video.test_source import rendered
from tests.video.waiting import next_frame, problem_when, running, until


def test_no_frame_comes_before_its_time():
    began = time.monotonic()
    with running(PacedSource(rendered), lambda seconds: seconds >= 0.3) as source:
        frame = next_frame(source)
    assert frame.taken_at - began >= frame.time - 0.02


def test_a_film_that_is_held_gives_nothing_and_skips_nothing():
    source = PacedSource(lambda wanted: rendered(wanted, 1))
    source.hold(True)
    with running(source):
        assert source.read(0.4) is None
        source.hold(False)
        assert next_frame(source).time == 0


def test_the_last_frame_is_read_before_the_end_is_told():
    with running(PacedSource(lambda wanted: rendered(wanted, 1))) as source:
        problem_when(source, Sight.SEEING)
        time.sleep(0.05)
        assert source.status.sight is Sight.SEEING
        assert next_frame(source).time == 0
        assert problem_when(source, Sight.ENDED) == ""


def test_a_slow_renderer_skips_frames_but_still_gives_some():
    made = []

    def slow(wanted):
        for frame in rendered(wanted):
            time.sleep(0.12)
            made.append(frame.time)
            yield frame

    with running(PacedSource(slow)):
        until(lambda: len(made) >= 5)
    assert made[4] > 8 / 30


def test_a_still_file_is_no_frozen_camera(tmp_path):
    sights = set()
    with running(open_source(str(write_video(tmp_path / "a.mp4", still=True)))) as source:
        while next_frame(source).time < 2.5:
            sights.add(source.status.sight)
    assert Sight.SEEING in sights
    assert not sights & {Sight.STALLED, Sight.LOST}


def test_a_truncated_file_ends_with_its_warning(tmp_path):
    path = write_video(tmp_path / "a.mp4", [n / 100 for n in range(50)], options={"movflags": "faststart"})
    with running(open_source(str(cut(path, 0.8))), lambda _: False) as source:
        assert "cut short" in problem_when(source, Sight.ENDED)


def test_a_failure_on_the_reader_thread_is_handed_over():
    def broken(_):
        raise CompanionError("The film is gone.")

    with running(PacedSource(broken)) as source:
        assert problem_when(source, Sight.LOST) == "The film is gone."
