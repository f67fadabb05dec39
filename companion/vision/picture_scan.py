"""Says which cards lie face down in photos of one picture deck, and which show the same picture."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.arrays import Image
from companion.vision.album import PictureAlbum
from companion.vision.backs import Backs
from companion.vision.deck_back import DeckBack
from companion.vision.edges import snap
from companion.vision.finder import Finder
from companion.vision.geometry import area
from companion.vision.inspector import Inspected, Inspector
from companion.vision.scan import Scanned

# The cards of one deck are one size. A steep view makes the near ones about this much larger in area.
SIZE_SPREAD = 3.0


def scan_pictures(images: Sequence[Image], finder: Finder) -> list[list[Scanned]]:
    inspector = Inspector()
    tables = [_of_one_size(_inspected(image, finder, inspector)) for image in images]
    cards = [(image, found) for image, founds in zip(images, tables, strict=True) for found in founds]
    if not cards:
        return [[] for _ in images]
    backs, album = Backs(DeckBack([found for _, found in cards]), cards), PictureAlbum()
    scanned = []
    for number, (image, found) in enumerate(cards):
        back = backs.likeness(image, found)
        face = "back" if back >= 0.5 else album.look(number, image, found).name
        scanned.append(Scanned(found.corners, face, max(back, 1 - back)))
    in_order = iter(scanned)
    return [[next(in_order) for _ in founds] for founds in tables]


def _inspected(image: Image, finder: Finder, inspector: Inspector) -> list[Inspected]:
    seen = inspector.inspect(image, [found.corners for found in finder.find(image)])
    return [replace(found, corners=snap(image, found.corners)) for found in seen]


def _of_one_size(founds: list[Inspected]) -> list[Inspected]:
    areas = [area(found.corners) for found in founds]
    usual = float(np.median(areas)) if areas else 0.0
    return [
        found
        for found, size in zip(founds, areas, strict=True)
        if 1 / SIZE_SPREAD < size / usual < SIZE_SPREAD
    ]
