"""Says which cards lie face down in photos of one picture deck, and which show the same picture."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.arrays import Image
from companion.vision.album import PictureAlbum
from companion.vision.backs import Backs
from companion.vision.edges import snap
from companion.vision.finder import Finder, Found
from companion.vision.geometry import area, centre, width
from companion.vision.scan import Scanned

# The cards of one deck are one size. A steep view makes the near ones about this much larger in area.
SIZE_SPREAD = 3.0
# Neighbours differ by less than this, so a smaller outline has taken part of the picture for the table.
SHORT_OUTLINE = 0.92
NEIGHBOURS = 4
# Each side in turn is moved out by this share of the card, to look for its edge from there.
REACH = 0.22


def scan_pictures(images: Sequence[Image], finder: Finder) -> list[list[Scanned]]:
    tables = [_mended(image, _of_one_size(finder.find(image))) for image in images]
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


def _mended(image: Image, founds: list[Found]) -> list[Found]:
    if len(founds) <= NEIGHBOURS:
        return founds
    middles = np.array([centre(found.corners) for found in founds])
    areas = np.array([area(found.corners) for found in founds])
    nearest = np.linalg.norm(middles[:, None] - middles, axis=2).argsort(axis=1)[:, 1 : NEIGHBOURS + 1]
    return [
        _grown(image, found, usual) if size < SHORT_OUTLINE * usual else found
        for found, size, usual in zip(founds, areas, np.median(areas[nearest], axis=1), strict=True)
    ]


def _grown(image: Image, found: Found, usual_area: float) -> Found:
    """Of the outlines that lie on edges, the one that is most like its neighbours in size."""
    outlines = [found.corners]
    for side in range(4):
        moved, ends = found.corners.copy(), [side, (side + 1) % 4]
        moved[ends] += REACH * (moved[ends] - moved[[side - 1, (side + 2) % 4]])
        snapped = snap(image, moved)
        # A side that has stayed where it was put has found no edge.
        if not np.allclose(snapped[ends], moved[ends], atol=0.01 * width(moved)):
            outlines.append(snapped)
    return replace(found, corners=min(outlines, key=lambda corners: abs(area(corners) - usual_area)))
