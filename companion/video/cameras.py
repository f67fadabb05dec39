"""The computer's own cameras, known by name because their numbers have gaps and change."""

import sys
import threading
from collections import Counter
from dataclasses import dataclass
from functools import cache

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from companion.errors import CompanionError
from companion.language import tr
from companion.video.capture import silence_opencv

# A Raspberry Pi lists its video decoders and image processors among the cameras.
_NO_CAMERAS = ("bcm2835-", "pispbe", "rpivid", "rpi-hevc")


@dataclass(frozen=True)
class Camera:
    index: int
    """From 700 for a DirectShow camera, as OpenCV counts them."""
    name: str
    """Unique among the cameras that are plugged in. It is what `open_source` takes and settings keep."""

    def capture(self) -> cv2.VideoCapture:
        if self.index >= cv2.CAP_DSHOW:
            return cv2.VideoCapture(self.index - cv2.CAP_DSHOW, cv2.CAP_DSHOW)
        return cv2.VideoCapture(self.index, _backend())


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
        problem = tr("No camera was found (looked for camera “{name}”). Plug one in.", name=spec)
        raise CompanionError(with_permission_advice(problem))
    choices = ", ".join(f"{camera.index} “{camera.name}”" for camera in fitting or cameras)
    if fitting:
        raise CompanionError(tr("“{name}” fits several cameras: {cameras}.", name=spec, cameras=choices))
    raise CompanionError(
        tr("There is no camera “{name}”. Is it plugged in? These are: {cameras}.", name=spec, cameras=choices)
    )


def ask_permission() -> None:
    """Makes macOS ask whether the camera may be used, which it does only for the main thread.

    It does not wait for the answer: a source keeps trying, and works once the answer is yes.
    """
    if sys.platform == "darwin" and threading.current_thread() is threading.main_thread():
        _touch_camera()


def with_permission_advice(problem: str) -> str:
    advice = {
        "darwin": tr(
            "If macOS asks, allow the camera. If that was refused, allow Table Companion, or the terminal "
            "that started it, under System Settings, Privacy & Security, Camera, and start again."
        ),
        "win32": tr("Under Settings, Privacy & security, Camera, desktop apps must be allowed to use it."),
    }.get(sys.platform)
    return f"{problem} {advice}" if advice else problem


def _backend() -> int:
    """Always the same one, since each backend numbers the cameras in its own way."""
    return {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}.get(
        sys.platform, cv2.CAP_ANY
    )


@cache
def _touch_camera() -> None:
    silence_opencv()
    cv2.VideoCapture(0, _backend()).release()


def _devices() -> list[tuple[int, str]]:
    """OpenCV's own list needs version 5.1, and on Linux leaves out the cameras that one may not open."""
    devices = _listed_by(_backend())
    if sys.platform == "win32":
        # Virtual cameras, such as OBS's, are known to DirectShow alone. It lists the real ones again.
        known = {name for _, name in devices}
        others = _listed_by(cv2.CAP_DSHOW)
        devices += [(cv2.CAP_DSHOW + index, name) for index, name in others if name not in known]
    return [(index, name) for index, name in devices if not name.startswith(_NO_CAMERAS)]


def _listed_by(backend: int) -> list[tuple[int, str]]:
    return [(found.index, str(found.name or "")) for found in enumerate_cameras(backend)]
