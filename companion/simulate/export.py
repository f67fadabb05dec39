"""Films as video files and contact sheets, for tests and for looking at what went wrong."""

import math
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.arrays import Image
from companion.errors import CompanionError
from companion.simulate.art.paint import resized
from companion.simulate.film import Film

_CODECS = {".avi": "MJPG", ".mp4": "mp4v"}


def write_film(film: Film, path: Path) -> None:
    """Write the film at its nominal frame rate; these containers cannot hold a variable one."""
    if path.suffix not in _CODECS:
        raise CompanionError(f"Cannot write {path}: the name must end in {' or '.join(_CODECS)}.")
    fps = film.scenario.fps
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*_CODECS[path.suffix]), fps, film.size)
    if not writer.isOpened():
        raise CompanionError(f"Cannot write {path}: check that its folder exists and may be written to.")
    try:
        for index in range(math.ceil(film.seconds * fps)):
            writer.write(film.frame_at(index / fps).image)
    finally:
        writer.release()


def contact_sheet(film: Film, times: Sequence[float], columns: int = 4, width_px: int = 1920) -> Image:
    width = width_px // columns
    height = width * film.size[1] // film.size[0]
    sheet = np.zeros((height * math.ceil(len(times) / columns), width * columns, 3), np.uint8)
    for index, time in enumerate(times):
        tile = resized(film.frame_at(time).image, (width, height))
        tile[:20, :72] = 0
        cv2.putText(tile, f"{time:.2f}", (3, 15), (255, 255, 255), cv2.FontFace("sans"), 15)
        row, column = divmod(index, columns)
        sheet[row * height : (row + 1) * height, column * width : (column + 1) * width] = tile
    return sheet
