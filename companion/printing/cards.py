"""What is on the cards of the printable deck, and how they look."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.errors import CompanionError

CARD_MM = (56, 80)
"""Nine of these, with cut marks, fit inside a printer's margins on both A4 and Letter."""
FACE_BGR = (255, 255, 255)
CREDIT = "Pictures: Twemoji, © Twitter, Inc. and other contributors, creativecommons.org/licenses/by/4.0"


@dataclass(frozen=True)
class Pack:
    """One of the game's two decks."""

    name: str
    back_bgr: tuple[int, int, int]
    loot: tuple[str, ...]
    """Neighbours share a card, so they are ordered to differ in colour."""


# fmt: off
PACKS = (
    Pack("blue", (190, 105, 30), (
        "apple", "whale", "banana", "grapes", "carrot", "frog", "pig", "football", "key", "tree", "car",
        "gem", "teddy", "rainbow", "bee", "umbrella", "guitar", "house", "rocket", "cake", "sock",
    )),
    Pack("green", (70, 145, 45), (
        "strawberry", "penguin", "crown", "butterfly", "fox", "turtle", "octopus", "sunflower", "elephant",
        "mushroom", "cactus", "flamingo", "sailboat", "pizza", "fish", "drum", "star", "bicycle", "icecream",
        "tractor", "present",
    )),
)
# fmt: on


def spread(loot: tuple[str, ...]) -> list[tuple[str, str]]:
    """Join the pieces in a ring, each on two cards: whatever is left in the centre, someone can take it."""
    return list(zip(loot, loot[1:] + loot[:1], strict=True))


@cache
def picture(name: str) -> Array:
    """One of the shipped pictures, in BGRA."""
    path = Path(__file__).parent / "pictures" / f"{name}.png"
    try:
        image = cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), cv2.IMREAD_UNCHANGED)
    except (OSError, cv2.error):
        image = None
    if image is None:
        raise CompanionError(f"The picture {path} is missing or damaged. Please install the program again.")
    return image


def paste(card: Image, art: Array, x: float, y: float, side: float) -> None:
    """Put a square BGRA picture on the card. Its middle and its side are shares of the card and its width."""
    height, width = card.shape[:2]
    size = round(side * width)
    left, top = round(x * width - size / 2), round(y * height - size / 2)
    alpha = art[..., 3:].astype(np.float32) / 255
    # Weighting the colours before scaling keeps the colour of transparent pixels out of the edges.
    scaled = cv2.resize(np.dstack([art[..., :3] * alpha, alpha]), (size, size), interpolation=cv2.INTER_AREA)
    below = card[top : top + size, left : left + size]
    below[:] = np.clip(below * (1 - scaled[..., 3:]) + scaled[..., :3] + 0.5, 0, 255)


def draw_loot(pieces: tuple[str, str], size: tuple[int, int]) -> Image:
    card = _blank(size, FACE_BGR)
    for piece, y in zip(pieces, (0.27, 0.73), strict=True):
        paste(card, picture(piece), 0.5, y, min(0.4 * size[1] / size[0], 0.8))
    return card


def draw_thief(pack: Pack, size: tuple[int, int]) -> Image:
    """The back. Its colour runs to the edge, so that a printer's slip between the two sides marks no card."""
    card = _blank(size, pack.back_bgr)
    pale = [0.2 * channel + 0.8 * 255 for channel in pack.back_bgr]
    cv2.circle(card, (size[0] // 2, size[1] // 2), round(0.4 * size[0]), pale, -1, cv2.LINE_AA)
    paste(card, picture("thief"), 0.5, 0.5, 0.62)
    paste(card, picture("bag"), 0.7, 0.5 + 0.28 * size[0] / size[1], 0.32)
    return card


def draw_bag(size: tuple[int, int], ground_bgr: tuple[int, int, int] = FACE_BGR) -> Image:
    card = _blank(size, ground_bgr)
    paste(card, picture("bag"), 0.5, 0.5, 0.75)
    return card


def _blank(size: tuple[int, int], bgr: tuple[int, int, int]) -> Image:
    return np.full((size[1], size[0], 3), bgr, np.uint8)
