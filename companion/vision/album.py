"""Learns the pictures of a children's deck as they are turned, and says which cards show the same one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Protocol

from companion.arrays import Image
from companion.vision.correlation import Picture
from companion.vision.embedder import SIDE, Embedder, Subject
from companion.vision.evidence import Ledger, Seen
from companion.vision.finder import Found
from companion.vision.gallery import SURE_LOG_ODDS, Entry, Gallery, Match
from companion.vision.patch import cut, looks_round, probability, whole
from companion.vision.rims import snap_round

LOOKS_KEPT = 3
# With this share of a card hidden the rest may be only a background, so nothing can be said.
BLIND_SHARE = 0.5
# Roundness is asked of this many looks; after that the deck's vote stands.
ROUNDNESS_VOTES = 40


class NamedPictures(Protocol):
    @property
    def pictures(self) -> Sequence[tuple[str, Image]]: ...


class PictureAlbum:
    def __init__(self, saved: NamedPictures | None = None) -> None:
        self._embedder = Embedder()
        self._weights = self._embedder.weights(Subject.PICTURES)
        self._cards: Gallery[int] = Gallery(LOOKS_KEPT)
        self._ledger = Ledger()
        self._names: dict[int, str] = {}
        self._round_votes: list[bool] = []
        self._saved = tuple(saved.pictures) if saved else ()
        self._saved_galleries: dict[bool, Gallery[str]] = {}
        self._saved_names = {name for name, _ in self._saved}

    def look(self, card: int, image: Image, found: Found) -> Seen:
        """Add a look at the card's face to what is known about it."""
        if len(self._round_votes) < ROUNDNESS_VOTES:
            self._round_votes.append(looks_round(image, found))
        return self._learn(card, image, self._on_its_rim(image, found), any_turn=self._round)

    def likeness_to(self, card: int, image: Image, found: Found) -> float:
        """The probability that this is the face which that card has shown. Nothing is learnt from it."""
        entry = self._entry(image, self._on_its_rim(image, found))
        others = tuple(other for other in self._cards if other != card)
        matches = self._cards.search(entry, self._weights, self._round, skip=others)
        if not matches:
            return 0.5
        quality = min(entry.quality, self._cards.quality(card))
        return probability(matches[0].log_odds * _trust(quality, matches[0].overlap))

    def recall(self, card: int, photo: Image) -> Seen:
        """Take up a card from its straightened photo, which does not show whether it is round."""
        return self._learn(card, photo, whole(photo), any_turn=True)

    def forget(self, card: int) -> None:
        self._cards.remove(card)
        self._ledger.forget(card)
        self._names.pop(card, None)

    @property
    def _round(self) -> bool:
        return 2 * sum(self._round_votes) > len(self._round_votes)

    def _on_its_rim(self, image: Image, found: Found) -> Found:
        return replace(found, corners=snap_round(image, found.corners)) if self._round else found

    def _entry(self, image: Image, found: Found) -> Entry:
        patch = cut(image, found, SIDE, self._round)
        vector = self._embedder.embed(patch.pixels, patch.seen)
        return Entry(Picture(patch.pixels, patch.seen), vector, patch.quality)

    def _learn(self, card: int, image: Image, found: Found, any_turn: bool) -> Seen:
        entry = self._entry(image, found)
        candidates = self._cards.search(entry, self._weights, any_turn, skip=(card,))
        matches = {match.key: match for match in candidates}
        for other in self._cards:
            if other != card:
                quality = min(entry.quality, self._cards.quality(other))
                match = matches.get(other) or Match(other, -SURE_LOG_ODDS, 1.0)
                self._ledger.note(card, other, match.log_odds * _trust(quality, match.overlap), quality)
        self._cards.add(card, entry)
        likeness = self._ledger.likeness(card)
        self._names[card] = self._name(card, entry, likeness)
        return Seen(self._names[card], likeness, entry.quality)

    def _name(self, card: int, entry: Entry, likeness: dict[int, float]) -> str:
        own = self._names.get(card)
        if own in self._saved_names:
            return own
        if self._saved:
            for match in self._saved_gallery().search(entry, self._weights, self._round)[:1]:
                if match.log_odds * _trust(entry.quality, match.overlap) > 1:
                    return match.key
        partners = sorted((other for other in likeness if likeness[other] > 0.5), key=lambda o: -likeness[o])
        names = [self._names[other] for other in partners]
        if names:
            return own if own in names else names[0]
        in_use = {name for other, name in self._names.items() if other != card} | self._saved_names
        if own and own not in in_use:
            return own
        return next(name for number in count(1) if (name := f"p{number}") not in in_use)

    def _saved_gallery(self) -> Gallery[str]:
        """Made on first use, because how a picture is cut depends on whether the cards are round."""
        if self._round not in self._saved_galleries:
            gallery = self._saved_galleries[self._round] = Gallery(LOOKS_KEPT)
            for name, photo in self._saved:
                gallery.add(name, self._entry(photo, whole(photo)))
        return self._saved_galleries[self._round]


def _trust(quality: float, overlap: float) -> float:
    """From 0 to 1: how far a comparison can be believed."""
    return max(min(quality**0.5, overlap + 0.1, 1) - BLIND_SHARE, 0) / (1 - BLIND_SHARE)
