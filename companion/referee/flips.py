"""What the referee notes about the cards of one round, before any of it means a turn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from companion.cards import JOKER
from companion.referee.corrections import AddTurn
from companion.rules.matching import is_pair
from companion.rules.options import Match
from companion.table.events import Look, Place

# After a blind spell, the tracker can take this long to miss a back or to see a deal.
CATCHING_UP_SECONDS = 20.0
# No turn fits into a shorter blind spell.
BLIND_TURN_SECONDS = 2.0
# A face that came up or went down in a blind spell is reported within this time of its end.
NOTICED_SECONDS = 2.0
# Cards that are back sooner than this were only lifted to be turned over.
KEPT_SECONDS = 1.5
# The reader repeats its mistakes on one card, so more looks than this only make a long game slow.
MOST_LOOKS = 4
# A card of a deck that the reader does not know is seldom named with this much certainty.
SURELY_READ = 0.95

Moment: TypeAlias = tuple[float, int]
"""A time, and a correction's place in the list to order those made at the same time; -1 for events."""


class TimedLook(NamedTuple):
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

    def looks(self, until: float = math.inf) -> list[TimedLook]:
        """The best look from each of the last times that the card was turned up, oldest first."""
        best: list[TimedLook] = []
        for flip in reversed(self.flips):
            for look in reversed(flip.looks):
                if look.time <= until:
                    best.append(look)
                    break
            if len(best) == MOST_LOOKS:
                break
        return best[::-1]


@dataclass(eq=False, slots=True)
class Flip:
    """A card's time face up. If only its taking was seen, that is both `up` and `end`."""

    key: str
    card: Card
    up: float
    place: Place
    reach: float | None = None
    looks: list[TimedLook] = field(default_factory=list)
    end: float = math.inf
    end_reach: float | None = None
    taken: bool = False
    seen: bool = True
    in_pause: bool = False
    echo_of: "Flip | None" = None
    """The same card's last flip, if this one follows so closely that it may be that flip still."""
    overlaps: bool = False
    """Whether another face was seen on much the same spot meanwhile. Both may be one card in a hand."""
    suspect: "Flip | None" = None
    """Of a back that may have been turned along with it."""

    @property
    def open(self) -> bool:
        return self.end == math.inf

    @property
    def down(self) -> bool:
        return not self.taken and self.end != math.inf

    @property
    def kept(self) -> bool:
        """Whether it was taken, and did not come straight back to its place."""
        successor = self.card.successor
        return self.taken and not (successor and successor.joined - self.end < KEPT_SECONDS)

    @property
    def was_read(self) -> bool:
        """Whether any look took it for a playing card."""
        return any(look.faces for _, _, look in self.looks)

    @property
    def was_a_shadow(self) -> bool:
        """Whether a playing card that was surely read before showed nothing that could be read."""
        if self.taken or self.was_read:
            return False
        earlier = (flip.looks[-1].look.faces for flip in self.card.flips if flip.up < self.up)
        return any(faces and faces[0][0] != JOKER and faces[0][1] >= SURELY_READ for faces in earlier)

    def rest(self, up: float) -> "Flip":
        """The later part of a flip that served in two turns."""
        return replace(self, key=f"{self.key}r", up=up, reach=None)


@dataclass(eq=False, slots=True)
class Play:
    """One card or two that someone turned."""

    key: str
    flips: tuple[Flip, ...]
    third: bool = False
    """A lone card that was turned while the last turn's cards still lay face up."""
    maybe_flicker: bool = False
    returned: list[Card] = field(default_factory=list)
    guessed: bool = False
    """Its cards were put together only because each had left without a partner."""
    left_lying: bool = False
    """Its cards were put together because both have stayed face up."""

    @property
    def time(self) -> float:
        """When its last card was seen to come up, or failing that to leave."""
        last = self.flips[-1]
        return last.up if last.seen else self.flips[0].up

    @property
    def seen(self) -> bool:
        return self.flips[0].seen


class Spell(NamedTuple):
    since: float
    until: float = math.inf


def goes_on(spells: Sequence[Spell]) -> bool:
    return bool(spells) and spells[-1].until == math.inf


class Added(NamedTuple):
    key: str
    moment: Moment
    turn: AddTurn


