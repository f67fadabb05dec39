"""Pips, court pictures and index letters, cut from decks and fonts to be composed anew."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from companion.arrays import Array, Image
from companion.simulate.art.paint import Rng, pick, resized, rounded_mask, to_bytes, trimmed


@dataclass(frozen=True)
class Court:
    """A court picture on white, in three cuts."""

    framed: Image
    """The middle, with the suit's own pips."""
    bare: Image
    """The middle without the pips."""
    wide: Image
    """Nearly the whole card, without its corners."""
    pip_on_left: bool


def on_white(card: Image) -> Image:
    paper = np.percentile(card[::4, ::4].reshape(-1, 3), 92, axis=0)
    return to_bytes(card * (257 / paper))


def cut_pip(three: Image) -> Array:
    """The middle pip of a three, as a mask."""
    middle = 255 - on_white(three)[80:144, 48:112].min(axis=2)
    ink = to_bytes((middle - 30.0) * 290 / middle.max())
    return trimmed(resized(ink, (128, 128)))


def cut_court(card: Image, suit: str) -> Court:
    card = on_white(card)
    framed = card[18:-18, 28:-28]
    blue, green, red = cv2.split(framed[:44])
    ink = (red > 150) & (green < 90) & (blue < 110) if suit in "DH" else framed[:44].max(axis=2) < 90
    solid = cv2.erode(ink.astype(np.uint8), np.ones((5, 5), np.uint8))
    left, right = int(solid[:, :30].sum()), int(solid[:, -30:].sum())
    bare, wide = framed.copy(), card[8:-8, 9:-9].copy()
    for view in (bare, bare[::-1, ::-1]):
        if left >= right / 2:
            view[:44, :33] = 255
        if right >= left / 2:
            view[:44, -33:] = 255
    for view in (wide, wide[::-1], wide[:, ::-1], wide[::-1, ::-1]):
        view[:44, :44] = view[:60, :20] = 255
    return Court(framed, bare, wide, left >= right)


@cache
def _letter(font: Path, text: str) -> Array:
    page = Pillow.new("L", (130, 110))
    ImageDraw.Draw(page).text((20, 80), text, 255, ImageFont.truetype(font, 64), anchor="ls")
    return trimmed(np.array(page))


def index_glyph(rng: Rng, font: Path, text: str) -> Array:
    """An index as makers cut it: often a stroke for the 1 of 10, a boxy 0, a short Q and a barred J."""
    if text == "10":
        zero = resized(_ring(rng) if rng.random() < 0.3 else _letter(font, "0"), (30, 48))
        bar = np.full((48, rng.integers(5, 9)), 255, np.uint8)
        one = pick(rng, [bar, bar, resized(_letter(font, "1"), (17, 48))])
        glyph = np.hstack([one, np.zeros((48, rng.integers(3, 8)), np.uint8), zero])
    elif text == "Q" and rng.random() < 0.5:
        glyph = np.pad(_ring(rng), ((0, 4), (3, 5)))
        start = pick(rng, [(18, 32), (0, 32), (14, 36)])
        cv2.line(glyph, start, (39, int(rng.integers(42, 51))), (255,), 5, cv2.LINE_AA)
    elif text == "J" and rng.random() < 0.35:
        glyph = _hook(rng)
    else:
        glyph = _letter(font, text)
    weight = pick(rng, [1, 1, 1, 2, 3, 4, 5])
    return trimmed(cv2.dilate(np.pad(glyph, 3), np.ones((weight, weight), np.uint8)))


def _hook(rng: Rng) -> Array:
    """The lower part of a ring with its right side drawn up, under a bar that may reach as far as it."""
    glyph, stroke = np.pad(_ring(rng), ((0, 0), (0, 8))), int(rng.integers(5, 10))
    glyph[: rng.integers(26, 38)] = 0
    glyph[:38, 32 - stroke : 32] = glyph[:stroke, rng.integers(0, 20) : rng.integers(32, 41)] = 255
    return glyph


def _ring(rng: Rng) -> Array:
    radius, stroke = rng.uniform(9, 16), int(rng.integers(5, 8))
    hole = rounded_mask((32 - 2 * stroke, 48 - 2 * stroke), radius - stroke)
    return np.asarray(rounded_mask((32, 48), radius) & ~np.pad(hole, stroke))
