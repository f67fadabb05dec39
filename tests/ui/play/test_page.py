from functools import partial

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QListWidget, QWidget

from companion.pipeline.snapshot import Sight
from companion.referee.corrections import SetFace
from companion.referee.game import Result
from companion.rules.options import GameKind
from companion.ui.picture import TablePicture
from companion.ui.play.celebration import Celebration
from companion.ui.window import DESIGN_SIZE
from tests.ui.driving import PATIENCE_MILLISECONDS, choose, click, find, find_all, pick, text_of
from tests.ui.staging import LOOT

LEFT = Qt.MouseButton.LeftButton


def press(key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), key, modifier)


def calls(table):
    return [(turn.player, turn.result) for turn in table.game.turns]


def test_a_stack_grows_when_the_cards_are_taken_and_is_celebrated_briefly(stage, qtbot):
    window, table = stage()
    assert "Deal the cards" in text_of(window)
    table.deal()
    table.turn_up(0, 1)
    assert "A pair for Ada!" in text_of(window)
    assert "Ada: 0 pairs" in text_of(window)
    table.take(0, 1)
    assert "Ada: 1 pair, leads, to play" in text_of(window)
    assert find_all(window, Celebration)
    qtbot.waitUntil(lambda: not find_all(window, Celebration), timeout=PATIENCE_MILLISECONDS)
    assert not any(timer.isActive() for timer in window.page.findChildren(QTimer))


def test_the_common_corrections_take_one_click_or_key(stage):
    window, table = stage()
    table.deal()
    table.miss(0, 2)
    click(window, "It was a pair")
    assert calls(table) == [("Ada", Result.PAIR)]
    press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert calls(table) == [("Ada", Result.MISS)]
    click(window, "Redo")
    assert calls(table) == [("Ada", Result.PAIR)]
    press(Qt.Key.Key_X)
    assert calls(table) == [("Ada", Result.MISS)]
    press(Qt.Key.Key_1)
    assert "Ada’s turn" in text_of(window)
    board = window.page.scoreboard
    QTest.mouseClick(board, LEFT, pos=board.row_of(1).center().toPoint())
    assert "Ben’s turn" in text_of(window)
    press(Qt.Key.Key_Space)
    assert "Paused" in text_of(window)
    click(window, "Play on")
    assert not table.game.paused


def test_any_turn_can_be_corrected_added_or_removed(stage):
    window, table = stage()
    table.deal()
    table.miss(0, 2)
    table.miss(1, 4)
    click(window, "All turns")
    turns = find(window, QListWidget)
    QTest.mouseClick(turns.viewport(), LEFT, pos=turns.visualItemRect(turns.item(1)).center())
    pick(window, "Second card", "Jack of clubs")
    assert isinstance(table.corrections[-1], SetFace)
    assert table.game.faces[2] == "JC"
    click(window, "Pair")
    click(window, "Ben")
    assert calls(table)[0] == ("Ben", Result.PAIR)
    click(window, "Add a turn before")
    assert len(calls(table)) == 3
    click(window, "Remove turn")
    assert [result for _, result in calls(table)] == [Result.MISS, Result.MISS]


def test_a_question_waits_in_the_page_while_play_goes_on(stage):
    window, table = stage(("Ada", "Ben", "Cy"), LOOT, game=GameKind.EXTREME)
    table.deal()
    table.keep(0, 1)
    table.keep(2, 3)
    table.keep(4)
    assert "Who did Cy steal from?" in text_of(window)
    assert QApplication.activeModalWidget() is None
    click(window, "Ben")
    for text in (
        "Cy steals from Ben!",
        "Ada and Cy win round 1!",
        "Now the green deck",
        "Cy: 2 cards, 1 bag",
    ):
        assert text in text_of(window)
    assert "Who did" not in text_of(window)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "I can see 6 cards"),
        ({"sight": Sight.LOST}, "I can’t see the table"),
        ({"sight": Sight.STALLED}, "The picture has stopped"),
        ({"too_slow": True}, "I may miss a turn"),
        ({"warnings": ("The disk is full.",)}, "The disk is full."),
        ({"error": "The model is damaged.", "game": None, "sight": Sight.NONE}, "The model is damaged."),
    ],
)
def test_the_status_stays_in_view_whatever_is_open(stage, changes, words):
    window, table = stage()
    table.deal()
    click(window, "Rules")
    table.send(**changes)
    assert words in text_of(window)


