"""What files, streams and cameras have in common when OpenCV opens them."""

import os

import cv2

from companion.errors import CompanionError
from companion.language import tr
from companion.video.environment import prepare_opencv

MAX_SIDE_PIXELS = 4096
"""Both kinds of 4K, upright or on their side."""
# Threads make a decoder finish sooner but spend more in all. Only beyond 1080p can one fall behind.
_ONE_THREAD_MAX_PIXELS = 1920 * 1088


def silence_opencv() -> None:
    """For programs that imported cv2 before this package could prepare its environment."""
    prepare_opencv()
    if os.environ["OPENCV_LOG_LEVEL"] == "SILENT":
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def has_ffmpeg() -> bool:
    """OpenCV's wheels for Intel Macs and for Windows on ARM are built without it."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)


def size_of(capture: cv2.VideoCapture) -> tuple[int, int]:
    return int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))


def format_of(capture: cv2.VideoCapture) -> str:
    """The four-letter code of the codec or pixel format, in capitals."""
    code = int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF
    return code.to_bytes(4, "little").decode("latin-1").upper()


def decoder_threads(size: tuple[int, int]) -> int:
    return 1 if size[0] * size[1] <= _ONE_THREAD_MAX_PIXELS else 2


def check_size(size: tuple[int, int], name: str) -> None:
    if max(size) > MAX_SIDE_PIXELS:
        raise CompanionError(
            tr(
                "{name} is too large: its picture is {width} × {height} pixels, and the limit is "
                "{limit} on either side. 1080p is plenty.",
                name=name,
                width=size[0],
                height=size[1],
                limit=MAX_SIDE_PIXELS,
            )
        )
