"""Decks with ranks: black playing cards, a game of coloured numbers, and cards with Latin suits."""

import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.paint import Colour, Rng, Size, filled, hsv, pick, resized, stamp
from companion.simulate.art.pips import pip_places
from companion.simulate.held_out.shapes import SOOT, WHITE, box, frame, oval, polygon, upside_down, word

NUMBER_COLOURS = {
    "red": (45, 45, 220),
    "yellow": (30, 200, 245),
    "green": (70, 165, 60),
    "blue": (200, 115, 20),
}
LATIN_SUITS = {
    "coins": (40, 185, 230),
    "cups": (55, 60, 200),
    "swords": (175, 120, 60),
    "batons": (60, 135, 70),
}
PALE_INKS: list[Colour] = [WHITE, (200, 195, 190), (110, 195, 225)]
_RED: Colour = (60, 55, 230)
_CREAM: Colour = (222, 238, 244)
_INK = (255,)


def dark_face(face: str, size: Size, pale: Colour) -> Image:
    """A standard card on black, whose clubs and spades are printed in a pale ink."""
    card = filled(size, SOOT)
    if face == "joker":
        for _ in range(2):
            for row, letter in enumerate("JOKER"):
                word(card, pale, letter, 0.11, 0.08 + 0.075 * row, 0.06)
            card = upside_down(card)
        _bust(card, pale, _RED, 4)
        return card
    rank, sign, ink = face[:-1], _french_sign(face[-1]), _RED if face[-1] in "DH" else pale
    for _ in range(2):
        card = upside_down(card)
        word(card, ink, rank, 0.115, 0.1, 0.11, 0.15)
        _print(card, ink, sign, 0.115, 0.225, 0.13)
        if rank in "JQK":
            frame(card, ink, 0.22, 0.12)
            _bust(card, pale, ink, "JQK".index(rank) + 1)
            _print(card, ink, sign, 0.31, 0.21, 0.14)
    if rank == "A":
        _print(card, ink, sign, 0.5, 0.5, 0.4)
    for x, y in pip_places(int(rank)) if rank.isdigit() else []:
        _print(card, ink, sign[::-1] if y > 0 else sign, 0.5 + 0.18 * x, 0.5 + 0.3 * y, 0.19)
    return card


def number_face(colour: str, number: str, size: Size) -> Image:
    card = _slanted_oval(size, NUMBER_COLOURS[colour], WHITE)
    for _ in range(2):
        card = upside_down(card)
        word(card, WHITE, number, 0.2, 0.14, 0.11)
    word(card, SOOT, number, 0.52, 0.51, 0.34)
    word(card, NUMBER_COLOURS[colour], number, 0.5, 0.5, 0.34)
    return card


def number_back(size: Size) -> Image:
    card = _slanted_oval(size, SOOT, NUMBER_COLOURS["red"])
    word(card, NUMBER_COLOURS["yellow"], "DUO", 0.5, 0.5, 0.17, 0.66)
    return card


def latin_face(suit: str, number: int, size: Size) -> Image:
    """From 10 up, the cards are courts."""
    card, ink, sign = filled(size, _CREAM), LATIN_SUITS[suit], _latin_sign(suit)
    frame(card, SOOT, 0.06, 0.04)
    for _ in range(2):
        card = upside_down(card)
        word(card, SOOT, str(number), 0.15, 0.09, 0.055)
    places, side = [(0.0, 0.0)], 0.62
    if number >= 10:
        _bust(card, (160, 190, 235), ink, number - 9)
        polygon(card, LATIN_SUITS["cups"], (0.3, 0.5), (0.7, 0.5), (0.78, 0.8), (0.22, 0.8))
        for x in (0.36, 0.55):
            box(card, LATIN_SUITS["swords"], x, 0.8, x + 0.09, 0.93)
        places, side = [(1.3, -0.8)], 0.28
    elif number > 1:
        places, side = pip_places(number), 0.4 if number < 4 else 0.29
    for x, y in places:
        _print(card, SOOT, sign, 0.5 + 0.21 * x, 0.5 + 0.27 * y, side + 0.03)
        _print(card, ink, sign, 0.5 + 0.21 * x, 0.5 + 0.27 * y, side)
    return card


