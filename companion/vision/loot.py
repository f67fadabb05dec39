"""Learns the loot of a Memo Extreme deck as its cards are turned, and says which cards share a piece."""

import math
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeAlias

import cv2
import numpy as np

from companion.arrays import Image
from companion.cards import LOOT_DECK_CARDS
from companion.vision.correlation import Picture
from companion.vision.embedder import Embedder, Subject
from companion.vision.evidence import Ledger, Seen
from companion.vision.finder import Found
from companion.vision.focus import Focus, sharpness_of
from companion.vision.gallery import SURE_LOG_ODDS, Entry, Gallery, Match
from companion.vision.loot_ground import SIDE, Ground
from companion.vision.loot_net import LootNet
from companion.vision.loot_pieces import PIECE_MASK, part
from companion.vision.patch import SURELY_VISIBLE, Patch, cut, whole

# What the cards share is worked out afresh when this many are known.
RELEARN_PLAIN_AT = (2, 3, 4, 7)
RELEARN_SCENE_AT = (2, 3, 4, 5, 7, 9, 11, 15, 20)
# The odds that a piece's twin is on any one card not yet seen, and that it has none that can be made out.
UNSEEN_TWIN_ODDS = 0.045
NO_TWIN_ODDS = 0.15
# Prints of one piece all match about as well. One that is worse than the best by more is a look-alike.
TWIN_SPREAD_LOG_ODDS = 4.0
# A doubt that is too small to announce, but keeps the referee from asking for the cards back. A piece's
# likeliest candidate always keeps it, since the piece may have been cut out badly.
DOUBT_LOG_ODDS = -3.2
# What a twin's own twins inherit from a clear match.
INHERITED_LOG_ODDS = 1.0
# With fewer cards than this a shared figure cannot be told from shared loot, so the log odds stay small.
CARDS_TO_BE_SURE = 4
EARLY_LOG_ODDS = 2.0
# About one card in nine matches another. That is all there is to say of a card that cannot be made out.
CHANCE_LOG_ODDS = -2.0
# A scene takes this many cards to learn, because loot hides part of it on each. Until then a doubt remains.
CARDS_TO_LEARN_A_SCENE = 11
# Every card has a partner. If this many show no match at all, the pieces are not being told apart.
CARDS_THAT_MUST_MATCH = 12

_TRIAL = -1

_Piece: TypeAlias = tuple[int, int]
"""A card, and which of its two pieces."""


@dataclass(frozen=True)
class _Card:
    patch: Patch
    pieces: tuple[Entry, ...]
    trust: float


