import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListView

from companion.log.library import new_log_path, new_recording_path, past_games
from companion.ui.review import game_list
from companion.ui.review.history import HistoryPage
from tests.review.games import Table, memory
from tests.ui.review.clicks import click, named, press, show, text


@pytest.fixture
def history(qtbot):
    def opened():
        page = show(qtbot, HistoryPage())
        qtbot.waitUntil(lambda: "Looking" not in text(page), timeout=30_000)
        return page

    return opened


def unfinished() -> Table:
    return Table("AS AH 2S 2H 3S 3H").keep(0, 1)


def test_with_no_games_it_says_so(history):
    page = history()
    assert "No games yet" in text(page)
    assert not named(page, "Delete…")


def test_the_newest_game_is_first_and_only_an_unfinished_one_resumes(history, qtbot):
    finished, newest = memory().write(new_log_path()), unfinished().write(new_log_path())
    page = history()
    with qtbot.waitSignal(page.resumed) as resumed:
        click(page, "Resume")
    press(Qt.Key.Key_Down)
    assert not named(page, "Resume")
    with qtbot.waitSignal(page.opened) as opened:
        press(Qt.Key.Key_Return)
    assert (resumed.args, opened.args) == ([newest], [finished])


def test_deleting_asks_first_and_takes_the_game_out_of_the_records(history, qtbot):
    older, newer = memory().write(new_log_path()), memory().write(new_log_path())
    page = history()
    qtbot.waitUntil(lambda: "Won 2 of 2 games" in text(page))
    press(Qt.Key.Key_Delete, Qt.Key.Key_Return)
    assert newer.exists()
    click(page, "Delete…")
    click(page, "Delete for good")
    assert [past.path for past in past_games()] == [older]
    qtbot.waitUntil(lambda: "Won 1 of 1 game" in text(page))


def test_a_damaged_log_is_listed_with_its_message(history):
    path = new_log_path()
    path.write_text("no game")
    page = history()
    assert past_games()[0].error in text(page)
    assert not named(page, "Review")[0].isEnabled()
    assert path.read_text() == "no game"


def test_an_unfinished_game_shows_no_photo_of_a_turn(qtbot, tmp_path):
    for name, table, has_photo in (("over", memory(), True), ("on", unfinished(), False)):
        assert game_list.thumbnail(table.write(tmp_path / name), table.game).isNull() != has_photo


def test_of_many_games_only_those_in_view_are_opened_for_a_thumbnail(history, qtbot, monkeypatch):
    first, fetched, fetch = memory().write(new_log_path()), [], game_list.thumbnail
    for number in range(199):
        shutil.copy(first, first.with_stem(f"copy {number}"))
    monkeypatch.setattr(game_list, "thumbnail", lambda path, game: fetched.append(path) or fetch(path, game))
    page = history()
    qtbot.waitUntil(lambda: "Won 200 of 200 games" in text(page) and len(fetched) >= 5, timeout=30_000)
    QTest.keyClick(page.findChild(QListView), Qt.Key.Key_End)
    last = page.findChild(QListView).model().games[-1].path
    qtbot.waitUntil(lambda: last in fetched)
    assert len(fetched) < 20


def test_deleting_a_game_says_that_its_video_goes_too(history):
    video = new_recording_path(memory().write(new_log_path()))
    video.touch()
    page = history()
    click(page, "Delete…")
    assert "and its video?" in text(page)
    click(page, "Delete for good")
    assert list(video.parent.iterdir()) == []
