"""An eye that is open or struck out, and a few words."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from companion.ui.painting import Painted, write
from companion.ui.status import Level, Status
from companion.ui.theme import palette, scaled


class StatusLight(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.status = Status("", Level.NEUTRAL)

    def sizeHint(self) -> QSize:
        return QSize(scaled(260), scaled(32))

    def show_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self.setAccessibleName(status.text)
            self.update()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colour, reach = QColor(getattr(palette(), self.status.level)), scaled(13)
        centre, across, up = QPointF(reach + 2, box.center().y()), QPointF(reach, 0), QPointF(0, -reach)
        eye = QPainterPath(centre - across)
        eye.quadTo(centre + up * 1.25, centre + across)
        eye.quadTo(centre - up * 1.25, centre - across)
        painter.setPen(QPen(colour, scaled(2), c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPath(eye)
        if self.status.level in (Level.BAD, Level.NEUTRAL):
            painter.drawLine(centre + (across + up) * 0.75, centre - (across + up) * 0.75)
        else:
            painter.setBrush(colour)
            painter.drawEllipse(centre, reach * 0.27, reach * 0.27)
        write(painter, box.adjusted(2 * reach + scaled(10), 0, 0, 0), self.status.text, scaled(16), colour)
