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
from companion.review.earlier import Earlier
from companion.ui import standing
from companion.ui.correcting import MakeCorrection
from companion.ui.feed import Feed
from companion.ui.play.banner import Banner
from companion.ui.play.bars import CorrectionBar, FamilyBar, TopBar
from companion.ui.play.by_hand import HandStrip
from companion.ui.play.celebration import PAIR_SECONDS, WINNER_SECONDS, Celebration
from companion.ui.play.commentator import Commentator
from companion.ui.play.face_up import FaceUpCards
from companion.ui.play.last_call import LastCall
from companion.ui.play.questions import QuestionStrip
from companion.ui.play.scoreboard import Scoreboard
from companion.ui.play.solo import SoloPanel
from companion.ui.play.stage import Stage
from companion.ui.pointer import Pointer, PointerFinder
from companion.ui.services import Services
from companion.ui.status import is_blind, needs_a_look, recording_notice, status_of, troubles
from companion.ui.widgets import column, label, panel, row

MakeGame = Callable[[Callable[[Snapshot], None]], LiveGame]
"""Makes the game that will send its snapshots to the given function."""

_LARGE_STAGE, _HALF_STAGE, _SMALL_STAGE = (8, 5), (1, 1), (1, 2)
"""The widths of the stage and of the scores."""
_ROOMY_PLAYERS = 4
"""Beside a large stage, the scores of more players need the room of the last call."""


