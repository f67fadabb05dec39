"""Says which cards lie face down in photos of one picture deck, and which show the same picture."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

from companion.arrays import Image, Quad
from companion.vision.album import PictureAlbum
from companion.vision.edges import snap
from companion.vision.face_down import back_probabilities
from companion.vision.finder import Finder, Found
from companion.vision.geometry import area, shared_area
from companion.vision.inspector import Inspected, Inspector
from companion.vision.reader import Reader
from companion.vision.scan import MAX_NO_CARD, Scanned

# The cards of one deck are one size. A steep view makes the near ones about this much larger in area.
SIZE_SPREAD = 3.0
# Beyond this, an outline is likelier to be a card's emblem or half, and gives way to any of the usual size.
USUAL_SPREAD = 1.8
# Things that are no card can outnumber the cards, but stay under this share of the clearest few's certainty.
CLEAR_SHARE, CLEAREST = 0.45, 4
SAME_CARD_OVERLAP = 0.5
# Under this certainty the reader is asked too, as it alone tells a cloth's dots from round cards. Above,
# it is not: to it a plain back is much like the table.
CERTAIN = 8.0


def scan_pictures(images: Sequence[Image], finder: Finder) -> list[list[Scanned]]:
    inspector, reader, album = Inspector(), Reader(), PictureAlbum()
    tables = [_cards(image, finder, inspector, reader) for image in images]
    cards = [(image, found) for image, founds in zip(images, tables, strict=True) for found in founds]
    scanned = []
    for number, ((image, found), back) in enumerate(zip(cards, back_probabilities(cards), strict=True)):
        face = "back" if back >= 0.5 else album.look(number, image, found).name
        scanned.append(Scanned(found.corners, face, float(max(back, 1 - back))))
    in_order = iter(scanned)
    return [[next(in_order) for _ in founds] for founds in tables]


def _cards(image: Image, finder: Finder, inspector: Inspector, reader: Reader) -> list[Inspected]:
    """The clearest cards give the deck's size, and a search for that size alone finds the rest."""

    def is_card(found: Inspected) -> bool:
        return found.certainty > 0 and reader.read(image, [found.corners])[0].no_card <= MAX_NO_CARD

    founds = _inspected(image, finder.find(image), inspector)
    founds = [found for found in founds if found.certainty >= CERTAIN or is_card(found)]
    if not founds:
        return []
    clearest = sorted(found.certainty for found in founds)[-CLEAREST:]
    least = CLEAR_SHARE * statistics.median(clearest)
    usual = statistics.median(area(found.corners) for found in founds if found.certainty >= least)
    founds += filter(is_card, _inspected(image, finder.find_near(image, math.sqrt(usual / 1.4)), inspector))

    def spread(found: Inspected) -> float:
        size = area(found.corners)
        return max(size / usual, usual / size, USUAL_SPREAD)

    cards: list[Inspected] = []
    for found in sorted(founds, key=spread):
        fits = found.certainty >= least and spread(found) < SIZE_SPREAD
        if fits and not any(_overlap(found.corners, card.corners) for card in cards):
            cards.append(found)
    return cards


def _inspected(image: Image, proposals: Sequence[Found], inspector: Inspector) -> list[Inspected]:
    seen = inspector.inspect(image, [found.corners for found in proposals])
    return [
        replace(card, corners=snap(image, card.corners), proposed=found.score)
        for card, found in zip(seen, proposals, strict=True)
    ]


def _overlap(one: Quad, other: Quad) -> bool:
    return shared_area(one, other) > SAME_CARD_OVERLAP * min(area(one), area(other))
