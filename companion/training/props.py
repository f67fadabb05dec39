"""What lies on a training table besides playing cards: the surface, clutter and children's cards."""

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art import optics
from companion.simulate.art.backs import PAPER
from companion.simulate.art.paint import (
    Rng,
    Size,
    any_colour,
    any_word,
    cut_out,
    filled,
    hsv,
    pick,
    resized,
    rounded_mask,
    scaled,
    stamp,
    to_bytes,
)
from companion.simulate.art.pips import draw_pips
from companion.simulate.art.tables import draw_table
from companion.training.library import Library

_TABLE_MIX = ["wood"] * 5 + ["white"] * 4 + ["cloth"] * 4 + ["checked", "tiles", "patterned"] * 2


def any_surface(rng: Rng, library: Library, size: Size, card_width: float) -> Image:
    chance = rng.random()
    if chance < 0.72:
        return draw_table(rng, size, pick(rng, _TABLE_MIX), card_width)
    return _patch(rng, pick(rng, library.textures if chance < 0.91 else library.photos), size)


def striped_cloth(rng: Rng, size: Size, card_width: float) -> Image:
    """Bold stripes or gingham, whose edges are far stronger than a card's."""
    period = max(card_width * np.exp(rng.uniform(np.log(0.12), np.log(1.2))), 3)
    pale = hsv(rng.uniform(0, 360), rng.uniform(0, 0.15), rng.uniform(0.6, 1))
    colours = np.array([pale, *(any_colour(rng) for _ in range(pick(rng, [1, 1, 1, 2, 3])))], np.float32)
    ends = np.sort(rng.uniform(0.15, 0.85, len(colours) - 1))
    across, down = (colours[np.searchsorted(ends, np.arange(side) / period % 1)] for side in size)
    woven = pick(rng, [0, 0, 0.5])
    return to_bytes((1 - woven) * across[None] + woven * down[:, None])


def line_print(rng: Rng, size: Size) -> Image:
    """A back of stripes, rings or spokes in two inks. Each line is an edge as sharp as the card's own."""
    width, height = size
    y, x = (np.indices((height, width), np.float32) - np.reshape([height, width], (2, 1, 1)) / 2) / width
    lines, slant = rng.uniform(3, 15), pick(rng, [0, 0, np.pi / 2, np.pi / 4, rng.uniform(0, np.pi)])
    along, across = x * np.cos(slant) + y * np.sin(slant), x * np.sin(slant) - y * np.cos(slant)
    stripes = lines * along + pick(rng, [0, 0, 0, 0.3]) * np.sin(rng.uniform(10, 50) * across)
    rings = lines * pick(rng, [np.hypot(x, y), np.maximum(np.abs(x), np.abs(y) * width / height)])
    spokes = round(3 * lines) * np.arctan2(y, x) / (2 * np.pi) + pick(rng, [0, 0, 0.5]) * rings
    phase = pick(rng, [stripes, stripes, stripes, rings, spokes, spokes]) * pick(rng, [1, 1, 0.5]) + 0.25
    inks = np.array([pick(rng, [PAPER, PAPER, (25, 25, 25), any_colour(rng)]), any_colour(rng)], np.uint8)
    image: Image = inks[(phase % 1 < rng.uniform(0.25, 0.8)).astype(int)]
    if rng.random() < 0.6:
        border = int(width * rng.uniform(0.06, 0.2))
        cv2.rectangle(image, (0, 0), (width - 1, height - 1), inks[pick(rng, [0, 0, 1])].tolist(), border)
    return image


def print_dots(rng: Rng, table: Image, unit: float) -> None:
    """Make a square piece of table a dotted cloth, in place."""
    step, colours = unit * rng.uniform(0.4, 2), [any_colour(rng) for _ in range(pick(rng, [1, 1, 3]))]
    if rng.random() < 0.4:  # A bare place then looks much like a playing card.
        table[:] = cv2.addWeighted(table, 0.1, filled((len(table),) * 2, PAPER), 0.9, 0)
        colours = pick(rng, [colours, [(25, 25, 25)], [(40, 40, 200)]])
    radius = int(step * rng.uniform(0.15, 0.42))
    for row, column in np.ndindex(*[int(len(table) / step) + 2] * 2):
        at = int((column + row % 2 / 2) * step), int(row * step)
        cv2.circle(table, at, radius, pick(rng, colours), -1, cv2.LINE_AA)


def _patch(rng: Rng, source: Image, size: Size) -> Image:
    warp = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.uniform(0.5, 1.5))
    warp[:, 2] = rng.uniform(0, source.shape[1::-1])
    patch = cv2.warpAffine(source, warp, size, flags=cv2.WARP_INVERSE_MAP | 1, borderMode=cv2.BORDER_REFLECT)
    return optics.saturate(patch, rng.uniform(0.2, 1.1))


