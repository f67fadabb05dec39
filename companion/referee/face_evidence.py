"""Adds up the looks at playing cards, and gives out the faces of the deck jointly.

A best one-to-one assignment was rejected: it forces a wrong face on a card when decks are mixed or partial,
and it cannot say how sure it is. Belief propagation treats "each face once" as a strong hint, and gives
probabilities.
"""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np

from companion.arrays import Array
from companion.cards import FACES, JOKER, UNKNOWN
from companion.referee.evidence import NO_IDEA, SURELY_DIFFER
from companion.referee.flips import Card, Deal, Flip
from companion.rules.matching import is_pair
from companion.rules.options import Match

# A look is wrong this often although it is sure of itself; more often the worse the card was seen.
WRONG_LOOK = 0.005
WRONG_BAD_LOOK = 0.2
# The reader repeats its mistakes on one card, so this much doubt stays after any number of looks.
WRONG_RANK = 1e-4
WRONG_SUIT = 4e-4
WRONG_BOTH = 2e-5
# V is the jack in a French deck and the queen in a Dutch one.
JACK_FOR_QUEEN = 3e-3
# The odds of a face occurring once more than the deck allows.
EXTRA_COPY = 0.01
# The odds of two cards that do not match being kept for good. Between WRONG_RANK and that times
# EXTRA_COPY, so that a kept pair overrules a sure reading only where the deck has room for it.
KEPT_MISMATCH = 1e-5
# A look of this quality with a reading this sure hardly ever gives a wrong rank.
CLEARLY_SEEN = 0.9
ONE_DECK_CARDS = 54
# With this share of the cards showing a face for the second time, two decks are mixed.
DOUBLED_SHARE = 0.25
PROPAGATION_STEPS = 6

_INDEX = {face: index for index, face in enumerate(FACES)}
_Look: TypeAlias = tuple[tuple[tuple[str, float], ...], float]
_Reading: TypeAlias = tuple[_Look, ...] | str
"""The probabilities and quality of each look at a card, or the face that the players gave it."""


class FaceEvidence:
    def __init__(self, deal: Deal, match: Match) -> None:
        self._match = match
        self._cards = deal.cards
        self._readings = tuple(_reading(card, math.inf) for card in deal.cards)
        dealt = sum(card.returned is None and not card.removed for card in deal.cards)
        self._two_decks = match == Match.IDENTICAL or dealt > ONE_DECK_CARDS
        self._chances: Array | None = None

    def chance(self, a: Card, b: Card) -> float:
        if self._match == Match.PLAYERS or not (self._readings[a.serial] and self._readings[b.serial]):
            return NO_IDEA
        if self._chances is None:
            beliefs = self._beliefs(
                (), {card for card in self._cards if card.successor and card.successor.flips}
            )
            self._chances = beliefs @ _pair_matrix(self._match) @ beliefs.T
        return float(self._chances[a.serial, b.serial])

    def chance_at(self, a: Card, b: Card, time: float) -> float:
        return _chance(_reading(a, time), _reading(b, time), self._match)

    def resemblance(self, a: Card, b: Card) -> float:
        if self._match == Match.ZEBRA:  # The one rule by which a card does not match itself.
            return _chance(self._readings[a.serial], self._readings[b.serial], Match.COLOUR)
        return self.chance(a, b)

    def faces(self, kept: Sequence[tuple[Card, Card]]) -> dict[Card, str]:
        if not self._cards:
            return {}
        returned = {card.was: card.serial for card in self._cards if card.was and card.flips}
        kept = () if self._match == Match.PLAYERS else self._without_false_pairs(kept, returned)
        pairs = tuple((a.serial, b.serial) for a, b in kept)
        beliefs = self._beliefs(pairs, returned).copy()
        # A card that was put back is probably one of those that were turned up afterwards.
        beliefs[[card.serial for card in returned]] *= (
            beliefs[list(returned.values())].sum(axis=0) + EXTRA_COPY
        )
        best = beliefs.argmax(axis=1).tolist()
        return {
            card: card.named or FACES[face]
            for card, face, reading in zip(self._cards, best, self._readings, strict=True)
            if reading
        }

    def _without_false_pairs(
        self, kept: Sequence[tuple[Card, Card]], came_back: Collection[Card]
    ) -> list[tuple[Card, Card]]:
        """Two unlike cards were not misread if each has left a partner of its own behind."""
        paired = {card for pair in kept if self.chance(*pair) >= SURELY_DIFFER for card in pair}
        spare = [card for card in self._cards if not (card in paired or card in came_back or card.removed)]

        def has_partner(card: Card) -> bool:
            return any(other is not card and self.chance(card, other) > NO_IDEA for other in spare)

        return [(a, b) for a, b in kept if a in paired or not (has_partner(a) and has_partner(b))]

    def _beliefs(self, pairs: tuple[tuple[int, int], ...], came_back: Collection[Card]) -> Array:
        """A card that came back is in the deck only once, under its new identity."""
        in_deck = tuple(card not in came_back and not card.removed for card in self._cards)
        return _joint_beliefs(self._readings, in_deck, pairs, self._two_decks, self._match)


