from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLabel, QLineEdit, QSlider, QWidget

from companion.errors import CompanionError
from companion.home.decks import list_decks, load_deck, load_taught
from companion.log.game_log import GameLog
from companion.referee.game import Game, Result
from companion.ui.review import timeline
from companion.ui.review.deck import DeckPage
from companion.ui.review.page import ReviewPage
from companion.ui.review.painting import TablePhoto
from companion.ui.start import Start
from tests.review.games import GAMES, Table, extreme, memory, pictures
from tests.ui.review.clicks import click, named, press, show, text

Key, LEFT_BUTTON = Qt.Key, Qt.MouseButton.LeftButton


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.companion"


@pytest.fixture
def review(qtbot, path):
    return lambda table, photos=True: show(qtbot, ReviewPage(table.write(path, photos)))


def stored(path) -> Game:
    with GameLog.open(path) as log:
        return log.game


def export(page, position: int) -> None:
    click(page, "Export…")
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT_BUTTON, pos=menu.actionGeometry(menu.actions()[position]).center())


def test_the_arrow_keys_step_through_calls_cards_and_photos(review):
    page = review(memory())
    assert "8 cards on the table" in text(page)
    press(Key.Key_Right, Key.Key_Right, Key.Key_Right, Key.Key_Right, Key.Key_Left)
    assert "Turn 3 of 7" in text(page)
    assert "Ann found a pair" in text(page)
    assert named(page, "2 of hearts, 2 of spades", QWidget)
    assert page.findChild(TablePhoto).photo.toImage().pixelColor(5, 5).red() == pytest.approx(30, abs=2)
    press(Key.Key_End, Key.Key_Right)
    assert "Turn 7 of 7" in text(page)
    press(Key.Key_Home, Key.Key_Left)
    assert "The start" in text(page)


def test_a_click_on_the_slider_or_the_chart_goes_to_that_turn(review):
    page = review(memory())
    slider = page.findChild(QSlider)
    QTest.mouseClick(slider, LEFT_BUTTON, pos=QPoint(slider.width() * 9 // 16, 20))
    assert "Turn 4 of 7" in text(page)
    click(page, "Players")
    assert "Pairs from memory" in text(page)
    assert "A perfect memory needs 5.9 turns" in text(page)
    (chart,) = named(page, "Chart of the scores", QWidget)
    QTest.mouseClick(chart, LEFT_BUTTON, pos=QPoint(chart.width() - 5, 20))
    assert "Turn 7 of 7" in text(page)


def test_play_runs_to_the_end_and_stops(review, qtbot, monkeypatch):
    monkeypatch.setattr(timeline, "STEP_MILLISECONDS", 5)
    page = review(memory())
    press(Key.Key_Space)
    qtbot.waitUntil(lambda: "Turn 7 of 7" in text(page))
    assert named(page, "Play")


def test_a_correction_is_stored_shown_beside_the_first_call_and_can_be_undone(review, path):
    page = review(memory())
    press(Key.Key_End)
    assert not named(page, "Ann")
    click(page, "Change this call…")
    click(page, "Ann")
    assert "Ann won!" in text(page)
    assert "First call: “Ben found a pair”" in text(page)
    assert stored(path).winners == ("Ann",)
    press(Key.Key_Z, holding=Qt.KeyboardModifier.ControlModifier)
    assert "First call" not in text(page)
    assert stored(path).winners == ("Ann", "Ben")
    click(page, "Redo")
    assert stored(path).winners == ("Ann",)


def test_turns_can_be_added_and_removed(review):
    page = review(memory())
    press(Key.Key_Right, Key.Key_Right)
    click(page, "Change this call…")
    click(page, "Add a turn before")
    assert "Turn 2 of 8" in text(page)
    assert "Entered by hand" in text(page)
    assert page.findChild(TablePhoto).photo is None
    click(page, "Remove turn")
    assert "Turn 2 of 7" in text(page)


def test_an_unfinished_game_can_be_completed_by_hand(review, path):
    page = review(Table(""))
    click(page, "Add a turn after")
    click(page, "Change this call…")
    click(page, "Pair")
    click(page, "End the game here")
    assert [turn.result for turn in stored(path).turns] == [Result.PAIR]
    assert "Ann won!" in text(page)


def test_a_corrected_face_is_taught_and_an_undo_teaches_the_first_again(review):
    page = review(memory())
    press(Key.Key_Right)
    click(page, "Change this call…")
    named(page, "First card", QComboBox)[0].setFocus()
    press(Key.Key_Down)
    ((face, _),) = load_taught()
    assert face != "AS"
    click(page, "Undo")
    assert load_taught()[-1][0] == "AS"


def test_a_log_that_cannot_be_changed_says_so(review, monkeypatch):
    def refuse(*_, **__):
        raise CompanionError("The log cannot be changed.")

    page = review(memory())
    monkeypatch.setattr(GameLog, "open", refuse)
    press(Key.Key_End)
    click(page, "Change this call…")
    click(page, "Ann")
    assert "The log cannot be changed." in text(page)
    assert "Ben found a pair" in text(page)


def test_a_steal_shows_the_way_of_its_card(review):
    page = review(extreme())
    press(Key.Key_Right, Key.Key_Right)
    assert "Ben stole from Ann" in text(page)
    assert "centre → Ann (turn 1) → Ben (turn 2)" in text(page)


@pytest.mark.parametrize("photos", [True, False])
@pytest.mark.parametrize("name", GAMES)
def test_every_step_of_every_kind_of_game_is_drawn(review, name, photos):
    table = GAMES[name]()
    page = review(table, photos)
    click(page, "Map")
    drawn = []
    for _ in range(len(table.game.turns) + 1):
        drawn.append(page.grab().toImage())
        press(Key.Key_Right)
    click(page, "Players")
    drawn.append(page.grab().toImage())
    assert all(one != other for one, other in pairwise(drawn))


def test_names_are_plain_text_and_do_not_widen_the_window(review):
    page = review(memory([f"<b>{'W' * 16}{seat}" for seat in range(8)]))
    press(Key.Key_Right)
    assert "<b>WWW" in text(page)
    click(page, "Players")
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in page.findChildren(QLabel))
    assert (page.width(), page.height()) == (1024, 600)


@pytest.mark.parametrize(("position", "suffix"), [(0, ".html"), (1, ".csv"), (2, ".json")])
def test_export_writes_the_chosen_file(review, tmp_path, monkeypatch, position, suffix):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "report"), ""))
    page = review(memory())
    export(page, position)
    assert "Ann" in (tmp_path / f"report{suffix}").read_text(encoding="utf-8")
    assert "Saved as" in text(page)


