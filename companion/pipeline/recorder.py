"""Records the pictures that the referee looks at, with their times, so that a game can be refereed again.

Each picture is a JPEG of its own. That keeps a blind spell as a gap in time, which a steady frame rate would
fill with a frozen picture, and it leaves a Matroska file playable after a crash.
"""

import shutil
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.arrays import Image
from companion.errors import CompanionError
from companion.language import tr
from companion.table.events import Point
from companion.video.capture import has_ffmpeg
from companion.video.frame import Frame

# The containers that keep each picture's own time, and their tags for JPEG.
_TAGS = {".mkv": "MJPG", ".mp4": "MJPG", ".mov": "jpeg"}
TICKS_A_SECOND = 1000
JPEG_QUALITY = 90
# Left free for the game's log.
SPARE_BYTES = 100_000_000


def check_new_recording(path: Path, log: Path | None = None) -> None:
    """Raises now what starting the recording would raise later."""
    if path.suffix.lower() not in _TAGS:
        raise CompanionError(tr("The recording {path} must end in .mkv, .mp4 or .mov.", path=path))
    if log is not None and log.resolve() == path.resolve():
        raise CompanionError(tr("{path} cannot be both the log and the recording.", path=path))
    if not has_ffmpeg():
        raise CompanionError(tr("Games cannot be recorded on this computer: its OpenCV has no FFmpeg."))
    try:
        path.touch(exist_ok=False)
        path.unlink()
    except FileExistsError:
        text = tr("{path} exists already, and a recording never overwrites a file.", path=path)
        raise CompanionError(text) from None
    except OSError as error:
        text = tr("The recording {path} cannot be created: {cause}.", path=path, cause=error.strerror)
        raise CompanionError(text) from error


class Recorder:
    def __init__(self, path: Path) -> None:
        check_new_recording(path)
        self.path = path.absolute()
        self._writer: cv2.VideoWriter | None = None
        self._size = (0, 0)
        self._start = 0.0
        self._tick = -1

    def add(self, frame: Frame, play_area: Sequence[Point] | None) -> None:
        """Raises CompanionError if the recording cannot go on. What it holds so far stays playable."""
        writer = self._writer or self._open(frame)
        tick = round((frame.time - self._start) * TICKS_A_SECOND)
        if tick <= self._tick:
            return
        self._tick = tick
        image = _fitted(_inside(frame.image, play_area), self._size)
        jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
        writer.set(cv2.VIDEOWRITER_PROP_KEY_FLAG, 1)
        writer.set(cv2.VIDEOWRITER_PROP_PTS, tick)
        if not (self._has_room() and writer.write(jpeg.reshape(1, -1))):
            raise CompanionError(
                tr("The recording has stopped: its disk is nearly full, or gone. The game goes on.")
            )

    def close(self) -> None:
        if self._writer:
            self._writer.release()

    def _has_room(self) -> bool:
        try:
            return shutil.disk_usage(self.path.parent).free > SPARE_BYTES
        except OSError:
            return False

    def _open(self, first: Frame) -> cv2.VideoWriter:
        check_new_recording(self.path)
        height, width = first.image.shape[:2]
        self._size, self._start = (width + width % 2, height + height % 2), first.time
        tag = cv2.VideoWriter.fourcc(*_TAGS[self.path.suffix.lower()])
        raw = [cv2.VIDEOWRITER_PROP_RAW_VIDEO, 1]
        self._writer = cv2.VideoWriter(str(self.path), cv2.CAP_FFMPEG, tag, TICKS_A_SECOND, self._size, raw)
        if not self._writer.isOpened():
            raise CompanionError(tr("The recording {path} cannot be written.", path=self.path))
        return self._writer


def _inside(image: Image, play_area: Sequence[Point] | None) -> Image:
    """Black outside the play area, where the live referee counted no cards."""
    if not play_area:
        return image
    mask = np.zeros(image.shape[:2], np.uint8)
    cv2.fillPoly(mask, [np.array(play_area, np.int32)], (255,))
    return cv2.bitwise_and(image, image, mask=mask)


def _fitted(image: Image, size: tuple[int, int]) -> Image:
    """A video has one size, but a game may change its camera."""
    height, width = image.shape[:2]
    if (width, height) == size:
        return image
    scale = min(size[0] / width, size[1] / height, 1.0)
    return cv2.warpAffine(image, np.array([[scale, 0, 0], [0, scale, 0]]), size)
