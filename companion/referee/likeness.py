"""Adds up how alike pictures and loot looked. Either card's looks count for both."""

import math
from collections.abc import Sequence

from companion.referee.evidence import NO_IDEA
from companion.referee.flips import Card, Glance
from companion.rules.faces import share_loot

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


class LikenessEvidence:
    def __init__(self, cards: Sequence[Card], loot: bool, players_decide: bool) -> None:
        self._cards = cards
        self._loot = loot
        self._players_decide = players_decide
        self._glances = {card: _compared(card.glances()) for card in cards}
        self._first = {card: _first_compared(card) for card in cards}
        self._chances: dict[tuple[Card, Card], float] = {}

    def chance(self, a: Card, b: Card) -> float:
        if (a, b) not in self._chances:
            self._chances[a, b] = self._weigh(a, self._glances[a], b, self._glances[b])
        return self._chances[a, b]

    def chance_at(self, a: Card, b: Card, time: float) -> float:
        return self._weigh(a, _compared(a.glances(time)), b, _compared(b.glances(time)))

    def faces(self, kept: Sequence[tuple[Card, Card]]) -> dict[Card, str]:
        faces = {card: name for card in self._cards if (name := self._name(card))}
        if not self._loot and not self._players_decide:
            for a, b in kept:
                if name := a.named or b.named or faces.get(a) or faces.get(b):
                    faces[a], faces[b] = a.named or name, b.named or name
        return faces

    def _name(self, card: Card) -> str | None:
        names = (glance.look.picture for glance in reversed(self._glances[card]))
        return card.named or next(filter(None, names), None)

    def _weigh(self, a: Card, at_a: list[Glance], b: Card, at_b: list[Glance]) -> float:
        if self._players_decide:
            return NO_IDEA
        if (a.named or b.named) and (said := self._as_named(a, b)) is not None:
            return said
        views = sorted([*self._views(a, at_a, b), *self._views(b, at_b, a)])
        if not views:
            return NO_IDEA
        total = weights = 0.0
        for _, log_odds, quality in views:
            total = total / LATER_LOOK_WEIGHT + quality * log_odds
            weights = weights / LATER_LOOK_WEIGHT + quality
        seen_well = min(max((_quality(glance) for glance in each), default=0.0) for each in (at_a, at_b))
        trust = BAD_LOOK_TRUST + (1 - BAD_LOOK_TRUST) * seen_well
        return 1 / (1 + math.exp(-trust * total / weights))

    def _as_named(self, a: Card, b: Card) -> float | None:
        name_a, name_b = self._name(a), self._name(b)
        if name_a and name_b and (share_loot(name_a, name_b) if self._loot else name_a == name_b):
            return MOST_LIKENESS
        return LEAST_LIKENESS if a.named and b.named else None

    def _views(self, card: Card, glances: list[Glance], other: Card) -> list[tuple[int, float, float]]:
        """The event, log odds and quality of each look at `card` that was compared with `other`."""
        until = self._first[other.successor] if other.successor else math.inf
        return [
            (glance.event, self._log_odds(glance, card.number, other.number), _quality(glance))
            for glance in glances
            if self._first[other] < glance.event < until
        ]

    def _log_odds(self, glance: Glance, own: int, other: int) -> float:
        likeness = dict(glance.look.likeness)
        likeness.pop(own, None)
        log_odds = _logit(likeness.pop(other, 0.0))
        rival = max(likeness.values(), default=0.0)
        if self._loot or rival < NO_IDEA:
            return log_odds
        return log_odds - min(max(_logit(rival) - log_odds, 0.0), math.log(RIVAL_ODDS))


def _compared(glances: list[Glance]) -> list[Glance]:
    """Looks taken while the deck passed for playing cards say nothing about pictures."""
    return [glance for glance in glances if glance.look.picture or glance.look.likeness]


def _first_compared(card: Card) -> float:
    for flip in card.flips:
        for glance in _compared(flip.glances):
            return glance.event
    return math.inf


def _quality(glance: Glance) -> float:
    return min(max(glance.look.quality, 0.05), 1.0)


def _logit(probability: float) -> float:
    probability = min(max(probability, LEAST_LIKENESS), MOST_LIKENESS)
    return math.log(probability / (1 - probability))