def test_a_video_with_no_cards_says_so(stage):
    window, table = stage()
    table.send(sight=Sight.ENDED)
    assert "no dealt cards" in text_of(window)


def test_a_lost_camera_is_spoken_of_unless_muted(stage, ear, qtbot):
    _, table = stage()
    table.deal()
    table.send(sight=Sight.LOST)
    qtbot.waitUntil(lambda: "can’t see" in ear.heard[-1], timeout=PATIENCE_MILLISECONDS)
    press(Qt.Key.Key_M)
    table.keep(0, 1)
    assert "can’t see" in ear.heard[-1]


def test_the_table_tools_point_in_the_frames_pixels(stage, qapp):
    window, table = stage()
    table.deal()
    picture = window.page.stage.board.picture

    def use(tool):
        choose(window, "Table", tool)
        qapp.processEvents()
        return lambda x, y: picture.on_screen([(x, y)]).at(0).toPoint()

    def asked(name):
        return [arguments[0] for each, *arguments in table.asked if each == name][-1]

    near = partial(pytest.approx, abs=3)
    QTest.mouseClick(picture, LEFT, pos=use("Add a card")(500, 250))
    assert asked("add_card") == near((500, 250))
    use("Add a card")
    press(Qt.Key.Key_Return)
    assert asked("add_card") == near((320, 180))
    at = use("Draw the play area")
    QTest.mousePress(picture, LEFT, pos=at(600, 300))
    QTest.mouseRelease(picture, LEFT, pos=at(40, 20))
    assert list(asked("set_play_area")) == [
        near(each) for each in ((40, 20), (600, 20), (600, 300), (40, 300))
    ]
    at = use("Draw the play area")
    for corner in ((100, 20), (600, 300), (500, 20), (40, 300)):
        QTest.mouseClick(picture, LEFT, pos=at(*corner))
    assert list(asked("set_play_area")) == [
        near(each) for each in ((100, 20), (500, 20), (600, 300), (40, 300))
    ]
    requests = len(table.asked)
    QTest.mouseClick(picture, LEFT, pos=QPoint(50, 50))
    assert len(table.asked) == requests


def test_the_kind_of_deck_can_be_overruled(stage):
    window, table = stage(detect_deck=True)
    assert not find_all(window, QAbstractButton, "Rules: same rank")
    click(window, "Rules")
    assert "The same picture. With playing cards the same rank" in text_of(window)
    pick(window, "Cards", "Picture cards")
    assert table.game.kind is GameKind.PICTURES
    assert find_all(window, QAbstractButton, "Rules: same picture")


def test_memo_extreme_by_hand(stage):
    window, table = stage(by_hand=True, game=GameKind.EXTREME)
    assert not find_all(window, QAbstractButton, "Steal")
    press(Qt.Key.Key_P)
    click(window, "Steal from Ada")
    press(Qt.Key.Key_N)
    assert calls(table) == [("Ada", Result.PAIR), ("Ben", Result.STEAL), ("Ada", Result.MISS)]
    click(window, "End the round")
    assert "the green deck" in text_of(window)
    click(window, "Pair")
    click(window, "End the round")
    assert "Ben is the master thief!" in text_of(window)


def test_by_hand_the_last_card_of_the_loot_leads_to_the_end_of_the_round_and_its_winner(stage):
    window, table = stage(("Ada", "Maximilian", "Charlotte", "Mathilde"), by_hand=True, game=GameKind.EXTREME)
    for _ in range(10):
        press(Qt.Key.Key_P)
    assert find(window, QAbstractButton, "Steal from Maximilian").text().endswith("Maximilian")
    click(window, "Steal from Maximilian")
    press(Qt.Key.Key_N)
    assert len(table.game.turns) == 11
    assert "All the cards are won." in text_of(window)
    click(window, "End the round")
    assert "win round 1!" in text_of(window)
    press(Qt.Key.Key_P)
    assert len(table.game.rounds[1].turns) == 1


