"""Reads a photo from disk."""

import struct
from pathlib import Path

import cv2
import numpy as np

from companion.arrays import Image
from companion.errors import CompanionError

MAX_PIXELS = 50_000_000
# Room for an uncompressed photo of that many pixels; anything larger is refused unread.
MAX_BYTES = 6 * MAX_PIXELS
_JPEG_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def load_photo(path: Path | str) -> Image:
    """The photo, turned as its EXIF data says. `imread` is avoided: it fails on non-ASCII Windows paths."""
    data = _read(Path(path))
    # Decoding a huge image takes seconds and gigabytes, so believe the header first.
    _check_size(path, *_declared_size(data))
    try:
        image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        image = None
    if image is None:
        raise CompanionError(
            f"{path} is not an image that can be read, or is damaged. Use a JPEG or PNG file."
        )
    _check_size(path, image.shape[1], image.shape[0])
    return image


def _read(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise CompanionError(f"{path} is {'a folder' if path.is_dir() else 'a device'}, not a photo.")
        if size == 0:
            raise CompanionError(f"{path} is empty.")
        if size > MAX_BYTES:
            raise CompanionError(f"{path} is too large for a photo ({size // 10**6} MB).")
        return path.read_bytes()
    except FileNotFoundError as error:
        raise CompanionError(f"{path} does not exist.") from error
    except OSError as error:
        raise CompanionError(f"{path} cannot be read: {error.strerror}.") from error


def _check_size(path: Path | str, width: int, height: int) -> None:
    if abs(width * height) > MAX_PIXELS:
        raise CompanionError(
            f"{path} is too large: {width} × {abs(height)} pixels is over {MAX_PIXELS // 10**6} megapixels."
        )


def _declared_size(data: bytes) -> tuple[int, ...]:
    """Width and height from a PNG, GIF, BMP or JPEG header; zeros where there is none."""
    try:
        if data.startswith(b"\x89PNG"):
            return struct.unpack_from(">II", data, 16)
        if data.startswith(b"GIF8"):
            return struct.unpack_from("<HH", data, 6)
        if data.startswith(b"BM") and data[6:10] == bytes(4):
            return struct.unpack_from("<ii", data, 18)
        at = 2
        while data.startswith(b"\xff\xd8") and data[at] == 0xFF:
            if data[at + 1] in _JPEG_FRAME_MARKERS:
                return struct.unpack_from(">HH", data, at + 5)[::-1]
            at += 2 + struct.unpack_from(">H", data, at + 2)[0]
    except (struct.error, IndexError):
        pass  # Cut short: the decoder will refuse it.
    return 0, 0
