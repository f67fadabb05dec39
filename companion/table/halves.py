"""Joins the halves of a back: where a table's pattern lines up with its print, each can pass for a card."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.arrays import Image
from companion.table.choose import Deal
from companion.table.eyes import SURE, Eyes
from companion.table.layout import Layout
from companion.table.track import middle, size
from companion.vision.geometry import area, shared_area
from companion.vision.inspector import Inspected

# Sizes in shares of the neighbours'. Two whole cards together make 1.4.
LARGEST_HALF, LARGEST_WHOLE = 0.92, 1.25
WITHIN = 0.7


def join_halves(eyes: Eyes, image: Image, deal: Deal, founds: Sequence[Inspected]) -> Deal:
    """The other half may be any of the `founds`."""
    cards, layout = list(deal.cards), Layout([card.corners for card in deal.cards])
    for half in deal.cards:
        at = middle(half.corners)
        usual = layout.usual_width(at)
        if size(half.corners) > LARGEST_HALF * usual or not any(card is half for card in cards):
            continue
        for other in founds:
            beside = other is not half and math.dist(at, middle(other.corners)) < 1.2 * usual
            if (
                beside
                and deal.back.likeness(other) >= 0.5
                and (whole := _join(eyes, image, half, other, usual))
            ):
                cards = [*(card for card in cards if not _holds(whole, card)), whole]
                break
    return replace(deal, cards=tuple(cards))


def _join(eyes: Eyes, image: Image, one: Inspected, other: Inspected, usual: float) -> Inspected | None:
    both = cv2.boxPoints(cv2.minAreaRect(np.vstack([one.corners, other.corners])))
    if size(both) > LARGEST_WHOLE * usual * 1.1:
        return None
    whole = eyes.inspect(image, both)
    fits = whole.score >= SURE and size(whole.corners) <= LARGEST_WHOLE * usual
    return (
        replace(whole, proposed=one.proposed)
        if fits and _holds(whole, one) and _holds(whole, other)
        else None
    )


def _holds(whole: Inspected, part: Inspected) -> bool:
    return shared_area(whole.corners, part.corners) >= WITHIN * area(part.corners)
