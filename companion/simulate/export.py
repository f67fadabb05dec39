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
from companion.simulate.scenario import Hazard

_CODECS = {".avi": "MJPG", ".mp4": "mp4v"}


def write_film(film: Film, path: Path) -> None:
    """Write the film at its nominal frame rate and in one size, as these containers demand.

    A picture that turns on its side lies in the top left of a square, so that the truth's places hold.
    """
    if path.suffix not in _CODECS:
        raise CompanionError(f"Cannot write {path}: the name must end in {' or '.join(_CODECS)}.")
    width, height = (max(film.size),) * 2 if Hazard.ROTATED_90 in film.scenario else film.size
    fps = film.scenario.fps
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*_CODECS[path.suffix]), fps, (width, height))
    if not writer.isOpened():
        raise CompanionError(f"Cannot write {path}: check that its folder exists and may be written to.")
    try:
        for index in range(math.ceil(film.seconds * fps)):
            image = film.frame_at(index / fps).image
            below, beside = height - image.shape[0], width - image.shape[1]
            writer.write(cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_CONSTANT))
    finally:
        writer.release()


def contact_sheet(film: Film, times: Sequence[float], columns: int = 4, width_px: int = 1920) -> Image:
    width = width_px // columns
    height = width * film.size[1] // film.size[0]
    sheet = np.zeros((height * math.ceil(len(times) / columns), width * columns, 3), np.uint8)
    for index, time in enumerate(times):
        image = film.frame_at(time).image
        scale = min(width / image.shape[1], height / image.shape[0])
        tile = resized(image, (round(image.shape[1] * scale), round(image.shape[0] * scale)))
        tile[:20, :72] = 0
        cv2.putText(tile, f"{time:.2f}", (3, 15), (255, 255, 255), cv2.FontFace("sans"), 15)
        row, column = divmod(index, columns)
        sheet[row * height :, column * width :][: tile.shape[0], : tile.shape[1]] = tile
    return sheet
