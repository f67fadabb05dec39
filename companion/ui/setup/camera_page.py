"""The second step: aim the camera, with a live check of what it sees."""

import sys
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFileDialog, QStackedWidget, QWidget

from companion.language import tr
from companion.phone.shown import Aim
from companion.pipeline.preview import Preview
from companion.pipeline.snapshot import Sight, Snapshot
from companion.rules.options import GameOptions
from companion.ui.background import Errands
from companion.ui.feed import Feed
from companion.ui.phone.board import aim_of
from companion.ui.phone.panel import PhonePanel
from companion.ui.phone.phones import Phones
from companion.ui.pointing import PointingBoard
from companion.ui.setup.cameras import CameraPicker
from companion.ui.setup.placement import Placement, cards_in, placement_text
from companion.ui.status import status_of, troubles
from companion.ui.status_light import StatusLight
from companion.ui.widgets import button, column, label, page_top, panel, retitle, row, say
from companion.video.addresses import scheme_of, without_secrets
from companion.video.choosing import likeliest_camera
from companion.video.phone import PHONE

_VIDEOS = "*.mp4 *.mov *.m4v *.avi *.mkv *.webm"


class CameraPage(QWidget):
    closed = Signal()
    chosen = Signal(object)
    """What to open as the camera, or None to keep the score by hand."""
    demo = Signal()

    def __init__(
        self, errands: Errands, phones: Phones, options: GameOptions, last: str | None, start_text: str
    ) -> None:
        super().__init__()
        self._errands, self._phones, self._options, self._last = errands, phones, options, last
        self._spec: str | None = None
        self._feed: Feed | None = None
        self._preview: Preview | None = None
        self._has_area = False
        self._board = PointingBoard()
        self._board.picture.show_message(tr("Looking for a camera…"))
        self._codes = PhonePanel(phones)
        self._guide = panel(column(self._codes, margin=12))
        self._view = QStackedWidget()
        self._view.addWidget(self._board)
        self._view.addWidget(self._guide)
        self._centimetres = label(placement_text(options, cards_in(options, Snapshot())), "strong", wrap=True)
        self._light = StatusLight()
        self._advice = label("", "", wrap=True)
        self._area = button(tr("Draw the play area"), self._change_area, "quiet")
        self._picker = CameraPicker(errands)
        self._picker.listed.connect(self._choose_for_them)
        self._picker.chosen.connect(self._use)
        self._picker.ways.insertWidget(0, button(tr("Use a phone"), lambda: self._use(PHONE)))
        self._picker.ways.insertWidget(2, button(tr("Video file…"), self._ask_for_file))
        self._start = button(start_text, lambda: self.chosen.emit(self._spec), "hero")
        self._check = panel(row(self._light, None, self._area), "")
        self._lay_out()
        self._check.hide()
        self._start.setEnabled(False)
        self._picker.look()

    def _lay_out(self) -> None:
        left = column(self._view, self._check, self._advice, self._picker, spacing=6, shares=(1,))
        where = panel(
            column(
                label(tr("Where to put the camera"), "heading"),
                Placement(),
                self._centimetres,
                margin=14,
                shares=(0, 1),
            )
        )
        by_hand = button(tr("Score by hand"), lambda: self.chosen.emit(None))
        by_hand.setEnabled(self._options.robot is None)  # It could point at no card.
        without = row(by_hand, button(tr("Watch a demo"), self.demo.emit))
        body = row(left, column(where, without, self._start, shares=(1,)), spacing=16, shares=(5, 3))
        top = page_top(tr("Show me the table"), self.closed.emit)
        self.setLayout(column(top, body, spacing=10, margin=18, shares=(0, 1)))

    def _choose_for_them(self, cameras: list[str]) -> None:
        if self._spec is not None:
            return
        if self._last and (self._last in (*cameras, PHONE) or scheme_of(without_secrets(self._last))):
            self._use(self._last)
        elif cameras:
            self._use(likeliest_camera(cameras, sys.platform))
        else:
            self._board.picture.show_message(tr("I can’t find a camera"))
            advice = (
                tr("The robot needs a camera. Use a phone, or plug in a webcam.")
                if self._options.robot
                else tr("Use a phone, plug in a webcam, or play without a camera.")
            )
            say(self._advice, advice, "strong")

    def _use(self, spec: str) -> None:
        if self._feed:
            self._feed.close()
        self._spec = spec
        self._picker.use(spec)
        if spec == PHONE:
            self._phones.open()
            self._codes.show_camera_code()
        self._feed = Feed(self._errands, self)
        self._feed.arrived.connect(self._show)
        self._preview = Preview(spec, self._feed.post)
        self._preview.set_picture_width(round(self._board.width() * self.devicePixelRatioF()))
        self._feed.start(self._preview)
        self._show(Snapshot())
        self._start.setEnabled(True)
        self._start.setFocus()

    def _show(self, snapshot: Snapshot) -> None:
        self._board.picture.show_snapshot(snapshot)
        self._picker.show_snapshot(snapshot)
        self._light.show_status(status_of(snapshot))
        problems = troubles(snapshot)
        looks_good = snapshot.sight is Sight.SEEING and snapshot.table.outlines
        text = problems[0] if problems else tr("That looks good. Ready when you are.") if looks_good else ""
        say(self._advice, text, "error" if snapshot.error else "strong")
        self._show_phone(snapshot)
        self._area.setEnabled(snapshot.sight is Sight.SEEING)
        self._has_area = snapshot.play_area is not None
        retitle(self._area, tr("Use the whole picture") if self._has_area else tr("Draw the play area"))

    def _show_phone(self, snapshot: Snapshot) -> None:
        """The code takes the picture's place until the phone sends one."""
        self._centimetres.setText(placement_text(self._options, cards_in(self._options, snapshot)))
        is_phone = self._spec == PHONE
        self._phones.show_aim(aim_of(snapshot, self._centimetres.text()) if is_phone else Aim())
        awaits_phone = is_phone and snapshot.sight is not Sight.SEEING
        self._view.setCurrentWidget(self._guide if awaits_phone else self._board)
        self._check.setHidden(awaits_phone)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._phones.show_aim(Aim())

    def _change_area(self) -> None:
        if self._preview and self._has_area:
            self._preview.set_play_area(None)
        elif self._preview:
            self._board.ask_for_area(self._preview.set_play_area)

    def _ask_for_file(self) -> None:
        kinds = f"{tr('Videos')} ({_VIDEOS});;{tr('All files')} (*)"
        name, _ = QFileDialog.getOpenFileName(self, tr("Choose a video of a game"), str(Path.home()), kinds)
        if name:
            self._picker.offer(name)
