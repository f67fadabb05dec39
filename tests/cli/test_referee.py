"""`referee`, `demo` and `scan`, through the real models."""

import json
import re
import signal

import cv2
import pytest

from companion.cli import terminal
from companion.log.game_log import GameLog
from companion.resources import shipped
from companion.rules.options import GameKind
from tests.simulate.films import tiny_film

TINY_GAME = [("Ann", "miss"), ("Ben", "pair"), ("Ben", "pair")]


def calls(document):
    return [(turn["player"], turn["result"]) for turn in document["rounds"][0]["turns"]]


def test_a_video_is_refereed_and_its_log_reviews_the_same(run, tiny_video):
    done = run("referee", tiny_video, "--players", "Ann,Ben", "--log", "game.log", "--json")
    assert (calls(done.document), done.document["winners"]) == (TINY_GAME, ["Ben"])
    assert "%" in done.err
    assert "Warning" not in done.err
    assert run("review", "game.log", "--json").document.items() >= done.document.items()
    with GameLog.open(tiny_video.with_name("game.log")) as log:
        assert log.table_jpeg(log.game.turns[0].called)


def test_a_video_that_is_cut_short_gives_the_game_so_far(run, tiny_video):
    tiny_video.write_bytes(tiny_video.read_bytes()[: tiny_video.stat().st_size // 2])
    done = run("referee", tiny_video, "--log", "game.log", "--no-photos")
    assert done.status == 0
    assert "Turn 1, Player 1: miss" in done.out
    assert "not finished" in done.out
    assert "cut short" in done.err
    with GameLog.open(tiny_video.with_name("game.log")) as log:
        assert log.table_jpeg(log.time) is None


def test_ctrl_c_prints_the_game_so_far_and_keeps_the_log(run, tiny_video, monkeypatch):
    def press_half_way(*lines):
        if "tiny.avi: 50%" in lines:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(terminal, "note", press_half_way)
    done = run("referee", tiny_video, "--players", "Ann,Ben", "--log", "game.log", "--json")
    game = json.loads(done.out)
    assert (done.status, game["finished"], calls(game)[0]) == (130, False, TINY_GAME[0])
    assert calls(run("review", "game.log", "--json").document) == calls(game)


def test_a_video_with_no_cards_says_so(run, empty_table):
    done = run("referee", empty_table, "--json")
    assert calls(done.document) == []
    assert "No cards were found in table.avi" in done.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nowhere.mp4", "nowhere.mp4 does not exist"),
        ("empty.mp4", "empty.mp4 is empty"),
        ("text.mp4", "text.mp4 is not a video"),
        (".", "folder"),
        ("table.avi --players A,,B", "--players: A player's name is empty"),
        ("table.avi --players A,a", "--players: The name 'a' is repeated"),
        ("table.avi --players A --game extreme", "--players: Memo Extreme is for two to four"),
        ("table.avi --game snap", "--game"),
        ("table.avi --match suit", "--match"),
        ("table.avi --no-extra-turn Cat", "--no-extra-turn: The house rule names 'Cat'"),
        ("table.avi --no-extra-turn all --game extreme", "--no-extra-turn"),
        ("table.avi --success-plays-again", "--success-plays-again"),
        ("table.avi --deck Farm", "--deck: There is no saved deck"),
        ("table.avi --deck Farm --game memory", "--game pictures"),
        ("table.avi --log text.mp4", "text.mp4 exists already"),
        ("table.avi --log nowhere/game.log", "cannot be created"),
    ],
)
def test_bad_input_leaves_no_log(refused, tmp_path, empty_table, arguments, message):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "text.mp4").write_text("No film, this.")
    assert message in refused("referee", "--log", "game.log", *arguments.split())


def test_a_damaged_model_leaves_no_log(refused, tmp_path, empty_table, monkeypatch):
    for model in shipped("models").glob("*.onnx"):
        (tmp_path / model.name).write_bytes(model.read_bytes()[:1000])
    monkeypatch.setattr("companion.vision.onnx_model.shipped", lambda _: tmp_path)
    assert ".onnx is damaged" in refused("referee", empty_table, "--log", "game.log")


def test_with_no_display_the_demo_is_told_in_the_terminal(run, no_display, monkeypatch):
    monkeypatch.setattr("companion.simulate.demo.demo_film", tiny_film)
    done = run("demo")
    assert done.status == 0
    assert done.out.count("Turn ") == len(TINY_GAME)
    assert done.out.endswith("Pairs: Ann 0, Ben 2\nBen wins! 2 pairs.\n")


def test_with_a_display_the_demo_plays_in_the_window(run, windows):
    assert run("demo", "--game", "pictures").status == 0
    assert (windows[0].options.game, windows[0].camera.name) == (GameKind.PICTURES, "demo")


@pytest.mark.parametrize(("deck", "faces"), [("standard", {"6H", "8S"}), ("pictures", {"back", "p1", "p2"})])
def test_photos_are_scanned_in_the_order_given(run, tiny_photo, tmp_path, deck, faces):
    cv2.imwrite(
        str(tmp_path / "blank.png"), cv2.imread(str(tiny_photo))[:1, :1].repeat(200, 0).repeat(200, 1)
    )
    photos = run("scan", tiny_photo.name, "blank.png", "--deck", deck, "--json").document["photos"]
    assert [photo["file"] for photo in photos] == [tiny_photo.name, "blank.png"]
    assert {card["face"] for card in photos[0]["cards"]} >= faces
    assert photos[1]["cards"] == []
    assert [len(corner) for corner in photos[0]["cards"][0]["corners"]] == [2] * 4


def test_a_scan_in_words(run, tiny_photo):
    assert re.fullmatch(r"tiny.jpg: \d cards: .*6H, .*8S.*\n", run("scan", tiny_photo.name).out)


def test_one_bad_photo_refuses_the_scan(refused, tiny_photo, empty_table):
    assert "table.avi is not an image" in refused("scan", tiny_photo, empty_table, "--json")
