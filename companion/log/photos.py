"""Evidence photos as JPEG, within a budget that keeps a 52-card game under 10 MB.

OpenCV is imported on first use, as reading and correcting calls needs no pixels.
"""

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.arrays import Image

CARD_PIXELS = 224
CARD_BYTES = 14_000
"""Enough to recognise a picture again when a game is resumed. 52 cards take at most 0.7 MB."""
TABLE_PIXELS = 960
TABLE_BYTES = 50_000
"""A card's index can still be read in a photo of this size."""
SMALLEST_TABLE_BYTES = 6_000
TABLE_BUDGET_BYTES = 7_500_000
SHARE_OF_WHAT_IS_LEFT = 1 / 60
"""After about 90 table photos they shrink, so that even 300 fit the budget and no turn goes without one."""
CARD_QUALITY, TABLE_QUALITY = 88, 65


def encode_card(image: "Image") -> bytes:
    return _encode(image, CARD_PIXELS, CARD_BYTES, CARD_QUALITY)


def encode_table(image: "Image", spent_bytes: int) -> bytes:
    share = (TABLE_BUDGET_BYTES - spent_bytes) * SHARE_OF_WHAT_IS_LEFT
    return _encode(image, TABLE_PIXELS, min(TABLE_BYTES, max(SMALLEST_TABLE_BYTES, share)), TABLE_QUALITY)


def decode(jpeg: bytes | None) -> "Image | None":
    """None also for a damaged photo, which is no reason to refuse a game."""
    if not jpeg:
        return None
    import cv2
    import numpy as np

    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def _encode(image: "Image", most_pixels: int, most_bytes: float, quality: int) -> bytes:
    import cv2

    scale = most_pixels / max(image.shape[:2])
    while True:
        image = _shrunk(image, scale)
        jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
        if len(jpeg) <= most_bytes:
            return jpeg
        scale = 0.93 * math.sqrt(most_bytes / len(jpeg))


def _shrunk(image: "Image", scale: float) -> "Image":
    """In steps of at most a half, where linear interpolation does not alias. INTER_AREA is far slower."""
    import cv2

    while scale < 1:
        step = max(scale, 0.5)
        height, width = (max(1, round(side * step)) for side in image.shape[:2])
        image = cv2.resize(image, (width, height), interpolation=cv2.INTER_LINEAR)
        scale /= step
    return image
