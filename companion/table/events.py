"""What happened on the table, told without players or rules. Standard library only.

Events come in the order in which the table became sure of them, and `time` is that moment in seconds
since the start of the game. A card that lay under an arm is therefore reported late: its `TurnedDown` or
`Taken` can follow the next player's `TurnedUp`.

A card's number is unique in the whole game. A *bearing* is a direction from the middle of the centre, in
radians, clockwise in the picture from its right-hand side. `reach` is the bearing of the seat from which
the arm that did it came, or None where that was not seen. It scatters by about 0.3 for one seat, and now
and then belongs to someone else's arm.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]

HIDDEN_SECONDS = 5.0
"""The table is reported as `Hidden` after this long, which is about what a quick turn takes."""


class DeckKind(StrEnum):
    STANDARD = "standard"
    PICTURES = "pictures"


@dataclass(frozen=True)
class Place:
    """Where a card lies, in the pixels of the upright frame."""

    card: int
    corners: tuple[Point, ...]

    @property
    def at(self) -> Point:
        return sum(x for x, _ in self.corners) / 4, sum(y for _, y in self.corners) / 4


@dataclass(frozen=True)
class Look:
    """The soft reading of a face, summed over the time since the card was last turned up."""

    faces: tuple[tuple[str, float], ...] = ()
    """The likeliest playing-card faces ("10S", "joker") with their probabilities, best first."""
    picture: str | None = None
    """The name of the picture ("p3") or the loot ("p3+p8"), for display. `likeness` decides."""
    likeness: tuple[tuple[int, float], ...] = ()
    """For cards seen before: the probability that they match this one. Those left out surely differ."""
    quality: float = 1.0
    """From 0 to 1: how well the card could be seen."""


@dataclass(frozen=True)
class Dealt:
    """A still layout of backs is the centre. It replaces a deal from which no turn was played."""

    time: float
    places: tuple[Place, ...]


@dataclass(frozen=True)
class DeckSeen:
    """The table has made up its mind, or changed it, about the kind of deck."""

    time: float
    deck: DeckKind


@dataclass(frozen=True)
class TurnedUp:
    time: float
    place: Place
    look: Look
    reach: float | None = None


@dataclass(frozen=True)
class Looked:
    """A better look at a card that is still face up. It replaces the looks since its `TurnedUp`."""

    time: float
    card: int
    look: Look


@dataclass(frozen=True)
class TurnedDown:
    time: float
    card: int
    reach: float | None = None
    suspect: int | None = None
    """A back that may have been turned too while this face lay open: it was lifted, or half seemed a face."""


@dataclass(frozen=True)
class Taken:
    """The card has left the centre. If it was last seen face down, its turning may have been missed."""

    time: float
    card: int
    reach: float | None = None


@dataclass(frozen=True)
class Returned:
    """A back has appeared in the centre after cards were taken.

    It has the number of a taken card if it lies where that card lay, and a new number otherwise. It may
    be either card of a pair that was put back, or a pile that someone keeps in the emptied centre.
    """

    time: float
    place: Place
    reach: float | None = None


@dataclass(frozen=True)
class Shown:
    """A face that is no centre card lies in the centre, such as a card that is handed over."""

    time: float
    place: Place
    look: Look
    reach: float | None = None


@dataclass(frozen=True)
class Added:
    """A card belongs to the centre although the deal lacked it: it was hidden, or a player said so."""

    time: float
    place: Place


@dataclass(frozen=True)
class Removed:
    """What was counted as a card is none, or is not part of the game."""

    time: float
    card: int


@dataclass(frozen=True)
class Moved:
    """Cards were slid, or the camera was bumped, which turns all bearings by `turned`."""

    time: float
    places: tuple[Place, ...]
    turned: float = 0.0


@dataclass(frozen=True)
class PileChanged:
    """A pile beside the centre has appeared, or a hand is on it. Each pile keeps its bearing."""

    time: float
    bearing: float


@dataclass(frozen=True)
class Hidden:
    """Much of the table has been out of sight for a while, and still is. `Blind` says when that is over.

    Before the first deal, it means that cards have long been in view without making one.
    """

    time: float


@dataclass(frozen=True)
class Blind:
    """The table, or much of it, could not be seen from `since` until now. What changed meanwhile follows."""

    time: float
    since: float


@dataclass(frozen=True)
class Gathered:
    """What was left of the centre has been swept together. Nothing more happens until the next deal."""

    time: float


TableEvent: TypeAlias = (
    Dealt
    | DeckSeen
    | TurnedUp
    | Looked
    | TurnedDown
    | Taken
    | Returned
    | Shown
    | Added
    | Removed
    | Moved
    | PileChanged
    | Hidden
    | Blind
    | Gathered
)
