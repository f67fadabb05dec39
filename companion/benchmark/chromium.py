"""The system's Chromium in the place of a phone, for the benchmark and the tests."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import cv2
from playwright.sync_api import Browser, Page, sync_playwright

from companion.errors import CompanionError
from companion.video.recording import Recording

# At which Chromium plays any MJPEG file.
_FAKE_CAMERA_FPS = 30
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_FLAGS = ("--disable-gpu", "--disable-quic", "--no-proxy-server", "--use-fake-device-for-media-stream")


@dataclass(frozen=True)
class CameraFilm:
    path: Path
    seconds: float


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


def write_camera_film(video: Path, folder: Path, still_seconds: float = 0.0) -> CameraFilm:
    """The video as `chromium` takes it, with its last picture held for so long."""
    path, written, jpeg = folder / "camera.mjpeg", 0, b""
    with path.open("wb") as file:
        for frame in Recording(video).frames():
            jpeg = cv2.imencode(".jpg", frame.image, (cv2.IMWRITE_JPEG_QUALITY, 92))[1].tobytes()
            while written <= round(frame.time * _FAKE_CAMERA_FPS):
                file.write(jpeg)
                written += 1
        for _ in range(round(still_seconds * _FAKE_CAMERA_FPS)):
            file.write(jpeg)
    return CameraFilm(path, written / _FAKE_CAMERA_FPS + still_seconds)


@contextmanager
def chromium(film: Path | None = None) -> Iterator[Browser]:
    """Its camera shows the film over and over, or else a test picture."""
    if (program := find_chromium()) is None:
        raise CompanionError("Chromium is not on the path. On Debian: apt-get install chromium")
    flags = [*_FLAGS, "--use-fake-ui-for-media-stream"]
    flags += [f"--use-file-for-fake-video-capture={film}"] if film else []
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program, args=flags)) as browser,
    ):
        yield browser


def new_device(browser: Browser, width: int = 390, height: int = 844) -> Page:
    """One whose owner has tapped through the warning about the certificate."""
    return browser.new_page(ignore_https_errors=True, viewport={"width": width, "height": height})
