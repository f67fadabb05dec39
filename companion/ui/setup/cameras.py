"""Choosing a camera by its thumbnail, or a phone by its address."""

from contextlib import closing
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QSizePolicy, QWidget

from companion.language import tr
from companion.pipeline.preview import Preview
from companion.pipeline.snapshot import Sight, Snapshot
from companion.ui.background import Errands
from companion.ui.feed import Feed
from companion.ui.images import to_qimage
from companion.ui.painting import MIDDLE, draw_photo, inset, rounded, write
from companion.ui.theme import palette, scaled
from companion.ui.widgets import button, clear, column, label, panel, row
from companion.video.cameras import Camera, ask_permission, list_cameras
from companion.video.opening import open_source
from companion.video.reconnecting import ReconnectingSource
from companion.video.webcam import Webcam

_THUMBNAIL_WIDTH = 124
_LOOK_AGAIN_MILLISECONDS = 3000
"""While there is no camera, so that one that is plugged in appears by itself."""
_GLIMPSE_MILLISECONDS = 1200
"""From a camera's first picture. Many start dark."""
_GIVE_UP_MILLISECONDS = 6000


class _Thumbnail(QAbstractButton):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._image: QImage | None = None
        self._source: object = None
        self.setAccessibleName(name)
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    @property
    def has_picture(self) -> bool:
        return self._image is not None

    def sizeHint(self) -> QSize:
        return QSize(scaled(_THUMBNAIL_WIDTH), scaled(92))

    def nextCheckState(self) -> None:
        """A click only asks: the picker says which is chosen."""

    def show_snapshot(self, snapshot: Snapshot) -> None:
        image = snapshot.image if snapshot.sight is Sight.SEEING else None
        if image is not self._source:
            self._source = image
            step = 1 if image is None else max(1, image.shape[1] // scaled(2 * _THUMBNAIL_WIDTH))
            self._image = None if image is None else to_qimage(image[::step, ::step])
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, box = palette(), QRectF(self.rect())
        edge = colours.ink if self.hasFocus() else colours.accent if self.isChecked() else colours.line
        picture = inset(box, scaled(7)).adjusted(0, 0, 0, -scaled(17))
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            rounded(painter, box, scaled(10), colours.panel, edge, scaled(4 if self.isChecked() else 2))
            rounded(painter, picture, scaled(4), colours.felt)
            if self._image is not None:
                draw_photo(painter, picture, self._image)
            caption = QRectF(picture.left(), picture.bottom(), picture.width(), scaled(20))
            write(painter, caption, self.accessibleName(), scaled(12), colours.ink, MIDDLE)


def _check(spec: str) -> str:
    with closing(open_source(spec)):
        return spec


class CameraPicker(QWidget):
    """Its owner shows the camera in use through `show_snapshot`.

    The others are opened briefly, small, and one at a time: a USB bus may not carry them all at once.
    """

    listed = Signal(list)
    """The names of the computer's cameras."""
    chosen = Signal(str)

    def __init__(self, errands: Errands) -> None:
        super().__init__()
        self._errands = errands
        self._in_use: str | None = None
        self._active = False
        self._thumbnails: dict[str, _Thumbnail] = {}
        self._unseen: list[str] = []
        self._feed: Feed | None = None
        self._glimpse = QTimer(self, singleShot=True)
        self._glimpse.timeout.connect(self._glimpse_next)
        self._timer = QTimer(self, interval=_LOOK_AGAIN_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self.look)
        self._strip = row()
        self._address = QLineEdit()
        self._address.setAccessibleName(tr("The stream’s address"))
        self._address.setPlaceholderText(tr("The address that the phone’s webcam app shows"))
        self._address.returnPressed.connect(self._connect)
        self._address_line = panel(row(self._address, button(tr("Connect"), self._connect, "primary")), "")
        self._problem = label("", "error", wrap=True)
        self.ways = row(button(tr("Camera app…"), self._ask_for_address), button(tr("Look again"), self.look))
        self.setLayout(column(row(self._strip, None), self.ways, self._address_line, self._problem))
        self._address_line.hide()
        self._problem.hide()

    def look(self) -> None:
        self._active = True
        ask_permission()
        self._errands.fetch(list_cameras, self, self._show_cameras)

    def use(self, spec: str | None) -> None:
        """Lets go of this camera, for the owner to open."""
        self._in_use = spec
        for name, thumbnail in self._thumbnails.items():
            thumbnail.setChecked(name == spec)
        self._unseen = [
            name for name, each in self._thumbnails.items() if name != spec and not each.has_picture
        ]
        self._glimpse_next()

    def rest(self) -> None:
        self._active = False
        self._timer.stop()
        self._close_feed()

    def offer(self, spec: str) -> None:
        """Chooses an address or a file, or says what is wrong with it."""
        self._errands.fetch(partial(_check, spec), self, self._accept, self._refuse)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        if self._in_use in self._thumbnails and self.isVisible():
            self._thumbnails[self._in_use].show_snapshot(snapshot)

    def _show_cameras(self, cameras: list[Camera]) -> None:
        if not self._active:
            return
        self._close_feed()
        clear(self._strip)
        self._thumbnails = {camera.name: _Thumbnail(camera.name) for camera in cameras}
        for name, thumbnail in self._thumbnails.items():
            thumbnail.clicked.connect(lambda _=False, name=name: self._accept(name))
            self._strip.addWidget(thumbnail)
        self.use(self._in_use)
        if not cameras and self._in_use is None:
            self._timer.start()
        self.listed.emit(list(self._thumbnails))

    def _glimpse_next(self) -> None:
        self._close_feed()
        if not (self._active and self._unseen):
            return
        name = self._unseen.pop(0)
        self._feed = Feed(self._errands, self)
        self._feed.arrived.connect(partial(self._show_glimpse, self._thumbnails[name]))
        camera = ReconnectingSource(Webcam(name, exactly=True, small=True))
        preview = Preview(camera, self._feed.post, check=False)
        preview.set_picture_width(scaled(2 * _THUMBNAIL_WIDTH))
        self._glimpse.start(_GIVE_UP_MILLISECONDS)
        self._feed.start(preview)

    def _show_glimpse(self, thumbnail: _Thumbnail, snapshot: Snapshot) -> None:
        had_picture = thumbnail.has_picture
        thumbnail.show_snapshot(snapshot)
        if snapshot.sight is Sight.LOST:
            self._glimpse.start(0)
        elif thumbnail.has_picture and not had_picture:
            self._glimpse.start(_GLIMPSE_MILLISECONDS)

    def _close_feed(self) -> None:
        self._glimpse.stop()
        if self._feed:
            self._feed.close()
        self._feed = None

    def hideEvent(self, event: QHideEvent) -> None:
        """A page that was left must not go on to the next camera."""
        if not event.spontaneous():
            self._close_feed()

    def _ask_for_address(self) -> None:
        self._address_line.show()
        self._address.setFocus()

    def _connect(self) -> None:
        self.offer(self._address.text().strip())

    def _accept(self, spec: str) -> None:
        self._problem.hide()
        self._address_line.hide()
        self.chosen.emit(spec)

    def _refuse(self, problem: str) -> None:
        self._problem.setText(problem)
        self._problem.show()
