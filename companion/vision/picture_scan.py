"""Says which cards lie face down in photos of one picture deck, and which show the same picture."""

from collections.abc import Sequence

import numpy as np

from companion.arrays import Image
from companion.vision.album import PictureAlbum
from companion.vision.backs import Backs
from companion.vision.finder import Finder, Found
from companion.vision.geometry import area
from companion.vision.scan import Scanned

# The cards of one deck are one size. A steep view makes the near ones about this much larger in area.
SIZE_SPREAD = 3.0


def scan_pictures(images: Sequence[Image], finder: Finder) -> list[list[Scanned]]:
    tables = [_of_one_size(finder.find(image)) for image in images]
    cards = [(image, found) for image, founds in zip(images, tables, strict=True) for found in founds]
    if not cards:
        return [[] for _ in images]
    backs, album = Backs.learn_from(cards), PictureAlbum()
    scanned = []
    for number, (image, found) in enumerate(cards):
        back = backs.likeness(image, found)
        face = "back" if back >= 0.5 else album.look(number, image, found).name
        scanned.append(Scanned(found.corners, face, max(back, 1 - back)))
    in_order = iter(scanned)
    return [[next(in_order) for _ in founds] for founds in tables]


def _of_one_size(founds: list[Found]) -> list[Found]:
    areas = [area(found.corners) for found in founds]
    usual = float(np.median(areas)) if areas else 0.0
    return [
        found
        for found, size in zip(founds, areas, strict=True)
        if 1 / SIZE_SPREAD < size / usual < SIZE_SPREAD
    ]
