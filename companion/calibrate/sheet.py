"""The printable sheet for measuring a lens, and finding it in a picture.

It is a ChArUco board and not a plain chessboard, because a part of it is enough to tell which corner is
which. So it can be held half out of the picture, where a lens bends most.
"""

import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.errors import CompanionError

# 175 × 225 mm, which leaves a margin on both A4 and Letter.
SQUARES = (7, 9)
SQUARE_MM = 25.0
# A square is 8 cells: a white rim, a marker's black rim, and its 4 × 4 bits.
_SQUARE_CELLS, _MARKER_CELLS = 8, 6
# Fewer corners, or a single row of them, do not fix the sheet's position.
_MIN_CORNERS = 12
_MIN_LINES = 3
_CAPTION = (
    "Table Companion lens sheet. Keep it flat, on a book or a tray, and run: companion calibrate",
    f"At actual size a square is {SQUARE_MM:.0f} mm. A scaled print works too.",
)


@dataclass(frozen=True)
class SheetView:
    """The corners of the sheet's squares that one picture shows."""

    ids: Array
    on_sheet_mm: Array
    in_picture: Array


def sheet_image(cell_pixels: int = 1) -> Array:
    """The board alone, in grey."""
    columns, rows = (count * _SQUARE_CELLS * cell_pixels for count in SQUARES)
    return _board().generateImage((columns, rows))


def sheet_pdf() -> bytes:
    from reportlab.lib.pagesizes import A4
    from reportlab.lib.units import mm
    from reportlab.pdfgen.canvas import Canvas

    output, cells, cell_mm = io.BytesIO(), sheet_image(), SQUARE_MM / _SQUARE_CELLS
    page = Canvas(output, pagesize=A4, invariant=1)
    page.setTitle("Table Companion lens sheet")
    page.translate((A4[0] - SQUARES[0] * SQUARE_MM * mm) / 2, (A4[1] + SQUARES[1] * SQUARE_MM * mm) / 2)
    page.setFont("Helvetica", 9)
    for line, text in enumerate(_CAPTION):
        page.drawString(0, -(SQUARES[1] * SQUARE_MM + 12 + 4.5 * line) * mm, text)
    page.scale(cell_mm * mm, -cell_mm * mm)
    black = page.beginPath()  # One path, or hairlines show between the cells.
    for row, column in np.argwhere(cells == 0).tolist():
        black.rect(column, row, 1, 1)
    page.drawPath(black, stroke=0, fill=1)
    page.save()
    return output.getvalue()


def write_sheet(path: Path, overwrite: bool = False) -> None:
    content = sheet_pdf()
    try:
        with path.open("wb" if overwrite else "xb") as file:
            file.write(content)
    except FileExistsError:
        raise CompanionError(f"{path} exists already. Choose another name.") from None
    except OSError as error:
        raise CompanionError(f"Cannot write {path}: {error.strerror}.") from error


def find_sheet(image: Image) -> SheetView | None:
    """None where too little of the sheet shows. The picture may be mirrored."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    if view := _find(grey):
        return view
    if view := _find(cv2.flip(grey, 1)):
        view.in_picture[:, 0] = grey.shape[1] - 1 - view.in_picture[:, 0]
    return view


def _find(grey: Array) -> SheetView | None:
    corners, ids, _, _ = cv2.aruco.CharucoDetector(_board()).detectBoard(grey)
    if ids is None or len(ids) < _MIN_CORNERS:
        return None
    on_sheet = np.asarray(_board().getChessboardCorners(), np.float32).reshape(-1, 3)[ids.ravel().astype(int)]
    if min(len(np.unique(on_sheet[:, axis])) for axis in (0, 1)) < _MIN_LINES:
        return None
    return SheetView(ids.ravel(), on_sheet, corners.reshape(-1, 2))


@cache
def _board() -> cv2.aruco.CharucoBoard:
    markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    return cv2.aruco.CharucoBoard(SQUARES, SQUARE_MM, SQUARE_MM * _MARKER_CELLS / _SQUARE_CELLS, markers)
