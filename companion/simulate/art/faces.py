"""The faces of playing cards, composed from an index, pips and a picture."""

from collections.abc import Callable
from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.figures import draw_figure
from companion.simulate.art.paint import Colour, Rng, Size, filled, lettering, resized, stamp
from companion.simulate.art.pips import draw_pips, pip_places


@dataclass(frozen=True)
class DeckStyle:
    """One maker's design. Across and sizes are shares of the card's width, down of its height."""

    pips: dict[str, Array] = field(default_factory=lambda: draw_pips(np.random.default_rng(0)))
    glyph: Callable[[str], Array] = lettering
    letters: str = "AJQK"
    paper: Colour = (244, 247, 248)
    red: Colour = (45, 35, 205)
    black: Colour = (30, 26, 26)
    index_at: tuple[float, float] = (0.095, 0.095)
    index_size: tuple[float, float] = (0.105, 0.16)
    index_pip: float = 0.11
    four_corners: bool = False
    pip_size: tuple[float, float] = (0.19, 0.22)
    pip_widths: tuple[float, float, float, float] = (1.08, 0.88, 1.0, 0.92)
    """Factors on the width of clubs, diamonds, hearts and spades."""
    pip_reach: tuple[float, float] = (0.2, 0.3)
    variant_layout: bool = False
    picture_reach: tuple[float, float] = (0.32, 0.4)
    picture_frame: Colour | None = (120, 70, 40)
    number_frame: Colour | None = None
    panel: Colour | None = None
    """A tint behind the pips of number cards, as in jumbo decks."""
    court_pip_at: tuple[float, float] | None = (0.29, 0.2)
    ace_scale: float = 1.3


def draw_face(
    rng: Rng, face: str, size: Size = (160, 224), style: DeckStyle | None = None, picture: Image | None = None
) -> Image:
    """A face such as "10S", "AH" or "joker". `picture`, on white, replaces a figure or an ace's pip."""
    style = style or DeckStyle()
    image = filled(size, style.paper)
    if face == "joker":
        _print_picture(image, style, draw_figure(rng, "joker") if picture is None else picture)
        for row, letter in enumerate("JOKER"):
            mask = _sized(style.glyph(letter), size, 0.08, 0.09)
            _print_twice(image, style.black, mask, style.index_at[0], 0.07 + 0.075 * row)
        return image
    rank, suit = face[:-1], face[-1]
    ink, pip = style.red if suit in "DH" else style.black, style.pips[suit]
    narrow = style.pip_widths["CDHS".index(suit)]
    big = _sized(pip, size, style.pip_size[0] * narrow, style.pip_size[1])
    if rank in "JQK":
        _print_picture(image, style, draw_figure(rng, rank) if picture is None else picture)
        _frame(image, style, style.picture_frame)
        if style.court_pip_at:
            _print_twice(image, style.paper, cv2.dilate(big, np.ones((5, 5), np.uint8)), *style.court_pip_at)
            _print_twice(image, ink, big, *style.court_pip_at)
    else:
        _frame(image, style, style.panel, filled_in=True)
        _frame(image, style, style.number_frame)
        if rank != "A":
            for x, y in pip_places(int(rank), style.variant_layout):
                at = size[0] * (0.5 + x * style.pip_reach[0]), size[1] * (0.5 + y * style.pip_reach[1])
                stamp(image, ink, big[::-1] if y > 0 else big, *at)
        elif picture is None:
            width, height = (side * style.ace_scale for side in style.pip_size)
            stamp(image, ink, _sized(pip, size, width * narrow, height), size[0] / 2, size[1] / 2)
        else:
            _print_picture(image, style, picture)
    small = _sized(pip, size, style.index_pip * narrow * 0.92, style.index_pip * 1.1)
    _print_index(image, style, dict(zip("AJQK", style.letters, strict=True)).get(rank, rank), small, ink)
    return image


def _sized(mask: Array, card: Size, width: float, height: float) -> Array:
    return resized(mask, (round(card[0] * width), round(card[0] * height)))


def _print_twice(image: Image, ink: Colour, mask: Array, x: float, y: float) -> None:
    """Print at (x, y) and again upside down in the opposite corner."""
    height, width = image.shape[:2]
    stamp(image, ink, mask, x * width, y * height)
    stamp(image, ink, mask[::-1, ::-1], (1 - x) * width, (1 - y) * height)


def _print_index(image: Image, style: DeckStyle, text: str, pip: Array, ink: Colour) -> None:
    size = image.shape[1], image.shape[0]
    (x, y), (width, height) = style.index_at, style.index_size
    glyph = _sized(style.glyph(text), size, width * {"10": 1.3, "1": 0.55, "J": 0.85}.get(text, 1), height)
    below = y + (height / 2 + style.index_pip * 0.72) * size[0] / size[1]
    for across in (x, 1 - x) if style.four_corners else (x,):
        _print_twice(image, ink, glyph, across, y)
        _print_twice(image, ink, pip, across, below)


def _box(image: Image, style: DeckStyle) -> tuple[int, int, int, int]:
    height, width = image.shape[:2]
    x, y = round(width * (0.5 - style.picture_reach[0])), round(height * (0.5 - style.picture_reach[1]))
    return x, y, width - x, height - y


def _frame(image: Image, style: DeckStyle, colour: Colour | None, filled_in: bool = False) -> None:
    if colour:
        x0, y0, x1, y1 = _box(image, style)
        cv2.rectangle(
            image, (x0, y0), (x1 - 1, y1 - 1), colour, -1 if filled_in else 1 + image.shape[1] // 250
        )


def _print_picture(image: Image, style: DeckStyle, picture: Image) -> None:
    x0, y0, x1, y1 = _box(image, style)
    image[y0:y1, x0:x1] = cv2.multiply(
        image[y0:y1, x0:x1], resized(picture, (x1 - x0, y1 - y0)), scale=1 / 255
    )
