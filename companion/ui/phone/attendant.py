"""Joins one live game to the phones: its snapshots go out, taps come in, and the codes show when needed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from PySide6.QtCore import QObject, Signal

from companion.language import tr
from companion.phone.shown import Aim, Board
from companion.pipeline.snapshot import Sight, Snapshot
from companion.referee.game import Game
from companion.ui.correcting import MakeCorrection
from companion.ui.phone.board import REMATCH, aim_of, board_of
from companion.ui.phone.panel import PhonePanel
from companion.ui.phone.phones import Phones
from companion.ui.play.page import PlayPage
from companion.ui.play.sheet import Sheet
from companion.ui.setup.placement import cards_in, placement_text
from companion.ui.speech.sentences import Sentence
from companion.ui.speech.voice import Voice
from companion.ui.widgets import button
from companion.video.phone import PHONE, PHONE_NAMES

# Across games, so that no page takes something new for something that it has seen or said.
_numbers = count(1)


class Attendant(QObject):
    rematch = Signal()

    def __init__(self, phones: Phones, page: PlayPage, uses_phone: bool, voice: Voice) -> None:
        super().__init__(phones)
        self._phones, self._page, self._voice = phones, page, voice
        self._game: Game | None = None
        self._revision = self._speech_number = 0
        self._speech = ""
        self._board: Board | None = None
        self._corrections: dict[str, MakeCorrection] = {}
        self._sheet: Sheet | None = None
        self._panel: PhonePanel | None = None
        self._awaits_phone = False
        self._last_tap: tuple[str, int] | None = None
        picker = page.stage.picker
        picker.ways.insertWidget(0, button(tr("Use a phone"), lambda: picker.chosen.emit(PHONE)))
        page.shown.connect(self._follow)
        page.top.phones_wanted.connect(self._show_asked_for_codes)
        page.stage.camera_swapped.connect(self._camera_chosen)
        phones.tapped.connect(self._tap)
        phones.changed.connect(self._publish)
        voice.overhear = self._overhear
        if uses_phone:
            self._camera_chosen(PHONE)

    def _overhear(self, sentences: Sequence[Sentence]) -> None:
        self._speech, self._speech_number = " ".join(each.text for each in sentences), next(_numbers)
        self._publish()

    def leave(self) -> None:
        """A result stays on the scoreboards while the family looks back at the game."""
        self._voice.overhear = lambda _: None
        self._phones.tapped.disconnect(self._tap)
        self._phones.changed.disconnect(self._publish)
        self._page.shown.disconnect(self._follow)
        board = self._board if self._game and self._game.finished else None
        self._phones.show(board and replace(board, question="", answers=(), buttons=(), more_buttons=()))
        self._phones.show_aim(Aim())
        self.deleteLater()

    def _camera_chosen(self, camera: str) -> None:
        if camera == PHONE:
            self._phones.open()
            if not self._phones.has_camera:
                self._show_codes(has_camera_code=True).show_camera_code()
                self._awaits_phone = True

    def _show_asked_for_codes(self) -> None:
        snapshot = self._page.snapshot
        uses_phone = snapshot.camera_name in PHONE_NAMES
        panel = self._show_codes(uses_phone)
        self._awaits_phone = uses_phone and snapshot.sight is not Sight.SEEING
        if self._awaits_phone:
            panel.show_camera_code()
        else:
            panel.show_scoreboard_code()

    def _show_codes(self, has_camera_code: bool) -> PhonePanel:
        if self._sheet is None or self._panel is None:
            self._panel = PhonePanel(self._phones)
            self._sheet = Sheet(tr("Phone & TV"), self._panel)
        self._panel.offer_camera_code(has_camera_code)
        self._page.stage.show_sheet(self._sheet)
        return self._panel

    def _follow(self, snapshot: Snapshot) -> None:
        if self._awaits_phone and snapshot.camera_name in PHONE_NAMES and snapshot.sight is Sight.SEEING:
            self._awaits_phone = False
            if (
                self._panel
                and self._panel.shows_camera_code
                and self._page.stage.currentWidget() is self._sheet
            ):
                self._page.stage.show_table()
        self._publish()

    def _publish(self) -> None:
        snapshot = self._page.snapshot
        if (game := snapshot.game) is None or self._phones.invitation is None:
            return
        if game is not self._game:
            self._game, self._revision = game, next(_numbers)
        board, self._corrections = board_of(game, snapshot, self._revision, self._page.pointer)
        self._board = replace(board, speech=self._speech, speech_number=self._speech_number)
        self._phones.show(self._board)
        if snapshot.camera_name in PHONE_NAMES:
            placement = placement_text(game.options, cards_in(game.options, snapshot))
            self._phones.show_aim(aim_of(snapshot, placement))
        else:
            self._phones.show_aim(
                Aim(tr("Connected"), "muted", tr("This game does not use the phone’s picture."))
            )

    def _tap(self, button_id: str) -> None:
        if button_id == REMATCH and self._game and self._game.finished:
            self.rematch.emit()
        # Two children who tap Undo at once mean one undo.
        elif button_id in self._corrections and self._last_tap != (button_id, self._revision):
            self._last_tap = button_id, self._revision
            self._page.correct(self._corrections[button_id])
