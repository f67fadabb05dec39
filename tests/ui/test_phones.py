"""Phones and scoreboards with the real window, on loopback."""

import base64
import socket
from dataclasses import replace
from urllib.parse import urlsplit

import cv2
import pytest
from PySide6.QtWidgets import QAbstractButton, QWidget

from companion.benchmark.chromium import chromium, new_device
from companion.home.folders import config_folder
from companion.home.settings import Settings, load_settings, save_settings
from companion.log.library import past_games
from companion.rules.options import GameKind, GameOptions
from companion.ui.navigation import Navigation
from companion.ui.phone.board import board_of
from companion.ui.plan import Plan
from companion.ui.start import Start
from companion.video.phone import PhoneSource
from tests.phone.client import free_port, needs_chromium, request, send
from tests.simulate.films import tiny_film
from tests.ui.driving import PATIENCE_MILLISECONDS, click, find, find_all, text_of, wait_for
from tests.ui.staging import FACES, LOOT, StagedGame

PLAYERS = GameOptions(("Ann", "Ben"))
# The page's camera shows what the test gives it, so that a slow machine loses no frame.
HAND_CRANKED_CAMERA = """
const screen_ = document.createElement("canvas");
[screen_.width, screen_.height] = [640, 480];
navigator.mediaDevices.getUserMedia = async () => screen_.captureStream();
window.project = async (jpeg) => {
    const image = new Image();
    image.src = `data:image/jpeg;base64,${jpeg}`;
    await image.decode();
    [screen_.width, screen_.height] = [image.width, image.height];
    window.repaint = () => screen_.getContext("2d").drawImage(image, 0, 0);
    repaint();
};
setInterval(() => window.repaint && repaint(), 60);
"""


