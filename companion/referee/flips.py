"""What the referee notes about the cards of one round, before any of it means a turn."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from companion.referee.corrections import AddTurn
from companion.table.events import Look, Place

CATCHING_UP_SECONDS = 20.0

Moment: TypeAlias = tuple[float, int]
"""A time, and a correction's place in the list to order those made at the same time; -1 for events."""


class Glance(NamedTuple):
    time: float
    event: int
    look: Look


@dataclass(eq=False, slots=True)
class Card:
    """One stay of a card in the centre. A card that is put back is a new one: it may have been swapped."""

    number: int
    serial: int
    """Its place in `Deal.cards`."""
    place: Place
    flips: list["Flip"] = field(default_factory=list)
    joined: float = 0.0
    returned: float | None = None
    successor: "Card | None" = None
    """The card that came back under the same number."""
    was: "Card | None" = None
    """The taken card that this one most likely is, if it was put back."""
    removed: bool = False
    renumbered: bool = False
    """Whether it was removed only to go on under another number, so that its flips were real."""
    named: str | None = None
    """The face that the players say it has."""

    @property
    def doubtful(self) -> bool:
        """A back that appeared during play may be someone's pile, until it is turned."""
        return self.returned is not None and not self.flips

    @property
    def was_none(self) -> bool:
        return self.removed and not self.renumbered

    def glances(self, until: float = math.inf) -> list[Glance]:
        """The best look from each time that the card was turned up."""
        best = []
        for flip in self.flips:
            for glance in reversed(flip.glances):
                if glance.time <= until:
                    best.append(glance)
                    break
        return best


@dataclass(eq=False, slots=True)
class Flip:
    """A card's time face up. If only its taking was seen, that is both `up` and `end`."""

    key: str
    card: Card
    up: float
    place: Place
    reach: float | None = None
    glances: list[Glance] = field(default_factory=list)
    end: float = math.inf
    end_reach: float | None = None
    taken: bool = False
    seen: bool = True
    echo_of: "Flip | None" = None
    """The same card's last flip, if this one follows so closely that it may be that flip still."""

    @property
    def open(self) -> bool:
        return self.end == math.inf

    @property
    def down(self) -> bool:
        return not self.taken and self.end != math.inf


@dataclass(eq=False, slots=True)
class Play:
    """One card or two that someone turned."""

    key: str
    flips: tuple[Flip, ...]
    third: bool = False
    """A lone card that was turned while the last turn's cards still lay face up."""
    maybe_flicker: bool = False
    returned: list[Card] = field(default_factory=list)

    @property
    def time(self) -> float:
        """When its last card was seen to come up, or failing that to leave."""
        last = self.flips[-1]
        return last.up if last.seen else self.flips[0].up

    @property
    def seen(self) -> bool:
        return self.flips[0].seen


class Added(NamedTuple):
    key: str
    moment: Moment
    turn: AddTurn


class Handed(NamedTuple):
    """A face that is no centre card, shown in the centre."""

    glance: Glance
    reach: float | None


@dataclass(eq=False)
class Deal:
    """All that happened in one round. Bearings are those of the camera before any bump."""

    dealt: float | None = None
    layout: dict[int, Place] = field(default_factory=dict)
    cards: list[Card] = field(default_factory=list)
    centre: dict[int, Card] = field(default_factory=dict)
    flips: list[Flip] = field(default_factory=list)
    vanished: list[Flip] = field(default_factory=list)
    returned: list[Card] = field(default_factory=list)
    handed: list[Handed] = field(default_factory=list)
    pile_changes: list[tuple[float, float]] = field(default_factory=list)
    """Times and bearings."""
    blind: list[tuple[float, float]] = field(default_factory=list)
    pauses: list[float] = field(default_factory=list)
    added: list[Added] = field(default_factory=list)
    closed: float | None = None
    """When it was gathered, dealt over or ended by the players."""
    ended_by_players: bool = False
    count: dict[str, int] | None = None
    """The piles, as the players have counted them."""

    @property
    def emptied(self) -> bool:
        return self.dealt is not None and all(card.doubtful for card in self.centre.values())

    def missed_in_blindness(self, flip: Flip) -> bool:
        """Whether the card may have left while the camera was blind."""
        return any(0 <= flip.end - until < CATCHING_UP_SECONDS for _, until in self.blind)

    @property
    def anything_won(self) -> bool:
        return bool(self.added) or any(flip.taken for flip in self.flips)
