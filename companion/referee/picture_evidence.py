"""Adds up how alike pictures and loot looked. Either card's looks count for both."""

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from companion.referee.evidence import NO_IDEA
from companion.referee.flips import Card
from companion.rules.matching import share_loot
from companion.table.events import Look

# No comparison is trusted beyond these.
LEAST_LIKENESS = 0.002
MOST_LIKENESS = 0.995
# A picture has one partner, so a better one elsewhere lowers the odds, by this factor at most:
# some decks have four of each picture.
RIVAL_ODDS = 20.0
# The share of its log odds that the worst look keeps.
BAD_LOOK_TRUST = 0.4
# Each look is compared with more photos than the one before it.
LATER_LOOK_WEIGHT = 1.5

_LEFT_OUT = math.log(LEAST_LIKENESS / (1 - LEAST_LIKENESS))
_QUALITY = attrgetter("quality")


class _View(NamedTuple):
    """One look, as far as it compares the card with others."""

    event: int
    quality: float
    log_odds: dict[int, float]
    picture: str | None


class PictureEvidence:
    def __init__(self, cards: Sequence[Card], loot: bool, players_decide: bool) -> None:
        self._cards = cards
        self._loot = loot
        self._players_decide = players_decide
        self._views = {card: self._views_of(card, math.inf) for card in cards}
        self._first = {card: _first_compared(card) for card in cards}
        self._chances: dict[tuple[Card, Card], float] = {}

    def chance(self, a: Card, b: Card) -> float:
        if (a, b) not in self._chances:
            self._chances[a, b] = self._weigh(a, self._views[a], b, self._views[b])
        return self._chances[a, b]

    def chance_at(self, a: Card, b: Card, time: float) -> float:
        return self._weigh(a, self._views_of(a, time), b, self._views_of(b, time))

    def resemblance(self, a: Card, b: Card) -> float:
        return self.chance(a, b)

    def faces(self, kept: Sequence[tuple[Card, Card]]) -> dict[Card, str]:
        faces = {card: name for card in self._cards if (name := self._name(card))}
        if not self._loot and not self._players_decide:
            for a, b in kept:
                if name := a.named or b.named or faces.get(a) or faces.get(b):
                    faces[a], faces[b] = a.named or name, b.named or name
        return faces

    def _name(self, card: Card) -> str | None:
        return card.named or next(
            (view.picture for view in reversed(self._views[card]) if view.picture), None
        )

    def _views_of(self, card: Card, until: float) -> list[_View]:
        looks = card.looks(until)
        return [_view(event, look, card.number, self._loot) for _, event, look in looks if _compares(look)]

    def _weigh(self, a: Card, at_a: list[_View], b: Card, at_b: list[_View]) -> float:
        if self._players_decide:
            return NO_IDEA
        if (a.named or b.named) and (said := self._as_named(a, b)) is not None:
            return said
        compared = sorted(self._compared_with(b, at_a) + self._compared_with(a, at_b))
        if not (compared and at_a and at_b):
            return NO_IDEA
        total = weights = 0.0
        for _, log_odds, quality in compared:
            total = total / LATER_LOOK_WEIGHT + quality * log_odds
            weights = weights / LATER_LOOK_WEIGHT + quality
        seen_well = min(max(map(_QUALITY, at_a)), max(map(_QUALITY, at_b)))
        trust = BAD_LOOK_TRUST + (1 - BAD_LOOK_TRUST) * seen_well
        return 1 / (1 + math.exp(-trust * total / weights))

    def _as_named(self, a: Card, b: Card) -> float | None:
        name_a, name_b = self._name(a), self._name(b)
        if name_a and name_b and (share_loot(name_a, name_b) if self._loot else name_a == name_b):
            return MOST_LIKENESS
        return LEAST_LIKENESS if a.named and b.named else None

    def _compared_with(self, other: Card, views: list[_View]) -> list[tuple[int, float, float]]:
        """The event, log odds and quality of the looks taken while `other`'s number meant that card."""
        since, until = self._first[other], self._first[other.successor] if other.successor else math.inf
        return [
            (event, log_odds.get(other.number, _LEFT_OUT), quality)
            for event, quality, log_odds, _ in views
            if since < event < until
        ]


@lru_cache(maxsize=2048)
def _view(event: int, look: Look, own: int, loot: bool) -> _View:
    log_odds = {card: _logit(likeness) for card, likeness in look.likeness if card != own}
    best = max(log_odds.values(), default=0.0)
    if not loot and best > 0:
        log_odds = {card: odds - min(best - odds, math.log(RIVAL_ODDS)) for card, odds in log_odds.items()}
    return _View(event, min(max(look.quality, 0.05), 1.0), log_odds, look.picture)


def _compares(look: Look) -> bool:
    """Looks taken while the deck passed for playing cards say nothing about pictures."""
    return bool(look.picture or look.likeness)


def _first_compared(card: Card) -> float:
    return next((event for flip in card.flips for _, event, look in flip.looks if _compares(look)), math.inf)


def _logit(probability: float) -> float:
    probability = min(max(probability, LEAST_LIKENESS), MOST_LIKENESS)
    return math.log(probability / (1 - probability))
