"""One card as it is followed, and what one frame showed of the cards."""

import math
from dataclasses import dataclass, field

from companion.arrays import Quad
from companion.table.cards.belief import Belief
from companion.table.events import Place
from companion.table.plane.outline import place
from companion.vision.finder import Found

# Up to this share hidden, a card is in plain view. If less than the second share moves, it lies still.
PLAIN_COVER, STILL_SHARE = 0.1, 0.12
# With more of it hidden, a card can be turned unnoticed.
HIDDEN_COVER = 0.4

# The odds at which a look clearly shows one side, and from which it needs no second opinion.
CLEAR_ODDS, SURE_ODDS = 4, 50
# Above this probability of a card, a look outweighs what was expected there.
SURE_CARD = 0.85


@dataclass(frozen=True, eq=False)
class Sighting:
    """A card that was seen somewhere. Which card it is has yet to be decided."""

    outline: Quad
    found: Found
    """The same in the image, where the camera may have swayed."""
    face_odds: float
    moving: float = 0.0
    """The share of it that has changed since the frame before."""
    raised: bool = False
    """Whether it is nearer to the camera than the table is."""
    novel: bool = True
    """Whether the table looked otherwise there before. A cloth's pattern did not."""
    rested: float = 0.0
    """For how many seconds nothing has moved there."""

    @property
    def face_up(self) -> bool:
        return self.face_odds > 1

    @property
    def surely_a_card(self) -> bool:
        return self.found.score > SURE_CARD

    @property
    def in_motion(self) -> bool:
        return self.moving > 2 * STILL_SHARE

    @property
    def held(self) -> bool:
        return self.raised or self.in_motion

    @property
    def clear(self) -> bool:
        return self.found.cover < PLAIN_COVER and self.moving < STILL_SHARE

    @property
    def plain(self) -> bool:
        return self.clear and not self.raised

    @property
    def quality(self) -> float:
        return (1 - self.found.cover) ** 2 * (1 - self.moving / 2)


@dataclass(eq=False)
class Track:
    """Only the `Centre` writes to it."""

    outline: Quad
    """Where it last lay on the table."""
    card: int | None = None
    """Its number, if it belongs to the centre. Anything else is a stray: a pile, or a card on its way."""
    belief: Belief = field(default_factory=Belief)
    born: float = -math.inf
    """When it appeared, if that was after the deal."""
    seen: float = -math.inf
    """When it was last known to lie in its place."""
    sighting: Sighting | None = None
    """What this frame showed of it."""
    shown: Quad | None = None
    """Where a hand was last seen to hold it still, unless it has lain on the table since."""
    home: Quad | None = None
    """Where it lay face down, if it has since been seen face up."""

    @property
    def face_up(self) -> bool:
        return self.belief.face_up

    @property
    def disowned(self) -> bool:
        """Whether a player has said that it is no part of the game."""
        return self.card is None and self.born == -math.inf

    @property
    def confirmed(self) -> bool:
        """Whether this frame clearly showed the side that it is believed to lie on."""
        odds = self.sighting.face_odds if self.sighting else 1
        return not self.belief.doubt and (odds if self.face_up else 1 / odds) >= CLEAR_ODDS

    @property
    def shown_at(self) -> Quad:
        """Where it is held, or else where it lies."""
        return self.outline if self.shown is None else self.shown

    @property
    def place(self) -> Place:
        assert self.card is not None
        return place(self.card, self.outline)


@dataclass(frozen=True)
class Glance:
    """One look at a track's own place."""

    bare: bool
    sighting: Sighting | None
    seconds: float
    """Since the look before."""


@dataclass
class Observation:
    time: float
    unchanged: list[Track] = field(default_factory=list)
    """Those whose place is as it was when they were last trusted."""
    glances: dict[Track, Glance] = field(default_factory=dict)
    sightings: list[Sighting] = field(default_factory=list)
    beneath: set[tuple[Track, Sighting]] = field(default_factory=set)
    """Each track of which an unchanged part sticks out from under a sighting."""
    unlike: set[tuple[Track, Sighting]] = field(default_factory=set)
    """Each face that has left its place, with the faces in view that are not it."""
