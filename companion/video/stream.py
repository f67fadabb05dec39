"""A camera app or a network camera, by its address."""

import cv2

from companion.arrays import Image
from companion.errors import CompanionError
from companion.language import later, tr
from companion.video.addresses import scheme_of, without_secrets
from companion.video.camera_apps import find_stream
from companion.video.capture import check_size, format_of, has_ffmpeg, silence_opencv, size_of

_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "udp", "tcp", "srt")
# Time-outs work only when given to the constructor. Without them a stall blocks for 30 seconds.
_PARAMETERS = (
    *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 5000),
    *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, 3000),
    *(cv2.CAP_PROP_N_THREADS, 1),  # Each further decoder thread holds back one frame.
)


class Stream:
    """A `Device`. Only `_typed` and `_address` hold the password."""

    # The connection is alive while frames come, so a new one rarely helps.
    reopen_frozen_seconds = 15.0
    lost_advice = later("Check that its camera app is running, and that it is on the same network.")

    def __init__(self, address: str) -> None:
        self.name = without_secrets(address)
        self.repeats_when_still = False
        scheme = scheme_of(address)
        if scheme not in _SCHEMES:
            raise CompanionError(
                tr(
                    "{address} is no stream address: it must start with http:// or rtsp://.",
                    address=self.name,
                )
            )
        rest = address.strip().partition("://")[2]
        if not rest or rest.startswith("/"):
            raise CompanionError(tr("{address} is no stream address: it names no host.", address=self.name))
        if not has_ffmpeg():
            raise CompanionError(
                tr("This computer cannot read network streams. Use a phone’s browser instead.")
            )
        self._address = self._typed = f"{scheme}://{rest}"
        self._capture = cv2.VideoCapture()
        self._undecoded = False

    def open(self) -> None:
        silence_opencv()
        self._capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, _PARAMETERS)
        is_web = self._typed.startswith("http")
        if not self._capture.isOpened() and is_web and (found := find_stream(self._typed)):
            self._address, self._capture = found, cv2.VideoCapture(found, cv2.CAP_FFMPEG, _PARAMETERS)
        if not self._capture.isOpened():
            problem = tr(
                "No video comes from {address}. Check the address and any password.", address=self.name
            )
            raise CompanionError(f"{problem} {tr(self.lost_advice)}")
        check_size(size_of(self._capture), self.name)
        is_jpeg = format_of(self._capture) == "MJPG"
        self.repeats_when_still = not is_jpeg
        # Each JPEG stands alone, so those that nobody wants need not even be decoded.
        self._undecoded = is_jpeg and self._capture.set(cv2.CAP_PROP_FORMAT, -1)

    def grab(self) -> bool:
        return self._capture.grab()

    def retrieve(self) -> Image | None:
        retrieved, data = self._capture.retrieve()
        if not retrieved:
            return None
        return cv2.imdecode(data, cv2.IMREAD_COLOR) if self._undecoded else data

    def try_smaller(self) -> bool:
        return False

    def release(self) -> None:
        self._capture.release()
