"""Reads a photo from disk."""

import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pi_heif
import PIL.Image
from PIL import ImageOps

from companion.arrays import Image, Quad
from companion.errors import CompanionError

MAX_PIXELS = 65_000_000
"""Above a phone's 48, 50 or 64 megapixels. Pillow takes four bytes for each."""
MAX_JPEG_PIXELS = 250_000_000
"""Above a phone's 200 megapixels. A JPEG, unless it is progressive, can be decoded at a part of its size."""
WORKING_PIXELS = 4096 * 3072
"""Larger photos are scaled down to this, as searching one takes about 25 bytes for each pixel."""
# Left to itself, Pillow would also hand a PostScript file to Ghostscript.
_FORMATS = ("JPEG", "HEIF", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM", "JPEG2000")
_READING = threading.Lock()

pi_heif.register_heif_opener()


@dataclass(frozen=True)
class Photo:
    image: Image
    """Turned as its EXIF data says, and of at most about `WORKING_PIXELS`."""
    zoom: float
    """The file's pixels for each of the image's."""

    def in_file(self, corners: Quad) -> Quad:
        return corners if self.zoom == 1 else ((corners + 0.5) * self.zoom - 0.5).astype(np.float32)


def load_photo(path: Path | str) -> Image:
    """For callers that need no places in the file's own pixels."""
    return read_photo(path).image


def read_photo(path: Path | str) -> Photo:
    _check_file(Path(path))
    try:
        with _own_limits(), PIL.Image.open(path, formats=_FORMATS) as photo:
            _check_size(path, photo)
            longest = max(photo.size)
            share = math.sqrt(WORKING_PIXELS / (photo.width * photo.height))
            photo.thumbnail((photo.width * share, photo.height * share), PIL.Image.Resampling.BOX, 1.0)
            ImageOps.exif_transpose(photo, in_place=True)
            return Photo(_pixels(photo), longest / max(photo.size))
    except CompanionError:
        raise
    except Exception as error:  # Each of Pillow's decoders has errors of its own.
        raise CompanionError(
            f"{path} is not an image that can be read, or is damaged. Use a JPEG, HEIC or PNG file."
        ) from error


def _pixels(photo: PIL.Image.Image) -> Image:
    if photo.mode.startswith("I"):  # Pillow would clip 16 bits of grey to white.
        photo = PIL.Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    return cv2.cvtColor(np.asarray(photo.convert("RGB")), cv2.COLOR_RGB2BGR)


@contextmanager
def _own_limits() -> Iterator[None]:
    """Pillow's limit is too low for phones. It is the whole process's, so it is put back."""
    with _READING, warnings.catch_warnings(action="ignore"):
        limit, PIL.Image.MAX_IMAGE_PIXELS = PIL.Image.MAX_IMAGE_PIXELS, None
        try:
            yield
        finally:
            PIL.Image.MAX_IMAGE_PIXELS = limit


def _check_file(path: Path) -> None:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise CompanionError(f"{path} is {'a folder' if path.is_dir() else 'a device'}, not a photo.")
        if size == 0:
            raise CompanionError(f"{path} is empty.")
        path.open("rb").close()
    except FileNotFoundError as error:
        raise CompanionError(f"{path} does not exist.") from error
    except OSError as error:
        raise CompanionError(f"{path} cannot be read: {error.strerror}.") from error


def _check_size(path: Path | str, photo: PIL.Image.Image) -> None:
    """Only the header has been read so far."""
    shrinks = photo.format in ("JPEG", "MPO") and not photo.info.get("progressive")
    limit = MAX_JPEG_PIXELS if shrinks else MAX_PIXELS
    if photo.width * photo.height > limit:
        raise CompanionError(
            f"{path} is too large: {photo.width} × {photo.height} pixels is over {limit // 10**6} megapixels."
        )
