"""A real MJPEG server on loopback, through OpenCV's real FFmpeg backend."""

import pytest

from companion.errors import CompanionError
from companion.video.opening import open_source
from companion.video.source import Sight
from tests.video.mjpeg_server import MjpegServer
from tests.video.waiting import hurry_watchdog, next_frame, problem_when, running, until


def test_a_stall_shows_before_the_read_times_out_and_time_jumps_across_it(server):
    with running(open_source(server.url)) as source:
        before = next_frame(source)
        server.behaviour = "stall"
        assert "stopped sending" in problem_when(source, Sight.STALLED)
        problem_when(source, Sight.LOST)
        source.read(0)
        server.behaviour = "stream"
        assert next_frame(source).time - before.time > 2.5
        assert problem_when(source, Sight.SEEING) == ""
    assert server.connections == 2


def test_a_dropped_connection_is_made_again(server):
    with running(open_source(server.url)) as source:
        for _ in range(2):
            next_frame(source)
            server.behaviour = "drop"
            assert server.url in problem_when(source, Sight.LOST)
            source.read(0)
            server.behaviour = "stream"
        next_frame(source)
    assert server.connections == 3


def test_a_frozen_picture_shows_and_thaws(server, monkeypatch):
    hurry_watchdog(monkeypatch)
    with running(open_source(server.url)) as source:
        next_frame(source)
        server.behaviour = "freeze"
        until(lambda: "frozen" in (source.status.problem or ""))
        server.behaviour = "stream"
        assert problem_when(source, Sight.SEEING) == ""


def test_a_web_page_is_no_stream(server):
    server.behaviour = "web page"
    with running(open_source(server.url)) as source:
        assert "is a web page with no video" in problem_when(source, Sight.LOST)


@pytest.mark.parametrize(("path", "front_page"), [("/video", 200), ("/?action=stream", 200), ("/live", 404)])
def test_a_camera_app_s_bare_address_leads_to_its_stream(path, front_page):
    with MjpegServer(login="ann:hunter2") as server:
        server.video_path, server.front_page = path, front_page
        with running(open_source(f"ann:hunter2@{server.host}")) as source:
            until(lambda: source.status.sight is not Sight.OPENING)
            assert source.status.problem is None
            assert next_frame(source).image.shape == (120, 160, 3)
            assert source.name == f"http://{server.host}"


@pytest.mark.parametrize(
    ("login", "path", "words"),
    [
        ("ann:hunter3@", "/video", "password for http://127.0.0.1"),
        ("ann:hunter3@", "", "password for http://127.0.0.1"),
        ("", "/video", "wants a password"),
        ("ann:hunter2@", "/vidoe", "The path in"),
        ("ann:hunter2@", "/vidoe?token=hunter4", "The path in"),
    ],
)
def test_a_wrong_password_is_told_from_a_wrong_path(login, path, words):
    with (
        MjpegServer(login="ann:hunter2") as server,
        running(open_source(f"http://{login}{server.host}{path}")) as source,
    ):
        said = problem_when(source, Sight.LOST)
    assert words in said
    assert "hunter" not in said


def test_without_ffmpeg_a_stream_is_refused_with_the_way_out(monkeypatch):
    monkeypatch.setattr("companion.video.stream.has_ffmpeg", lambda: False)
    with pytest.raises(CompanionError, match="phone’s browser"):
        open_source("http://127.0.0.1:8080")


def test_an_address_may_lack_its_http(server):
    with running(open_source(f"{server.host}/video")) as source:
        assert next_frame(source).image.shape == (120, 160, 3)
        assert source.name == server.url


@pytest.mark.parametrize(("password", "sight"), [("hunter2", Sight.SEEING), ("hunter3", Sight.LOST)])
def test_a_password_reaches_the_server_and_nothing_else(capfd, password, sight):
    with (
        MjpegServer(login="ann:hunter2") as server,
        running(open_source(f"http://ann:{password}@{server.host}/video?token=hunter4")) as source,
    ):
        said = problem_when(source, sight)
        server.behaviour = "drop"
        said += problem_when(source, Sight.LOST) + source.name
    assert server.url in said
    assert "hunter" not in said
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("address", ["htp://ann:hunter2@127.0.0.1/video", "http://", "rtsp:///live"])
def test_a_mistyped_address_is_refused_at_once(address):
    with pytest.raises(CompanionError, match="is no stream address") as refusal:
        open_source(address)
    assert "hunter" not in str(refusal.value)
