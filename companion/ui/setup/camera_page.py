"""The second step: aim the camera, with a live check of what it sees."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from companion.pipeline.preview import Preview
from companion.pipeline.snapshot import Sight, Snapshot
from companion.ui.background import Errands
from companion.ui.feed import Feed
from companion.ui.pointing import PointingBoard
from companion.ui.setup.cameras import CameraPicker
from companion.ui.setup.placement import Placement
from companion.ui.status import status_of, troubles
from companion.ui.status_light import StatusLight
from companion.ui.widgets import button, column, label, page_top, panel, retitle, row, say
from companion.video.addresses import scheme_of, without_secrets

_VIDEOS = "Videos (*.mp4 *.mov *.m4v *.avi *.mkv *.webm);;All files (*)"
_NO_CAMERA = "Plug in a webcam, use a phone, or play without a camera."


class CameraPage(QWidget):
    closed = Signal()
    chosen = Signal(object)
    """What to open as the camera, or None to keep the score by hand."""
    demo = Signal()

    def __init__(self, errands: Errands, last: str | None, start_text: str = "Start") -> None:
        super().__init__()
        self._errands, self._last = errands, last
        self._spec: str | None = None
        self._feed: Feed | None = None
        self._preview: Preview | None = None
        self._has_area = False
        self._board = PointingBoard()
        self._board.picture.show_message("Looking for a camera…")
        self._light = StatusLight()
        self._advice = label("", "", wrap=True)
        self._area = button("Draw the play area", self._change_area, "quiet")
        self._picker = CameraPicker(errands)
        self._picker.listed.connect(self._choose_for_them)
        self._picker.chosen.connect(self._use)
        self._picker.ways.insertWidget(1, button("Video file…", self._ask_for_file))
        self._start = button(start_text, lambda: self.chosen.emit(self._spec), "hero")
        self._check = panel(row(self._light, None, self._area), "")
        self._lay_out()
        self._check.hide()
        self._start.setEnabled(False)
        self._picker.look()

    def _lay_out(self) -> None:
        left = column(self._board, self._check, self._advice, self._picker, spacing=6, shares=(1,))
        where = panel(
            column(label("Where to put the camera", "heading"), Placement(), margin=14, shares=(0, 1))
        )
        without = row(
            button("Score by hand", lambda: self.chosen.emit(None)), button("Watch a demo", self.demo.emit)
        )
        body = row(left, column(where, without, self._start, shares=(1,)), spacing=16, shares=(5, 3))
        top = page_top("Show me the table", self.closed.emit)
        self.setLayout(column(top, body, spacing=10, margin=18, shares=(0, 1)))

    def _choose_for_them(self, cameras: list[str]) -> None:
        if self._spec is not None:
            return
        if self._last and (self._last in cameras or scheme_of(without_secrets(self._last))):
            self._use(self._last)
        elif cameras:
            self._use(cameras[-1])  # A plugged-in webcam is listed after a laptop's own, and sees better.
        else:
            self._board.picture.show_message("I can’t find a camera")
            say(self._advice, _NO_CAMERA, "strong")

    def _use(self, spec: str) -> None:
        if self._feed:
            self._feed.close()
        self._spec = spec
        self._picker.use(spec)
        self._feed = Feed(self._errands, self)
        self._feed.arrived.connect(self._show)
        self._preview = Preview(spec, self._feed.post)
        self._preview.set_picture_width(round(self._board.width() * self.devicePixelRatioF()))
        self._feed.start(self._preview)
        self._show(Snapshot())
        self._check.show()
        self._start.setEnabled(True)
        self._start.setFocus()

    def _show(self, snapshot: Snapshot) -> None:
        self._board.picture.show_snapshot(snapshot)
        self._picker.show_snapshot(snapshot)
        self._light.show_status(status_of(snapshot))
        problems = troubles(snapshot)
        looks_good = snapshot.sight is Sight.SEEING and snapshot.table.outlines
        text = problems[0] if problems else "That looks good. Ready when you are." if looks_good else ""
        say(self._advice, text, "error" if snapshot.error else "strong")
        self._area.setEnabled(snapshot.sight is Sight.SEEING)
        self._has_area = snapshot.play_area is not None
        retitle(self._area, "Use the whole picture" if self._has_area else "Draw the play area")

    def _change_area(self) -> None:
        if self._preview and self._has_area:
            self._preview.set_play_area(None)
        elif self._preview:
            self._board.ask_for_area(self._preview.set_play_area)

    def _ask_for_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Choose a video of a game", str(Path.home()), _VIDEOS)
        if name:
            self._picker.offer(name)
