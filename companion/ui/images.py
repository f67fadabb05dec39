"""From the program's pictures to Qt's."""

import numpy as np
from PySide6.QtGui import QImage, QPixmap

from companion.arrays import Image


def to_qimage(image: Image) -> QImage:
    """A copy, in the format that Qt paints fastest. It does not depend on the array staying alive."""
    pixels = np.ascontiguousarray(image)
    height, width = pixels.shape[:2]
    borrowed = QImage(pixels.data, width, height, pixels.strides[0], QImage.Format.Format_BGR888)
    return borrowed.convertToFormat(QImage.Format.Format_RGB32)


def to_pixmap(image: Image) -> QPixmap:
    return QPixmap.fromImage(to_qimage(image))