def print_stamp(rng: Rng, library: Library, image: Image, side: float, x: float, y: float) -> None:
    picture = pick(rng, library.stamps)
    scale = side / max(picture.shape[:2])
    picture = resized(picture, (int(picture.shape[1] * scale), int(picture.shape[0] * scale)))
    stamp(image, picture[..., :3].copy(), picture[..., 3], x, y)


def picture_face(rng: Rng, library: Library, size: Size) -> Image:
    """The face of a children's card."""
    width, height = size
    chance = rng.random()
    if chance < 0.2:
        image = _patch(rng, pick(rng, library.photos), size)
    else:
        image = filled(
            size, PAPER if chance < 0.5 else hsv(rng.uniform(0, 360), rng.random(), rng.uniform(0.6, 1))
        )
        if chance > 0.8:
            image[int(height * rng.uniform(0.3, 0.8)) :] = any_colour(rng)
    for _ in range(pick(rng, [0, 0, 0, 1, 3])):
        print_stamp(rng, library, image, min(size) * rng.uniform(0.3, 0.8), *rng.uniform(0, size))
    print_stamp(rng, library, image, min(size) * rng.uniform(0.6, 1.15), width / 2, height / 2)
    if rng.random() < 0.4:
        colour = PAPER if rng.random() < 0.5 else any_colour(rng)
        cv2.rectangle(image, (0, 0), (width - 1, height - 1), colour, int(min(size) * rng.uniform(0.06, 0.2)))
    return image


def printed_on(rng: Rng, library: Library, ground: Image) -> Image:
    """A face on the same wood or card as the back, often small and faint."""
    face, (height, width) = ground.copy(), ground.shape[:2]
    x, y = rng.normal((width / 2, height / 2), width * 0.04)
    print_stamp(rng, library, face, width * rng.uniform(0.45, 0.9), x, y)
    return cv2.addWeighted(face, (strength := min(rng.uniform(0.4, 1.5), 1)), ground, 1 - strength, 0)


def with_emblem(rng: Rng, library: Library, back: Image, corner: float = 0.5) -> Image:
    """Some makers print a picture on the back too, often on a pale field with corners this round."""
    back, (height, width) = back.copy(), back.shape[:2]
    side = int(width * rng.uniform(0.55, 0.92))
    if rng.random() < 0.7:
        field = rounded_mask((side, side), side * corner)
        stamp(back, hsv(rng.uniform(20, 70), rng.uniform(0, 0.25), 0.96), field, width / 2, height / 2)
    print_stamp(rng, library, back, side * 0.9, width / 2, height / 2)
    return back


