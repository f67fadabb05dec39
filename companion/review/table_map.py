"""The map of a round's table: where each card lay, and how to write its face."""

import math
from dataclasses import dataclass

from companion.cards import FACES, JOKER, RED_SUITS
from companion.referee.game import Round
from companion.review.naming import face_name, family_name, picture_numbers
from companion.table.events import Point

MARGIN_CARD_WIDTHS = 0.25
OBLONG = 1.3
"""A card whose sides differ by more than this is shown standing. Less may be a square seen at a slant."""
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


@dataclass(frozen=True)
class Legend:
    """A face in writing, for where there is no photo or a photo would be too small to read."""

    top: str
    bottom: str
    red: bool
    spoken: str


@dataclass(frozen=True)
class MapCard:
    card: int
    corners: tuple[Point, ...]
    """Clockwise from the top left of the card's photo."""

    @property
    def at(self) -> Point:
        return sum(x for x, _ in self.corners) / 4, sum(y for _, y in self.corners) / 4

    @property
    def width(self) -> float:
        return min(math.dist(self.corners[0], self.corners[1]), math.dist(self.corners[1], self.corners[2]))


@dataclass(frozen=True)
class TableMap:
    width: float
    height: float
    cards: tuple[MapCard, ...]


def legend(face: str) -> Legend:
    spoken = face_name(face)
    if face == JOKER:
        return Legend("★", "", red=True, spoken=spoken)
    if face in FACES:
        return Legend(face[:-1], SUIT_SIGNS[face[-1]], face[-1] in RED_SUITS, spoken)
    lines = list(picture_numbers(face)) or [family_name(face) or "?"]
    top, bottom, *_ = [*lines, ""]
    return Legend(top, bottom, red=False, spoken=spoken)


def table_map(round_: Round) -> TableMap | None:
    cards = [MapCard(place.card, _from_top_left(place.corners)) for place in round_.layout]
    if not cards:
        return None
    margin = max(1.0, MARGIN_CARD_WIDTHS * max(card.width for card in cards))
    xs, ys = zip(*(corner for card in cards for corner in card.corners), strict=True)
    left, top = min(xs) - margin, min(ys) - margin
    moved = (MapCard(card.card, tuple((x - left, y - top) for x, y in card.corners)) for card in cards)
    return TableMap(max(xs) + margin - left, max(ys) + margin - top, tuple(moved))


def _from_top_left(corners: tuple[Point, ...]) -> tuple[Point, ...]:
    turned = [corners[start:] + corners[:start] for start in range(4)]
    fitting = [quad for quad in turned if math.dist(quad[0], quad[1]) <= OBLONG * math.dist(quad[1], quad[2])]
    return min(fitting or turned, key=lambda quad: quad[0][1] + quad[1][1])