def test_export_over_the_log_is_refused(review, path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    page = review(memory())
    export(page, 0)
    assert "that is a game log" in text(page)
    assert stored(path).finished


def test_pictures_are_named_and_a_deck_is_replaced_only_when_asked_twice(review):
    page = review(pictures())
    click(page, "Deck")
    click(page, "Save deck")
    assert "needs a name" in text(page)
    QTest.keyClicks(named(page, "Name of the deck", QLineEdit)[0], "Farm")
    click(page, "Save deck")
    QTest.keyClicks(named(page, "Picture 1", QLineEdit)[0], "cow")
    click(page, "Save deck")
    assert load_deck("Farm").pictures[0][0] == "Picture 1"
    click(page, "Replace deck")
    assert list_decks() == ["Farm"]
    assert [name for name, _ in load_deck("Farm").pictures] == ["cow", "Picture 2", "Picture 3"]


def test_typed_names_are_not_dropped_without_a_word_and_a_saved_deck_is_the_next_games(open_window, path):
    pictures().write(path)
    window = open_window(Start(review=path))
    click(window, "Deck")
    QTest.keyClicks(named(window, "Picture 1", QLineEdit)[0], "cow")
    click(window, "Turns")
    QTest.keyClick(window, Key.Key_Escape)
    assert "Your names are not saved yet" in text(window)
    QTest.keyClicks(named(window, "Name of the deck", QLineEdit)[0], " Farm")
    click(window, "Save deck")
    click(window, "Back")
    click(window, "New game")
    assert named(window, "Saved deck", QComboBox)[0].currentText() == "Farm"
    assert load_deck("Farm").pictures[0][0] == "cow"


def test_without_photos_there_is_no_deck_to_save(qtbot, path):
    page = show(qtbot, DeckPage(pictures().write(path, photos=False)))
    assert "no deck to save" in text(page)
    assert not named(page, "Save deck")[0].isEnabled()


def test_tab_reaches_every_control(review):
    page = review(memory())
    press(Key.Key_Right)
    click(page, "Change this call…")
    reached = set()
    for _ in range(30):
        press(Key.Key_Tab)
        reached.add(QApplication.focusWidget().accessibleName())
    assert reached >= {"Back", "Players", "Export…", "Map", "Miss", "Ben", "First card", "Play", "Turn"}
    assert "" not in reached


def test_opened_from_the_command_line_the_slider_has_the_keys(open_window, path, qtbot):
    window = open_window(Start(review=memory().write(path)))
    qtbot.waitUntil(lambda: isinstance(window.page, ReviewPage))
    assert isinstance(QApplication.focusWidget(), QSlider)
    press(Key.Key_Right, Key.Key_Space)
    assert "Turn 1 of 7" in text(window)
    assert named(window, "Pause")


def test_back_closes(review, qtbot):
    page = review(memory())
    with qtbot.waitSignal(page.closed):
        click(page, "Back")


def test_a_damaged_log_is_refused(qtbot, path):
    path.write_text("no game")
    with pytest.raises(CompanionError, match=path.name):
        ReviewPage(path)