def loot_face(rng: Rng, library: Library, size: Size) -> Image:
    """A face with two separate pictures, either of which could pass for a card of its own."""
    width, height = size
    pale = hsv(rng.uniform(0, 360), rng.uniform(0, 0.2), rng.uniform(0.88, 1))
    image = filled(size, pale if rng.random() < 0.85 else any_colour(rng))
    ground = pick(rng, ["plain"] * 4 + ["line", "line", "halves", "panels", "room", "room", "photo"])
    if ground == "line":
        inset = int(width * rng.uniform(0, 0.2))
        cv2.line(image, (inset, height // 2), (width - inset, height // 2), scaled(pale, rng.uniform(0, 0.9)))
    elif ground == "halves":
        image[height // 2 :] = hsv(rng.uniform(0, 360), rng.uniform(0, 0.5), rng.uniform(0.7, 1))
    elif ground == "panels":
        panel = rounded_mask((int(width * 0.86), int(height * 0.43)), width * rng.uniform(0, 0.4))
        for y in (0.27, 0.73):
            stamp(image, hsv(rng.uniform(0, 360), rng.uniform(0, 0.4), 0.95), panel, width / 2, height * y)
    elif ground == "room":
        for _ in range(rng.integers(2, 6)):
            (x0, x1), (y0, y1) = (
                np.sort(rng.integers(-side // 2, side * 3 // 2, 2)).clip(0) for side in size
            )
            image[y0:y1, x0:x1] = hsv(rng.uniform(0, 360), rng.uniform(0, 0.5), rng.uniform(0.5, 1))
    elif ground == "photo":
        image = cv2.addWeighted(image, 0.4, _patch(rng, pick(rng, library.photos), size), 0.6, 0)
    side, aside = min(width, height / 2) * rng.uniform(0.65, 1.05), pick(rng, [0, 0, 0.08, 0.17])
    for way in (-1, 1):
        print_stamp(rng, library, image, side, width * (0.5 + way * aside), height * (0.5 + way * 0.235))
    return image


def add_clutter(rng: Rng, library: Library, image: Image, unit: float) -> None:
    """Draw one thing that is no card, in place; `unit` is a card's width."""
    height, width = image.shape[:2]
    x, y = rng.uniform(0, width), rng.uniform(0, height)
    kind = pick(rng, ["toy", "toy", "toy", "chips", "keyboard", "cable", "words", "sheet", "sheet", "blob"])
    if kind == "toy":
        print_stamp(rng, library, image, unit * rng.uniform(0.6, 3), x, y)
    elif kind == "chips":
        for _ in range(rng.integers(1, 5)):
            _chip(rng, image, unit * rng.uniform(0.25, 0.5), x + rng.normal(0, unit), y + rng.normal(0, unit))
    elif kind == "keyboard":
        keys = _keyboard(rng, int(unit * rng.uniform(0.3, 1.1)) + 4)
        stamp(image, keys, np.full(keys.shape[:2], 255, np.uint8), x, y)
    elif kind == "cable":
        points = (rng.normal(0, unit, (4, 2)).cumsum(axis=0) + np.array([x, y])).astype(np.int32)
        cv2.polylines(
            image, [points], False, any_colour(rng), int(unit * rng.uniform(0, 0.2)) + 1, cv2.LINE_AA
        )
    elif kind == "words":
        word = resized(any_word(rng, 6), (int(unit * rng.uniform(1, 3)), int(unit * rng.uniform(0.2, 0.7))))
        stamp(image, any_colour(rng), word, x, y)
    elif kind == "sheet":  # A mat, a sheet of paper or the table's own edge: too large for a card.
        size = int(width * rng.uniform(0.7, 1.3)), int(height * rng.uniform(0.7, 1.3))
        x, y = x + np.sign(x - width / 2) * width / 4, y + np.sign(y - height / 2) * height / 4
        stamp(image, any_surface(rng, library, size, unit), rounded_mask(size, unit * rng.random()), x, y)
    else:
        axes = int(unit * rng.uniform(0.8, 2)), int(unit * rng.uniform(0.1, 0.5))
        cv2.ellipse(
            image, (int(x), int(y)), axes, rng.uniform(0, 180), 0, 360, any_colour(rng), -1, cv2.LINE_AA
        )


def lookalike(rng: Rng, library: Library) -> Array:
    """A BGRA sprite of something that the finder may take for a card: a chip, a key, a note or a toy."""
    kind = pick(rng, ["chip", "chip", "key", "note", "toy", "toy"])
    if kind == "toy":
        return pick(rng, library.stamps)
    image = filled((96, 96), hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.1, 1)))
    if kind == "chip":
        _chip(rng, image, 48, 48, 48)
        if rng.random() < 0.6:
            stamp(image, any_colour(rng), resized(pick(rng, list(draw_pips(rng).values())), (18, 18)), 48, 48)
        return cut_out(image, 0.5)
    for _ in range(rng.integers(0, 3)):
        word = any_word(rng, 1 if kind == "key" else 6)
        size = (20, 26) if kind == "key" else (70, 12)
        stamp(image, hsv(0, 0, pick(rng, [0.1, 0.9])), resized(word, size), *rng.uniform(28, 68, 2))
    return cut_out(image, rng.uniform(0, 0.3))


def _chip(rng: Rng, image: Image, radius: float, x: float, y: float) -> None:
    at, colour, axes = (int(x), int(y)), any_colour(rng), (int(radius), int(radius))
    cv2.circle(image, at, axes[0], colour, -1, cv2.LINE_AA)
    for start in range(0, 360, pick(rng, [45, 60])):
        cv2.ellipse(image, at, axes, 0, start, start + 22, PAPER, -1, cv2.LINE_AA)
    cv2.circle(image, at, int(radius * 0.75), colour, -1, cv2.LINE_AA)
    cv2.circle(image, at, int(radius * rng.uniform(0.4, 0.7)), PAPER, pick(rng, [-1, -1, 1]), cv2.LINE_AA)
    for angle in np.linspace(0, 2 * np.pi, pick(rng, [0, 6, 8]), endpoint=False):
        dot = int(x + radius * 0.45 * np.cos(angle)), int(y + radius * 0.45 * np.sin(angle))
        cv2.circle(image, dot, int(radius * 0.08), scaled(colour, 0.6), -1, cv2.LINE_AA)


def _keyboard(rng: Rng, pitch: int) -> Array:
    cap = hsv(0, 0, pick(rng, [0.12, 0.2, 0.2, 0.9]))
    board = filled((pitch * 9, pitch * 4), scaled(cap, pick(rng, [0.4, 0.7])))
    key = rounded_mask((int(pitch * 0.86),) * 2, pitch / 10)
    for row, column in np.ndindex(4, 9):
        x, y = (column + 0.5 + 0.3 * row % 1) * pitch, (row + 0.5) * pitch
        stamp(board, cap, key, x, y)
        letter = resized(any_word(rng, 1), (pitch // 4, pitch // 3))
        stamp(board, hsv(0, 0, 1 - cap[0] / 255), letter, x - pitch / 8, y - pitch / 8)
    return board
