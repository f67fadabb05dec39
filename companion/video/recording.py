"""A video file, read as fast as the caller likes."""

import io
import math
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import cv2

from companion.errors import CompanionError
from companion.language import tr
from companion.video.capture import (
    check_size,
    decoder_threads,
    format_of,
    has_ffmpeg,
    silence_opencv,
    size_of,
)
from companion.video.containers import is_cut_short, is_photo
from companion.video.frame import Frame, Wanted

# For files that do not say. It only spaces frames that carry no time of their own.
_USUAL_RATE = 25.0
# A sound track or an estimated frame count can promise a little more than there is.
_MISSING_SECONDS = 1.0
# A damaged stretch fails frame by frame, and the picture can come back after it. At the end, tries are free.
_FAILED_GRABS = 300
# FFmpeg gladly draws a text file as a film.
_TEXT_FORMATS = {"ANSI", "BINT", "XBIN"}
# Without FFmpeg, the system's decoder reads what phones record. OpenCV itself reads only MJPEG.
_SYSTEM_DECODERS = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}


class Recording:
    """Raises CompanionError at once for a file that cannot be played."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.warning: str | None = None
        """Set once `frames` has run into the end of a truncated file, or through a damaged stretch."""
        self._check_file()
        with self._opened(threads=1) as capture:
            self.size = size_of(capture)
            check_size(self.size, str(self.path))
            if format_of(capture) in _TEXT_FORMATS or not capture.grab():
                raise self._unreadable()
            rate, count = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
            if is_photo(self.path) and not capture.grab():
                raise CompanionError(
                    tr("{file} is not a video but a photo. `companion scan` reads photos.", file=self.path)
                )
        self._rate = rate if math.isfinite(rate) and rate > 0 else _USUAL_RATE
        self._count = count if 0 < count < 1e9 else 0.0
        self.seconds = self._count / self._rate
        """The length that the file claims, or 0 where it does not say."""

    def frames(self, wanted: Wanted | None = None) -> Iterator[Frame]:
        """Upright frames. Those that are not wanted are decoded, as they must be, but not converted."""
        with self._opened(decoder_threads(self.size)) as capture:
            for time in self._grab_all(capture):
                if wanted is None or wanted(time):
                    converted, image = capture.retrieve()
                    if converted:
                        yield Frame(time, image)

    def _grab_all(self, capture: cv2.VideoCapture) -> Iterator[float]:
        time, shift, count, failures, damaged = -1 / self._rate, 0.0, 0, 0, False
        while failures < _FAILED_GRABS:
            if not capture.grab():
                failures += 1
                continue
            damaged, failures, count = damaged or failures > 0, 0, count + 1
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if count == 1:
                shift = max(0.0, -stamp)
            elif not stamp + shift > time:  # Raw streams carry no times, and joined files start again.
                shift = time + 1 / self._rate - stamp
            time = stamp + shift
            yield time
        self.warning = self._verdict(time, count, damaged)

    def _verdict(self, time: float, count: int, damaged: bool) -> str | None:
        # At a variable rate either measure can fall short in a whole file, but not both.
        missing_seconds = min(self.seconds - time, (self._count - count) / self._rate)
        if missing_seconds > _MISSING_SECONDS:
            return tr(
                "{file} is cut short: it ends after {seconds} of {claimed} seconds.",
                file=self.path,
                seconds=round(time),
                claimed=round(self.seconds),
            )
        if is_cut_short(self.path):
            return tr(
                "{file} is cut short: it ends after {seconds} seconds.", file=self.path, seconds=round(time)
            )
        return tr("Part of {file} is damaged, and was skipped.", file=self.path) if damaged else None

    def _check_file(self) -> None:
        try:
            if self.path.is_dir():
                raise CompanionError(tr("{file} is a folder, not a video file.", file=self.path))
            if not self.path.exists():
                raise CompanionError(tr("{file} does not exist.", file=self.path))
            if not self.path.is_file():
                raise CompanionError(tr("{file} is a device or a pipe, not a video file.", file=self.path))
            with self.path.open("rb") as file:
                if not file.read(1):
                    raise CompanionError(tr("{file} is empty.", file=self.path))
        except OSError as error:
            raise CompanionError(
                tr("Cannot read {file}: {cause}.", file=self.path, cause=error.strerror)
            ) from error

    @contextmanager
    def _opened(self, threads: int) -> Iterator[cv2.VideoCapture]:
        silence_opencv()
        parameters = [cv2.CAP_PROP_N_THREADS, threads]
        # Absolute, or FFmpeg takes what stands before a colon for a protocol.
        name = str(self.path.absolute())
        with ExitStack() as stack:
            if not has_ffmpeg():
                capture = cv2.VideoCapture(name, _SYSTEM_DECODERS.get(sys.platform, cv2.CAP_OPENCV_MJPEG))
            elif name.isascii():
                capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, parameters)
            else:  # OpenCV cannot open every name that the system allows.
                file: io.BufferedIOBase = stack.enter_context(self.path.open("rb"))
                capture = cv2.VideoCapture(file, cv2.CAP_FFMPEG, parameters)  # type: ignore[call-overload]
            stack.callback(capture.release)
            if not capture.isOpened():
                raise self._unreadable()
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
            yield capture

    def _unreadable(self) -> CompanionError:
        if is_cut_short(self.path):
            return CompanionError(
                tr(
                    "{file} is cut short, and lacks the part that a video needs to be played at all. "
                    "Copy it again from where it was recorded.",
                    file=self.path,
                )
            )
        return CompanionError(
            tr("{file} is not a video, or is in a format that cannot be read.", file=self.path)
        )