def woven_back(rng: Rng, size: Size, dark: bool = False) -> Image:
    """Tartan, waves or rays, inside a border."""
    paper = SOOT if dark else _CREAM
    ink = pick(rng, PALE_INKS) if dark else hsv(rng.uniform(0, 360), 0.8, rng.uniform(0.35, 0.75))
    x, y = np.meshgrid(*(np.abs(np.arange(side) - (side - 1) / 2) / size[0] for side in size))
    pitch = rng.uniform(45, 90)
    weaves = [
        (np.sin(pitch * (x + y)) + np.sin(pitch * (x - y))) / 2,
        np.sin(pitch * y + 2 * np.cos(pitch * x / 2)),
        np.sin(round(pitch / 4) * 2 * np.arctan2(y, x)),
    ]
    inked = pick(rng, weaves) > (0.6 if dark else -0.5)
    inked &= (x < 0.43) & (y < size[1] / size[0] / 2 - 0.07)
    card = filled(size, paper)
    card[inked] = ink
    frame(card, ink, 0.07, 0.07 * size[0] / size[1])
    return card


def _slanted_oval(size: Size, ground: Colour, ink: Colour) -> Image:
    card = filled(size, WHITE)
    box(card, ground, 0.07, 0.045, 0.93, 0.955)
    oval(card, ink, 0.5, 0.5, 0.33, 0.58, 28)
    return card


def _bust(card: Image, skin: Colour, robe: Colour, points: int) -> None:
    """A figure in the upper half, whose hat has that many points."""
    polygon(card, robe, (0.42, 0.33), (0.62, 0.33), (0.74, 0.5), (0.28, 0.5))
    oval(card, skin, 0.52, 0.28, 0.085, 0.1)
    for left in np.linspace(0.42, 0.62, points, endpoint=False).tolist():
        polygon(card, robe, (left, 0.23), (left + 0.1 / points, 0.14), (left + 0.2 / points, 0.23))
    for x in (0.42, 0.52, 0.62):
        oval(card, SOOT, x, 0.44, 0.02, 0.04)


def _print(card: Image, ink: Colour, sign: Array, x: float, y: float, side: float) -> None:
    height, width = card.shape[:2]
    stamp(card, ink, resized(sign, (round(side * width), round(side * width * 1.1))), x * width, y * height)


def _french_sign(suit: str) -> Array:
    sign = np.zeros((96, 96), np.uint8)
    if suit == "D":
        polygon(sign, _INK, (0.5, 0), (0.92, 0.5), (0.5, 1), (0.08, 0.5))
    elif suit == "C":
        for x, y, radius in (0.5, 0.23, 0.22), (0.23, 0.58, 0.22), (0.77, 0.58, 0.22), (0.5, 0.5, 0.12):
            oval(sign, _INK, x, y, radius, radius)
    else:
        lobes, shoulder, tip = (0.27, 0.43, 1.0) if suit == "H" else (0.6, 0.44, 0.0)
        for x in (0.27, 0.73):
            oval(sign, _INK, x, lobes, 0.25, 0.24)
        polygon(sign, _INK, (0.08, shoulder), (0.5, lobes), (0.92, shoulder), (0.5, tip))
    if suit in "CS":
        polygon(sign, _INK, (0.5, 0.55), (0.66, 1), (0.34, 1))
    return sign


def _latin_sign(suit: str) -> Array:
    sign = np.zeros((96, 96), np.uint8)
    if suit == "coins":
        for radius, ink in (0.46, 255), (0.3, 0), (0.25, 255), (0.07, 0):
            oval(sign, (ink,), 0.5, 0.5, radius, radius)
    elif suit == "cups":
        polygon(sign, _INK, (0.15, 0.08), (0.85, 0.08), (0.72, 0.48), (0.28, 0.48))
        polygon(sign, _INK, (0.5, 0.3), (0.58, 0.8), (0.78, 0.94), (0.22, 0.94), (0.42, 0.8))
    elif suit == "swords":
        polygon(sign, _INK, (0.5, 0), (0.6, 0.15), (0.55, 1), (0.45, 1), (0.4, 0.15))
        box(sign, _INK, 0.25, 0.7, 0.75, 0.78)
    else:
        polygon(sign, _INK, (0.4, 0.1), (0.72, 0.16), (0.48, 1), (0.36, 0.98))
        for x, y, radius in (0.56, 0.17, 0.16), (0.36, 0.42, 0.07), (0.62, 0.58, 0.06):
            oval(sign, _INK, x, y, radius, radius)
    return sign
