"""A live game: passes each snapshot to the parts of the page, and each correction to the referee."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from companion.language import tr
from companion.pipeline.live import LiveGame
from companion.pipeline.snapshot import Snapshot
from companion.referee.corrections import SetWhoseTurn
from companion.referee.game import Game
from companion.ui import standing
from companion.ui.correcting import MakeCorrection
from companion.ui.feed import Feed
from companion.ui.play.banner import Banner
from companion.ui.play.bars import CorrectionBar, TopBar
from companion.ui.play.by_hand import HandStrip
from companion.ui.play.celebration import PAIR_SECONDS, WINNER_SECONDS, Celebration
from companion.ui.play.commentator import Commentator
from companion.ui.play.face_up import FaceUpCards
from companion.ui.play.last_call import LastCall
from companion.ui.play.questions import QuestionStrip
from companion.ui.play.scoreboard import Scoreboard
from companion.ui.play.stage import Stage
from companion.ui.services import Services
from companion.ui.status import is_blind, status_of, troubles
from companion.ui.widgets import column, label, panel, row

MakeGame = Callable[[Callable[[Snapshot], None]], LiveGame]
"""Makes the game that will send its snapshots to the given function."""


class PlayPage(QWidget):
    shown = Signal(object)
    """Each snapshot, once it is on the page."""
    progressed = Signal()

    def __init__(
        self, services: Services, make_game: MakeGame, by_hand: bool, keep_photos: bool = True
    ) -> None:
        super().__init__()
        self.snapshot = Snapshot()
        self._by_hand, self._keep_photos = by_hand, keep_photos
        feed = Feed(services.errands, self)
        self._live = make_game(feed.post)
        self._face_up = FaceUpCards()
        self._commentator = Commentator(services.voice, self)
        self.top, self.bar = TopBar(services.preferences), CorrectionBar()
        self.stage = Stage(self._live, services.errands, by_hand)
        self.banner, self.call, self.scoreboard = Banner(), LastCall(), Scoreboard()
        self.call.cards.setHidden(by_hand)
        self._questions, self._hand_strip = QuestionStrip(), HandStrip()
        self._trouble = label("", "strong", wrap=True)
        self._trouble_strip = panel(row(self._trouble, margin=8), "notice")
        self._celebration = Celebration(self.stage)
        self._lay_out()
        self._connect()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.show_snapshot(self.snapshot)
        feed.arrived.connect(self.show_snapshot)
        feed.start(self._live)

    def _lay_out(self) -> None:
        left = panel(
            column(
                self._trouble_strip, self.stage, self._hand_strip, self._questions, self.bar, shares=(0, 1)
            ),
            "",
        )
        right = panel(column(self.banner, self.call, self.scoreboard, shares=(0, 0, 1)), "")
        for side in (left, right):  # Whatever they show, they keep their widths.
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        body = row(left, right, spacing=12, shares=(8, 5))
        self.setLayout(column(self.top, body, spacing=6, margin=12, shares=(0, 1)))

    def _connect(self) -> None:
        for part in (self.top, self.bar, self._questions, self._hand_strip):
            part.corrected.connect(self._live.correct)
        self.bar.evidence_wanted.connect(self.stage.show_evidence)
        self._questions.evidence_wanted.connect(self.stage.show_evidence)
        self.bar.turns_wanted.connect(self.stage.show_turns)
        self.top.recording_wanted.connect(self._live.set_recording)
        self.top.rules_wanted.connect(self.stage.show_rules)
        self.scoreboard.seat_clicked.connect(self._give_turn)
        self.stage.currentChanged.connect(lambda _: self.setFocus())
        self.top.add_table_tool(tr("Draw the play area"), self.stage.draw_play_area)
        self.top.add_table_tool(tr("Use the whole picture"), lambda: self._live.set_play_area(None))
        self.top.add_table_tool(tr("Add a card"), self.stage.add_card)
        self.top.add_table_tool(tr("Remove a card"), self.stage.remove_card)
        self.top.add_table_tool(
            tr("Change the camera"), lambda: self.stage.show_cameras(self.snapshot.camera_name)
        )
        self.top.add_table_tool(tr("Count the piles"), self.stage.show_count)

    def correct(self, make: MakeCorrection) -> None:
        self._live.correct(make)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        previous, self.snapshot = self.snapshot.game, snapshot
        self.top.light.show_status(status_of(snapshot))
        self._trouble.setText("\n".join(troubles(snapshot)[:2]))
        self._trouble_strip.setVisible(bool(self._trouble.text()))
        self.top.show_recording(snapshot.recording, too_late=bool(snapshot.game and snapshot.game.turns))
        self._hand_strip.setVisible(snapshot.game is not None and is_blind(snapshot))
        self.stage.board.picture.show_snapshot(snapshot)
        self.stage.picker.show_snapshot(snapshot)
        self.call.cards.show_cards(self._face_up.update(snapshot), self._live.card_photo)
        if snapshot.game is not None:
            self.call.text.setText(standing.last_call(snapshot.game, snapshot.time))
            if snapshot.game is not previous:
                self._show_game(previous, snapshot.game)
        self._commentator.follow(snapshot)
        self.shown.emit(snapshot)

    def _show_game(self, previous: Game | None, game: Game) -> None:
        self.progressed.emit()
        self.banner.show_headline(standing.headline(game, self._by_hand))
        self.scoreboard.show_seats(standing.seats(game))
        self.top.show_game(game, self._by_hand)
        self.bar.show_game(game, self._by_hand)
        self._questions.show_game(game)
        self._hand_strip.show_game(game)
        self.stage.show_game(game, has_photos=self._keep_photos and not self._by_hand)
        if previous is not None:
            winners, scorers = standing.new_winners(previous, game), standing.new_scorers(previous, game)
            self._celebration.burst(winners or scorers, WINNER_SECONDS if winners else PAIR_SECONDS)

    def _give_turn(self, seat: int) -> None:
        game = self.snapshot.game
        if game and not game.finished and seat < len(game.options.players):
            self._live.correct(partial(SetWhoseTurn, player=game.options.players[seat]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Gets only the keys that the widget in focus has no use for, so typing is never disturbed."""
        if event.isAutoRepeat():
            return
        if (target := self._button_for(event)) is not None:
            if target.isVisible():
                target.click()
        elif event.key() == Qt.Key.Key_Escape:
            self.stage.show_table()
        elif Qt.Key.Key_1 <= event.key() <= Qt.Key.Key_8:
            self._give_turn(event.key() - Qt.Key.Key_1)
        else:
            event.ignore()

    def _button_for(self, event: QKeyEvent) -> QAbstractButton | None:
        if event.matches(QKeySequence.StandardKey.Undo):
            return self.bar.undo
        if event.matches(QKeySequence.StandardKey.Redo) or event.key() == Qt.Key.Key_Y:
            return self.bar.redo
        pad = self.stage.pad if self._by_hand else self._hand_strip
        keys: dict[int, QAbstractButton] = {
            Qt.Key.Key_X: self.bar.overrule,
            Qt.Key.Key_S: self.bar.show_me,
            Qt.Key.Key_T: self.bar.turns,
            Qt.Key.Key_Space: self.bar.pause,
            Qt.Key.Key_M: self.top.sound,
            Qt.Key.Key_P: pad.pair,
            Qt.Key.Key_N: pad.miss,
            Qt.Key.Key_Return: self.stage.winner.play_again,
        }
        return keys.get(event.key())
