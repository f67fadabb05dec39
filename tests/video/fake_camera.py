"""Webcams that misbehave as real ones are reported to, put in the place of OpenCV's."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import cv2
import pytest

from companion.arrays import Image
from companion.video import cameras as listing
from tests.video.awkward import picture

MJPG = cv2.VideoWriter.fourcc(*"MJPG")


def _running() -> threading.Event:
    event = threading.Event()
    event.set()
    return event


@dataclass
class FakeCamera:
    name: str = "Kitchen Cam"
    index: int = 0
    plugged: bool = True
    busy: bool = False
    frozen: bool = False
    garbled: bool = False
    grey: bool = False
    backend: int | None = None
    """The only one that knows this camera."""
    offered_rate: Callable[[int], float] = lambda width: 30
    rate: Callable[[int], float] = lambda width: 50
    responding: threading.Event = field(default_factory=_running)
    """While it is clear, opening and reading hang."""
    asked: dict[int, float] = field(default_factory=dict)
    opened_on: list[threading.Thread] = field(default_factory=list)
    held: int = 0
    grabbed: int = 0
    retrieved: int = 0


class _Capture:
    def __init__(self, camera: FakeCamera | None) -> None:
        self._camera = camera if camera and not camera.busy else None
        if camera:
            camera.opened_on.append(threading.current_thread())
            camera.responding.wait()
        if self._camera:
            self._camera.held += 1

    def isOpened(self) -> bool:
        return self._camera is not None

    def set(self, setting: int, value: float) -> bool:
        self._camera.asked[setting] = value
        return True

    def get(self, setting: int) -> float:
        if setting == cv2.CAP_PROP_FOURCC:
            return 22  # What Media Foundation says, whatever the camera sends.
        if setting == cv2.CAP_PROP_FPS:
            return self._camera.offered_rate(int(self.get(cv2.CAP_PROP_FRAME_WIDTH)))
        return self._camera.asked[setting]

    def grab(self) -> bool:
        camera = self._camera
        camera.responding.wait()
        if not camera.frozen:
            time.sleep(1 / camera.rate(int(self.get(cv2.CAP_PROP_FRAME_WIDTH))))
            camera.grabbed += 1
        return camera.plugged

    def retrieve(self) -> tuple[bool, Image | None]:
        camera = self._camera
        camera.retrieved += 1
        # A tenth of the size that was asked for, to keep the tests light.
        size = (int(self.get(side)) // 10 for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        image = picture(camera.grabbed, tuple(size))
        return (False, None) if camera.garbled else (True, image[..., 1].copy() if camera.grey else image)

    def release(self) -> None:
        if self._camera:
            self._camera.held -= 1
        self._camera = None


def plug_in(monkeypatch: pytest.MonkeyPatch, *cameras: FakeCamera) -> None:
    """These are now the computer's only cameras. Files and streams still open for real."""
    real = cv2.VideoCapture

    def known_to(backend: int) -> list[FakeCamera]:
        return [one for one in cameras if one.plugged and one.backend in (None, backend)]

    def capture(*arguments: Any) -> Any:
        if not arguments or not isinstance(arguments[0], int):
            return real(*arguments)
        return _Capture(next((one for one in known_to(arguments[1]) if one.index == arguments[0]), None))

    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setattr(listing, "enumerate_cameras", known_to)
