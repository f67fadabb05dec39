import re
import socket

import pytest

from companion.home.settings import Settings, save_settings
from companion.rules.options import GameKind, GameOptions, Match
from companion.video.cameras import Camera


@pytest.fixture(autouse=True)
def plugged_in(monkeypatch):
    """The names of the cameras, which a test can add to."""
    names = []
    listing = lambda: [Camera(*numbered) for numbered in enumerate(names)]  # noqa: E731
    monkeypatch.setattr("companion.video.cameras.list_cameras", listing)
    return names


def test_the_flags_reach_the_window(run, windows, empty_table, tmp_path):
    flags = "--game memory --match zebra --no-extra-turn Ann --log new.log --no-photos"
    assert run("play", "--camera", empty_table, "--players", "Ann, Ben", *flags.split()).status == 0
    (start,) = windows
    assert start.options == GameOptions(("Ann", "Ben"), GameKind.MEMORY, Match.ZEBRA, frozenset({"Ann"}))
    assert (start.camera, start.log.name, start.keep_photos) == (str(empty_table), "new.log", False)
    assert not (tmp_path / "new.log").exists()


@pytest.mark.parametrize(
    ("flags", "field", "value"),
    [
        ("--no-extra-turn all", "no_extra_turn", {"Player 1", "Player 2"}),
        ("--game extreme --success-plays-again", "success_plays_again", True),
        ("--game pictures --match players", "match", Match.PLAYERS),
        ("", "detect_deck", True),
    ],
)
def test_house_rules(run, windows, empty_table, flags, field, value):
    run("play", "--camera", empty_table, *flags.split())
    assert getattr(windows[0].options, field) == value


def test_the_last_players_and_camera_are_the_default_where_they_fit(run, windows, plugged_in):
    save_settings(Settings(players=("Solo",), camera="Overhead"))
    plugged_in.append("Built in")
    run("play", "--game", "extreme")
    plugged_in.append("Overhead")
    run("play")
    chosen = [(start.options.players, start.camera) for start in windows]
    assert chosen == [(("Player 1", "Player 2"), "Built in"), (("Solo",), "Overhead")]


def test_damaged_settings_are_told_of_although_the_home_page_is_skipped(run, windows, empty_table):
    assert not run("play", "--camera", empty_table).err
    save_settings(Settings(keep_photos=False, damage="It is not JSON."))
    assert "No photos are kept" in run("play", "--camera", empty_table).err


def test_a_recording_is_asked_for_and_never_overwrites_a_file(run, refused, windows, empty_table, tmp_path):
    run("play", "--camera", empty_table)
    run("play", "--camera", empty_table, "--record", "game.mkv")
    assert [start.record and start.record.name for start in windows] == [None, "game.mkv"]
    assert not (tmp_path / "game.mkv").exists()
    (tmp_path / "game.mkv").write_text("kept")
    assert "game.mkv" in refused("play", "--camera", empty_table, "--record", "game.mkv")
    assert (tmp_path / "game.mkv").read_text() == "kept"
    assert ".mkv, .mp4 or .mov" in refused("play", "--camera", empty_table, "--record", "game.txt")


def test_resume(run, refused, windows, log):
    assert run("play", "--resume", log).status == 0
    assert (windows[0].resume, windows[0].options) == (log, None)
    assert "--players" in refused("play", "--resume", log, "--players", "A,B")
    assert "nowhere.log" in refused("play", "--resume", "nowhere.log")
    assert "--deck is not used" in run("play", "--resume", log, "--deck", "Seaside").err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "No camera"),
        ("--camera 7", "--camera"),
        ("--camera nowhere.mp4", "nowhere.mp4 does not exist"),
        ("--camera table.avi --players A,A", "--players"),
        ("--camera table.avi --log table.avi", "exists already"),
        ("--camera phone --listen 0.0.0.0", "--listen: 0.0.0.0 is not one address on a home network"),
        ("--camera phone --listen 127.0.0.1:web", "--listen: “web” is no port"),
    ],
)
def test_bad_input_opens_no_window(refused, windows, empty_table, flags, message):
    assert message in refused("play", *flags.split())
    assert windows == []


def test_with_no_display_it_points_to_referee(refused, empty_table, no_display):
    assert "companion referee" in refused("play", "--camera", empty_table, "--log", "new.log")


def test_a_phone_s_two_links_are_printed_and_nothing_listens_afterwards(run, windows):
    done = run("play", "--camera", "phone", "--listen", "127.0.0.1:0")
    assert re.fullmatch(r"camera: https://127\S+\nscoreboard: https://127\S+\n", done.err)
    assert (done.out, windows[0].camera, windows[0].link.is_open) == ("", "phone", False)


def test_with_another_camera_listen_gives_a_scoreboard_only(run, windows, empty_table):
    assert run("play", "--camera", empty_table).err == ""
    assert windows[0].link is None
    assert run("play", "--camera", empty_table, "--listen", "localhost:0").err.startswith("scoreboard: ")


def test_a_busy_port_is_named(refused, windows):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        assert f"--listen: I cannot listen on {address}" in refused(
            "play", "--camera", "phone", "--listen", address
        )


def test_cameras_are_listed(run, plugged_in):
    assert "No camera" in run("cameras").out
    plugged_in += ["Built in", "Overhead"]
    assert run("cameras").out == "0  Built in\n1  Overhead\n"


def test_the_robot_takes_the_last_seat_and_the_language_reaches_the_window(run, windows, empty_table):
    run("play", "--camera", empty_table, "--players", "Ann", "--robot", "easy", "--language", "en")
    (start,) = windows
    assert (start.options.players, start.options.robot.level) == (("Ann", "Robo"), "easy")
    assert start.language == "en"


@pytest.mark.parametrize(
    "flags",
    ["--robot easy --game extreme", "--robot easy --match players", "--robot clever", "--language xx"],
)
def test_a_robot_or_language_that_cannot_be_had_is_refused(refused, windows, empty_table, flags):
    assert flags.split()[0] in refused("play", "--camera", empty_table, *flags.split())
