"""The server on loopback, asked as its pages ask, and as they should not."""

import logging
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from companion.phone import limits
from companion.phone.shown import Aim, Board, Button
from tests.phone.client import connect, jpeg, request, send
from tests.video.waiting import until


def root(url):
    return "/".join(url.split("/")[:3])


def key(url):
    return url.rpartition("/")[2]


def test_a_frame_reaches_the_inbox_and_is_answered_with_the_aim(link, inbox):
    camera = link.open().camera
    link.show_aim(Aim("I can see 12 cards", "good"))
    assert send(camera).json["status"] == "I can see 12 cards"
    assert inbox.newest.jpeg == jpeg()


def test_each_key_opens_its_own_door_only(link, inbox):
    links = link.open(for_television=True)
    base, plain = root(links.camera), f"http://{links.television}"
    for wrong in ("", "x", "%C3%A9", key(links.camera)[:-1], key(links.scoreboard)):
        assert request(f"{base}/camera/{wrong}").status == 403
        assert send(f"{base}/camera/{wrong}").status == 403
    for wrong in ("", "None", key(links.camera)):
        for place in (base, plain):
            assert request(f"{place}/scoreboard/{wrong}/board").status == 403
            assert request(f"{place}/scoreboard/{wrong}/tap?button=a", "POST").status == 403
    assert send(links.scoreboard).status == send(f"{plain}/camera/{key(links.camera)}").status == 404
    assert inbox.newest is None


def test_no_address_gives_the_picture_or_a_file(link):
    links = link.open()
    send(links.camera)
    for base in (root(links.camera), links.camera, links.scoreboard):
        for path in ("frame", "picture.jpg", "camera.js", "../phone.json", "%2e%2e/site.py"):
            assert request(f"{base}/{path}").status == 404


def test_pages_load_nothing_from_elsewhere_and_pass_no_key_on(link):
    links = link.open(for_television=True)
    for url in (links.camera, links.scoreboard, f"http://{links.television}/"):
        page = request(url)
        assert page.status == 200
        assert not re.search(r"https?://|src=", page.text)
        assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert page.headers["Referrer-Policy"] == "no-referrer"


def test_a_request_under_another_name_is_refused(link):
    assert request(link.open().scoreboard, Host="games.example").status == 403


@pytest.mark.parametrize(
    ("body", "query", "status", "words"),
    [
        (jpeg(1920, 1200), "taken=0", 413, "1920 × 1200"),
        (jpeg(2400, 240), "taken=0", 413, "2400 × 240"),
        (jpeg(8, 8), "taken=0", 400, "at least"),
        (b"", "taken=0", 411, "JPEG"),
        (b"\x89PNG" * 9, "taken=0", 415, "JPEG"),
        (jpeg()[:40], "taken=0", 415, "JPEG"),
        (jpeg(), "", 400, "taken"),
        (jpeg(), "taken=nan", 400, "taken"),
    ],
    ids=range(8),
)
def test_a_bad_frame_is_explained_and_the_next_is_taken(link, inbox, body, query, status, words):
    camera = link.open().camera
    answer = send(camera, body, query)
    assert (answer.status, words in answer.text, inbox.newest) == (status, True, None)
    assert send(camera, jpeg(1080, 1920)).status == 200


def test_an_oversized_frame_is_refused_before_it_is_sent(link):
    url = f"{link.open().camera}/frame?taken=0"
    answer = request(url, "POST", Content_Length=str(limits.MOST_FRAME_BYTES + 1))
    assert (answer.status, "bytes" in answer.text) == (413, True)


def test_a_frame_that_never_ends_is_given_up(link, monkeypatch):
    camera = link.open().camera
    monkeypatch.setattr(limits, "UPLOAD_SECONDS", 0.05)
    assert request(f"{camera}/frame?taken=0", "POST", b"half", Content_Length="8").status == 408


def test_frames_beyond_the_rate_are_refused(link, monkeypatch):
    monkeypatch.setattr(limits, "MOST_FRAMES_A_SECOND", 1)
    camera = link.open().camera
    assert 429 in (send(camera).status for _ in range(50))


def test_connections_beyond_the_limit_are_dropped(link, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS_A_DEVICE", 2)
    board = link.open().scoreboard
    with ExitStack() as stack:
        for _ in range(2):
            connection = stack.enter_context(closing(connect(board)))
            connection.request("GET", "/")
            connection.getresponse().read()
        with pytest.raises(OSError):
            request(board)


def test_a_scoreboard_waits_for_a_change_and_one_too_many_is_told_so(link, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SCREENS", 1)
    monkeypatch.setattr("companion.phone.site._HEARTBEAT_SECONDS", 100)
    board = f"{link.open().scoreboard}/board"
    unchanged = f"{board}?after={request(board).json['version']}"
    with ThreadPoolExecutor() as pool:
        screens = [pool.submit(request, unchanged) for _ in range(2)]
        until(lambda: any(each.done() for each in screens))
        link.show(Board("Ada’s turn"))
        served, refused = sorted((each.result() for each in screens), key=lambda answer: answer.status)
    assert (served.json["headline"], refused.status) == ("Ada’s turn", 503)


def test_only_a_button_that_is_on_the_board_can_be_tapped(link):
    board, taps = link.open().scoreboard, []
    link.on_tap = taps.append
    link.show(Board(buttons=(Button("now", "Undo"),)))
    assert [request(f"{board}/tap?button={name}", "POST").status for name in ("old", "now")] == [409, 200]
    assert taps == ["now"]


def test_a_television_gets_a_key_only_when_its_number_is_allowed_and_until_keys_are_renewed(link):
    assert link.open().television is None
    links = link.open(for_television=True)
    base = f"http://{links.television}"
    asked = request(f"{base}/ask", "POST", X_Ticket="new").json
    assert link.asking_screens == (asked["number"],)
    link.allow_screen("1")
    assert request(f"{base}/ask", "POST", X_Ticket=asked["ticket"]).json == {"key": None}
    link.allow_screen(asked["number"])
    assert request(f"{base}/ask", "POST", X_Ticket=asked["number"]).status == 410
    given = request(f"{base}/ask", "POST", X_Ticket=asked["ticket"]).json["key"]
    pages = (f"{base}/scoreboard/{given}", links.scoreboard, links.camera)
    assert [request(page).status for page in pages] == [200] * 3
    link.renew_keys()
    assert [request(page).status for page in pages] == [403] * 3
    assert request(link.open().camera).status == 200


def test_a_garbled_request_puts_no_key_into_any_log(link, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    camera = link.open().camera
    with closing(connect(camera)) as connection:
        connection.connect()
        connection.sock.sendall(f"GET /camera/{key(camera)} \x01 nonsense\r\n\r\n".encode())
        assert b" 400 " in connection.sock.recv(100)
    assert send(camera).status == 200
    link.close()
    assert key(camera) not in caplog.text + repr(link.open())
    assert capfd.readouterr() == ("", "")
