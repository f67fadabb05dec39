"""The computer's own cameras, known by name because their numbers have gaps and change."""

import re
import sys
import threading
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2

from companion.errors import CompanionError
from companion.video.capture import silence_opencv

_LINUX_DEVICES = Path("/sys/class/video4linux")
# Where cameras cannot be listed, this many numbers are tried.
_PROBED_INDICES = 6


@dataclass(frozen=True)
class Camera:
    index: int
    name: str
    """Unique among the cameras that are plugged in. It is what `open_source` takes and settings keep."""


def backend() -> int:
    """Always the same one, since each backend numbers the cameras in its own way."""
    return {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}.get(
        sys.platform, cv2.CAP_ANY
    )


def list_cameras() -> list[Camera]:
    """Can take a second or more on Windows and macOS: keep it off the UI thread."""
    silence_opencv()
    cameras, seen = [], Counter[str]()
    for index, listed in sorted(_devices()):
        name = listed.strip() or f"Camera {index}"
        seen[name] += 1
        cameras.append(Camera(index, name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return cameras


def find_camera(spec: str, exactly: bool = False) -> Camera:
    """By number, by name, or by a part of the name that fits only one camera."""
    cameras = list_cameras()
    fitting = [camera for camera in cameras if spec in (str(camera.index), camera.name)]
    if not fitting and not exactly and not spec.isdecimal():
        fitting = [camera for camera in cameras if spec.casefold() in camera.name.casefold()]
    if len(fitting) == 1:
        return fitting[0]
    if not cameras:
        raise CompanionError(
            f"No camera was found (looked for camera “{spec}”). Plug one in.{permission_advice()}"
        )
    choices = ", ".join(f"{camera.index} “{camera.name}”" for camera in fitting or cameras)
    if fitting:
        raise CompanionError(f"“{spec}” fits several cameras: {choices}.")
    raise CompanionError(f"There is no camera “{spec}”. Is it plugged in? These are: {choices}.")


def ask_permission() -> None:
    """Makes macOS ask whether the camera may be used, which it does only for the main thread.

    It does not wait for the answer: a source keeps trying, and works once the answer is yes.
    """
    if sys.platform == "darwin" and threading.current_thread() is threading.main_thread():
        _touch_camera()


def permission_advice() -> str:
    return {
        "darwin": " If macOS asks, allow the camera. If that was refused, allow your terminal under System "
        "Settings, Privacy & Security, Camera, and start again.",
        "win32": " Under Settings, Privacy & security, Camera, desktop apps must be allowed to use it.",
    }.get(sys.platform, "")


@cache
def _touch_camera() -> None:
    silence_opencv()
    cv2.VideoCapture(0, backend()).release()


def _devices() -> list[tuple[int, str]]:
    if hasattr(cv2.videoio_registry, "enumerateDevices"):  # New in OpenCV 5.1.
        return [(found.cam_idx, found.cam_name) for found in cv2.videoio_registry.enumerateDevices(backend())]
    if _LINUX_DEVICES.is_dir():
        return [device for folder in _LINUX_DEVICES.iterdir() if (device := _linux_device(folder))]
    return [(index, "") for index in range(_PROBED_INDICES) if _opens(index)]


def _linux_device(folder: Path) -> tuple[int, str] | None:
    number = re.fullmatch(r"video(\d+)", folder.name)
    try:
        # A camera's further nodes carry metadata, not pictures.
        if number and (folder / "index").read_text().strip() == "0":
            return int(number[1]), (folder / "name").read_text(errors="replace")
    except OSError:
        pass
    return None


def _opens(index: int) -> bool:
    capture = cv2.VideoCapture(index, backend())
    try:
        return capture.isOpened()
    finally:
        capture.release()
