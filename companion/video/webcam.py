"""A camera that is built in or plugged in. Exposure and focus are left alone: other programs inherit them."""

import os
from pathlib import Path

import cv2

from companion.arrays import Image
from companion.errors import CompanionError
from companion.language import tr
from companion.video.cameras import find_camera, with_permission_advice
from companion.video.capture import check_size, size_of

# USB carries 1080p at full rate only when compressed. A camera that cannot compress needs a smaller size.
_SIZES: tuple[tuple[int, int], ...] = ((1920, 1080), (1280, 720), (640, 480))
# Such a camera offers its large sizes at 5 frames a second. In the dark, one that offers 30 gives 5 too.
_SLOW_OFFER = 7.0
_LINUX_DEVICES = Path("/dev")


class Webcam:
    """A `Device` that is looked up by name each time, as it may come back under another number."""

    repeats_when_still = False
    reopen_frozen_seconds = 2.5

    def __init__(self, spec: str, exactly: bool = False, small: bool = False) -> None:
        """`small` is for a thumbnail, which must leave room on the USB bus for the camera in use."""
        self.name = spec
        self.lost_advice = tr("Check its cable, and that no other program is using it.")
        self._exactly = exactly
        self._sizes = _SIZES[-1:] if small else _SIZES
        self._capture = cv2.VideoCapture()

    def open(self) -> None:
        camera = find_camera(self.name, self._exactly)
        self.name, self._exactly = camera.name, True
        self._capture = camera.capture()
        if not self._capture.isOpened():
            problem = tr("Cannot open the camera “{name}”.", name=self.name)
            raise CompanionError(f"{problem} {self._refusal(camera.index)}")
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._sizes[0][0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._sizes[0][1])
        self._capture.set(cv2.CAP_PROP_FPS, 30)
        check_size(size_of(self._capture), self.name)

    def grab(self) -> bool:
        return self._capture.grab()

    def retrieve(self) -> Image | None:
        retrieved, image = self._capture.retrieve()
        if not retrieved or image is None:
            return None
        if image.ndim == 2:  # The infrared camera beside a laptop's own.
            return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR)
        return image if image.shape[2] == 3 else None

    def try_smaller(self) -> bool:
        width = min(size_of(self._capture)[0], self._sizes[0][0])
        smaller = tuple(size for size in self._sizes if size[0] < width)
        # The rate on offer decides, since Windows and macOS do not say whether the camera compresses.
        if not smaller or not 0 < self._capture.get(cv2.CAP_PROP_FPS) < _SLOW_OFFER:
            return False
        self._sizes = smaller
        return True

    def release(self) -> None:
        self._capture.release()

    def _refusal(self, index: int) -> str:
        node = _LINUX_DEVICES / f"video{index}"
        if node.exists() and not os.access(node, os.R_OK | os.W_OK):
            return tr(
                "You may not use {file}: add your user to the group “video”, and log in again.", file=node
            )
        return with_permission_advice(self.lost_advice)