def face_shown(flip: Flip, faces: Mapping[Card, str]) -> str:
    """Its card's, unless it clearly showed another card of the centre. Two can swap numbers unnoticed."""
    face, look = faces.get(flip.card, UNKNOWN), flip.looks[-1].look if flip.looks else None
    if look is None or not look.faces or flip.card.named:
        return face
    own, chance = look.faces[0]
    read_as = {other.faces[0][0] for _, _, other in flip.card.looks() if other.faces}
    if own[:-1] == face[:-1] or face not in read_as or min(chance, look.quality) < CLEARLY_SEEN:
        return face
    twins = (card.flips[-1] for card, other in faces.items() if other == own and card.flips)
    return own if any(last.down or last.up > flip.end for last in twins) else face


def _reading(card: Card, until: float) -> _Reading:
    if card.named in _INDEX:
        return str(card.named)
    return tuple([(look.faces, look.quality) for _, _, look in card.looks(until) if look.faces])


@cache
def _pair_matrix(match: Match) -> Array:
    return np.array([[is_pair(a, b, match) for b in FACES] for a in FACES], dtype=float)


@cache
def _confusion() -> Array:
    def doubt(a: str, b: str) -> float:
        if a == b:
            return 1.0
        if a[-1] == b[-1]:
            return JACK_FOR_QUEEN if {a[0], b[0]} == {"J", "Q"} else WRONG_RANK
        if JOKER in (a, b):
            return WRONG_RANK
        return WRONG_SUIT if a[:-1] == b[:-1] else WRONG_BOTH

    return np.array([[doubt(a, b) for b in FACES] for a in FACES])


def _look_probabilities(look: _Look) -> Array:
    listed = np.zeros(len(FACES))
    for face, probability in look[0]:
        if face in _INDEX and probability > 0:
            listed[_INDEX[face]] = min(probability, 1.0)
    wrong = WRONG_LOOK + WRONG_BAD_LOOK * (1 - min(max(look[1], 0.0), 1.0)) ** 2
    unlisted = max(1.0 - float(listed.sum()), 0.0)
    return listed + (unlisted + wrong) / len(FACES)


@lru_cache(maxsize=2048)
def _likelihood(reading: _Reading) -> Array:
    if isinstance(reading, str):
        return np.where(np.arange(len(FACES)) == _INDEX[reading], 1.0, 1e-12)
    if not reading:
        return np.full(len(FACES), 1 / len(FACES))
    weights = np.clip([quality for _, quality in reading], 0.05, 1.0)
    # Four equal looks count as two independent ones.
    weights = weights / math.sqrt(weights.sum() * weights.max())
    summed = weights @ np.log([_look_probabilities(look) for look in reading])
    likelihood: Array = np.exp(summed - summed.max()) @ _confusion()
    return _normalised(likelihood)


@lru_cache(maxsize=2048)
def _chance(a: _Reading, b: _Reading, match: Match) -> float:
    if match == Match.PLAYERS or not (a and b):
        return NO_IDEA
    return float(_likelihood(a) @ _pair_matrix(match) @ _likelihood(b))


@lru_cache(maxsize=8)
def _joint_beliefs(
    readings: tuple[_Reading, ...],
    in_deck: tuple[bool, ...],
    pairs: tuple[tuple[int, int], ...],
    two_decks: bool,
    match: Match,
) -> Array:
    """Cards × faces: the probability of each."""
    likelihood = np.array([_likelihood(reading) for reading in readings])
    counted = np.array([bool(reading) and inside for reading, inside in zip(readings, in_deck, strict=True)])
    two_decks = two_decks or _many_doubles(likelihood[counted])
    card, partner = np.array([*pairs, *((b, a) for a, b in pairs)], dtype=int).reshape(-1, 2).T
    kept_matrix = np.maximum(_pair_matrix(match), KEPT_MISMATCH)
    room, from_partner = np.ones_like(likelihood), np.ones_like(likelihood)
    for step in range(PROPAGATION_STEPS):
        from_partner[card] = _normalised(likelihood[partner] * room[partner]) @ kept_matrix
        found = _room_in_deck((likelihood * from_partner)[counted], room[counted], two_decks)
        # Two cards that claim one face would otherwise give way to each other in turn, for ever.
        room[counted] = np.sqrt(room[counted] * found) if step else found
    from_partner[card] = _normalised(likelihood[partner] * room[partner]) @ kept_matrix
    return _normalised(likelihood * from_partner * room)


def _room_in_deck(own: Array, room: Array, two_decks: bool) -> Array:
    """For each card and face: how far the other cards leave that face free, from EXTRA_COPY to 1."""
    belief = own * room
    total = belief.sum(axis=1, keepdims=True)
    claims = own / np.maximum(total - belief, 1e-9 * total)
    logs = np.log1p(EXTRA_COPY * claims)
    # Sums over all sets of other cards with this face, in closed form.
    crowd = np.expm1(np.clip(logs.sum(axis=0) - logs, 0.0, 100.0))
    with_one_free = 1 + crowd / EXTRA_COPY
    if two_decks:
        singles = np.maximum(claims.sum(axis=0) - claims, 0.0)
        free = with_one_free / (1 + singles + np.maximum(crowd - EXTRA_COPY * singles, 0.0) / EXTRA_COPY**2)
    else:
        free = (1 + crowd) / with_one_free
    free[:, _INDEX[JOKER]] = 1.0
    return np.asarray(free)


def _many_doubles(likelihood: Array) -> bool:
    faces = Counter(likelihood.argmax(axis=1)[likelihood.max(axis=1) > 0.8].tolist())
    return faces.total() - len(faces) >= max(3, DOUBLED_SHARE * len(likelihood))


def _normalised(values: Array) -> Array:
    return np.asarray(values / values.sum(axis=-1, keepdims=True))