class Handed(NamedTuple):
    """A face that is no centre card, shown in the centre."""

    time: float
    look: Look
    reach: float | None


@dataclass(eq=False)
class Deal:
    """All that happened in one round. Bearings are those of the camera before any bump."""

    dealt: float | None = None
    overdue: bool = False
    """Whether cards may have been played with before it was dealt: they lay in view for long, or unseen."""
    after_false_start: bool = False
    """Whether the last layout was played on, and was gone before anything was seen to be won."""
    layout: dict[int, Place] = field(default_factory=dict)
    cards: list[Card] = field(default_factory=list)
    centre: dict[int, Card] = field(default_factory=dict)
    flips: list[Flip] = field(default_factory=list)
    vanished: list[Flip] = field(default_factory=list)
    returned: list[Card] = field(default_factory=list)
    handed: list[Handed] = field(default_factory=list)
    pile_changes: list[tuple[float, float]] = field(default_factory=list)
    """Times and bearings."""
    blind: list[Spell] = field(default_factory=list)
    """Of the whole game, since a spell can span two rounds. So are `pauses`."""
    pauses: list[Spell] = field(default_factory=list)
    size: int = 0
    """How many cards were dealt."""
    all_up: float | None = None
    """When a whole table of cards first lay face up."""
    added: list[Added] = field(default_factory=list)
    closed: float | None = None
    """When it was gathered, dealt over or ended by the players."""
    ended_by_players: bool = False
    count: dict[str, int] | None = None
    """The piles, as the players have counted them."""

    @property
    def emptied(self) -> bool:
        return self.dealt is not None and all(card.doubtful for card in self.centre.values())

    @property
    def no_back_left(self) -> bool:
        return all(card.flips and card.flips[-1].open for card in self.centre.values())

    def missed_in_blindness(self, flip: Flip) -> bool:
        """Whether the card may have left while the camera was blind, or the game paused."""
        spells = (*self.blind, *self.pauses)
        return any(since <= flip.end < until + CATCHING_UP_SECONDS for since, until in spells)

    def blind_between(self, start: float, end: float) -> list[Spell]:
        """The blind spells in this time that could hide a turn."""
        spells = (spell for spell in self.blind if spell.until - spell.since >= BLIND_TURN_SECONDS)
        return [spell for spell in spells if spell.since < end and start < spell.until]

    def stranger_beside(self, flip: Flip) -> bool:
        """Whether a card that was not counted showed its face at about that time, or was found face down."""
        until = flip.end + NOTICED_SECONDS
        backs = (card for card in self.cards if not (card.flips and card.flips[0].up == card.joined))
        return any(flip.up < card.joined < until and card.returned is None for card in backs) or any(
            flip.up - NOTICED_SECONDS < face.time < until for face in self.handed
        )

    def came_up_unseen(self, flip: Flip) -> bool:
        return flip.in_pause or any(until <= flip.up < until + NOTICED_SECONDS for _, until in self.blind)

    @property
    def studied(self) -> list[Flip]:
        """The cards that were turned up one after another at the start, unless that was pair after pair."""
        if self.all_up is None:
            opening = self.flips if all(flip.open for flip in self.flips) else []
        else:
            opening = [flip for flip in self.flips if flip.up <= self.all_up != self.closed]
        stayed = (flip for flip in opening if self.all_up is None or flip.end >= self.all_up)
        alike = [_look_alike(a, b) for a, b in pairwise(stayed)]
        # Where faces passed for backs, what comes up is all alike, also from one turn to the next.
        return [] if 4 * (sum(alike[::2]) - sum(alike[1::2])) > len(opening) else opening

    @property
    def anything_won(self) -> bool:
        left_face_up = sum(flip.open for flip in self.flips[len(self.studied) : -2]) >= 2
        return bool(self.added) or left_face_up or any(flip.taken for flip in self.flips)


def _look_alike(first: Flip, second: Flip) -> bool:
    """Roughly, and by any rule: the same picture or the same rank."""
    a, b = first.looks[-1].look, second.looks[-1].look
    same_rank = a.faces and b.faces and is_pair(a.faces[0][0], b.faces[0][0], Match.RANK)
    return bool(same_rank) or dict(b.likeness).get(first.card.number, 0.0) > 0.5
