"""Looks for the rest of a deal, once its back and the shape of its cards are known.

Of a long tile, or of a back in the table's own colour, the finder may propose only the emblem.
"""

import math
from dataclasses import replace

import cv2
import numpy as np

from companion.arrays import Image, Quad
from companion.table.choose import Deal
from companion.table.events import Point
from companion.table.eyes import SURE, Eyes
from companion.table.layout import Layout
from companion.table.track import SIZE_RANGE, UNTOUCHED_COVER, middle, size
from companion.vision.backs import PLAINLY_BACK
from companion.vision.geometry import area, shared_area
from companion.vision.inspector import Inspected

# Emblems are found best by a search for cards of this share of the width.
EMBLEM_SHARE = 0.7
MOST_TRIED = 16
NEIGHBOURS = 6
TURNS_DEGREES = (0, 45, 90, 135)
OVERLAP = 0.2
APART_CARD_WIDTHS = 3.5


def missing_cards(eyes: Eyes, image: Image, deal: Deal) -> list[Inspected]:
    cards = list(deal.cards)
    width = Layout([card.corners for card in cards]).card_width
    proposals = eyes.propose(image, width) + eyes.propose(image, EMBLEM_SHARE * width)
    tried: list[Point] = []
    middles = np.array([middle(card.corners) for card in cards])
    for proposal in sorted(proposals, key=lambda found: -found.score):
        at = middle(proposal.corners)
        gaps = np.linalg.norm(middles - at, axis=1) / width
        near = [cards[index] for index in np.argsort(gaps)[:NEIGHBOURS]]
        known = any(math.dist(at, point) < 0.3 * width for point in tried) or _overlaps(
            proposal.corners, near
        )
        if known or gaps.min() > APART_CARD_WIDTHS or not eyes.in_play_area(at):
            continue
        like = near[0].corners
        looks = [eyes.inspect(image, _laid(like, at, degrees)) for degrees in TURNS_DEGREES]
        backs = [look for look in looks if _is_back(look, like, deal) and not _overlaps(look.corners, near)]
        if backs:
            cards.append(replace(max(backs, key=lambda look: look.score), proposed=proposal.score))
            middles = np.vstack([middles, middle(cards[-1].corners)])
        tried.append(at)
        if len(tried) - (len(cards) - len(deal.cards)) >= MOST_TRIED:
            break
    return cards[len(deal.cards) :]


def _laid(corners: Quad, at: Point, degrees: float) -> Quad:
    """The same outline at another place, turned about its middle."""
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
    return np.asarray((corners - corners.mean(axis=0)) @ turn + at, np.float32)


def _is_back(look: Inspected, neighbour: Quad, deal: Deal) -> bool:
    in_size = SIZE_RANGE[0] ** 2 < size(look.corners) / size(neighbour) < SIZE_RANGE[1] ** 2
    free = look.score >= SURE and look.cover < UNTOUCHED_COVER
    return in_size and free and deal.back.log_odds(look) >= max(PLAINLY_BACK, deal.least_log_odds)


def _overlaps(corners: Quad, cards: list[Inspected]) -> bool:
    return sum(shared_area(corners, card.corners) for card in cards) > OVERLAP * area(corners)
