"""A camera that is built in or plugged in. Exposure and focus are left alone: other programs inherit them."""

import os
from pathlib import Path

import cv2

from companion.arrays import Image
from companion.errors import CompanionError
from companion.video.cameras import backend, find_camera, permission_advice
from companion.video.capture import check_size, format_of, size_of

# USB carries 1080p at full rate only when compressed. A camera that cannot compress needs a smaller size.
_SIZES: tuple[tuple[int, int], ...] = ((1920, 1080), (1280, 720), (640, 480))


class Webcam:
    """A `Device` that is looked up by name each time, as it may come back under another number."""

    repeats_when_still = False
    reopen_frozen_seconds = 2.5
    lost_advice = "Check its cable, and that no other program is using it."

    def __init__(self, spec: str, exactly: bool = False) -> None:
        self.name = spec
        self._exactly = exactly
        self._sizes = _SIZES
        self._capture = cv2.VideoCapture()

    def open(self) -> None:
        camera = find_camera(self.name, self._exactly)
        self.name, self._exactly = camera.name, True
        self._capture = cv2.VideoCapture(camera.index, backend())
        if not self._capture.isOpened():
            raise CompanionError(f"Cannot open the camera “{self.name}”. {self._refusal(camera.index)}")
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
        # A compressed camera that is slow lacks light, and fewer pixels would not mend that.
        if not smaller or format_of(self._capture) == "MJPG":
            return False
        self._sizes = smaller
        return True

    def release(self) -> None:
        self._capture.release()

    def _refusal(self, index: int) -> str:
        node = Path(f"/dev/video{index}")
        if node.exists() and not os.access(node, os.R_OK | os.W_OK):
            return f"You may not use {node}: add your user to the group “video”, and log in again."
        return self.lost_advice + permission_advice()
