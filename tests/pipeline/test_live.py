import threading
import time
from contextlib import contextmanager
from functools import partial

import numpy as np
import pytest

from companion.calibrate.lens import Lens, Undistorter
from companion.errors import CompanionError
from companion.home.folders import games_folder
from companion.home.profiles import CameraProfile, load_profile, profile_path, save_profile
from companion.log.game_log import GameLog
from companion.pipeline import live_lag
from companion.pipeline.live import LiveGame
from companion.pipeline.snapshot import Sight
from companion.referee.corrections import AddTurn, Pause, SetWhoseTurn
from companion.referee.game import Result
from companion.rules.options import GameOptions
from companion.video.paced import PacedSource
from tests.pipeline.live_fakes import FakeKeeper, Screen
from tests.video.awkward import number_of, picture, write_video
from tests.video.fake_camera import FakeCamera, plug_in
from tests.video.mjpeg_server import MjpegServer
from tests.video.test_source import rendered
from tests.video.waiting import hurry_watchdog, no_leaked_threads, until

OPTIONS = GameOptions(("Ann", "Ben"))
AREA = ((48.0, 27.0), (144.0, 27.0), (96.0, 81.0))


def a_pair(time):
    return AddTurn(time, Result.PAIR)


@pytest.fixture(autouse=True)
def camera(monkeypatch):
    hurry_watchdog(monkeypatch)
    plug_in(monkeypatch, camera := FakeCamera(), FakeCamera("Phone", 1))
    with no_leaked_threads():
        yield camera


@contextmanager
def playing(camera="0", log_path=None, keeper=None, screen=None, **more):
    keeper, screen = keeper or FakeKeeper(), screen or Screen()
    game = LiveGame(camera, OPTIONS, log_path, screen, **{"make_keeper": keeper.made_with, **more})
    game.start()
    try:
        yield game, keeper, screen
    finally:
        game.stop()


def seeing(snapshot):
    return snapshot.sight is Sight.SEEING and snapshot.image is not None


def test_pause_stops_the_demo():
    held, demo = [], PacedSource(rendered)
    demo.hold = held.append
    with playing(demo) as (game, _, _):
        for paused in (True, False):
            game.correct(partial(Pause, paused=paused))
            until(lambda paused=paused: held[-1:] == [paused])
    assert True in held


def test_it_works_off_the_callers_thread_and_lets_go_of_the_camera(camera):
    with playing() as (game, keeper, screen):
        snapshot = screen.shows(seeing)
        game.add_card((1, 2))
        game.remove_card((3, 4))
        assert game.card_photo(0) is keeper.frames[0].image
    assert (snapshot.camera_name, snapshot.frame_size, snapshot.game.to_play) == (
        "Kitchen Cam",
        (192, 108),
        "Ann",
    )
    assert keeper.told == [("add", (1, 2)), ("remove", (3, 4))]
    assert keeper.thread is not threading.current_thread()
    assert game.table_photo(0, 0) is None
    until(lambda: camera.held == 0)


def test_a_game_is_kept_by_hand_and_resumed():
    with playing(None) as (game, _, screen):
        for count in (1, 2):
            time.sleep(0.05)
            game.correct(a_pair)
            snapshot = screen.shows(lambda s, count=count: s.game and len(s.game.turns) == count)
    assert (snapshot.sight, snapshot.error) == (Sight.NONE, None)
    assert snapshot.game.turns[0].called < snapshot.game.turns[1].called
    with playing(None, snapshot.log_path, resume=True) as (_, _, screen):
        assert screen.shows(lambda s: s.game).game == snapshot.game


def test_a_correction_made_just_before_stopping_is_kept(tmp_path):
    with playing(log_path=tmp_path / "a.log") as (game, _, _):
        game.correct(a_pair)
    with GameLog.open(tmp_path / "a.log") as log:
        assert len(log.game.turns) == 1


def test_a_refused_correction_is_a_warning():
    with playing() as (game, _, screen):
        game.correct(lambda time: SetWhoseTurn(time, "Zed"))
        snapshot = screen.shows(lambda s: s.warnings)
    assert "Zed" in snapshot.warnings[0]
    assert snapshot.error is None


def test_an_empty_game_leaves_no_log_unless_it_was_named(tmp_path):
    for path in (None, tmp_path / "a.log"):
        with playing(log_path=path) as (_, _, screen):
            assert screen.shows(seeing).log_path.exists()
    assert not list(games_folder().iterdir())
    assert (tmp_path / "a.log").exists()


@pytest.mark.parametrize(
    ("resume", "cause"), [(False, "never overwrites"), (True, "not a Table Companion log")]
)
def test_a_log_that_cannot_be_used_is_an_error_and_is_left_alone(tmp_path, resume, cause):
    (tmp_path / "a.log").write_text("homework")
    with playing(log_path=tmp_path / "a.log", resume=resume) as (_, _, screen):
        assert cause in screen.shows(lambda s: s.error).error
    assert (tmp_path / "a.log").read_text() == "homework"


def test_a_damaged_model_is_an_error_and_leaves_no_log(tmp_path):
    def damaged(*_):
        raise CompanionError("finder.onnx is damaged.")

    with playing(log_path=tmp_path / "a.log", make_keeper=damaged) as (_, _, screen):
        assert screen.shows(lambda s: s.error).error == "finder.onnx is damaged."
    assert not list(tmp_path.iterdir())


def test_the_game_goes_on_where_no_log_can_be_made():
    games_folder().write_text("in the way")
    with playing() as (game, _, screen):
        game.correct(a_pair)
        assert "not being saved" in screen.shows(lambda s: s.game and s.game.turns).warnings[0]


