"""Public-domain drawings from Debian's openclipart-png, split into those to train on and to measure on."""

import struct
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.arrays import Array
from companion.errors import CompanionError
from companion.simulate.art.paint import resized

FOLDER = Path("/usr/share/openclipart/png")
SUBJECTS = ("animals", "food", "office", "people", "plants", "recreation", "tools", "transportation")
HELD_OUT_EVERY = 6
# The collection holds a few posters that take gigabytes to decode.
MOST_PIXELS = 1_000_000
SIDE = 96


@cache
def clipart(held_out: bool) -> list[Array]:
    """BGRA sprites."""
    paths = [path for subject in SUBJECTS for path in sorted((FOLDER / subject).rglob("*.png"))]
    if not paths:
        raise CompanionError(f"No pictures in {FOLDER}. Training needs: apt-get install openclipart-png")
    paths = [path for path in paths if not path.is_symlink() and "cards" not in path.parts]
    sprites = (_load(path) for at, path in enumerate(paths) if (at % HELD_OUT_EVERY == 0) == held_out)
    return [sprite for sprite in sprites if sprite is not None]


def _load(path: Path) -> Array | None:
    data = path.read_bytes()
    width, height = struct.unpack(">2I", data[16:24])
    if width * height > MOST_PIXELS:
        return None
    image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if image is None or image.shape[2:] != (4,) or image.dtype != np.uint8:
        return None
    x, y, width, height = cv2.boundingRect(image[..., 3].copy())
    if min(width, height) < max(24, max(width, height) / 3):
        return None
    scale = SIDE / max(width, height)
    sprite = resized(image[y : y + height, x : x + width], (round(width * scale), round(height * scale)))
    return sprite if sprite[..., 3].mean() > 50 else None