class PlayPage(QWidget):
    shown = Signal(object)
    """Each snapshot, once it is on the page."""
    progressed = Signal()

    def __init__(
        self,
        services: Services,
        make_game: MakeGame,
        by_hand: bool,
        keep_photos: bool = True,
        is_demo: bool = False,
    ) -> None:
        super().__init__()
        self.snapshot = Snapshot()
        self.pointer: Pointer | None = None
        self._by_hand, self._keep_photos, self._is_demo = by_hand, keep_photos, is_demo
        self._preferences, self._earlier = services.preferences, Earlier()
        self._shares: tuple[int, int] | None = None
        feed = Feed(services.errands, self)
        self._live = make_game(feed.post)
        self._face_up, self._pointers = FaceUpCards(), PointerFinder()
        self._commentator = Commentator(services.voice, self)
        self.top, self.bar, self._family = TopBar(services.preferences), CorrectionBar(), FamilyBar()
        self.stage = Stage(self._live, services.errands, by_hand)
        self.banner, self.call, self.scoreboard, self._solo = Banner(), LastCall(), Scoreboard(), SoloPanel()
        self.call.cards.setHidden(by_hand)
        self._questions, self._hand_strip = QuestionStrip(), HandStrip()
        self._trouble = label("", "strong", wrap=True)
        self._trouble_strip = panel(row(self._trouble, margin=8), "notice")
        self._celebration = Celebration(self)
        self._lay_out()
        self._connect()
        self._add_table_tools()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.show_snapshot(self.snapshot)
        feed.arrived.connect(self.show_snapshot)
        feed.start(self._live)

    def _lay_out(self) -> None:
        self._left = column(self.stage, shares=(1,))
        self._right = column(self.banner, self.scoreboard, self._solo, self._family, shares=(0, 1))
        sides = [panel(side, "") for side in (self._left, self._right)]
        for side in sides:  # Whatever they show, they keep their widths.
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._body = row(*sides, spacing=12)
        parts = (self.top, self._trouble_strip, self._body, self._hand_strip, self._questions, self.bar)
        self.setLayout(column(*parts, spacing=6, margin=12, shares=(0, 0, 1)))

    def _connect(self) -> None:
        for part in (self.top, self.bar, self._family, self._questions, self._hand_strip):
            part.corrected.connect(self._live.correct)
        self.bar.photo_wanted.connect(self.stage.show_turn_photo)
        self._questions.photo_wanted.connect(self.stage.show_turn_photo)
        self.bar.turns_wanted.connect(self.stage.show_turns)
        self.top.recording_wanted.connect(self._live.set_recording)
        self.top.rules_wanted.connect(self.stage.show_rules)
        self.scoreboard.seat_clicked.connect(self._give_turn)
        self.stage.currentChanged.connect(lambda _: self.setFocus())
        self.stage.currentChanged.connect(self._share_room)
        self.stage.board.asking_changed.connect(self._share_room)
        self.stage.map.turn_wanted.connect(self._turn_map)

    def _add_table_tools(self) -> None:
        add = self.top.add_table_tool
        self._large_picture = add(tr("Large picture"), self._share_room)
        self._large_picture.setCheckable(True)
        add(tr("Draw the play area"), self.stage.draw_play_area)
        add(tr("Use the whole picture"), lambda: self._live.set_play_area(None))
        add(tr("Add a card"), self.stage.add_card)
        add(tr("Remove a card"), self.stage.remove_card)
        add(tr("Change the camera"), lambda: self.stage.show_cameras(self.snapshot.camera_name))
        add(tr("Count the piles"), self.stage.show_count)

    def correct(self, make: MakeCorrection) -> None:
        self._live.correct(make)

    def show_earlier(self, earlier: Earlier) -> None:
        self._earlier = earlier
        if self.snapshot.game:
            self._show_game(None, self.snapshot.game)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        previous, game, self.snapshot = self.snapshot.game, snapshot.game, snapshot
        self.pointer = self._pointers.find(snapshot, self._preferences.settings.map_turns)
        self.top.light.show_status(status_of(snapshot))
        self._trouble.setText("\n".join((*troubles(snapshot), *recording_notice(snapshot))[:2]))
        self._trouble_strip.setVisible(bool(self._trouble.text()))
        self.top.show_recording(snapshot.recording, too_late=bool(game and game.turns))
        self._hand_strip.setVisible(game is not None and is_blind(snapshot))
        self.stage.board.picture.show_snapshot(snapshot)
        self.stage.picker.show_snapshot(snapshot)
        self.stage.show_pointer(self.pointer)
        self.call.cards.show_cards(self._face_up.update(snapshot), self._live.card_photo)
        if game is not None:
            self.call.text.setText(standing.last_call(game, snapshot.time, self._by_hand))
            self.banner.show_headline(standing.headline(game, self._by_hand, self.pointer))
            if game is not previous:
                self._show_game(previous, game)
            has_begun = standing.is_dealt(game) or self._by_hand
            self._solo.show_time(game, snapshot.time, has_begun, runs_on=self._by_hand)
        self._share_room()
        self._commentator.follow(snapshot, self.pointer, self._earlier)
        self.shown.emit(snapshot)

    def _show_game(self, previous: Game | None, game: Game) -> None:
        self.progressed.emit()
        self.scoreboard.show_seats(standing.seats(game, self._by_hand))
        self.top.show_game(game, self._by_hand)
        self.bar.show_game(game, self._by_hand)
        self._family.show_game(game, self._earlier, self._by_hand)
        self._solo.show_game(game, self._earlier.to_beat(game))
        self._questions.show_game(game)
        self._hand_strip.show_game(game)
        self.stage.show_game(game, self._earlier, has_photos=self._keep_photos and not self._by_hand)
        if previous is not None:
            winners, scorers = standing.new_winners(previous, game), standing.new_scorers(previous, game)
            self._celebration.burst(winners or scorers, WINNER_SECONDS if winners else PAIR_SECONDS)

    def _share_room(self) -> None:
        """Everyone can see the real table, so the scores get the room unless the stage needs it."""
        game = self.snapshot.game
        if self.stage.needs_room or self._large_picture.isChecked() or needs_a_look(self.snapshot):
            shares = _LARGE_STAGE
        elif self._is_demo or (game and (game.options.robot or game.options.hints)):
            shares = _HALF_STAGE
        else:
            shares = _SMALL_STAGE
        if shares != self._shares:
            self._shares = shares
            for position, share in enumerate(shares):
                self._body.setStretch(position, share)
            self.call.set_tall(shares is _SMALL_STAGE)
            side = self._right if shares is _LARGE_STAGE else self._left
            side.insertWidget(1, self.call, stretch=int(shares is _SMALL_STAGE))
        is_crowded = is_blind(self.snapshot) or len(self.scoreboard.seats) > _ROOMY_PLAYERS
        self.call.setHidden(shares is _LARGE_STAGE and is_crowded and not self._by_hand)

    def _turn_map(self) -> None:
        self._preferences.change(map_turns=(self._preferences.settings.map_turns + 1) % 4)
        self.show_snapshot(self.snapshot)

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
            Qt.Key.Key_H: self._family.hint,
            Qt.Key.Key_R: self.stage.map.turn,
            Qt.Key.Key_P: pad.pair,
            Qt.Key.Key_N: pad.miss,
            Qt.Key.Key_Return: self.stage.winner.next_step,
        }
        return keys.get(event.key())
