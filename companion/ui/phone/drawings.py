"""A QR code, and the taps that lead through a phone's warning."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QSizePolicy

from companion.language import later, tr
from companion.ui.painting import MIDDLE, Painted, inset, rounded, square, write
from companion.ui.theme import palette, scaled

# Of white around the code, in its modules, as the standard asks.
_QUIET_ZONE = 4


class QrCode(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._text, self._image = "", QImage()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(scaled(168), scaled(168))

    def show_text(self, text: str) -> None:
        if text == self._text:
            return
        self._text, self._image = text, QImage()
        if text:
            import segno

            rows = list(segno.make_qr(text, error="l").matrix_iter(border=_QUIET_ZONE))
            pixels = bytes(0 if is_dark else 255 for row in rows for is_dark in row)
            self._image = QImage(
                pixels, len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8
            ).copy()
        self.update()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        rounded(painter, box, scaled(8), "#FFFFFF" if self._text else palette().sunken)
        if self._text:  # Whole pixels to a module, or a camera reads it worse.
            ratio, modules = self.devicePixelRatioF(), self._image.width()
            side = modules * max(1, int(box.width() * ratio / (modules - 2))) / ratio
            painter.setRenderHints(painter.renderHints(), False)
            painter.setClipRect(inset(box, scaled(3)))
            painter.drawImage(square(box.center(), side), self._image)


@dataclass(frozen=True)
class _Screen:
    title: str
    tap: str
    is_warning: bool = True


# Translators: the texts down to "Allow" are Safari's and Chrome's own. Use the words that they show.
_NOT_PRIVATE = later("This Connection Is Not Private")
_CAMERA = _Screen(later("Use the camera?"), later("Allow"), is_warning=False)
IPHONE = (
    _Screen(_NOT_PRIVATE, later("Show Details")),
    _Screen(_NOT_PRIVATE, later("visit this website")),
    _Screen(_NOT_PRIVATE, later("Visit Website")),
    _CAMERA,
)
ANDROID = (
    _Screen(later("Your connection is not private"), later("Advanced")),
    _Screen(later("Your connection is not private"), later("Proceed to … (unsafe)")),
    _CAMERA,
)


class WarningSteps(Painted):
    """One small phone for each tap, with the words to tap ringed."""

    def __init__(self) -> None:
        super().__init__()
        self._screens: tuple[_Screen, ...] = ()
        self.setMinimumHeight(scaled(84))

    def show_screens(self, screens: tuple[_Screen, ...]) -> None:
        self._screens = screens
        self.setAccessibleName(" → ".join(tr(each.tap) for each in screens))
        self.update()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        pitch, arrow = box.width() / len(IPHONE), scaled(18)
        height = min(box.height(), pitch * 1.3)
        for position, screen in enumerate(self._screens):
            place = QRectF(position * pitch, 0, pitch - arrow, height)
            _draw_screen(painter, place, screen)
            if position:
                between = QRectF(place.left() - arrow, 0, arrow, height)
                write(painter, between, "›", scaled(26), palette().muted, MIDDLE)


def _draw_screen(painter: QPainter, box: QRectF, screen: _Screen) -> None:
    rounded(painter, box, scaled(14), "#FFFFFF", "#5A5450", scaled(4))
    notch = QRectF(box.center().x() - scaled(16), box.top() + scaled(2), scaled(32), scaled(7))
    rounded(painter, notch, scaled(3), "#5A5450")
    inner = inset(box, scaled(9)).adjusted(0, scaled(2), 0, 0)
    tap = QRectF(inner.left(), inner.bottom() - scaled(38), inner.width(), scaled(38))
    title = QRectF(inner.left(), inner.top(), inner.width(), inner.height() - tap.height())
    _paragraph(painter, title, tr(screen.title), 11, "#B3261E" if screen.is_warning else "#2B2622")
    rounded(painter, tap, scaled(12), "#FFF4D6", palette().gold, scaled(3))
    _paragraph(painter, inset(tap, scaled(3)), tr(screen.tap), 12, "#0B57D0")


def _paragraph(painter: QPainter, box: QRectF, text: str, pixels: int, colour: str) -> None:
    font, flags = painter.font(), MIDDLE.value | Qt.TextFlag.TextWordWrap.value
    font.setBold(True)
    painter.setPen(QColor(colour))  # Without a pen, Qt measures nothing.
    for size in range(scaled(pixels), scaled(pixels - 5), -1):
        font.setPixelSize(size)
        painter.setFont(font)
        if box.contains(painter.boundingRect(box, flags, text)):
            break
    painter.drawText(box, flags, text)
