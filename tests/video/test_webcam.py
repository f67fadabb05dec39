"""The faults that real cameras are reported to have, each on a fake device."""

import sys
import threading
import time

import cv2
import pytest

from companion.errors import CompanionError
from companion.video import cameras, clock, reconnecting, webcam
from companion.video.cameras import Camera, list_cameras
from companion.video.opening import open_source, thumbnail
from companion.video.source import Sight
from companion.video.webcam import Webcam
from tests.video.fake_camera import MJPG, FakeCamera, plug_in
from tests.video.waiting import hurry_watchdog, next_frame, problem_when, running, until


@pytest.fixture(autouse=True)
def _hurried(monkeypatch):
    hurry_watchdog(monkeypatch)


@pytest.fixture
def three(monkeypatch):
    plug_in(monkeypatch, FakeCamera("USB Cam", 4), FakeCamera("Lid Camera", 0), FakeCamera("USB Cam", 2))


def test_cameras_are_listed_across_gaps_and_twins_are_told_apart(three):
    assert list_cameras() == [Camera(0, "Lid Camera"), Camera(2, "USB Cam"), Camera(4, "USB Cam (2)")]


def test_names_do_not_need_opencv_5_1(three, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.delattr(cv2.videoio_registry, "enumerateDevices", raising=False)
    assert list_cameras()[0] == Camera(0, "Lid Camera")


def test_windows_lists_and_opens_a_camera_that_only_directshow_knows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    plug_in(
        monkeypatch, FakeCamera("Lid", 0), obs := FakeCamera("OBS Virtual Camera", 1, backend=cv2.CAP_DSHOW)
    )
    assert list_cameras() == [Camera(0, "Lid"), Camera(701, "OBS Virtual Camera")]
    with running(open_source("obs")) as source:
        next_frame(source)
    assert obs.grabbed


def test_a_raspberry_pis_image_processors_are_no_cameras(monkeypatch):
    plug_in(monkeypatch, FakeCamera("USB Cam", 0), FakeCamera("bcm2835-isp-capture0", 14))
    assert list_cameras() == [Camera(0, "USB Cam")]


@pytest.mark.skipif(sys.platform != "linux", reason="The library's list for Linux is under test.")
def test_a_camera_that_one_may_not_open_is_listed_and_the_group_is_named(monkeypatch, tmp_path):
    node = tmp_path / "video63"
    node.touch()  # Refuses to say what it is, as one without permission does.
    monkeypatch.setattr("cv2_enumerate_cameras.linux_backend.glob.glob", lambda _: [str(node)])
    monkeypatch.setattr(webcam, "_LINUX_DEVICES", tmp_path)
    monkeypatch.setattr(webcam.os, "access", lambda *_: False)
    monkeypatch.setattr(Camera, "capture", lambda _: cv2.VideoCapture())
    with pytest.raises(CompanionError, match="group “video”"):
        Webcam("63").open()


@pytest.mark.parametrize(
    ("spec", "name"), [("4", "USB Cam (2)"), ("USB Cam", "USB Cam"), ("lid", "Lid Camera")]
)
def test_a_camera_is_chosen_by_number_or_name(three, spec, name):
    assert open_source(spec).name == name


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("1", "no camera “1”.*0 “Lid Camera”"),
        ("usb", "fits several"),
        ("game.mp4", "game.mp4 does not exist"),
        (" ", "No camera was named"),
    ],
)
def test_a_wrong_choice_is_explained(three, spec, cause):
    with pytest.raises(CompanionError, match=cause):
        open_source(spec)


def test_no_camera_at_all(monkeypatch):
    plug_in(monkeypatch)
    with pytest.raises(CompanionError, match="No camera was found"):
        open_source("0")


def test_it_asks_for_mjpg_at_1080p_and_leaves_exposure_and_focus_alone(camera):
    with running(open_source("0")) as source:
        next_frame(source)
    size = {cv2.CAP_PROP_FRAME_WIDTH: 1920, cv2.CAP_PROP_FRAME_HEIGHT: 1080}
    assert camera.asked == {cv2.CAP_PROP_FOURCC: MJPG, cv2.CAP_PROP_FPS: 30, **size}
    until(lambda: camera.held == 0)


