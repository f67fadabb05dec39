"""Searches remembered pictures for one that is the same, by embedding and by correlation together."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from companion.arrays import Array
from companion.vision.correlation import Agreement, Picture, likeliest_turns

Key = TypeVar("Key", bound=Hashable)

SURE_LOG_ODDS = 8.0
# The search ends after this many candidates in a row that are not the picture; a hopeless one
# counts twice...
PATIENCE = 3
# ...or after this many in all, which bounds the time of a look.
MOST_COMPARED = 12
# A candidate's promise is its cosine plus its rough correlation. A twin lies within this of the best one's.
PROMISE_SPREAD = 0.45
# Below this a twin is rare, so such a candidate is tried only until one has failed.
LEAST_PROMISE = 1.15
# Pictures that correlate less after the first steps of alignment never turn out to be the same.
HOPELESS_CORRELATION = 0.4
# A lamp can tint a card by this much. Beyond it, as between two plain colours, the odds fall steeply.
LAMP_TINT = 0.55
TINT_LOG_ODDS = 25.0


@dataclass(frozen=True)
class Entry:
    picture: Picture
    vector: Array
    quality: float


@dataclass(frozen=True)
class Weights:
    """A logistic model of whether two pictures are the same. Training stores it in the model."""

    bias: float
    terms: tuple[float, ...]

    def log_odds(self, agreement: Agreement, cosine: float) -> float:
        log_odds = self.bias + float(np.dot(self.terms, terms(agreement, cosine)))
        log_odds -= TINT_LOG_ODDS * max(agreement.tint - LAMP_TINT, 0)
        return min(max(log_odds, -SURE_LOG_ODDS), SURE_LOG_ODDS)


def terms(agreement: Agreement, cosine: float) -> list[float]:
    """The measures, on scales on which each is about linear in the log odds."""
    differences = [agreement.misfit + 0.1, agreement.recolour + 0.03, agreement.redraw + 0.05]
    logs: list[float] = np.log([1.02 - agreement.correlation, *differences, 1.03 - cosine]).tolist()
    return logs


def compare(one: Picture, other: Picture, turn_scores: Array) -> Agreement | None:
    warp = one.lay_over(other, likeliest_turns(turn_scores), HOPELESS_CORRELATION)
    return None if warp is None else one.agreement(other, warp)


@dataclass(frozen=True)
class Match(Generic[Key]):
    key: Key
    log_odds: float
    overlap: float


class Gallery(Generic[Key]):
    """Holds the best few entries for each key."""

    def __init__(self, keep: int) -> None:
        self._keep = keep
        self._entries: dict[Key, list[Entry]] = {}

    def __iter__(self) -> Iterator[Key]:
        return iter(self._entries)

    def add(self, key: Key, entry: Entry) -> None:
        # Newest first, so that among equals the present light wins.
        entries = sorted([entry, *self._entries.get(key, [])], key=lambda kept: -round(kept.quality, 1))
        self._entries[key] = entries[: self._keep]

    def remove(self, key: Key) -> None:
        self._entries.pop(key, None)

    def quality(self, key: Key) -> float:
        return self._entries[key][0].quality

    def search(
        self, entry: Entry, weights: Weights, any_turn: bool, skip: tuple[Key, ...] = ()
    ) -> list[Match[Key]]:
        """The keys that came into question, likeliest first. The others surely differ."""
        kept = [(key, one) for key, entries in self._entries.items() if key not in skip for one in entries]
        if not kept:
            return []
        cosines = np.array([other.vector for _, other in kept]) @ entry.vector
        turns = entry.picture.turn_scores(np.array([other.picture.rings for _, other in kept]), any_turn)
        qualities = np.array([other.quality for _, other in kept])
        matches: dict[Key, Match[Key]] = {}
        misses = 0
        promise = cosines + turns.max(axis=1)
        floor = promise.max() - PROMISE_SPREAD
        ranked = np.argsort(-(promise + 0.1 * qualities))
        for index in ranked[promise[ranked] >= floor].tolist():
            key, other = kept[index]
            if key in matches or promise[index] < floor:
                continue
            agreement = compare(entry.picture, other.picture, turns[index])
            matches[key] = (
                Match(key, weights.log_odds(agreement, float(cosines[index])), agreement.overlap)
                if agreement
                else Match(key, -SURE_LOG_ODDS, 1.0)
            )
            floor = floor if matches[key].log_odds > 0 else max(floor, LEAST_PROMISE)
            misses = 0 if matches[key].log_odds > 0 else misses + (1 if agreement else 2)
            if misses >= PATIENCE or len(matches) == MOST_COMPARED:
                break
        return sorted(matches.values(), key=lambda match: -match.log_odds)