def test_eight_long_names_fit_and_stay_plain_text(stage):
    names = tuple(f"{seat} & <b>Wolfeschlegelsteinhausen Jr</b>" for seat in range(8))
    window, table = stage(names)
    table.deal()
    table.keep(0, 2)
    table.keep(4, 5)
    click(window, "All turns")
    assert window.page.minimumSizeHint().width() <= DESIGN_SIZE[0]
    assert window.page.minimumSizeHint().height() <= DESIGN_SIZE[1]
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in window.findChildren(QLabel))
    assert " &&" in find(window, QAbstractButton, names[0]).text()
    assert not any("<b>" in each.toolTip() for each in window.findChildren(QAbstractButton))


def test_a_still_table_paints_nothing(stage):
    class Counter(QObject):
        paints = 0

        def eventFilter(self, watched, event):
            self.paints += event.type() == QEvent.Type.Paint
            return False

    window, table = stage()
    table.deal()
    still, counter = table.snapshot(), Counter()
    table.on_snapshot(still)
    for widget in find_all(window, QWidget):
        widget.installEventFilter(counter)
    table.on_snapshot(still)
    assert counter.paints == 0
    table.send()
    assert counter.paints > 0


def test_outlines_that_are_mended_in_place_look_as_if_drawn_afresh(stage):
    window, table = stage()
    table.deal()
    table.keep(0, 1)
    table.turn_up(4)
    picture, fresh = window.page.stage.board.picture, TablePicture()
    fresh.resize(picture.size())
    fresh.show_snapshot(table.snapshot())
    inside = picture.picture_box().toRect()
    mended, afresh = (each.grab(inside).toImage() for each in (picture, fresh))
    assert mended.convertToFormat(afresh.format()) == afresh


def test_a_picture_is_corrected_by_its_photo_once_the_evidence_was_asked_for(stage):
    window, table = stage(faces=("p1", "p1", "p2", "p2"), game=GameKind.PICTURES)
    table.deal()
    table.miss(0, 2)
    click(window, "All turns")
    assert not find_all(window, QComboBox)
    click(window, "See the photo")
    click(window, "Change this turn")
    assert not find(window, QComboBox, "Second card").itemIcon(0).isNull()
    pick(window, "Second card", "Picture 1")
    assert table.game.faces[2] == table.game.faces[0]


def test_a_card_is_removed_only_by_a_click_on_it_and_that_can_be_undone(stage, qapp):
    window, table = stage()
    table.deal()
    board = window.page.stage.board
    choose(window, "Table", "Remove a card")
    qapp.processEvents()
    for point in ((20, 20), (70, 50)):
        QTest.mouseClick(board.picture, LEFT, pos=board.picture.on_screen([point]).at(0).toPoint())
    assert "That card no longer counts." in text_of(window)
    click(board, "Undo")
    edits = [each for each in table.asked if each[0].endswith("_card")]
    assert edits == [("remove_card", (100, 96)), ("add_card", (100, 96))]
    assert not board.is_asking


def test_scoring_by_hand_shows_a_pair_that_the_camera_never_saw_leave(stage):
    window, table = stage(by_hand=True)
    table.deal()
    table.turn_up(0, 1)
    assert all(words in text_of(window) for words in ("Ada: 1 pair", "Ada leads"))


def test_nothing_is_scored_by_hand_during_a_pause(stage):
    _, table = stage(by_hand=True)
    for key in (Qt.Key.Key_Space, Qt.Key.Key_P, Qt.Key.Key_Space, Qt.Key.Key_N):
        press(key)
    assert [turn.result for turn in table.game.turns] == ["miss"]
