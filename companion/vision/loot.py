"""Learns the loot of a Memo Extreme deck as its cards are turned, and says which cards share a piece."""

from dataclasses import dataclass

from companion.arrays import Image
from companion.vision.correlation import Picture
from companion.vision.embedder import Embedder
from companion.vision.evidence import Ledger, Seen
from companion.vision.finder import Found
from companion.vision.gallery import SURE_LOG_ODDS, Entry, Gallery, Weights
from companion.vision.loot_ground import SIDE, Ground
from companion.vision.loot_pieces import PIECE_MASK, part
from companion.vision.patch import Patch, cut, whole

WEIGHTS = Weights(-12.0, (-3.0, 0.0, -1.1, -1.3, -0.13))
# What the cards share is worked out afresh when this many are known. More than the last adds nothing.
RELEARN_AT = (1, 2, 3, 4, 6, 8, 11, 15, 20)
# With fewer cards than this a shared figure cannot be told from shared loot, so the log odds stay small.
CARDS_TO_BE_SURE = 4
EARLY_LOG_ODDS = 2.0
# A scene takes this many cards to learn, because loot hides part of it on each.
CARDS_TO_LEARN_A_SCENE = 11
BUSY_GROUND = 0.08
# Every card has a partner. If this many show no match at all, the pieces are not being told apart.
CARDS_THAT_MUST_MATCH = 12


@dataclass(frozen=True)
class _Card:
    patch: Patch
    pieces: tuple[Entry, ...]
    trust: float


class LootAlbum:
    def __init__(self) -> None:
        self._embedder = Embedder()
        self._cards: dict[int, _Card] = {}
        self._pieces: Gallery[tuple[int, int]] = Gallery(WEIGHTS, keep=1)
        self._names: dict[int, list[int]] = {}
        self._ledger = Ledger()
        self._ground: Ground | None = None
        self._matched = False

    def look(self, card: int, image: Image, found: Found) -> Seen:
        """Add a look at the card's face to what is known about it."""
        patch = cut(image, found, SIDE)
        if self._ground is None or (card not in self._cards and len(self._cards) + 1 in RELEARN_AT):
            self._ground = self._relearn(patch)
        seen = self._read(patch, self._ground)
        partners = self._compare(card, seen, self._ground)
        kept = self._cards.get(card)
        if kept is None or seen.trust >= kept.trust:
            self._keep(card, seen)
        if card not in self._names or self._cards[card] is seen:
            self._names[card] = self._name(card, partners)
        name = "+".join(f"p{number}" for number in sorted(self._names[card]))
        return Seen(name, self._ledger.likeness(card), seen.trust)

    def recall(self, card: int, photo: Image) -> Seen:
        """Take up a card from its straightened photo."""
        return self.look(card, photo, whole(photo))

    def forget(self, card: int) -> None:
        for slot in range(2):
            self._pieces.remove((card, slot))
        self._cards.pop(card, None)
        self._names.pop(card, None)
        self._ledger.forget(card)

    def _relearn(self, newest: Patch) -> Ground:
        patches = [*(card.patch for card in self._cards.values()), newest]
        ground = Ground(sorted(patches, key=lambda patch: -patch.quality))
        for number, card in self._cards.items():
            self._keep(number, self._read(card.patch, ground))
        self._ledger = Ledger()
        return ground

    def _read(self, patch: Patch, ground: Ground) -> _Card:
        parted = part(ground.lift(patch), ground.paper)
        trust = parted.trust * patch.quality
        pieces = (
            Entry(Picture(piece, PIECE_MASK), self._embedder.embed(piece, PIECE_MASK), trust)
            for piece in parted.pieces
        )
        return _Card(patch, tuple(pieces), trust)

    def _keep(self, number: int, card: _Card) -> None:
        self._cards[number] = card
        for slot in range(2):
            self._pieces.remove((number, slot))
        for slot, piece in enumerate(card.pieces):
            self._pieces.add((number, slot), piece)

    def _compare(self, number: int, card: _Card, ground: Ground) -> list[tuple[int, int] | None]:
        """Note how the card compares with every other, and return each piece's likeliest twin."""
        best = {other: -SURE_LOG_ODDS for other in self._cards if other != number}
        twins: list[tuple[int, int] | None] = [None, None]
        for slot, piece in enumerate(card.pieces):
            matches = self._pieces.search(piece, any_turn=True, skip=((number, 0), (number, 1)))
            for match in matches:
                best[match.key[0]] = max(best[match.key[0]], match.log_odds)
            if matches and matches[0].log_odds > 0:
                twins[slot], self._matched = matches[0].key, True
        limit = self._most_log_odds(len(best) + 1, ground)
        for other, log_odds in best.items():
            trust = min(card.trust, self._cards[other].trust)
            # A piece that matches was evidently cut out well; only a failure to match needs the trust.
            log_odds = max(log_odds, -SURE_LOG_ODDS * trust)
            self._ledger.note(number, other, min(max(log_odds, -limit), limit), trust)
        return twins

    def _most_log_odds(self, cards: int, ground: Ground) -> float:
        needed = CARDS_TO_LEARN_A_SCENE if ground.busyness > BUSY_GROUND else CARDS_TO_BE_SURE
        lost = cards >= CARDS_THAT_MUST_MATCH and not self._matched
        return EARLY_LOG_ODDS if cards < needed or lost else SURE_LOG_ODDS

    def _name(self, card: int, twins: list[tuple[int, int] | None]) -> list[int]:
        """A number for each piece: its twin's, or else one that no other card has."""
        taken = {number for other, numbers in self._names.items() if other != card for number in numbers}
        free = (
            number
            for number in (*self._names.get(card, ()), *range(1, len(taken) + 5))
            if number not in taken
        )
        numbers: list[int] = []
        for twin in twins:
            numbers.append(
                self._names[twin[0]][twin[1]] if twin else next(n for n in free if n not in numbers)
            )
        return numbers