@pytest.fixture(autouse=True)
def home_network(monkeypatch):
    ports = [free_port()]
    monkeypatch.setattr("companion.phone.network.home_addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr("companion.phone.network.usual_ports", lambda: ports)
    return ports[0]


def eventually(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MILLISECONDS)
    return condition()


def scan(qtbot, window, name):
    """As a phone would: from the pixels."""

    def read():
        picture = find(window, QWidget, name).grab().toImage()
        picture.save(str(path))
        return cv2.QRCodeDetectorAruco().detectAndDecode(cv2.resize(cv2.imread(str(path)), None, fx=3, fy=3))[
            0
        ]

    path = config_folder() / "code.png"
    eventually(qtbot, lambda: window.findChild(Navigation).phones.invitation)
    return eventually(qtbot, read)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def board(url):
    return request(f"{url}/board").json


def tap(qtbot, url, text):
    def offered():
        now = board(url)
        return [each for each in now["buttons"] + now["more_buttons"] if each["text"] == text]

    return request(f"{url}/tap?button={eventually(qtbot, offered)[0]['id']}", "POST").status


def test_nothing_listens_until_a_phone_is_asked_for_and_the_next_evening_needs_no_scan(
    open_window, qtbot, home_network, tmp_path
):
    save_settings(Settings(players=("Ann", "Ben")))
    window = open_window()
    click(window, "New game")
    click(window, "Next")
    wait_for(qtbot, window, "52 cards take about 85 × 50 cm")
    assert not is_listening(home_network)
    click(window, "Use a phone")
    camera = scan(qtbot, window, "The code for the camera")
    assert "Show Details" in text_of(window)
    click(window, "Android")
    assert "Advanced" in text_of(window)
    eventually(qtbot, lambda: "cm above" in send(camera).json["advice"])
    click(window, "Start")
    (tmp_path / "game.mp4").touch()
    window.services.preferences.remember_camera(str(tmp_path / "game.mp4"))
    window.close()
    assert not is_listening(home_network)
    assert load_settings().camera == "phone"

    window = open_window()
    click(window, "Play again")
    assert scan(qtbot, window, "The code for the camera") == camera
    eventually(qtbot, lambda: send(camera) and not find_all(window, QWidget, "The code for the camera"))


def test_with_no_network_the_window_says_so_and_can_try_again(open_window, qtbot, monkeypatch):
    addresses = []
    monkeypatch.setattr("companion.phone.network.home_addresses", lambda: addresses)
    window = open_window(Start("phone", PLAYERS))
    eventually(qtbot, lambda: find_all(window, QAbstractButton, "Try again"))
    assert "no home network" in text_of(window)
    addresses.append("127.0.0.1")
    click(window, "Try again")
    assert "/camera/" in scan(qtbot, window, "The code for the camera")


def test_a_scoreboard_works_without_a_phone_camera_and_a_television_needs_permission(open_window, qtbot):
    window = open_window()
    navigation = window.findChild(Navigation)
    navigation.play(Plan(PLAYERS))
    wait_for(qtbot, window, "Ann’s turn")
    click(window, "Pair")
    click(window, "Phone & TV")
    scoreboard = scan(qtbot, window, "The code for a scoreboard")
    eventually(qtbot, lambda: board(scoreboard)["call"] == "A pair for Ann!")
    assert tap(qtbot, scoreboard, "It was no pair") == 200
    eventually(qtbot, lambda: board(scoreboard)["headline"] == "Ben’s turn")
    assert "No pair for Ann" in board(scoreboard)["speech"]
    tap(qtbot, scoreboard, "Undo")
    wait_for(qtbot, window, "A pair for Ann!")

    click(window, "Television")
    address = eventually(qtbot, lambda: navigation.phones.invitation.television)
    assert address in text_of(window)
    asked = request(f"http://{address}/ask", "POST", X_Ticket="new").json
    wait_for(qtbot, window, f"Allow {asked['number']}")
    click(window, f"Allow {asked['number']}")
    qtbot.waitUntil(
        lambda: bool(request(f"http://{address}/ask", "POST", X_Ticket=asked["ticket"]).json["key"]),
        timeout=PATIENCE_MILLISECONDS,
    )

    navigation.home()
    eventually(qtbot, lambda: board(scoreboard)["seats"] == [])
    navigation.phones.stop()
    eventually(qtbot, lambda: not is_listening(urlsplit(scoreboard).port))


@pytest.mark.parametrize(("kind", "faces"), [(GameKind.MEMORY, FACES), (GameKind.EXTREME, LOOT)])
def test_a_board_is_the_same_whatever_the_faces_are(qapp, kind, faces):
    def boards(faces):
        game, shown = StagedGame(replace(PLAYERS, game=kind), faces), []
        game.on_snapshot = lambda snapshot: shown.append(board_of(snapshot.game, snapshot, 0)[0])
        game.deal()
        game.miss(0, 2)
        game.miss(1, 3)
        return shown

    assert boards(faces)[-1].call
    assert boards(faces) == boards(faces[2:] + faces[:2])


def test_a_question_is_answered_on_the_board_and_a_button_is_for_one_turn_only(qapp):
    game = StagedGame(PLAYERS)
    game.deal()
    game.keep(0, 2)
    first, _ = board_of(game.game, game.snapshot(), 0)
    game.miss(1, 4)
    game.miss(3, 5)
    asking, corrections = board_of(game.game, game.snapshot(), 1)
    assert asking.question.startswith("Turn 1: ")
    assert not asking.offers(first.buttons[0].id)
    game.correct(corrections[asking.answers[0].id])
    assert board_of(game.game, game.snapshot(), 2)[0].question == ""


class FilmTimePhone(PhoneSource):
    """Gives the frames that came through the browser the film's own times."""

    seconds, frames_read = 0.0, 0

    def start(self, wanted=None):
        super().start()

    def read(self, timeout_seconds):
        if (frame := super().read(timeout_seconds)) is None:
            return None
        FilmTimePhone.frames_read += 1
        return replace(frame, time=self.seconds, taken_at=0.0)


@needs_chromium
def test_a_game_is_filmed_by_one_page_and_shown_and_corrected_on_another(open_window, qtbot, monkeypatch):
    monkeypatch.setattr("companion.video.opening.PhoneSource", FilmTimePhone)
    film = tiny_film()
    window = open_window(Start("phone", film.options))
    camera = scan(qtbot, window, "The code for the camera")
    click(window, "Scoreboard")
    scoreboard = scan(qtbot, window, "The code for a scoreboard")
    with chromium() as browser:
        phone, tablet = new_device(browser), new_device(browser, 844, 390)
        phone.add_init_script(HAND_CRANKED_CAMERA)
        phone.goto(camera, wait_until="domcontentloaded")
        tablet.goto(scoreboard)

        def shows(words):
            return eventually(qtbot, lambda: words in tablet.inner_text("body"))

        for number, frame in enumerate(film.frames()):
            if number == 60:
                phone.reload(wait_until="domcontentloaded")
            phone.evaluate(
                "jpeg => project(jpeg)", base64.b64encode(cv2.imencode(".jpg", frame.image)[1]).decode()
            )
            FilmTimePhone.seconds, before = frame.time, FilmTimePhone.frames_read
            eventually(qtbot, lambda before=before: FilmTimePhone.frames_read > before)
        shows("Ben wins!")
        assert tablet.locator(".score").all_inner_texts() == ["0", "2"]

        tablet.get_by_role("button", name="More").click()
        tablet.get_by_role("button", name="Ann played that").click()
        eventually(qtbot, lambda: tablet.locator(".score").all_inner_texts() == ["1", "1"])
        tablet.get_by_role("button", name="Undo").click()
        shows("Ben wins!")
        tablet.get_by_role("button", name="Play again").click()
        shows("Deal the cards")
        wait_for(qtbot, window, "The live picture of the table")
    window.close()
    (game,) = [past.game for past in past_games() if past.game.finished]
    truth = film.truth["rounds"][0]["turns"]
    assert [(turn.player, turn.result) for turn in game.turns] == [(t["player"], t["result"]) for t in truth]
    log = next(past.path for past in past_games() if past.game.finished).read_bytes()
    assert all(url.rpartition("/")[2].encode() not in log for url in (camera, scoreboard))