def test_an_uncompressed_camera_that_is_slow_gets_a_smaller_size(camera, monkeypatch):
    monkeypatch.setattr(reconnecting, "_RATE_SECONDS", 0.3)
    camera.offered_rate = camera.rate = lambda width: 5 if width > 1280 else 50
    with running(open_source("0")) as source:
        assert next_frame(source).image.shape[1] == 192
        until(lambda: next_frame(source).image.shape[1] == 128)


def test_a_camera_that_is_slow_in_dim_light_keeps_its_size_and_says_so(camera, monkeypatch):
    monkeypatch.setattr(reconnecting, "_RATE_SECONDS", 0.3)
    camera.rate = lambda width: 5
    with running(open_source("0")) as source:
        until(lambda: "too few pictures" in (source.status.problem or ""))
    assert len(camera.opened_on) == 1


def test_frames_that_nobody_wants_are_rarely_converted(camera):
    with running(open_source("0"), lambda _: False):
        until(lambda: camera.grabbed >= 25)
    assert 0 < camera.retrieved < camera.grabbed / 2


def test_an_unplugged_camera_is_found_again_under_another_number(monkeypatch):
    ours, other = FakeCamera("USB Cam", 0), FakeCamera("USB Cam Pro", 2)
    plug_in(monkeypatch, ours, other)
    with running(open_source("0")) as source:
        before = next_frame(source)
        ours.plugged, other.index = False, 0
        assert "USB Cam" in problem_when(source, Sight.LOST)
        source.read(0)
        time.sleep(0.3)
        ours.index, ours.plugged = 5, True
        assert next_frame(source).time - before.time >= 0.25
    assert not other.opened_on


def test_a_camera_that_repeats_its_last_frame_is_opened_again(camera, monkeypatch):
    monkeypatch.setattr(Webcam, "reopen_frozen_seconds", 0.7)
    with running(open_source("0")) as source:
        next_frame(source)
        camera.frozen = True
        until(lambda: "frozen" in (source.status.problem or ""))
        source.read(0)
        until(lambda: len(camera.opened_on) >= 2)
        assert source.read(0.1) is None
        assert source.status.sight is Sight.STALLED
        camera.frozen = False
        next_frame(source)


def test_a_hanging_camera_shows_as_stalled_and_does_not_hold_up_closing(camera):
    with running(open_source("0")) as source:
        next_frame(source)
        camera.responding.clear()
        assert "stopped sending" in problem_when(source, Sight.STALLED)
    assert camera.held == 1
    camera.responding.set()
    until(lambda: camera.held == 0)


def test_a_slow_camera_opens_off_the_callers_thread(camera, monkeypatch):
    monkeypatch.setattr(reconnecting, "_SLOW_OPEN_SECONDS", 0.05)
    monkeypatch.setattr(sys, "platform", "win32")
    camera.responding.clear()
    with running(open_source("0")) as source:
        until(lambda: "slow to start" in problem_when(source, Sight.OPENING))
        camera.responding.set()
        next_frame(source)
    assert threading.main_thread() not in camera.opened_on


def test_pictures_that_cannot_be_read_are_reported(camera):
    camera.garbled = True
    with running(open_source("0")) as source:
        assert "cannot be read" in problem_when(source, Sight.LOST)


def test_a_grey_camera_gives_bgr(camera):
    camera.grey = True
    assert thumbnail("0", width=96).shape == (54, 96, 3)
    until(lambda: camera.held == 0)


def test_a_busy_camera_has_no_thumbnail(camera):
    camera.busy = True
    with pytest.raises(CompanionError, match="no other program"):
        thumbnail("0")


def test_macos_is_asked_on_the_main_thread_and_a_late_yes_works(camera, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    cameras._touch_camera.cache_clear()
    camera.busy = True
    with running(open_source("0")) as source:
        assert "Privacy & Security" in problem_when(source, Sight.LOST)
        camera.busy = False
        next_frame(source)
    assert camera.opened_on[0] is threading.main_thread()


class SleepyTime:
    """A wall clock that can jump while the monotonic one does not."""

    monotonic = staticmethod(time.monotonic)
    jumped = 0.0

    def time(self):
        return time.time() + self.jumped


def test_frame_times_jump_across_sleep_but_never_back(camera, monkeypatch):
    monkeypatch.setattr(clock, "time", sleepy := SleepyTime())
    with running(open_source("0")) as source:
        next_frame(source)
        sleepy.jumped = 600
        until(lambda: next_frame(source).time > 600)
        sleepy.jumped = -3600
        assert all(600 < next_frame(source).time < 700 for _ in range(3))
