"""One card as the table follows it, and one look at a card."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto

from companion.arrays import Quad
from companion.table.events import Place, Point
from companion.vision.geometry import area, shared_area
from companion.vision.inspector import Inspected
from companion.vision.reader import Reading

# The finder doubts a little of any card, so up to this cover it is in plain view, and up to the second
# if no arm is near.
PLAIN_VIEW_COVER = 0.06
UNTOUCHED_COVER = 0.2
# Two outlines with middles nearer than this are one card. Neighbours are at least 0.85 apart.
SAME_CARD_WIDTHS = 0.55
SAME_CARD_OVERLAP = 0.5
# A card of which less than this moves lies still.
STILL_SHARE = 0.12
# A card that stands on its edge, or is lifted towards the camera, has another size.
SIZE_RANGE = (0.85, 1.2)


class Side(Enum):
    BACK = auto()
    FACE = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class Sighting:
    found: Inspected
    side: Side
    reading: Reading | None = None
    moving: float = 0.0
    """The share of the card that changed since the frame before."""
    touched: bool = False
    """Whether anything foreign to the table lies against the card."""
    read: bool = False
    """Whether it is a playing card's face, which no hand or table looks like."""
    back: float = 0.5
    """The probability that it shows the deck's back."""

    @property
    def plain(self) -> bool:
        most = PLAIN_VIEW_COVER if self.touched else UNTOUCHED_COVER
        return self.side is not Side.UNCLEAR and self.found.cover < most

    @property
    def quality(self) -> float:
        return (1 - self.found.cover) ** 2 * (1 - self.moving / 2)


def middle(corners: Quad) -> Point:
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = corners.tolist()
    return (ax + bx + cx + dx) / 4, (ay + by + cy + dy) / 4


def size(corners: Quad) -> float:
    """The width of a playing card of this area. A slanted view squeezes the true width far more."""
    return math.sqrt(area(corners) / 1.4)


def one_card(one: Quad, other: Quad) -> bool:
    """Whether two outlines are of one card. A long tile's may lie half its length apart."""
    if math.dist(middle(one), middle(other)) <= SAME_CARD_WIDTHS * size(one):
        return True
    return shared_area(one, other) > SAME_CARD_OVERLAP * min(area(one), area(other))


@dataclass(eq=False)
class Track:
    corners: Quad
    seen: float
    """When it was last known to lie there."""
    card: int | None = None
    """Its number, if it belongs to the centre. Anything else is a stray: a pile, or a card on its way."""
    face_up: bool = False
    born: float = 0.0
    hidden_since: float | None = None
    """Since when close looks have failed to find it."""
    bare_seconds: float = 0.0
    """For how long, since then, its place has looked like the bare table. A passing arm only pauses it."""
    doubt: float = 0.0
    """The evidence so far that it lies the other way up."""
    known: bool = True
    """Whether the scene's reference shows it as it lies, so that no change there means no change at all."""
    stirred: bool = True
    """Whether anything has moved on it since it was last seen in plain view. No card turns by itself."""
    looked: float = -math.inf
    patience: int = 1
    blurred: bool = False
    """Whether it was moving at the last look."""
    spared_since: float | None = None
    """Since when an arm has explained every change on it."""
    looks_wanted: int = 0
    reach: float | None = None
    announced: bool = False
    """For a stray: whether it has been reported as a pile or a shown card."""
    slid: bool = False
    """Whether backs were slid since its face was last seen, so that it may be another card."""
    returned: bool = False
    """Whether it was taken for a card that has been put back, and has not been turned since."""
    overlooked: bool = False
    """For a stray: whether it seems to have lain there since the deal."""
    last: Sighting | None = None
    lay: Quad = field(init=False)
    """Where the scene's reference shows it."""
    at: Point = field(init=False)
    width: float = field(init=False)
    _rounded: tuple[Point, ...] = field(init=False)
    _place: Place | None = field(init=False)

    def __post_init__(self) -> None:
        self.lay = self.corners
        self.move_to(self.corners)

    def move_to(self, corners: Quad) -> None:
        self.corners, self.at, self.width = corners, middle(corners), size(corners)
        self._place = None
        self._rounded = tuple((round(x, 1), round(y, 1)) for x, y in corners.tolist())

    def widths_from(self, point: Point) -> float:
        return math.dist(self.at, point) / self.width

    def in_size(self, corners: Quad) -> bool:
        return SIZE_RANGE[0] <= size(corners) / self.width <= SIZE_RANGE[1]

    def exceeds(self, corners: Quad) -> bool:
        """Whether that outline can hold only part of this card."""
        return size(corners) < SIZE_RANGE[0] * self.width

    def fits(self, corners: Quad) -> bool:
        return self.widths_from(middle(corners)) <= SAME_CARD_WIDTHS and self.in_size(corners)

    @property
    def place(self) -> Place:
        assert self.card is not None
        if self._place is None or self._place.card != self.card:
            self._place = self.place_as(self.card)
        return self._place

    def place_as(self, card: int) -> Place:
        return Place(card, self._rounded)
