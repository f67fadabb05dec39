"""The live picture, with the cards outlined."""

from collections.abc import Sequence
from functools import reduce

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from companion.arrays import Image
from companion.language import tr
from companion.pipeline.snapshot import Sight, Snapshot
from companion.table.events import Point
from companion.table.view import Outline
from companion.ui.images import to_qimage
from companion.ui.painting import MIDDLE, Painted, inset, largest, rounded, write
from companion.ui.status import status_of
from companion.ui.theme import palette, scaled

_FACE_DOWN = QColor("#5CF2C5")
_FACE_UP = QColor("#FFD23F")
_SHADE = QColor(0, 0, 0, 120)


class TablePicture(Painted):
    """Repaints only when the picture or an outline has changed."""

    width_wanted = Signal(int)
    """The pixels that a picture needs across. Larger ones cost the UI thread time."""

    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self._source: Image | None = None
        self._frame = QSizeF(16, 9)
        self._outlines: tuple[Outline, ...] = ()
        self._drawn: set[Outline] = set()
        self._play_area: tuple[Point, ...] | None = None
        self._overlay: QPixmap | None = None
        self._message = ""
        self._wanted_width = 0

    def show_snapshot(self, snapshot: Snapshot) -> None:
        if snapshot.frame_size and QSizeF(*snapshot.frame_size) != self._frame:
            self._frame, self._overlay = QSizeF(*snapshot.frame_size), None
        self._ask_for_width()
        # A frozen picture could go on showing a card that has since been turned back.
        if snapshot.sight is not Sight.SEEING or snapshot.image is None:
            self.show_message(status_of(snapshot).text)
            return
        if snapshot.play_area != self._play_area:
            self._play_area, self._overlay = snapshot.play_area, None
        if snapshot.table.outlines != self._outlines or self._overlay is None:
            self._outlines = snapshot.table.outlines
            self.update()
        if snapshot.image is not self._source:
            if self._source is None:
                self.setAccessibleName(tr("The live picture of the table"))
            self._source, self.image = snapshot.image, to_qimage(snapshot.image)
            self.update()

    def show_message(self, text: str) -> None:
        if self.image is not None or text != self._message:
            self._source, self.image, self._message = None, None, text
            self.setAccessibleName(text)
            self.update()

    def card_at(self, point: Point) -> Point | None:
        """The middle of the outline around that point of the frame."""
        for outline in self._outlines:
            corners = QPolygonF([QPointF(*corner) for corner in outline.place.corners])
            if corners.containsPoint(QPointF(*point), Qt.FillRule.OddEvenFill):
                return outline.place.at
        return None

    def picture_box(self) -> QRectF:
        return QRectF(largest(self._frame, inset(QRectF(self.rect()), scaled(6))).toRect())

    def in_frame(self, position: QPointF) -> Point:
        box = self.picture_box()
        across = min(1.0, max(0.0, (position.x() - box.left()) / box.width()))
        down = min(1.0, max(0.0, (position.y() - box.top()) / box.height()))
        return across * self._frame.width(), down * self._frame.height()

    def on_screen(self, points: Sequence[Point]) -> QPolygonF:
        box = self.picture_box()
        zoom = box.width() / self._frame.width()
        return QPolygonF([box.topLeft() + QPointF(x, y) * zoom for x, y in points])

    def draw(self, painter: QPainter, box: QRectF) -> None:
        rounded(painter, box, scaled(14), palette().felt)
        if self.image is None:
            write(painter, inset(box, scaled(16)), self._message, scaled(24), "#F6EFE4", MIDDLE)
            return
        painter.drawImage(self.picture_box(), self.image)
        painter.drawPixmap(0, 0, self._fresh_overlay())

    def _fresh_overlay(self) -> QPixmap:
        """Kept between pictures, and mended only where it differs: outlines cost more than the picture."""
        size, outlines = self.size() * self.devicePixelRatioF(), set(self._outlines)
        if self._overlay is None or self._overlay.size() != size:
            self._overlay = QPixmap(size)
            self._overlay.setDevicePixelRatio(self.devicePixelRatioF())
            self._overlay.fill(Qt.GlobalColor.transparent)
            self._redraw(self._overlay, self.picture_box())
        elif changed := outlines ^ self._drawn:
            region = reduce(QRectF.united, map(self._bounds, changed))
            self._redraw(self._overlay, region & self.picture_box())
        self._drawn = outlines
        return self._overlay

    def _bounds(self, outline: Outline) -> QRectF:
        return QRectF(inset(self.on_screen(outline.place.corners).boundingRect(), -scaled(6)).toAlignedRect())

    def _redraw(self, overlay: QPixmap, region: QRectF) -> None:
        with QPainter(overlay) as painter:
            painter.setClipRect(region)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            painter.fillRect(overlay.rect(), Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._play_area:
                outside = QPainterPath()
                outside.addRect(self.picture_box())
                outside.addPolygon(self.on_screen(self._play_area))
                painter.fillPath(outside, _SHADE)
            for outline in (each for each in self._outlines if self._bounds(each).intersects(region)):
                colour = QColor(_FACE_UP if outline.face_up else _FACE_DOWN)
                colour.setAlphaF(0.3 if outline.covered else 1.0)
                painter.setPen(QPen(colour, scaled(4 if outline.face_up else 2)))
                painter.drawPolygon(self.on_screen(outline.place.corners))

    def _ask_for_width(self) -> None:
        width = round(self.picture_box().width() * self.devicePixelRatioF())
        if width != self._wanted_width and self.isVisible():
            self._wanted_width = width
            self.width_wanted.emit(width)