class LootAlbum:
    def __init__(self) -> None:
        self._embedder, self._net = Embedder(), LootNet()
        self._plain_weights = self._embedder.weights(Subject.LOOT)
        self._scene_weights = self._embedder.weights(Subject.LOOT_ON_A_SCENE)
        self._cards: dict[int, _Card] = {}
        self._pieces: Gallery[_Piece] = Gallery(keep=1)
        self._names: dict[int, list[int]] = {}
        self._ledger, self._focus = Ledger(), Focus()
        self._ground: Ground | None = None
        self._matched = False

    def look(self, card: int, image: Image, found: Found) -> Seen:
        """Add a look at the card's face to what is known about it."""
        patch = cut(image, _hidden_from_the_edge(found), SIDE)
        focus = self._focus.of(sharpness_of(image, found.corners), learn=card not in self._cards)
        patch = replace(patch, quality=patch.quality * focus)
        if self._ground is None or self._time_to_relearn(card, self._ground):
            self._ground = self._relearn(patch)
        kept = self._cards.get(card)
        seen = self._read(patch, self._ground, kept)
        partners = self._compare(card, seen, self._ground)
        if kept is None or seen.trust >= kept.trust:
            self._keep(card, seen)
        if card not in self._names or self._cards[card] is seen:
            self._names[card] = self._name(card, partners)
        name = "+".join(f"p{number}" for number in sorted(self._names[card]))
        return Seen(name, self._ledger.likeness(card), seen.trust)

    def likeness_to(self, card: int, image: Image, found: Found) -> float:
        """The probability that this shares a piece with what that card has shown. The look is not kept."""
        likeness = self.look(_TRIAL, image, found).likeness.get(card, 0.0)
        self.forget(_TRIAL)
        return likeness

    def recall(self, card: int, photo: Image) -> Seen:
        """Take up a card from its straightened photo."""
        return self.look(card, photo, whole(photo))

    def forget(self, card: int) -> None:
        for slot in range(2):
            self._pieces.remove((card, slot))
        self._cards.pop(card, None)
        self._names.pop(card, None)
        self._ledger.forget(card)

    def _time_to_relearn(self, card: int, ground: Ground) -> bool:
        counts = RELEARN_SCENE_AT if ground.busy else RELEARN_PLAIN_AT
        return card not in self._cards and len(self._cards) + 1 in counts

    def _relearn(self, newest: Patch) -> Ground:
        patches = [*(card.patch for card in self._cards.values()), newest]
        ground = Ground(sorted(patches, key=lambda patch: -patch.quality))
        for number, card in self._cards.items():
            self._keep(number, self._read(card.patch, ground, card))
        self._ledger = Ledger()
        return ground

    def _read(self, patch: Patch, ground: Ground, before: _Card | None) -> _Card:
        """The card's pieces, in the same order as before, so that they keep their names."""
        card = ground.register(patch)
        parted = part(card, self._net.ink(card, ground), ground)
        trust = parted.trust * patch.quality * patch.share**2
        pieces = [
            Entry(Picture(piece, PIECE_MASK), self._embedder.embed(piece, PIECE_MASK), trust)
            for piece in parted.pieces
        ]
        if pieces and before and before.pieces:
            now, then = (two[0].vector - two[1].vector for two in (pieces, before.pieces))
            if now @ then < 0:
                pieces.reverse()
        return _Card(patch, tuple(pieces), trust)

    def _keep(self, number: int, card: _Card) -> None:
        self._cards[number] = card
        for slot in range(2):
            self._pieces.remove((number, slot))
        for slot, piece in enumerate(card.pieces):
            self._pieces.add((number, slot), piece)

    def _compare(self, number: int, card: _Card, ground: Ground) -> list[_Piece | None]:
        """Note how the card compares with every other, and return each piece's likeliest twin."""
        best = {other: -SURE_LOG_ODDS for other in self._cards if other != number}
        twins: list[_Piece | None] = [None, None]
        weights = self._scene_weights if ground.busy else self._plain_weights
        for slot, piece in enumerate(card.pieces):
            matches = self._pieces.search(piece, weights, any_turn=True, skip=((number, 0), (number, 1)))
            matches = _among_rivals(matches, unseen_cards=max(LOOT_DECK_CARDS - 1 - len(best), 0))
            for match in matches + self._inherited(matches, number):
                best[match.key[0]] = max(best[match.key[0]], match.log_odds)
            if matches and matches[0].log_odds > 0:
                twins[slot], self._matched = matches[0].key, True
        limit = self._most_log_odds(len(best) + 1, ground)
        for other, log_odds in best.items():
            trust = min(card.trust, self._cards[other].trust)
            # A piece that matches was evidently cut out well; only a failure to match needs the trust.
            log_odds = max(log_odds, CHANCE_LOG_ODDS * (1 - trust) - SURE_LOG_ODDS * trust)
            if ground.busy and None in twins:  # The piece without a twin may have scenery stuck to it.
                log_odds = max(log_odds, DOUBT_LOG_ODDS)
            self._ledger.note(number, other, min(max(log_odds, -limit), limit), trust)
        return twins

    def _inherited(self, matches: list[Match[_Piece]], own_card: int) -> list[Match[_Piece]]:
        """The other pieces that bear the name of a clear twin."""
        if not matches or matches[0].log_odds < 2 * INHERITED_LOG_ODDS:
            return []
        name = self._names[matches[0].key[0]][matches[0].key[1]]
        return [
            Match((card, names.index(name)), INHERITED_LOG_ODDS, overlap=1.0)
            for card, names in self._names.items()
            if name in names and card != own_card
        ]

    def _most_log_odds(self, cards: int, ground: Ground) -> float:
        if cards < CARDS_TO_BE_SURE or (cards >= CARDS_THAT_MUST_MATCH and not self._matched):
            return EARLY_LOG_ODDS
        return -DOUBT_LOG_ODDS if ground.busy and cards < CARDS_TO_LEARN_A_SCENE else SURE_LOG_ODDS

    def _name(self, card: int, twins: list[_Piece | None]) -> list[int]:
        """A number for each piece: its twin's, or else one that no other card has."""
        taken = {number for other, numbers in self._names.items() if other != card for number in numbers}
        unused = (number for number in count(1) if number not in taken)
        own = self._names.get(card, [0, 0])
        numbers = [
            self._names[twin[0]][twin[1]] if twin else 0 if number in taken else number
            for twin, number in zip(twins, own, strict=True)
        ]
        return [number or next(new for new in unused if new not in numbers) for number in numbers]


def _hidden_from_the_edge(found: Found) -> Found:
    """A finger comes in over the edge. What passes for one in the middle alone is loot, like a carrot."""
    hidden = np.pad(found.visible < SURELY_VISIBLE, 1, constant_values=True)
    labels = cv2.connectedComponents(hidden.astype(np.uint8))[1]
    return replace(found, visible=np.where(labels[1:-1, 1:-1] == labels[0, 0], found.visible, 1))


def _among_rivals(matches: list[Match[_Piece]], unseen_cards: int) -> list[Match[_Piece]]:
    """A piece most likely has a twin, so a lone candidate gains, and one with a far better rival loses."""
    weighed: list[Match[_Piece]] = []
    for match in matches:
        rivals = sum(math.exp(other.log_odds) for other in matches if other is not match)
        gain = -math.log(min(rivals + NO_TWIN_ODDS + UNSEEN_TWIN_ODDS * unseen_cards, 1))
        log_odds = match.log_odds + gain
        if DOUBT_LOG_ODDS < log_odds < 1:
            outdone = max(matches[0].log_odds - match.log_odds - TWIN_SPREAD_LOG_ODDS, 0)
            log_odds = max(log_odds - outdone / 2, DOUBT_LOG_ODDS)
        weighed.append(replace(match, log_odds=log_odds if weighed else max(log_odds, DOUBT_LOG_ODDS)))
    return weighed
