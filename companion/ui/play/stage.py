"""The left side of the play page: the live picture, or what stands in for it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from companion.language import later, tr
from companion.pipeline.live import LiveGame
from companion.referee.game import Game
from companion.review.earlier import Earlier
from companion.table.events import Point
from companion.ui import wording
from companion.ui.background import Errands
from companion.ui.play.by_hand import HandPad
from companion.ui.play.counting import CountPanel
from companion.ui.play.robot_map import RobotMap
from companion.ui.play.rules_panel import RulesPanel
from companion.ui.play.sheet import Sheet
from companion.ui.play.turn_photo import TurnPhoto
from companion.ui.play.turns import TurnsPanel
from companion.ui.play.winner import WinnerPanel
from companion.ui.pointer import Pointer
from companion.ui.pointing import PointingBoard
from companion.ui.setup.cameras import CameraPicker
from companion.ui.widgets import column, label, scrolling

_ABOUT_SWAPPING = later("Choose another camera that sees the same table. The game goes on where it is.")


class Stage(QStackedWidget):
    camera_swapped = Signal(str)

    def __init__(self, live: LiveGame, errands: Errands, by_hand: bool) -> None:
        super().__init__()
        self._live, self._errands, self._by_hand = live, errands, by_hand
        self._game: Game | None = None
        self._sheet: Sheet | None = None
        self.board, self.pad, self.winner = PointingBoard(), HandPad(), WinnerPanel()
        self.map, self._is_pointing = RobotMap(), False
        self.picker = CameraPicker(errands)
        self._turns = TurnsPanel(live.card_photo)
        self._turn_photo, self._rules = TurnPhoto(), RulesPanel(by_hand)
        self._turns_sheet = Sheet(tr("Correct any turn"), self._turns)
        self._turn_photo_sheet = Sheet("", self._turn_photo)
        self._rules_sheet = Sheet(tr("Rules"), scrolling(column(self._rules)))
        self._camera_sheet = Sheet(
            tr("Change the camera"), column(label(tr(_ABOUT_SWAPPING), "muted", wrap=True), self.picker, None)
        )
        self._count = CountPanel()
        self._count_sheet = Sheet(tr("Count the piles"), self._count, is_form=True)
        sheets = (
            self._count_sheet,
            self._turns_sheet,
            self._turn_photo_sheet,
            self._rules_sheet,
            self._camera_sheet,
        )
        for part in (self.board, self.pad, self.winner, self.map, *sheets):
            self.addWidget(part)
        for sheet in sheets:
            sheet.closed.connect(self.show_table)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.board.asking_changed.connect(lambda: self.setCurrentWidget(self._sheet or self._usual()))
        self.board.picture.width_wanted.connect(live.set_picture_width)
        self.pad.corrected.connect(live.correct)
        self._turns.corrected.connect(live.correct)
        self._count.corrected.connect(live.correct)
        self._rules.corrected.connect(live.correct)
        self._count.corrected.connect(lambda _: self.show_table())
        self.winner.count_wanted.connect(self.show_count)
        self._turns.photo_wanted.connect(self.show_turn_photo)
        self._turn_photo.correction_wanted.connect(self.show_turns)
        self.picker.chosen.connect(self._swap_camera)
        self.show_table()

    @property
    def needs_room(self) -> bool:
        return self.board.is_asking or self.currentWidget() not in (self.board, self.map)

    def show_pointer(self, pointer: Pointer | None) -> None:
        self._is_pointing = pointer is not None
        if pointer:
            self.map.show_pointer(pointer)
        self.setCurrentWidget(self._sheet or self._usual())

    def show_game(self, game: Game, earlier: Earlier, has_photos: bool) -> None:
        moved_on = self._game is not None and len(game.turns) > len(self._game.turns)
        self._game = game
        if game.finished:
            self.winner.show_game(game, earlier, has_photos)
        if self._by_hand:
            self.pad.show_game(game)
        if self._sheet is self._turns_sheet:
            self._turns.show_game(game)
        if self._sheet is self._rules_sheet:
            self._rules.show_game(game)
        # Once play has gone on, the photo would only help someone to remember.
        if self._sheet is self._turn_photo_sheet and moved_on:
            self.show_table()
        self.setCurrentWidget(self._sheet or self._usual())

    def show_table(self) -> None:
        self._open(None)

    def show_turns(self, revealed: str | None = None) -> None:
        if self._game:
            self._turns.open(self._game, revealed)
            self._open(self._turns_sheet)

    def show_turn_photo(self, key: str) -> None:
        turn = next((turn for turn in self._game.turns if turn.key == key), None) if self._game else None
        if turn:
            self._open(self._turn_photo_sheet)
            self._turn_photo_sheet.title.setText(
                tr("Turn {number}: {call}", number=turn.number, call=wording.call_text(turn))
            )
            table = self._live.table_photo(*turn.photo_times) if turn.photo_times else None
            self._turn_photo.show_turn(turn, table, self._live.card_photo)

    def show_count(self) -> None:
        if self._game:
            self._count.open(self._game)
            self._open(self._count_sheet)

    def show_sheet(self, sheet: Sheet) -> None:
        """One that belongs to somebody else."""
        if self.indexOf(sheet) < 0:
            self.addWidget(sheet)
            sheet.closed.connect(self.show_table)
        self._open(sheet)

    def show_rules(self) -> None:
        if self._game:
            self._rules.show_game(self._game)
            self._open(self._rules_sheet)

    def show_cameras(self, in_use: str | None) -> None:
        self._open(self._camera_sheet)
        self.picker.use(in_use)
        self.picker.look()

    def draw_play_area(self) -> None:
        self.show_table()
        self.board.ask_for_area(self._live.set_play_area)

    def add_card(self) -> None:
        self.show_table()
        self.board.ask_for_point(tr("Click the card that has no outline."), self._live.add_card)

    def remove_card(self) -> None:
        self.show_table()
        self.board.ask_for_point(tr("Click the outline that is no card of this game."), self._remove)

    def _remove(self, point: Point) -> None:
        if card := self.board.picture.card_at(point):
            self._live.remove_card(card)
            self.board.offer_undo(tr("That card no longer counts."), lambda: self._live.add_card(card))
        else:
            self.remove_card()

    def _usual(self) -> QWidget:
        if self._game and self._game.finished:
            return self.winner
        if self._is_pointing and not self.board.is_asking:
            return self.map
        return self.pad if self._by_hand else self.board

    def _open(self, sheet: Sheet | None) -> None:
        self.board.cancel()
        self.picker.rest()
        self._sheet = sheet
        self.setCurrentWidget(sheet or self._usual())

    def _swap_camera(self, spec: str) -> None:
        self.show_table()
        self._errands.after_all(self, lambda: self._live.swap_camera(spec))
        self.camera_swapped.emit(spec)
