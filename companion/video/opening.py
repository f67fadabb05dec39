"""From what the user typed to a source."""

import os
import re
import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import cv2

from companion.arrays import Image
from companion.errors import CompanionError
from companion.language import tr
from companion.video.addresses import is_bare_address, scheme_of
from companion.video.cameras import ask_permission, find_camera, list_cameras
from companion.video.frame import Frame, Wanted
from companion.video.paced import PacedSource
from companion.video.phone import PHONE, PhoneSource
from companion.video.reconnecting import ReconnectingSource
from companion.video.recording import Recording
from companion.video.source import Sight, Source
from companion.video.stream import Stream
from companion.video.webcam import Webcam

_FILE_LIKE = re.compile(r"[/\\]|\.[A-Za-z][A-Za-z0-9]{1,4}$")
# Many cameras start dark, and set their exposure within this time.
_WARM_UP_SECONDS = 0.5


def open_source(spec: str, wait_for_camera: bool = False) -> Source:
    """A camera's number or name, `phone`, a stream's address, or a file, which then plays at its own speed.

    Raises CompanionError for what can be known to be wrong without waiting. A missing camera is such a
    thing, unless `wait_for_camera`. Nothing is held open until the source is started.
    """
    if not spec.strip():
        raise CompanionError(
            tr("No camera was named. Give its number or name, a stream's address, or a file.")
        )
    if spec == PHONE:
        return PhoneSource()
    if scheme_of(spec):
        return ReconnectingSource(Stream(spec))
    if node := re.fullmatch(r"/dev/video(\d+)", os.path.realpath(spec)):
        spec = node[1]
    elif _is_file(spec):
        recording = Recording(Path(spec).expanduser())
        return PacedSource(recording.frames, recording.path.name, warning=lambda: recording.warning)
    elif is_bare_address(spec):
        return ReconnectingSource(Stream(f"http://{spec}"))
    ask_permission()
    try:
        return ReconnectingSource(Webcam(find_camera(spec).name, exactly=True))
    except CompanionError:
        if not wait_for_camera:
            raise
        return ReconnectingSource(Webcam(spec))


def may_be_camera(spec: str) -> bool:
    """Without touching any device."""
    return not (spec == PHONE or scheme_of(spec) or is_bare_address(spec) or os.path.isfile(spec))  # noqa: PTH113


def live_frames(source: Source, seconds: float, wanted: Wanted | None = None) -> Generator[Frame, None, None]:
    """Starts the source, reads it for this long at most, and closes it. Raises if it gives no picture."""
    deadline, seen = time.monotonic() + seconds, False
    with closing(source):
        source.start(wanted)
        while time.monotonic() < deadline and source.status.sight is not Sight.ENDED:
            if (frame := source.read(0.25)) is not None:
                seen = True
                yield frame
            elif not seen and source.status.sight is Sight.LOST:
                break
        if not seen:
            raise CompanionError(
                source.status.problem or tr("{camera} gives no picture.", camera=source.name)
            )


def thumbnail(spec: str, width: int = 320, timeout_seconds: float = 8.0) -> Image:
    """One small picture, for choosing a camera. It blocks, and raises CompanionError with the cause."""
    first_time = None
    for frame in (frames := live_frames(open_source(spec), timeout_seconds)):
        first_time = frame.time if first_time is None else first_time
        if frame.time - first_time >= _WARM_UP_SECONDS:
            break
    frames.close()
    height = max(1, round(frame.image.shape[0] * width / frame.image.shape[1]))
    return cv2.resize(frame.image, (width, height), interpolation=cv2.INTER_AREA)


def _is_file(spec: str) -> bool:
    if spec.isdecimal():
        return False
    if os.path.exists(spec):  # noqa: PTH110 - unlike Path, it takes any text without raising.
        return True
    if is_bare_address(spec) or not _FILE_LIKE.search(spec):
        return False
    return all(camera.name != spec for camera in list_cameras())