def test_the_logs_warning_is_shown_and_the_game_goes_on(monkeypatch):
    monkeypatch.setattr(GameLog, "warning", "The disk is full.")
    with playing() as (game, _, screen):
        game.correct(a_pair)
        assert screen.shows(lambda s: s.game and s.game.turns).warnings == ("The disk is full.",)


def test_a_failure_in_one_frame_is_shown_and_the_next_is_tried():
    def fail_once(_):
        keeper.on_frame = lambda _: None
        raise ZeroDivisionError("no cards")

    keeper = FakeKeeper()
    keeper.on_frame = fail_once
    with playing(keeper=keeper) as (_, _, screen):
        assert "ZeroDivisionError: no cards" in screen.shows(lambda s: s.error).error
        until(lambda: len(keeper.frames) > 2)


def test_a_missing_camera_is_an_error_until_it_is_plugged_in(camera):
    save_profile(CameraProfile("Kitchen Cam", ((0, 0), (1, 0), (1, 1))))
    camera.plugged = False
    with playing("kitchen") as (_, _, screen):
        assert "no camera “kitchen”" in screen.shows(lambda s: s.error).error
        camera.plugged = True
        snapshot = screen.shows(seeing)
    assert (snapshot.error, snapshot.play_area[2]) == (None, (192, 108))


def test_a_camera_lost_in_play_is_only_a_warning(camera):
    with playing() as (_, _, screen):
        screen.shows(seeing)
        camera.plugged = False
        lost = screen.shows(lambda s: s.sight is Sight.LOST)
        camera.plugged = True
        assert screen.shows(seeing).warnings == ()
    assert "Kitchen Cam" in lost.warnings[0]
    assert lost.error is None


def test_a_bad_file_can_be_swapped_for_a_camera_and_that_for_another(tmp_path, camera):
    with playing(str(tmp_path / "gone.mp4")) as (game, keeper, screen):
        assert "gone.mp4 does not exist" in screen.shows(lambda s: s.error).error
        for name in ("Kitchen Cam", "Phone"):
            game.swap_camera(name)
            screen.shows(lambda s, name=name: seeing(s) and s.camera_name == name and not s.error)
        until(lambda: camera.held == 0)
    steps = np.diff([frame.time for frame in keeper.frames])
    assert steps.min() >= 0
    assert steps.max() >= 3


def test_a_file_plays_to_its_last_frame(tmp_path):
    with playing(str(write_video(tmp_path / "a.mp4", [0, 0.3, 0.6]))) as (_, keeper, screen):
        screen.shows(lambda s: s.sight is Sight.ENDED)
    assert number_of(keeper.frames[-1].image) == 2


def test_a_play_area_is_remembered_for_its_camera_only():
    with playing() as (game, _, screen):
        screen.shows(seeing)
        game.set_play_area(AREA)
        screen.shows(lambda s: s.play_area == AREA)
    with playing() as (game, keeper, screen):
        screen.shows(seeing)
        game.swap_camera("Phone")
        screen.shows(lambda s: seeing(s) and s.camera_name == "Phone")
    assert keeper.told == [("area", AREA), ("area", None)]
    assert load_profile("Kitchen Cam").play_area[0] == (0.25, 0.25)


def test_the_profiles_lens_is_applied(camera):
    lens = Lens((1920, 1080), 1200.0, (959.5, 539.5), (-0.28, 0.08))
    save_profile(CameraProfile("Kitchen Cam", lens=lens))
    with playing() as (_, _, screen):
        image = screen.shows(seeing).image
    bent = picture(number_of(image), (192, 108))
    assert np.array_equal(image, Undistorter(lens, (192, 108))(bent))
    assert not np.array_equal(image, bent)


def test_a_damaged_profile_is_only_a_warning():
    save_profile(CameraProfile("Kitchen Cam"))
    profile_path("Kitchen Cam").write_text("{")
    with playing() as (_, _, screen):
        assert "is damaged" in screen.shows(seeing).warnings[0]


def test_a_slow_computer_drops_frames_and_says_so(camera, monkeypatch):
    def plod(_):
        grabbed = camera.grabbed
        until(lambda: camera.grabbed >= grabbed + 6)

    monkeypatch.setattr(live_lag, "_RISKY_SECONDS", 0.05)
    keeper = FakeKeeper()
    keeper.on_frame = plod
    with playing(keeper=keeper) as (_, _, screen):
        assert not screen.shows(seeing).too_slow
        screen.shows(lambda s: s.too_slow)
    assert all(step % 50 >= 4 for step in np.diff([number_of(frame.image) for frame in keeper.frames]))


def test_pictures_are_scaled_on_request_but_points_are_not():
    with playing() as (game, _, screen):
        game.set_picture_width(96)
        snapshot = screen.shows(lambda s: seeing(s) and s.image.shape == (54, 96, 3))
    assert snapshot.frame_size == (192, 108)


def test_a_streams_password_reaches_neither_log_nor_profile_nor_screen(companion_home, monkeypatch, capfd):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with (
        MjpegServer("ann:hunter2") as server,
        playing(f"http://ann:hunter2@{server.host}/video?token=hunter3") as (game, _, screen),
    ):
        screen.shows(seeing)
        game.correct(a_pair)
        game.set_play_area(AREA)
        server.behaviour = "drop"
        screen.shows(lambda s: s.sight is Sight.LOST)
    files = [path for path in companion_home.rglob("*") if path.is_file()]
    assert len(files) == 2
    assert not any(b"hunter" in path.name.encode() + path.read_bytes() for path in files)
    assert "hunter" not in repr(screen.snapshots) + "".join(capfd.readouterr())
